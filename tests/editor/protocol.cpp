// The conversation itself: its order, its columns, its documents, and what it does with nonsense.
#include "tests/editor/client.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

int errorCodeOf(LanguageServer& server, std::string_view message) {
  const std::vector<std::string> replies = server.receive(message);
  REQUIRE(replies.size() == 1);
  return Json::parse(replies[0]).at("error").at("code");
}

} // namespace

TEST_CASE("the server refuses what is out of turn or malformed, and goes on") {
  LanguageServer server;
  CHECK(errorCodeOf(server, R"({"id": 1, "method": "textDocument/hover"})") == -32002);
  REQUIRE(server.receive(R"({"id": "a", "method": "initialize", "params": null})").size() == 1);
  CHECK(errorCodeOf(server, "{oops") == -32700);
  CHECK(errorCodeOf(server, "[1, 2]") == -32600);
  CHECK(errorCodeOf(server, R"({"id": 2, "method": "initialize"})") == -32600);
  CHECK(errorCodeOf(server, R"({"id": 3, "method": "sdfc/dance"})") == -32601);
  CHECK(errorCodeOf(server, R"({"id": 4, "method": "textDocument/hover", "params": 7})") == -32602);
  CHECK(
      errorCodeOf(server,
                  R"({"id": 5, "method": "textDocument/hover", "params": {"textDocument": {"uri": "a"}}})") ==
      -32602);
  CHECK(server.receive(R"({"method": "$/cancelRequest", "params": {"id": 5}})").empty());
  CHECK(holds(server.receive(R"({"method": "textDocument/didOpen"})").at(0), "window/logMessage"));
  CHECK(Json::parse(server.receive(R"({"id": 6, "method": "shutdown"})").at(0)).at("result").is_null());
  CHECK(errorCodeOf(server, R"({"id": 7, "method": "textDocument/hover"})") == -32600);
  CHECK_FALSE(server.exitStatus());
  server.receive(R"({"method": "exit"})");
  CHECK(server.exitStatus() == 0);

  LanguageServer hasty;
  hasty.receive(R"({"method": "exit"})");
  CHECK(hasty.exitStatus() == 1);
}

TEST_CASE("columns count what the client chose, and UTF-16 if it chose nothing") {
  const auto [encodings, column] = GENERATE(table<std::string, int>(
      {{"[]", 10}, {R"(["utf-16", "utf-8"])", 10}, {R"(["latin-1", "utf-8"])", 13}, {R"(["utf-32"])", 9}}));
  EditorClient client(Json{{"general", {{"positionEncodings", Json::parse(encodings)}}}});
  client.open("sphere(1)\r\n/* é😀 */ spere(1)\rlet a = 2");
  CHECK(client.diagnostics[client.uri].at(0)["range"] ==
        Json{{"start", {{"line", 1}, {"character", column}}},
             {"end", {{"line", 1}, {"character", column + 5}}}});
  client.open("\r\n/* é😀 */ sphere(1)");
  client.cursor = {{"line", 1}, {"character", column}};
  CHECK(client.ask("hover")["range"]["start"] == client.cursor);
  client.cursor["character"] = column - 1;
  CHECK(client.ask("hover").is_null());
}

TEST_CASE("a byte order mark takes a column, and half an emoji does no harm") {
  EditorClient client;
  client.open("\xef\xbb\xbfspere( 1 )");
  CHECK(EditorClient::textIn(client.texts[client.uri], client.diagnostics[client.uri].at(0)["range"]) ==
        "spere");
  CHECK(EditorClient::edited(client.texts[client.uri], client.ask("formatting")) == "\xef\xbb\xbfspere(1)\n");

  const std::vector<std::string> replies = client.server.receive(
      R"({"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "untitled:1", "text": "/*\ud83d\ud83d\ude00\\ud800*/oops"}}})");
  CHECK(Json::parse(replies.at(0))["params"]["diagnostics"].at(0)["range"]["start"]["character"] == 13);
}

TEST_CASE("a change may be of a range") {
  EditorClient client;
  client.open("/* 😀 */ spere(1)\nbox(-1)");
  CHECK(client.diagnostics[client.uri].size() == 2);
  const auto insertion = [](int line, int character, const char* text) {
    const Json place{{"line", line}, {"character", character}};
    return Json{{"range", {{"start", place}, {"end", place}}}, {"text", text}};
  };
  client.notify("textDocument/didChange",
                {{"textDocument", {{"uri", client.uri}}},
                 {"contentChanges", {insertion(0, 11, "h"), insertion(1, 4, "2")}}});
  CHECK(client.diagnostics[client.uri].empty());
}

TEST_CASE("imports are read from the editor while they are open, and else from the disk") {
  EditorClient client;
  const std::string scene = client.uriOf("scene.sdf"), parts = client.uriOf("pièces.sdf");
  client.open("import \"pièces.sdf\"\nsphere(size)");
  REQUIRE(client.diagnostics[scene].size() == 1);
  CHECK(holds(client.diagnostics[scene][0]["message"], "cannot read"));

  client.open("let size = 1", "pièces.sdf");
  CHECK(client.diagnostics[scene].empty());
  CHECK(client.diagnostics.at(parts).empty());

  client.open("\nlet size = sqrt(\"a\")", "pièces.sdf");
  REQUIRE(client.diagnostics[scene].size() == 1);
  const Json fault = client.diagnostics[scene][0];
  CHECK(EditorClient::textIn(client.texts[scene], fault["range"]) == "\"pièces.sdf\"");
  CHECK(holds(fault["message"], "pièces.sdf:2: "));
  CHECK(fault["relatedInformation"].at(0)["location"]["uri"] == parts);

  client.folder.write("pièces.sdf", "let size = -1");
  client.notify("textDocument/didClose", {{"textDocument", {{"uri", parts}}}});
  CHECK(client.diagnostics[parts].empty());
  CHECK(holds(client.diagnostics[scene].at(0)["message"], "zero or more"));

  client.folder.write("pièces.sdf", "let size = 1");
  client.notify("workspace/didChangeWatchedFiles",
                {{"changes", Json::array({{{"uri", parts}, {"type", 2}}})}});
  CHECK(client.diagnostics[scene].empty());
}

TEST_CASE("a drive letter is left out of paths, and put back in URIs") {
  EditorClient client;
  client.folder.write("parts.sdf", "let size = 1");
  const auto onDrive = [&](const std::string& name) { return "file:///c%3A" + client.uriOf(name).substr(7); };
  client.uri = onDrive("scene.sdf");
  client.notify("textDocument/didOpen",
                {{"textDocument", {{"uri", client.uri}, {"text", "import \"parts.sdf\"\nbox(size)"}}}});
  client.cursor = {{"line", 1}, {"character", 5}};
  CHECK(client.ask("definition")["uri"] == onDrive("parts.sdf"));
}

TEST_CASE("warnings and notes are shown beside errors") {
  EditorClient client;
  client.open("box(-1)\nbox(1).rotate_x(45)\nprint(7)");
  std::multiset<int> severities;
  for (const Json& diagnostic : client.diagnostics[client.uri])
    severities.insert(diagnostic["severity"].get<int>());
  CHECK(severities == std::multiset{1, 2, 3});
}

TEST_CASE("a runaway scene is stopped, and its names are still checked") {
  EditorClient client;
  client.open("let r = 2 * 2\nfn f(n) = if n == 0 then 1 else f(n - 1) + f(n - 1)\nsphere(f(90) + $r)\noops");
  const Json& found = client.diagnostics[client.uri];
  REQUIRE(found.size() == 2);
  CHECK(holds(found[0]["message"], "unknown name `oops`"));
  CHECK(found[1]["severity"] == 3);
  CHECK(EditorClient::textIn(client.texts[client.uri], found[1]["range"]) == "f(90)");
  CHECK(holds(client.ask("hover")["contents"]["value"], "r = 4"));

  const std::string loops = "box(iterate(0, 1e4, s => iterate(s, 1e4, t => iterate(t, 1e4, u => u + 1))))";
  for (const std::string& runaway : {loops, "text(\"" + std::string(500, 'g') + "\").extrude(1)"}) {
    client.open(runaway);
    CHECK(holds(client.diagnostics[client.uri].at(0)["message"], "stopped running"));
  }

  client.open(std::string(100'000, '('));
  CHECK(holds(client.diagnostics[client.uri].at(0)["message"], "nesting limit"));
  CHECK(client.ask("hover").is_null());
  CHECK(client.ask("formatting").is_null());
}

TEST_CASE("a mesh is looked for but never read") {
  EditorClient client;
  client.folder.write("model.obj", "this is no mesh");
  client.open(
      "let m = mesh(\"model.obj\")\nassert(bounds(m)[1].x > 50)\nm.translate(\"a\")\nmesh(\"gone.obj\")");
  const Json& found = client.diagnostics[client.uri];
  REQUIRE(found.size() == 2);
  CHECK(holds(found[0]["message"], "`translate`"));
  CHECK(holds(found[1]["message"], "cannot read"));
}

TEST_CASE("no example has an error in the editor, and only those for tabs are too big for it") {
  EditorClient client;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(SDFC_SOURCE_DIR "/examples")) {
    if (entry.path().extension() != ".sdf") continue;
    client.open(contentsOf(entry.path()), entry.path());
    INFO(entry.path());
    for (const Json& diagnostic : client.diagnostics.at(client.uri)) {
      CHECK(diagnostic["severity"] == 3);
      CHECK(entry.path().parent_path().filename() == "tabs");
    }
  }
}

TEST_CASE("every request is answered while a scene is typed, and while it is cut up") {
  const std::string scene = "import \"a.sdf\"\nparam k = 1 in [0, 2] step 1 // é\nfn f(a, b=[1, 2]) = {\n  "
                            "let {x, y} = {x: a, y: #f80}\n"
                            "  /* c */ fn g(c) = if c > 1 then -c else b[0]\n  smin([box(g(i)) for i in "
                            "range(x) if i < 2], k=k)\n}\n"
                            "(f(2, b=[3, 4]) | sphere(1))\n  .paint((p, n) => rgb(1, 0, 0) * p.x)\n";
  EditorClient client;
  client.folder.write("a.sdf", "let unused = 1");
  for (std::size_t cut = 0; cut < scene.size(); ++cut)
    for (const std::size_t resume : {cut + 1, cut + 7, scene.size()}) {
      const std::string rest = scene.substr(std::min(resume, scene.size()));
      if ((scene[cut] & 0xc0) == 0x80 || (rest[0] & 0xc0) == 0x80) continue;
      client.open(scene.substr(0, cut) + "$" + rest);
      INFO(client.texts[client.uri]);
      for (const char* method : {"completion", "hover", "signatureHelp", "definition", "references",
                                 "documentColor", "formatting"})
        client.ask(method);
      const Json renamed = client.callHere("rename", {{"newName", "fresh"}});
      CHECK((renamed.contains("result") || renamed["error"]["code"] == -32803));
    }
}

TEST_CASE("`sdfc lsp` frames its messages, and ends as the protocol says") {
  const auto framed = [](std::string_view body) {
    return fmt::format("content-length: {}\r\nContent-Type: application/vscode-jsonrpc\r\n\r\n{}",
                       body.size(), body);
  };
  const ShellFolder shell;
  const std::string start = framed(R"({"id": "é", "method": "initialize"})");
  shell.write("polite",
              start + framed(R"({"id": 2, "method": "shutdown"})") + framed(R"({"method": "exit"})"));
  const auto polite = shell.run("sdfc lsp --stdio <polite");
  CHECK(polite.status == 0);
  CHECK(polite.err.empty());
  const std::size_t body = polite.out.find("\r\n\r\n") + 4, second = polite.out.rfind("Content-Length");
  CHECK(polite.out.starts_with(fmt::format("Content-Length: {}\r\n", second - body)));
  CHECK(Json::parse(polite.out.substr(body, second - body))["id"] == "é");

  shell.write("cut", start + "Content-Length: 99\r\n\r\n{");
  CHECK(shell.run("sdfc lsp <cut").status == 1);
  CHECK(holds(shell.run("printf 'hello\\n\\n' | sdfc lsp").err, "Content-Length"));
}

} // namespace sdfc
