// What the server says about the place of the cursor.
#include "tests/editor/client.hpp"

namespace sdfc {
namespace {

std::vector<std::string> suggested(const std::string& text) {
  EditorClient client;
  client.open(text);
  std::vector<std::string> labels;
  const Json list = client.ask("completion");
  for (const Json& item : list["items"]) labels.push_back(item["label"]);
  return labels;
}

std::string hovered(const std::string& text) {
  EditorClient client;
  client.open(text);
  const Json hover = client.ask("hover");
  return hover.is_null() ? "" : hover["contents"]["value"];
}

} // namespace

TEST_CASE("completion offers what is in scope, also in half-typed text") {
  struct Case {
    std::string text;
    std::vector<std::string> offered, withheld;
  };
  const std::vector<Case> cases{
      {"let above = 1\nsph$\nlet below = 2\nfn later() = 1",
       {"sphere", "above", "later", "let", "time"},
       {"below"}},
      {"fn f(size) = {\n  let half = size / 2\n  box(ha$", {"half", "size", "f", "round="}, {}},
      {"fn f(size) = {\n  let half = 1 + $\n  let rest = 2\n}", {"size"}, {"rest"}},
      {"fn f(size) = 1\nbox($)", {"size=", "round="}, {"size"}},
      {"[box(1).translate(0, $) for step_ in range(3)]", {"step_", "y="}, {"shape="}},
      {"box(1).paint(point => mix(#f00, $", {"point"}, {}},
      {"box(1).$", {"translate", "paint", "xz"}, {"camera", "time", "let"}},
      {"let r = 1\nfn lift(s) = s\nbox(1)\n  .$\nsphere(r)", {"lift"}, {"r"}},
      {"let s = {depth_: 1}\ns.$", {"depth_"}, {}},
      {"smin(box(1), k=0.1, $", {"kind=", "steps="}, {"k=", "sphere"}},
      {"material($, roughness=1)", {"color="}, {"roughness="}},
      {"material(col$=#fff)", {"color"}, {"color="}},
      {"material(color=$", {"hsv"}, {"roughness="}},
      {"camera(position=[1, $", {"time"}, {"fov="}},
      {"let broken = sphere(1\nfn leg(length_, width=1) = 1\nleg(2, $", {"width=", "broken"}, {"length_="}},
  };
  for (const Case& one : cases) {
    INFO(one.text);
    const std::vector<std::string> labels = suggested(one.text);
    for (const std::string& label : one.offered) {
      INFO(label);
      CHECK(std::ranges::count(labels, label) == 1);
    }
    for (const std::string& label : one.withheld) {
      INFO(label);
      CHECK(std::ranges::count(labels, label) == 0);
    }
  }
  CHECK(suggested("camera($").at(0) == "position=");
  for (const char* text : {"// sph$", "/* $ */", "text(\"a$\")", "sphere(0.$", "let ra$", "fn $", "#f$"}) {
    INFO(text);
    CHECK(suggested(text).empty());
  }
}

TEST_CASE("hover gives the doc, and a constant's value") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"sp$here(1)", "sphere(radius)"},
      {"box(1).tran$slate(1, 0,", "translate(shape"},
      {"smin(box(1), $k=1)", "smin(shapes...; k"},
      {"let a = 2\nlet r = a * 0.1 + 0.1\nsphere($r)", "r = 0.3\n"},
      {"let $v = [1, 2] * 2\noops(", "v = [2, 4]"},
      {"let [a, b] = [1, 2 + 3]\nbox($b)", "b = 5"},
      {"let $all = {a: range(5), b: 1 < 2}", "{a: [0, 1, 2, 3, 4], b: true}"},
      {"param w = 3 in [0, 9]\nlet half = w / 2\nbox($half)", "half = 1.5"},
      {"param w = 3 in [0, 9]\nbox($w)", "param w = 3 in [0, 9]"},
      {"let $t = 2 * time", "// a number"},
      {"let $ring = circle(1)", "// a 2D shape"},
      {"fn f(n) = { let $same = 6 * 7; box(same + n) }\nf(1)\nf(2)", "same = 42"},
      {"fn f(n) = { let $twice = 2 * n; box(twice) }\nf(1)\nf(2)", "// a number"},
      {"// Not this.\n\n// A leg.\n// It is long.\nfn leg(a, b = 2) = box(a)\n$leg(1)",
       "```sdf\n// A leg.\n// It is long.\nfn leg(a, b=2)\n```"},
      {"let offset = 0.1\nbox(1).$offset(offset)", "offset(shape, r)"},
      {"let offset = 0.1\nbox(1).offset($offset)", "let offset = 0.1"},
      {"fn apply(scale) = $scale(1)\napply(r => box(r))", "a parameter"},
  };
  for (const auto& [text, expected] : cases) {
    INFO(text << "\n---\n" << hovered(text));
    CHECK(holds(hovered(text), expected));
  }
  CHECK(holds(hovered("$mesh(\"a\")"), "A model from an OBJ"));
  CHECK(hovered("$oops").empty());
  CHECK(hovered("// $sphere").empty());
}

TEST_CASE("an import's name leads to its own names, and the standard library shows its comments") {
  const std::string head = "import \"std/parts\" as parts\n";
  const std::vector<std::string> labels = suggested(head + "parts.$");
  CHECK((std::ranges::count(labels, "nut") == 1 && std::ranges::count(labels, "translate") == 0));
  CHECK(holds(hovered(head + "parts.$nut(8)"), "A hexagonal nut"));
  EditorClient client;
  client.open(head + "parts.nut($8)");
  CHECK(client.ask("signatureHelp")["activeParameter"] == 0);
  client.open(head + "parts.$nut(8)");
  CHECK(client.ask("definition").is_null());
  CHECK(client.callHere("rename", {{"newName", "screw"}}).contains("error"));
}

TEST_CASE("edits that are already stale are not analysed, and a URI may have one slash") {
  EditorClient client;
  client.open("box(1)");
  const auto edit = [&](const char* text, bool isMoreWaiting) {
    const Json params{{"textDocument", {{"uri", client.uri}}},
                      {"contentChanges", Json::array({{{"text", text}}})}};
    return client.server
        .receive(Json{{"method", "textDocument/didChange"}, {"params", params}}.dump(), isMoreWaiting)
        .size();
  };
  CHECK(edit("box(", true) + edit("box(2", true) == 0);
  CHECK(edit("box(2)", false) == 1);
  CHECK(editor::pathOfUri("file:/a%20b/c.sdf") == "/a b/c.sdf");
}

TEST_CASE("a scene's comments cannot become markup") {
  const std::string shown = hovered("// ```\n// <b>bold</b>\nlet $a = 1");
  CHECK(shown == "``````sdf\n// ```\n// <b>bold</b>\nlet a = 1\n``````");
}

TEST_CASE("signature help marks the parameter at the cursor") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"cylinder($", "radius"},
      {"cylinder(1, $)", "half_height"},
      {"cylinder(max(1, 2), [3, 4][$", "half_height"},
      {"cylinder(1, sqrt(2)$", "half_height"},
      {"cylinder(1, 2, round=$", "round=0"},
      {"cylinder(1, 2, $", ""},
      {"plane(normal=[0, $", "normal=[0, 1, 0]"},
      {"box(1).rotate_about([0, 1, 0], $", "angle"},
      {"box(1).translate(1, 2, $", "v?"},
      {"smin(a, b, c, $d, k=1)", "shapes..."},
      {"smin(a, k=1, kind=$", "kind=\"quadratic\""},
      {"let a = box(1,\nfn leg(tall, wide=\"é\") = 1\nleg(1,\n  $", "wide=\"é\""},
      {"let f = (a, b) => a\nf(1, $", "b"},
  };
  const Json offsets = Json::parse(
      R"({"textDocument": {"signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}}}})");
  EditorClient plain, exact(offsets);
  for (const auto& [text, expected] : cases) {
    INFO(text);
    for (EditorClient* client : {&plain, &exact}) {
      client->open(text);
      const Json help = client->ask("signatureHelp");
      const Json& signature = help.at("signatures").at(0);
      const std::size_t active = help["activeParameter"];
      Json label =
          active < signature["parameters"].size() ? signature["parameters"][active]["label"] : Json("");
      if (label.is_array())
        label = EditorClient::textIn(signature["label"], {{"start", {{"line", 0}, {"character", label[0]}}},
                                                          {"end", {{"line", 0}, {"character", label[1]}}}});
      CHECK(label == expected);
    }
  }
  for (const char* text : {"box(1)$", "fn box($", "oops($", "box(1\nlet a = $"}) {
    plain.open(text);
    CHECK(plain.ask("signatureHelp").is_null());
  }
}

TEST_CASE("a definition is found across imports") {
  EditorClient client;
  const std::string parts = "/* 😀 */ fn leg(tall) = box(tall)";
  client.folder.write("my parts.sdf", parts);
  for (const auto& [use, defined] :
       {std::pair{"l$eg(1)", "leg"}, {"leg($tall=1)", "tall"}, {"union(($leg)(1), ", "leg"}}) {
    client.open(std::string("import \"my parts.sdf\"\n") + use);
    const Json place = client.ask("definition");
    CHECK(holds(place["uri"], "/my%20parts.sdf"));
    CHECK(EditorClient::textIn(parts, place["range"]) == defined);
  }
  client.open("import \"my$ parts.sdf\"");
  CHECK(client.ask("definition")["uri"] == client.uriOf("my parts.sdf"));
  client.open("let a = 1\nfn f(a) = $a");
  CHECK(client.ask("definition")["range"]["start"] == Json{{"line", 1}, {"character", 5}});
  client.open("$box(1)");
  CHECK(client.ask("definition").is_null());
}

TEST_CASE("colours get swatches, and a picked colour keeps its form") {
  EditorClient client;
  client.open("let a = [#f80, #0000ff, rgb(1, 0.5, 0), hsv(0.5, 1, 0.5), hsv(time, 1, 1)] // "
              "#123\ntext(\"#456\"); #12; oops(#fff");
  const Json swatches = client.ask("documentColor");
  std::map<std::string, std::vector<double>> found;
  std::map<std::string, std::string> picked;
  for (const Json& swatch : swatches) {
    const std::string text = EditorClient::textIn(client.texts[client.uri], swatch["range"]);
    found[text] = {swatch["color"]["red"], swatch["color"]["green"], swatch["color"]["blue"]};
    picked[text] = client.ask("colorPresentation", swatch).at(0)["textEdit"]["newText"];
  }
  CHECK(found == decltype(found){{"#f80", {1, 8 / 15.0, 0}},
                                 {"#0000ff", {0, 0, 1}},
                                 {"#fff", {1, 1, 1}},
                                 {"rgb(1, 0.5, 0)", {1, 0.5, 0}},
                                 {"hsv(0.5, 1, 0.5)", {0, 0.5, 0.5}}});
  CHECK(picked["#f80"] == "#ff8800");
  CHECK(picked["rgb(1, 0.5, 0)"] == "rgb(1, 0.5, 0)");
  CHECK(picked["hsv(0.5, 1, 0.5)"] == "hsv(0.5, 1, 0.5)");
}

TEST_CASE("formatting edits only the gaps that change") {
  EditorClient client;
  client.open("let a=1;\r\n/* 😀 */ box( a )\r\n");
  const Json edits = client.ask("formatting");
  CHECK(EditorClient::edited(client.texts[client.uri], edits) == "let a = 1\r\n/* 😀 */ box(a)\r\n");
  CHECK(edits.size() == 5);
  client.open("box(1)\n");
  CHECK(client.ask("formatting") == Json::array());
  client.open("box( 1");
  CHECK(client.ask("formatting").is_null());
}

} // namespace sdfc
