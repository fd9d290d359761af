#include "tests/editor/client.hpp"

namespace sdfc {

TEST_CASE("rename changes one name and nothing that only looks like it") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"let $r = 1 // r\nfn f(r) = r\nbox((r)) | text(\"r\").extrude(f(r=r))",
       "let N = 1 // r\nfn f(r) = r\nbox((N)) | text(\"r\").extrude(f(r=N))"},
      {"fn f($r, s=r) = box(r)\nf(r=1) | box(1).offset(r=1)",
       "fn f(N, s=N) = box(N)\nf(N=1) | box(1).offset(r=1)"},
      {"let f = r => box(r)\nf($r=1)", "let f = N => box(N)\nf(N=1)"},
      {"fn up(s) = s\nbox(1).$up() | up(box(2))", "fn N(s) = s\nbox(1).N() | N(box(2))"},
      {"let $offset = 0.1\nbox(1).offset(offset)\nfn unused(s) = s.offset(offset)",
       "let N = 0.1\nbox(1).offset(N)\nfn unused(s) = s.offset(N)"},
      {"fn apply($scale) = scale(1)\napply(r => box(r))", "fn apply(N) = N(1)\napply(r => box(r))"},
      {"let $x = [1, 2]\nbox({x: x.x}.x)", "let N = [1, 2]\nbox({x: N.x}.x)"},
      {"let [a, b] = [1, 2]\nbox($a + b)", "let [N, b] = [1, 2]\nbox(N + b)"},
      {"/* 😀 */ [box($i) for i in range(3) if i > 0]\nsphere(",
       "/* 😀 */ [box(N) for N in range(3) if N > 0]\nsphere("},
  };
  EditorClient client;
  for (const auto& [text, expected] : cases) {
    client.open(text);
    const Json changes = client.ask("rename", {{"newName", "N"}})["changes"];
    CHECK(EditorClient::edited(client.texts[client.uri], changes.at(client.uri)) == expected);
  }
}

TEST_CASE("rename refuses what would break the scene") {
  const std::vector<std::array<std::string, 3>> cases{
      {"$box(1)", "b", "built in"},
      {"box(1, $round=0.1)", "b", "built in"},
      {"box($1)", "b", "only a name"},
      {"let $a = 1", "if", "keyword"},
      {"let $a = 1", "2b", "no name"},
      {"let $a = 1", "b c", "no name"},
      {"let $a = 1", "", "no name"},
      {"let $a = 1; let b = 2", "b", "change the meaning"},
      {"let $a = 1; fn f(b) = a + b", "b", "change the meaning"},
      {"let $a = 1; box(time)", "time", "change the meaning"},
      {"fn $f(s) = s; box(1).twist(1)", "twist", "change the meaning"},
      {"fn f($a) = box(a); fn call(g) = g(a=1); call(f)", "b", "change the meaning"},
      {"let {$a} = {a: 1}", "b", "record's field"},
      {"let $a = 1\nbox(1 2, a)", "b", "syntax error"},
  };
  EditorClient client;
  for (const auto& [text, name, reason] : cases) {
    client.open(text);
    const Json response = client.callHere("rename", {{"newName", name}});
    INFO(text << " to " << name << ": " << response);
    CHECK(holds(response.at("error").at("message"), reason));
  }
}

TEST_CASE("rename and references reach every scene that imports the name, open or not") {
  EditorClient client;
  std::filesystem::create_directory(client.folder.path / "deep");
  const std::string parts = "fn leg(tall) = box(tall)\nlet pair = leg(1)",
                    closed = "import \"../parts.sdf\"\nleg(tall=3)";
  client.folder.write("parts.sdf", parts);
  client.folder.write("deep/closed.sdf", closed);
  client.folder.write("stranger.sdf", "// no import\nfn leg() = box(1)\nleg()");
  client.open("import \"parts.sdf\"\n\nleg(2)", "unsaved.sdf");
  client.open("import \"parts.sdf\"\n$leg(1)");

  Json changes = client.ask("rename", {{"newName", "limb"}})["changes"];
  CHECK(changes.size() == 4);
  CHECK(EditorClient::edited(parts, changes[client.uriOf("parts.sdf")]) ==
        "fn limb(tall) = box(tall)\nlet pair = limb(1)");
  CHECK(holds(EditorClient::edited(closed, changes[client.uriOf("deep/closed.sdf")]), "limb(tall=3)"));
  CHECK(changes[client.uriOf("unsaved.sdf")].at(0)["range"]["start"]["line"] == 2);
  CHECK(client.ask("references").size() == 5);
  CHECK(client.ask("references", {{"context", {{"includeDeclaration", false}}}}).size() == 4);
  CHECK(EditorClient::textIn(client.texts[client.uri], client.ask("prepareRename")) == "leg");

  client.open("fn leg($tall) = box(tall)", "parts.sdf");
  changes = client.ask("rename", {{"newName", "high"}})["changes"];
  CHECK(holds(EditorClient::edited(closed, changes[client.uriOf("deep/closed.sdf")]), "leg(high=3)"));
}

} // namespace sdfc
