#pragma once
// An editor, as far as the language server can tell.

#include "compiler/editor/places.hpp"
#include "compiler/editor/server.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

#include <nlohmann/json.hpp>

namespace sdfc {

using Json = nlohmann::json;

inline bool holds(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

/// In the text that it opens, `$` marks the cursor.
class EditorClient {
public:
  explicit EditorClient(const Json& capabilities = Json::object()) {
    offered =
        call("initialize", {{"capabilities", capabilities}, {"rootUri", editor::uriOfPath(folder.path)}})
            .at("result")
            .at("capabilities");
    notify("initialized", Json::object());
  }

  std::string uriOf(const std::string& name) const { return editor::uriOfPath(folder / name); }

  void open(std::string text, const std::string& name = "scene.sdf") {
    uri = uriOf(name);
    if (const std::size_t mark = text.find('$'); mark != std::string::npos) {
      cursor = placeOf(text.substr(0, mark));
      text.erase(mark, 1);
    }
    const bool isNew = !texts.contains(uri);
    texts[uri] = text;
    if (isNew)
      notify("textDocument/didOpen", {{"textDocument", {{"uri", uri}, {"version", 1}, {"text", text}}}});
    else
      notify("textDocument/didChange", {{"textDocument", {{"uri", uri}, {"version", 2}}},
                                        {"contentChanges", Json::array({{{"text", text}}})}});
  }

  void notify(const std::string& method, const Json& params) {
    send({{"method", method}, {"params", params}});
  }

  /// Gives the whole response.
  Json call(const std::string& method, const Json& params) {
    Json response = send({{"id", ++lastId}, {"method", method}, {"params", params}});
    REQUIRE(response.at("id") == lastId);
    return response;
  }

  /// The response to a request about the cursor in the document that was opened last.
  Json callHere(const std::string& method, Json params = Json::object()) {
    params["textDocument"]["uri"] = uri;
    params["position"] = cursor;
    return call("textDocument/" + method, params);
  }

  Json ask(const std::string& method, const Json& params = Json::object()) {
    const Json response = callHere(method, params);
    INFO(response);
    REQUIRE(response.contains("result"));
    return response["result"];
  }

  /// With columns in UTF-16.
  static std::string edited(std::string text, const Json& edits) {
    for (std::size_t i = edits.size(); i-- > 0;) {
      const std::size_t begin = offsetIn(text, edits[i]["range"]["start"]);
      text.replace(begin, offsetIn(text, edits[i]["range"]["end"]) - begin,
                   edits[i]["newText"].get<std::string>());
    }
    return text;
  }

  static std::string textIn(const std::string& text, const Json& range) {
    const std::size_t begin = offsetIn(text, range["start"]);
    return text.substr(begin, offsetIn(text, range["end"]) - begin);
  }

  TemporaryFolder folder;
  LanguageServer server;
  Json offered, cursor = placeOf("");
  std::string uri;
  /// By URI.
  std::map<std::string, std::string> texts;
  std::map<std::string, Json> diagnostics;

private:
  Json send(Json message) {
    message["jsonrpc"] = "2.0";
    Json response;
    for (const std::string& text : server.receive(message.dump())) {
      Json reply = Json::parse(text);
      INFO(reply);
      if (reply.contains("id")) {
        response = std::move(reply);
        continue;
      }
      REQUIRE(reply["method"] == "textDocument/publishDiagnostics");
      diagnostics[reply["params"]["uri"]] = reply["params"]["diagnostics"];
    }
    return response;
  }

  static int unitsAt(unsigned char byte) { return byte >= 0xf0 ? 2 : byte >= 0xc0 || byte < 0x80 ? 1 : 0; }

  static Json placeOf(const std::string& before) {
    int character = 0;
    for (const char byte : before.substr(before.rfind('\n') + 1)) character += unitsAt(byte);
    return {{"line", std::ranges::count(before, '\n')}, {"character", character}};
  }

  static std::size_t offsetIn(const std::string& text, const Json& place) {
    std::size_t offset = 0;
    for (int line = place["line"]; line > 0; --line) offset = text.find('\n', offset) + 1;
    for (int left = place["character"]; offset < text.size() && (left > 0 || unitsAt(text[offset]) == 0);)
      left -= unitsAt(text[offset++]);
    return offset;
  }

  int lastId = 0;
};

} // namespace sdfc
