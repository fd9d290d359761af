#include "compiler/source/report.hpp"

#include "compiler/source/wording.hpp"

#include <fmt/color.h>

#include <algorithm>

namespace sdfc {
namespace {

constexpr std::size_t bytesBefore = 70, bytesAfter = 70;

/// Columns on a terminal, where East Asian characters take two. fmt pads by that measure.
std::size_t displayWidth(std::string_view text) {
  const std::size_t padded = 2 * text.size();
  return padded - (fmt::formatted_size("{:<{}}", text, padded) - text.size());
}

class Reporter {
public:
  Reporter(const Sources& files, bool useColor) : sources(files), colored(useColor) {}

  void add(Span span, std::string_view label, fmt::terminal_color color, std::string_view message) {
    const fmt::text_style accent = fmt::emphasis::bold | fmt::fg(color);
    text += fmt::format("{}{} {}\n", styled(heading(span), fmt::emphasis::bold), styled(label, accent),
                        styled(message, fmt::emphasis::bold));
    if (span.file != Span::noFile && span.end > 0) addExcerpt(span, accent);
  }

  void addHelp(std::string_view help) {
    text += fmt::format("  {} {}\n",
                        styled("help:", fmt::emphasis::bold | fmt::fg(fmt::terminal_color::green)), help);
  }

  std::string text;

private:
  std::string styled(std::string_view words, fmt::text_style style) const {
    return colored && !words.empty() ? fmt::format(style, "{}", words) : std::string(words);
  }

  std::string heading(Span span) const {
    if (span.file == Span::noFile) return {};
    const LineColumn place = sources[span.file].placeOf(span.begin);
    return fmt::format("{}:{}:{}: ", printable(sources[span.file].path.string()), place.line, place.column);
  }

  void addExcerpt(Span span, fmt::text_style accent) {
    const SourceFile& file = sources[span.file];
    const std::string_view all = file.text;
    const int line = file.lineOf(span.begin);
    const std::size_t lineBegin = file.lineStarts[line - 1];
    const std::size_t lineEnd = std::min(all.find_first_of("\r\n", span.begin), all.size());
    std::size_t begin = span.begin - std::min(span.begin - lineBegin, bytesBefore);
    std::size_t end = std::min(lineEnd, span.begin + bytesAfter);
    while (begin < span.begin && !startsCharacter(all[begin])) ++begin;
    while (end < lineEnd && end > span.begin && !startsCharacter(all[end])) --end;
    const std::size_t markEnd = std::clamp<std::size_t>(span.end, span.begin, end);

    const std::string before =
        (begin > lineBegin ? "..." : "") + printable(all.substr(begin, span.begin - begin));
    const std::string marked = printable(all.substr(span.begin, markEnd - span.begin));
    const std::string after = printable(all.substr(markEnd, end - markEnd)) + (end < lineEnd ? "..." : "");
    const std::string number = std::to_string(line);
    const std::string carets(std::max<std::size_t>(displayWidth(marked), 1), '^');
    text += fmt::format("  {} | {}{}{}\n", number, before, marked, after);
    text += fmt::format("  {:{}} | {}{}\n", "", number.size(), std::string(displayWidth(before), ' '),
                        styled(carets, accent));
  }

  const Sources& sources;
  bool colored;
};

} // namespace

std::string report(const Sources& sources, const Problem& problem, ReportStyle style) {
  Reporter reporter(sources, style.colored);
  if (problem.isRemark)
    reporter.add(problem.span, "note:", fmt::terminal_color::cyan, problem.message);
  else
    reporter.add(problem.span, style.warning ? "warning:" : "error:",
                 style.warning ? fmt::terminal_color::yellow : fmt::terminal_color::red, problem.message);
  if (!problem.help.empty()) reporter.addHelp(problem.help);
  for (const Note& note : problem.notes)
    reporter.add(note.span, "note:", fmt::terminal_color::cyan, note.message);
  return std::move(reporter.text);
}

} // namespace sdfc
