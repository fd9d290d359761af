// The protocol: messages in, calls of the features, messages out. All JSON is here.
#include "compiler/editor/server.hpp"

#include "compiler/editor/call_site.hpp"
#include "compiler/editor/colors.hpp"
#include "compiler/editor/completion.hpp"
#include "compiler/editor/findings.hpp"
#include "compiler/editor/places.hpp"
#include "compiler/editor/reformatting.hpp"
#include "compiler/editor/rename.hpp"
#include "compiler/sdfc.hpp"
#include "compiler/source/big_stack.hpp"
#include "compiler/std/standard.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <utf8cpp/utf8.h>

namespace sdfc {
namespace {

using namespace editor;
using Json = nlohmann::json;

enum class ErrorCode {
  Parse = -32700,
  InvalidRequest = -32600,
  UnknownMethod = -32601,
  InvalidParams = -32602,
  Internal = -32603,
  NotInitialized = -32002,
  RequestFailed = -32803,
};

struct ProtocolError : std::runtime_error {
  ProtocolError(ErrorCode number, const std::string& message) : runtime_error(message), code(number) {}
  ErrorCode code;
};

constexpr std::string_view capabilities = R"({
  "textDocumentSync": {"openClose": true, "change": 1, "save": true},
  "completionProvider": {"triggerCharacters": ["."]},
  "signatureHelpProvider": {"triggerCharacters": ["(", ","], "retriggerCharacters": ["="]},
  "renameProvider": true, "hoverProvider": true, "definitionProvider": true, "referencesProvider": true,
  "colorProvider": true, "documentFormattingProvider": true
})";

/// Editors hold text that is not Unicode, such as half of an emoji. It becomes U+FFFD, which JSON can carry.
std::string mended(std::string_view message) {
  std::string text = utf8::replace_invalid(message);
  const auto isHalf = [&](std::size_t at, std::string_view digits) {
    return at + 6 <= text.size() && text.compare(at, 2, "\\u") == 0 && (text[at + 2] | ' ') == 'd' &&
           digits.find(text[at + 3]) != std::string_view::npos;
  };
  for (std::size_t at = 0; (at = text.find('\\', at)) != std::string::npos; at += 2)
    if (isHalf(at, "89abAB") && isHalf(at + 6, "cdefCDEF"))
      at += 6;
    else if (isHalf(at, "89abcdefABCDEF"))
      text.replace(at + 2, 4, "fffd");
  return text;
}

/// Null where any step of the path is missing.
const Json& lookUp(const Json& value, std::initializer_list<const char*> path) {
  static const Json missing;
  const Json* found = &value;
  for (const char* key : path) found = found->contains(key) ? &found->at(key) : &missing;
  return *found;
}

const std::string& stringOf(const Json& value) { return value.get_ref<const std::string&>(); }

} // namespace

class LanguageServer::Conversation {
public:
  void receive(std::string_view text, bool isMoreWaiting) {
    const Json message = Json::parse(mended(text), nullptr, false);
    const Json &method = lookUp(message, {"method"}), &id = lookUp(message, {"id"}),
               &params = lookUp(message, {"params"});
    if (method != "textDocument/didChange") publish(workspace.catchUp());
    if (message.is_discarded()) return refuse(id, ErrorCode::Parse, "the message is not JSON");
    if (!method.is_string()) {
      if (message.contains("result") || message.contains("error")) return;
      return refuse(id, ErrorCode::InvalidRequest, "the message has no method");
    }
    const auto fail = [&](ErrorCode code, const char* why) {
      if (message.contains("id")) return refuse(id, code, why);
      notify("window/logMessage", {{"type", 1}, {"message", stringOf(method) + ": " + why}});
    };
    try {
      if (message.contains("id"))
        send({{"id", id}, {"result", answer(stringOf(method), params)}});
      else
        notice(stringOf(method), params);
    } catch (const ProtocolError& error) {
      fail(error.code, error.what());
    } catch (const RenameRefusal& error) {
      fail(ErrorCode::RequestFailed, error.what());
    } catch (const Json::exception& error) {
      fail(ErrorCode::InvalidParams, error.what());
    } catch (const std::exception& error) {
      fail(ErrorCode::Internal, error.what());
    }
    if (!isMoreWaiting) publish(workspace.catchUp());
  }

  std::vector<std::string> outbox;
  std::optional<int> exitStatus;

private:
  enum class Stage { New, Serving, ShutDown };

  void send(Json message) {
    message["jsonrpc"] = "2.0";
    outbox.push_back(message.dump(-1, ' ', false, Json::error_handler_t::replace));
  }

  void notify(const char* method, Json params) { send({{"method", method}, {"params", std::move(params)}}); }

  void refuse(const Json& id, ErrorCode code, const char* why) {
    send({{"id", id}, {"error", {{"code", code}, {"message", why}}}});
  }

  Json answer(const std::string& method, const Json& params) {
    if (method == "initialize" && stage == Stage::New) return initialize(params);
    if (stage == Stage::New) throw ProtocolError(ErrorCode::NotInitialized, "`initialize` must come first");
    if (stage == Stage::ShutDown || method == "initialize")
      throw ProtocolError(ErrorCode::InvalidRequest, "it is too late for " + method);
    if (method == "shutdown") {
      stage = Stage::ShutDown;
      return nullptr;
    }
    using Handler = Json (Conversation::*)(const OpenDocument&, const Json&) const;
    static constexpr std::array<std::pair<std::string_view, Handler>, 10> handlers{{
        {"textDocument/completion", &Conversation::completion},
        {"textDocument/hover", &Conversation::hover},
        {"textDocument/signatureHelp", &Conversation::signatureHelp},
        {"textDocument/definition", &Conversation::definition},
        {"textDocument/references", &Conversation::references},
        {"textDocument/prepareRename", &Conversation::prepareRename},
        {"textDocument/rename", &Conversation::rename},
        {"textDocument/documentColor", &Conversation::documentColor},
        {"textDocument/colorPresentation", &Conversation::colorPresentation},
        {"textDocument/formatting", &Conversation::formatting},
    }};
    for (const auto& [name, handler] : handlers)
      if (name == method) return (this->*handler)(documentOf(params), params);
    throw ProtocolError(ErrorCode::UnknownMethod, "sdfc has no method " + method);
  }

  void notice(const std::string& method, const Json& params) {
    if (method == "exit") exitStatus = stage == Stage::ShutDown ? 0 : 1;
    if (stage != Stage::Serving) return;
    const Json &uri = lookUp(params, {"textDocument", "uri"}),
               &version = lookUp(params, {"textDocument", "version"});
    const std::int64_t number = version.is_number() ? version.get<std::int64_t>() : 0;
    if (method == "textDocument/didOpen") {
      publish(workspace.set(stringOf(uri), stringOf(lookUp(params, {"textDocument", "text"})), number));
    } else if (method == "textDocument/didChange") {
      workspace.edit(stringOf(uri), changedText(params), number);
    } else if (method == "textDocument/didSave") {
      publish(workspace.touch(stringOf(uri)));
    } else if (method == "textDocument/didClose") {
      publish(workspace.close(stringOf(uri)));
      notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Json::array()}});
    } else if (method == "workspace/didChangeWatchedFiles") {
      for (const Json& change : params.at("changes")) publish(workspace.touch(stringOf(change.at("uri"))));
    }
  }

  Json initialize(const Json& params) {
    const Json &client = lookUp(params, {"capabilities"}), &text = lookUp(client, {"textDocument"});
    Json offered = Json::parse(capabilities);
    // The client lists its encodings from the one that it likes best.
    for (const Json& name : lookUp(client, {"general", "positionEncodings"})) {
      if (name != "utf-8" && name != "utf-16" && name != "utf-32") continue;
      encoding = name == "utf-8" ? Encoding::Utf8 : name == "utf-16" ? Encoding::Utf16 : Encoding::Utf32;
      offered["positionEncoding"] = name;
      break;
    }
    workspace.markWidth = lengthIn(encoding, "\xef\xbb\xbf");
    if (lookUp(text, {"rename", "prepareSupport"}) == true)
      offered["renameProvider"] = {{"prepareProvider", true}};
    takesLabelOffsets = lookUp(text, {"signatureHelp", "signatureInformation", "parameterInformation",
                                      "labelOffsetSupport"}) == true;
    const Json& formats = lookUp(text, {"hover", "contentFormat"});
    takesMarkdown = formats.empty();
    for (const Json& format : formats) takesMarkdown |= format == "markdown";

    const auto addRoot = [&](const Json& uri) {
      if (uri.is_string()) workspace.roots.push_back(pathOfUri(stringOf(uri)));
    };
    for (const Json& folder : lookUp(params, {"workspaceFolders"})) addRoot(lookUp(folder, {"uri"}));
    if (workspace.roots.empty()) addRoot(lookUp(params, {"rootUri"}));
    stage = Stage::Serving;
    return {{"capabilities", std::move(offered)},
            {"serverInfo", {{"name", "sdfc"}, {"version", std::string(sdfc::version())}}}};
  }

  const OpenDocument& documentOf(const Json& params) const {
    const std::string& uri = stringOf(lookUp(params, {"textDocument", "uri"}));
    const OpenDocument* document = workspace.find(uri);
    if (!document) throw ProtocolError(ErrorCode::InvalidParams, uri + " is not open");
    return *document;
  }

  std::uint32_t offsetIn(std::string_view text, const Json& position) const {
    return offsetOf(text,
                    {position.at("line").get<std::uint32_t>(), position.at("character").get<std::uint32_t>()},
                    encoding);
  }

  std::uint32_t cursorOf(const OpenDocument& document, const Json& params) const {
    return offsetIn(document.analysis->text(), params.at("position"));
  }

  std::string changedText(const Json& params) const {
    std::string text = documentOf(params).text;
    for (const Json& change : params.at("contentChanges")) {
      const Json& range = lookUp(change, {"range"});
      const std::size_t begin = range.is_null() ? 0 : offsetIn(text, range.at("start"));
      const std::size_t end = range.is_null() ? text.size() : offsetIn(text, range.at("end"));
      text.replace(begin, std::max(begin, end) - begin, stringOf(change.at("text")));
    }
    return text;
  }

  Json rangeOf(const SourceFile& file, std::size_t begin, std::size_t end) const {
    const auto place = [&](std::size_t offset) {
      const Position position = positionOf(file, static_cast<std::uint32_t>(offset), encoding);
      return Json{{"line", position.line}, {"character", position.character}};
    };
    return {{"start", place(begin)}, {"end", place(end)}};
  }

  Json rangeOf(const Analysis& analysis, Span span) const {
    return rangeOf(analysis.sources[span.file], span.begin, span.end);
  }

  Json locationOf(const OpenDocument& document, Span span) const {
    const Analysis& analysis = *document.analysis;
    return {{"uri", span.file == Analysis::mainFile ? document.uri
                                                    : workspace.uriOf(analysis.sources[span.file].path)},
            {"range", rangeOf(analysis, span)}};
  }

  Json markupOf(const Help& help) const {
    return {{"kind", takesMarkdown ? "markdown" : "plaintext"},
            {"value", takesMarkdown ? help.markdown() : help.plainText()}};
  }

  void publish(const std::vector<const OpenDocument*>& documents) {
    for (const OpenDocument* document : documents) {
      Json diagnostics = Json::array();
      for (const Finding& finding : findingsOf(*document->analysis)) {
        Json& diagnostic =
            diagnostics.emplace_back(Json{{"range", rangeOf(*document->analysis, finding.span)},
                                          {"severity", finding.severity},
                                          {"source", "sdfc"},
                                          {"message", finding.message}});
        for (const Note& note : finding.related)
          if (!isStandard(document->analysis->sources[note.span.file].path))
            diagnostic["relatedInformation"].push_back(
                Json{{"location", locationOf(*document, note.span)}, {"message", note.message}});
      }
      notify(
          "textDocument/publishDiagnostics",
          {{"uri", document->uri}, {"version", document->version}, {"diagnostics", std::move(diagnostics)}});
    }
  }

  Json completion(const OpenDocument& document, const Json& params) const {
    Json items = Json::array();
    for (const Suggestion& suggestion : suggestionsAt(*document.analysis, cursorOf(document, params))) {
      Json item{{"label", suggestion.text},
                {"kind", suggestion.kind},
                {"sortText", fmt::format("{:05}", items.size())}};
      if (!suggestion.detail.empty()) item["detail"] = suggestion.detail;
      if (!suggestion.help.isEmpty()) item["documentation"] = markupOf(suggestion.help);
      items.push_back(std::move(item));
    }
    return {{"isIncomplete", false}, {"items", std::move(items)}};
  }

  Json hover(const OpenDocument& document, const Json& params) const {
    const Analysis& analysis = *document.analysis;
    const Mention* mention = analysis.mentionAt(cursorOf(document, params));
    if (!mention || !mention->binding) return nullptr;
    return {{"contents", markupOf(helpFor(analysis, *mention->binding))},
            {"range", rangeOf(analysis, mention->span)}};
  }

  Json signatureHelp(const OpenDocument& document, const Json& params) const {
    const std::optional<CallSite> site = callSiteAt(*document.analysis, cursorOf(document, params));
    if (!site) return nullptr;
    const std::string& label = site->signature.label;
    Json signature{{"label", label}, {"parameters", Json::array()}};
    for (const Signature::Part& part : site->signature.parameters) {
      Json& own = signature["parameters"].emplace_back()["label"];
      if (!takesLabelOffsets) own = label.substr(part.begin, part.end - part.begin);
      for (const std::size_t offset : {part.begin, part.end})
        if (takesLabelOffsets)
          own.push_back(lengthIn(Encoding::Utf16, std::string_view(label).substr(0, offset)));
    }
    const Help help = docOf(*document.analysis, *site->callee);
    if (!help.isEmpty()) signature["documentation"] = markupOf(help);
    signature["activeParameter"] = site->activeParameter();
    return {{"signatures", Json::array({std::move(signature)})},
            {"activeSignature", 0},
            {"activeParameter", site->activeParameter()}};
  }

  Json definition(const OpenDocument& document, const Json& params) const {
    const std::optional<Span> span = document.analysis->definitionAt(cursorOf(document, params));
    return span && !isStandard(document.analysis->sources[span->file].path) ? locationOf(document, *span)
                                                                            : Json();
  }

  Json references(const OpenDocument& document, const Json& params) const {
    const Analysis& analysis = *document.analysis;
    const Mention* mention = analysis.mentionAt(cursorOf(document, params));
    if (!mention || !mention->binding || mention->binding->builtin) return nullptr;
    const Binding& binding = *mention->binding;
    const bool skipsDefinition = lookUp(params, {"context", "includeDeclaration"}) == false;
    const std::filesystem::path home = identityOf(analysis.sources[binding.span.file].path);
    Json locations = Json::array();
    for (const auto& [identity, uses] : usesOf(workspace, analysis, binding)) {
      if (isStandard(uses.file.path)) continue;
      const std::string uri = workspace.uriOf(uses.file.path);
      for (const std::uint32_t offset : uses.offsets)
        if (!skipsDefinition || offset != binding.span.begin || identity != home)
          locations.push_back(
              Json{{"uri", uri}, {"range", rangeOf(uses.file, offset, offset + binding.name.size())}});
    }
    return locations;
  }

  Json prepareRename(const OpenDocument& document, const Json& params) const {
    return rangeOf(*document.analysis, renamable(*document.analysis, cursorOf(document, params)).span);
  }

  Json rename(const OpenDocument& document, const Json& params) const {
    const Binding& binding = *renamable(*document.analysis, cursorOf(document, params)).binding;
    const std::string& newName = stringOf(params.at("newName"));
    Json changes = Json::object();
    for (const auto& [identity, uses] : usesToRename(workspace, *document.analysis, binding, newName)) {
      Json& edits = changes[workspace.uriOf(uses.file.path)];
      for (const std::uint32_t offset : uses.offsets)
        edits.push_back(
            Json{{"range", rangeOf(uses.file, offset, offset + binding.name.size())}, {"newText", newName}});
    }
    return {{"changes", std::move(changes)}};
  }

  Json documentColor(const OpenDocument& document, const Json& /*params*/) const {
    Json colors = Json::array();
    for (const Swatch& swatch : swatchesOf(*document.analysis)) {
      const Json color{
          {"red", swatch.color[0]}, {"green", swatch.color[1]}, {"blue", swatch.color[2]}, {"alpha", 1}};
      colors.push_back(Json{{"range", rangeOf(*document.analysis, swatch.span)}, {"color", color}});
    }
    return colors;
  }

  Json colorPresentation(const OpenDocument& document, const Json& params) const {
    const Json &color = params.at("color"), &range = params.at("range");
    const Srgb parts{color.at("red").get<double>(), color.at("green").get<double>(),
                     color.at("blue").get<double>()};
    const std::string_view text = document.analysis->text();
    Json choices = Json::array();
    for (const std::string& spelling : spellingsOf(parts, text.substr(offsetIn(text, range.at("start")))))
      choices.push_back(Json{{"label", spelling}, {"textEdit", {{"range", range}, {"newText", spelling}}}});
    return choices;
  }

  Json formatting(const OpenDocument& document, const Json& /*params*/) const {
    const SourceFile& file = document.analysis->sources[Analysis::mainFile];
    const std::optional<std::vector<Replacement>> changes = reformatting(document.path, document.text);
    if (!changes) return nullptr;
    // The analysis has blanks in place of a byte order mark.
    const auto shifted = [&](std::size_t offset) { return offset + file.text.size() - document.text.size(); };
    Json edits = Json::array();
    for (const Replacement& change : *changes)
      edits.push_back(Json{{"range", rangeOf(file, shifted(change.begin), shifted(change.end))},
                           {"newText", change.text}});
    return edits;
  }

  Stage stage = Stage::New;
  Encoding encoding = Encoding::Utf16;
  bool takesMarkdown = true, takesLabelOffsets = false;
  Workspace workspace;
};

LanguageServer::LanguageServer() : conversation(std::make_unique<Conversation>()) {}
LanguageServer::~LanguageServer() = default;

std::vector<std::string> LanguageServer::receive(std::string_view message, bool isMoreWaiting) {
  onBigStack([&] { conversation->receive(message, isMoreWaiting); });
  return std::exchange(conversation->outbox, {});
}

std::optional<int> LanguageServer::exitStatus() const { return conversation->exitStatus; }

} // namespace sdfc
