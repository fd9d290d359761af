#include "compiler/editor/help.hpp"

#include "compiler/editor/call_site.hpp"

#include <fmt/format.h>

namespace sdfc::editor {
namespace {

std::string fenced(const std::string& code) {
  std::string fence = "```";
  while (code.find(fence) != std::string::npos) fence += fence;
  return fmt::format("{0}sdf\n{1}\n{0}", fence, code);
}

std::string joined(std::initializer_list<std::string> parts) {
  std::string text;
  for (const std::string& part : parts)
    if (!part.empty()) text.append(text.empty() ? "" : "\n\n").append(part);
  return text;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string headOf(const Analysis& analysis, const Binding& binding) {
  constexpr std::size_t longest = 100;
  const Node& definition = *binding.definition;
  if (const std::optional<Signature> signature = signatureOf(analysis, binding);
      signature && binding.function)
    return "fn " + signature->label;
  const std::string_view code = trimmed(analysis.sources.textOf(definition.span));
  if (code.size() <= longest && code.find_first_of("\r\n") == std::string_view::npos)
    return std::string(code);
  const std::string_view keyword = tokenFrom(code, 0).text;
  return keyword == binding.name ? std::string(keyword) : fmt::format("{} {}", keyword, binding.name);
}

std::string remarkOn(const Analysis& analysis, const Binding& binding) {
  if (binding.definition->kind == NodeKind::Parameter) return "  // a parameter";
  const auto found = analysis.examination.values.find(binding.definition);
  if (found == analysis.examination.values.end() || found->second.isFunction) return {};
  const ValueSummary& value = found->second;
  if (value.spelling.empty()) return "\n// " + value.kind;
  if (value.spelling == analysis.sources.textOf((*binding.definition)[1].span)) return {};
  return fmt::format("\n// {} = {}", binding.name, value.spelling);
}

/// With a line end after each line.
std::string commentAbove(const Analysis& analysis, const Binding& binding) {
  if (binding.definition->kind < NodeKind::Let) return {};
  const SourceFile& file = analysis.sources[binding.span.file];
  const auto lineAt = [&](int number) {
    return trimmed(
        analysis.sources.textOf({binding.span.file, file.lineStarts[number - 1], file.lineStarts[number]}));
  };
  const int own = file.lineOf(binding.definition->span.begin);
  int first = own;
  while (first > 1 && lineAt(first - 1).starts_with("//")) --first;
  std::string comment;
  for (int line = first; line < own; ++line) comment.append(lineAt(line)).append("\n");
  return comment;
}

} // namespace

std::string Help::markdown() const {
  return joined({code.empty() ? "" : fenced(code), prose, example.empty() ? "" : fenced(example)});
}

std::string Help::plainText() const { return joined({code, prose, example}); }

Help docOf(const Analysis& analysis, const Binding& binding) {
  return binding.builtin ? Help{"", binding.builtin->doc}
                         : Help{std::string(trimmed(commentAbove(analysis, binding)))};
}

Help helpFor(const Analysis& analysis, const Binding& binding) {
  if (const Builtin* builtin = binding.builtin) return {builtin->signature, builtin->doc, builtin->example};
  return {commentAbove(analysis, binding) + headOf(analysis, binding) + remarkOn(analysis, binding)};
}

} // namespace sdfc::editor
