#include "compiler/glsl/foreign.hpp"

#include "compiler/glsl/names.hpp"
#include "compiler/glsl/validate.hpp"
#include "compiler/source/problem.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <charconv>

namespace sdfc {
namespace {

/// Comments, tabs and carriage returns become spaces, so that every token keeps its place.
std::string blanked(std::string text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::size_t end = text[at] == '\t' || text[at] == '\r' || text[at] == '\f' ? at + 1 : at;
    if (text.compare(at, 2, "//") == 0) end = std::min(text.find('\n', at), text.size());
    if (text.compare(at, 2, "/*") == 0) end = std::min(text.find("*/", at + 2), text.size() - 2) + 2;
    for (std::size_t i = at; i < end; ++i) text[i] = text[i] == '\n' ? '\n' : ' ';
  }
  return text;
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
      : source(sources[index]), file(index), code(blanked(source.text)) {}

  std::vector<ForeignFunction> read() {
    check();
    std::string plain = code;
    for (std::size_t at = 0, end = 0; at < code.size(); at = end + 1) {
      for (end = std::min(code.find('\n', at), code.size()); end < code.size() && isContinued(at, end);)
        end = std::min(code.find('\n', end + 1), code.size());
      const std::vector<std::string_view> words = tokensOf(std::string_view(code).substr(at, end - at));
      if (words.empty() || words[0] != "#") continue;
      if (words.size() > 2 && words[1] == "define") define(made->macros.emplace_back(words[2]));
      plain.replace(at, end - at, end - at, ' ');
    }
    findDefinitions(tokensOf(plain));
    const std::uint32_t inputs = inputsRead();
    made->code = tidied(code, false);
    for (ForeignFunction& function : functions) {
      function.reads = inputs;
      function.channels = channels;
    }
    return std::move(functions);
  }

private:
  bool isContinued(std::size_t begin, std::size_t end) const {
    const std::size_t last = code.find_last_not_of(" \n", end);
    return last != std::string::npos && last >= begin && code[last] == '\\' && code.find('\n', last) == end;
  }

  Span spanAt(std::size_t begin, std::size_t length) const {
    return {file, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(begin + length)};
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
    const std::size_t start =
        source.lineStarts[std::clamp<std::size_t>(line, 1, source.lineStarts.size()) - 1];
    const std::size_t end = std::min(code.find('\n', start), code.size());
    const std::size_t begin = std::min(code.find_first_not_of(' ', start), end);
    throw CompileError(spanAt(begin, end - begin), printable(message), helpFor(message));
  }

  static const char* helpFor(std::string_view message) {
    const auto says = [&](std::string_view words) { return message.find(words) != std::string_view::npos; };
    if (says("#version")) return "delete this line: the file becomes part of a shader that has its own";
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
            spanAt(name.data() - code.data(), name.size()), fmt::format("a scene has no {}", ticked(name)),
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
