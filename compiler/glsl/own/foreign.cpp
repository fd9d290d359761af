#include "compiler/glsl/own/foreign.hpp"

#include "compiler/glsl/names.hpp"
#include "compiler/glsl/own/preprocess.hpp"
#include "compiler/glsl/validate.hpp"
#include "compiler/source/problem.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <charconv>

namespace sdfc {
namespace {

/// With line feeds alone. A continued line is joined, and empty ones after it keep the lines' numbers.
std::string withPlainLines(std::string_view text) {
  std::string plain, owed;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool isBreak = text[at] == '\n' || text[at] == '\r',
               isContinued = isBreak && at > 0 && text[at - 1] == '\\';
    if (text.substr(at, 2) == "\r\n") ++at;
    if (isContinued) plain.pop_back();
    (isBreak ? owed : plain) += isBreak ? '\n' : text[at];
    if (isBreak && !isContinued) plain += std::exchange(owed, "");
  }
  return plain;
}

/// Comments and tabs become spaces. A comment's line ends do not end a directive.
std::string blanked(std::string_view text) {
  std::string code, owed;
  bool isInDirective = false;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    const std::string_view start = text.substr(at, 2);
    end = start == "//"   ? std::min(text.find('\n', at), text.size())
          : start == "/*" ? std::min(text.find("*/", at + 2), text.size() - 2) + 2
                          : at + 1;
    isInDirective = text[at] == '#' || (isInDirective && text[at] != '\n');
    if (start == "/*")
      (isInDirective ? owed : code).append(std::ranges::count(text.substr(at, end - at), '\n'), '\n');
    code += end > at + 1 || text[at] == '\t' || text[at] == '\f' || text[at] == '\v' ? ' ' : text[at];
    if (text[at] == '\n') code += std::exchange(owed, "");
  }
  return code;
}

/// Takes the blanks off the ends of lines, and unless it `keepsLines`, runs of empty ones.
std::string tidied(std::string_view text, bool keepsLines) {
  std::string tidy;
  for (const char c : text) {
    if (c == '\n') tidy.erase(tidy.find_last_not_of(' ') + 1);
    if (c != '\n' || keepsLines || !(tidy.empty() || tidy.ends_with("\n\n"))) tidy += c;
  }
  return tidy.erase(tidy.find_last_not_of(" \n") + 1);
}

class FileReader {
public:
  FileReader(const Sources& sources, std::uint32_t index)
      : source(sources[index]), file(index), code(blanked(withPlainLines(source.text))) {}

  std::vector<ForeignFunction> read() {
    dropWhatTheHostHas();
    check();
    const Preprocessed seen = preprocessed(code);
    for (const std::string_view macro : seen.macros) define(made->macros.emplace_back(macro));
    findDefinitions(seen.tokens);
    const std::uint32_t inputs = inputsRead();
    made->code = tidied(code, false);
    for (ForeignFunction& function : functions) {
      function.reads = inputs;
      function.channels = channels;
    }
    return std::move(functions);
  }

private:
  /// From 0. Only the lines of `code` keep their places, and not its columns.
  Span spanOfLine(std::size_t line) const {
    line = std::min(line, source.lineStarts.size() - 1);
    const std::size_t end =
        std::min(source.text.find_first_of("\r\n", source.lineStarts[line]), source.text.size());
    const std::size_t begin = std::min(source.text.find_first_not_of(" \t", source.lineStarts[line]), end);
    return {file, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
  }

  void blank(std::string_view first, std::string_view last) {
    for (auto at = first.data() - code.data(); at < last.data() + last.size() - code.data(); ++at)
      if (code[at] != '\n') code[at] = ' ';
  }

  /// The file becomes part of a shader that has its own version, precision, inputs and outputs.
  void dropWhatTheHostHas() {
    for (const std::string_view line : wholeTokensOf(code))
      if (const std::vector<std::string_view> words = tokensOf(line);
          words.size() > 1 && words[0] == "#" &&
          (words[1] == "version" || words[1] == "extension" || words[1] == "line" || words[1] == "pragma"))
        blank(line, line);
    const std::string whole = code;
    const auto own = [&](std::string_view token) {
      const bool isWritten = std::less_equal()(whole.data(), token.data()) &&
                             std::less()(token.data(), whole.data() + whole.size());
      return std::string_view(code).substr(isWritten ? token.data() - whole.data() : 0,
                                           isWritten ? token.size() : 0);
    };
    const std::vector<std::string_view> tokens = preprocessed(whole).tokens;
    int depth = 0;
    for (auto first = tokens.begin(), at = first; at != tokens.end(); ++at) {
      if ((depth += nestingChange(*at)) > 0 || (*at != ";" && *at != "}")) continue;
      const std::span statement(std::exchange(first, at + 1), at + 1);
      if (*at == ";")
        for (const std::string_view token : statement.first(hostsPartOf(statement)))
          blank(own(token), own(token));
    }
  }

  /// How many of a declaration's first tokens to drop. An input or an output becomes a plain variable.
  static std::size_t hostsPartOf(std::span<const std::string_view> statement) {
    const auto has = [&](std::string_view word) { return std::ranges::count(statement, word) > 0; };
    if (statement[0] == "precision") return has("float") || has("int") ? statement.size() : 0;
    constexpr std::array<std::string_view, 14> inputs{
        "iTime",     "iFrame",     "iMouse",     "iResolution",        "iChannel0",
        "iChannel1", "iChannel2",  "iChannel3",  "iChannelResolution", "iChannelTime",
        "iDate",     "iTimeDelta", "iFrameRate", "iSampleRate"};
    if (statement[0] == "uniform") return std::ranges::any_of(inputs, has) ? statement.size() : 0;
    int depth = 0;
    for (std::size_t i = 0; i < statement.size(); ++i)
      if ((depth += nestingChange(statement[i])) == 0 && (statement[i] == "in" || statement[i] == "out"))
        return i + 1;
    return 0;
  }

  /// The log's first line is `shader:LINE: error: ...` or `ERROR: 0:LINE: ...`.
  void check() const {
    const std::string log = shadertoyFaults(
        fmt::format("#define mainImage ownImage\n#define main ownMain\n#line 1\n{}\n#undef mainImage\n"
                    "void mainImage(out vec4 sdfcColor, in vec2 sdfcPlace) {{ sdfcColor = vec4(0); }}",
                    tidied(code, true)));
    if (log.empty()) return;
    std::string_view message = std::string_view(log).substr(0, log.find('\n'));
    std::size_t line = 1;
    for (const std::string_view start : {"shader:", "ERROR: 0:"})
      if (message.starts_with(start))
        message.remove_prefix(std::from_chars(&message[start.size()], &message.back(), line).ptr -
                              message.data() + 1);
    for (const std::string_view start : {" ", "error: ", "'' :", " ", " "})
      if (message.starts_with(start)) message.remove_prefix(start.size());
    throw CompileError(spanOfLine(std::max<std::size_t>(line, 1) - 1), printable(message), helpFor(message));
  }

  static const char* helpFor(std::string_view message) {
    const auto says = [&](std::string_view words) { return message.find(words) != std::string_view::npos; };
    if (says("const int") && says("float"))
      return "GLSL ES does not mix whole numbers with floats: write `1.0` for `1`";
    return "the file must be GLSL ES 3.00, as on Shadertoy";
  }

  void define(std::string_view name) {
    if (std::ranges::count(made->names, name) == 0) made->names.emplace_back(name);
  }

  static bool isWord(std::string_view token) {
    return std::isalpha(static_cast<unsigned char>(token[0])) != 0 || token[0] == '_';
  }

  void findDefinitions(const std::vector<std::string_view>& tokens) {
    int depth = 0;
    bool isInValue = false;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
      const std::string_view token = tokens[i], next = tokens[i + 1];
      depth += nestingChange(token);
      if (depth > 0 || i == 0) continue;
      isInValue = token == "=" || (isInValue && token != "," && token != ";");
      const bool isOwn = !isReserved(token) || token == "map" || token == "main" || token == "mainImage";
      if (isInValue || !isWord(token) || !isOwn ||
          std::string_view("(=;,[{").find(next) == std::string_view::npos)
        continue;
      define(token);
      if (next == "(") addFunction(tokens[i - 1], token, std::span(tokens).subspan(i + 2));
    }
  }

  void addFunction(std::string_view type, std::string_view name, std::span<const std::string_view> rest) {
    ForeignFunction function{made, std::string(name), std::string(type)};
    std::vector<std::string_view> words;
    for (const std::string_view token : rest) {
      constexpr std::array<std::string_view, 6> idle{"const", "in", "highp", "mediump", "lowp", "void"};
      if (token != "," && token != ")") {
        if (std::ranges::count(idle, token) == 0) words.push_back(token);
        continue;
      }
      if (!words.empty())
        function.parameterTypes.push_back(words.size() <= 2 ? std::string(words[0])
                                                            : fmt::format("{}", fmt::join(words, " ")));
      words.clear();
      if (token == ")") break;
    }
    // A prototype comes before its definition.
    if (std::ranges::none_of(functions, [&](const ForeignFunction& known) {
          return known.name == name && known.parameterTypes == function.parameterTypes;
        }))
      functions.push_back(std::move(function));
  }

  std::uint32_t inputsRead() {
    std::uint32_t read = 0;
    for (const Identifier& identifier : identifiersOf(code)) {
      const std::string_view name = identifier.name;
      const bool isChannel =
          name.size() == 9 && name.starts_with("iChannel") && name[8] >= '0' && name[8] <= '3';
      if (isChannel) channels.at(name[8] - '0') = true;
      read |= name == "iTime" ? reads::time : name == "iMouse" || isChannel ? reads::input : 0;
      // That is a macro of ours.
      if (name == "ZERO") define(name);
      if (name == "iChannelTime" || name == "iDate" || name == "iTimeDelta" || name == "iFrameRate" ||
          name == "iSampleRate")
        throw CompileError(
            spanOfLine(std::count(std::as_const(code).data(), name.data(), '\n')),
            fmt::format("a scene has no {}", ticked(name)),
            "GLSL may read `iTime`, `iFrame`, `iMouse`, `iResolution`, `iChannel0` to `iChannel3` and "
            "`iChannelResolution`");
    }
    return read;
  }

  const SourceFile& source;
  std::uint32_t file;
  std::string code;
  std::shared_ptr<ForeignFile> made = std::make_shared<ForeignFile>();
  std::vector<ForeignFunction> functions;
  std::array<bool, 4> channels{};
};

} // namespace

std::vector<ForeignFunction> readForeign(const Sources& sources, std::uint32_t file) {
  return FileReader(sources, file).read();
}

} // namespace sdfc
