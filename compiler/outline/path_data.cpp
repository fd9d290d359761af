#include "compiler/outline/path_data.hpp"

#include "compiler/source/limits.hpp"
#include "compiler/source/problem.hpp"
#include "compiler/source/wording.hpp"

#include <charconv>
#include <fmt/format.h>
#include <numbers>

namespace sdfc {
namespace {

class PathReader {
public:
  PathReader(std::string_view text, Span place) : data(text), request(place) {}

  std::vector<Line> read() {
    constexpr std::string_view commands = "MLHVCSQTAZmlhvcsqtaz";
    if (peek() != 'M' && peek() != 'm')
      refuse("`M`", "give the `d` of an SVG `<path>`, such as \"M0 0 L1 0 L0 1 Z\"");
    while (peek(), at < data.size()) {
      if (const std::size_t found = commands.find(peek()); found != std::string_view::npos) {
        isRelative = found >= commands.size() / 2;
        command = commands[found % (commands.size() / 2)];
        ++at;
      } else if (command == 'Z') {
        refuse("a command");
      }
      draw();
      limits::curves.check(static_cast<double>(pen.curveCount), request);
    }
    return std::move(pen.lines);
  }

private:
  [[noreturn]] void refuse(std::string_view wanted, std::string help = {}) const {
    const std::string_view found = data.substr(at, data.find_first_of(" \n,", at) - at);
    throw CompileError(request,
                       at == data.size() ? fmt::format("the path ends where {} should be", wanted)
                                         : fmt::format("the path has {} at character {}, where {} should be",
                                                       ticked(found), at + 1, wanted),
                       std::move(help));
  }

  char peek() {
    at = std::min(data.find_first_not_of(" \t\r\n,", at), data.size());
    return at < data.size() ? data[at] : '\0';
  }

  double number() {
    at += peek() == '+';
    double value = 0;
    const auto [end, fault] = std::from_chars(data.data() + at, data.data() + data.size(), value);
    if (fault != std::errc() || !(std::abs(value) < 1e12)) refuse(fmt::format("a number for `{}`", command));
    at = end - data.data();
    return value;
  }

  bool flag() {
    if (peek() != '0' && peek() != '1') refuse("an arc's flag, 0 or 1,");
    return data[at++] == '1';
  }

  Vec2 origin() const { return isRelative ? pen.here : Vec2(0); }
  Vec2 point() { return origin() + Vec2{number(), number()}; }
  /// The last control point, mirrored, if the last command was one of these.
  Vec2 mirrored(std::string_view after) const {
    return after.find(previous) == std::string_view::npos ? pen.here : 2.0 * pen.here - control;
  }

  void draw() {
    switch (command) {
    case 'M':
      pen.moveTo(point());
      command = 'L';
      break;
    case 'L': pen.lineTo(point()); break;
    case 'H': pen.lineTo({origin().x + number(), pen.here.y}); break;
    case 'V': pen.lineTo({pen.here.x, origin().y + number()}); break;
    case 'C':
    case 'S': {
      const Vec2 first = command == 'C' ? point() : mirrored("CS");
      control = point();
      pen.cubicTo(first, control, point());
      break;
    }
    case 'Q':
    case 'T':
      control = command == 'Q' ? point() : mirrored("QT");
      pen.quadraticTo(control, point());
      break;
    case 'A': {
      const Vec2 radii{number(), number()};
      const double tilt = number() * std::numbers::pi / 180;
      const bool isLarge = flag(), turnsLeft = flag();
      pen.arcTo(radii, tilt, isLarge, turnsLeft, point());
      break;
    }
    default: pen.close();
    }
    previous = command;
  }

  std::string_view data;
  Span request;
  std::size_t at = 0;
  char command = 0, previous = 0;
  bool isRelative = false;
  Vec2 control{0};
  Pen pen;
};

} // namespace

std::vector<Line> readPathData(std::string_view data, Span request) {
  return PathReader(data, request).read();
}

} // namespace sdfc
