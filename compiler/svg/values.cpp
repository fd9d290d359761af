#include "compiler/svg/values.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <numbers>

namespace sdfc::svg {
namespace {

constexpr std::string_view blanks = " \t\r\n";

/// Those of CSS Color Level 4.
constexpr std::string_view namedColors =
    " aliceblue#f0f8ff antiquewhite#faebd7 aqua#00ffff aquamarine#7fffd4 azure#f0ffff beige#f5f5dc"
    " bisque#ffe4c4 black#000000 blanchedalmond#ffebcd blue#0000ff blueviolet#8a2be2 brown#a52a2a"
    " burlywood#deb887 cadetblue#5f9ea0 chartreuse#7fff00 chocolate#d2691e coral#ff7f50"
    " cornflowerblue#6495ed cornsilk#fff8dc crimson#dc143c cyan#00ffff darkblue#00008b darkcyan#008b8b"
    " darkgoldenrod#b8860b darkgray#a9a9a9 darkgreen#006400 darkgrey#a9a9a9 darkkhaki#bdb76b"
    " darkmagenta#8b008b darkolivegreen#556b2f darkorange#ff8c00 darkorchid#9932cc darkred#8b0000"
    " darksalmon#e9967a darkseagreen#8fbc8f darkslateblue#483d8b darkslategray#2f4f4f darkslategrey#2f4f4f"
    " darkturquoise#00ced1 darkviolet#9400d3 deeppink#ff1493 deepskyblue#00bfff dimgray#696969"
    " dimgrey#696969 dodgerblue#1e90ff firebrick#b22222 floralwhite#fffaf0 forestgreen#228b22"
    " fuchsia#ff00ff gainsboro#dcdcdc ghostwhite#f8f8ff gold#ffd700 goldenrod#daa520 gray#808080"
    " green#008000 greenyellow#adff2f grey#808080 honeydew#f0fff0 hotpink#ff69b4 indianred#cd5c5c"
    " indigo#4b0082 ivory#fffff0 khaki#f0e68c lavender#e6e6fa lavenderblush#fff0f5 lawngreen#7cfc00"
    " lemonchiffon#fffacd lightblue#add8e6 lightcoral#f08080 lightcyan#e0ffff lightgoldenrodyellow#fafad2"
    " lightgray#d3d3d3 lightgreen#90ee90 lightgrey#d3d3d3 lightpink#ffb6c1 lightsalmon#ffa07a"
    " lightseagreen#20b2aa lightskyblue#87cefa lightslategray#778899 lightslategrey#778899"
    " lightsteelblue#b0c4de lightyellow#ffffe0 lime#00ff00 limegreen#32cd32 linen#faf0e6 magenta#ff00ff"
    " maroon#800000 mediumaquamarine#66cdaa mediumblue#0000cd mediumorchid#ba55d3 mediumpurple#9370db"
    " mediumseagreen#3cb371 mediumslateblue#7b68ee mediumspringgreen#00fa9a mediumturquoise#48d1cc"
    " mediumvioletred#c71585 midnightblue#191970 mintcream#f5fffa mistyrose#ffe4e1 moccasin#ffe4b5"
    " navajowhite#ffdead navy#000080 oldlace#fdf5e6 olive#808000 olivedrab#6b8e23 orange#ffa500"
    " orangered#ff4500 orchid#da70d6 palegoldenrod#eee8aa palegreen#98fb98 paleturquoise#afeeee"
    " palevioletred#db7093 papayawhip#ffefd5 peachpuff#ffdab9 peru#cd853f pink#ffc0cb plum#dda0dd"
    " powderblue#b0e0e6 purple#800080 rebeccapurple#663399 red#ff0000 rosybrown#bc8f8f royalblue#4169e1"
    " saddlebrown#8b4513 salmon#fa8072 sandybrown#f4a460 seagreen#2e8b57 seashell#fff5ee sienna#a0522d"
    " silver#c0c0c0 skyblue#87ceeb slateblue#6a5acd slategray#708090 slategrey#708090 snow#fffafa"
    " springgreen#00ff7f steelblue#4682b4 tan#d2b48c teal#008080 thistle#d8bfd8 tomato#ff6347"
    " turquoise#40e0d0 violet#ee82ee wheat#f5deb3 white#ffffff whitesmoke#f5f5f5 yellow#ffff00"
    " yellowgreen#9acd32"
    " transparent#0000 ";

std::optional<Vec4> fromHex(std::string_view digits) {
  const std::size_t each = digits.size() > 4 ? 2 : 1;
  if (digits.size() != 3 * each && digits.size() != 4 * each) return std::nullopt;
  Vec4 color(1);
  for (std::size_t i = 0; i < digits.size() / each; ++i) {
    int part = 0;
    if (std::from_chars(&digits[i * each], &digits[i * each] + each, part, 16).ec != std::errc())
      return std::nullopt;
    color[static_cast<int>(i)] = part / (each == 2 ? 255.0 : 15.0);
  }
  return color;
}

Vec3 fromHsl(double degrees, double saturation, double lightness) {
  const Vec3 hue = glm::clamp(glm::abs(glm::mod(degrees / 60 + Vec3(0, 4, 2), 6.0) - 3.0) - 1.0, 0.0, 1.0);
  return lightness + saturation * (hue - 0.5) * (1 - std::abs(2 * lightness - 1));
}

Transform oneTransform(std::string_view name, std::vector<double> numbers) {
  const std::size_t given = numbers.size();
  numbers.resize(6);
  const double angle = numbers[0] * std::numbers::pi / 180;
  if (name == "matrix" && given == 6)
    return {numbers[0], numbers[1], 0, numbers[2], numbers[3], 0, numbers[4], numbers[5], 1};
  if (name == "translate") return movedBy({numbers[0], numbers[1]});
  if (name == "scale") return scaledBy({numbers[0], numbers[given > 1 ? 1 : 0]});
  if (name == "skewX") return {1, 0, 0, std::tan(angle), 1, 0, 0, 0, 1};
  if (name == "skewY") return {1, std::tan(angle), 0, 0, 1, 0, 0, 0, 1};
  if (name != "rotate") return Transform(1);
  const Vec2 centre(numbers[1], numbers[2]);
  return movedBy(centre) *
         Transform(std::cos(angle), std::sin(angle), 0, -std::sin(angle), std::cos(angle), 0, 0, 0, 1) *
         movedBy(-centre);
}

} // namespace

Transform movedBy(Vec2 offset) { return {1, 0, 0, 0, 1, 0, offset.x, offset.y, 1}; }
Transform scaledBy(Vec2 factors) { return {factors.x, 0, 0, 0, factors.y, 0, 0, 0, 1}; }

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<double> lengthsIn(std::string_view text, double whole) {
  const std::array<std::pair<std::string_view, double>, 9> units{{{"%", whole / 100},
                                                                  {"px", 1},
                                                                  {"deg", 1},
                                                                  {"pt", 96.0 / 72},
                                                                  {"pc", 16},
                                                                  {"mm", 96 / 25.4},
                                                                  {"cm", 96 / 2.54},
                                                                  {"in", 96},
                                                                  {"em", 16}}};
  std::vector<double> lengths;
  for (;;) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n,/+"), text.size()));
    double number = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (fault != std::errc() || !(std::abs(number) < 1e12)) return lengths;
    text.remove_prefix(end - text.data());
    for (const auto& [unit, size] : units)
      if (text.starts_with(unit)) {
        number *= size;
        text.remove_prefix(unit.size());
      }
    lengths.push_back(number);
  }
}

double lengthOf(std::string_view text, double whole, double otherwise) {
  const std::vector<double> lengths = lengthsIn(text, whole);
  return lengths.empty() ? otherwise : lengths[0];
}

Transform transformOf(std::string_view text) {
  Transform all(1);
  for (std::size_t open = 0; (open = text.find('(')) != std::string_view::npos;) {
    const std::string_view before = trimmed(text.substr(0, open));
    all *=
        oneTransform(before.substr(before.find_last_of(" \t\r\n,)") + 1), lengthsIn(text.substr(open + 1)));
    text.remove_prefix(open + 1);
  }
  return all;
}

std::optional<Vec4> colorOf(std::string_view given) {
  std::string text(trimmed(given));
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (const std::size_t named = namedColors.find(' ' + text + '#'); named != std::string_view::npos)
    text = namedColors.substr(named + text.size() + 1, 8);
  if (text.starts_with('#')) return fromHex(std::string_view(text).substr(1, text.find(' ') - 1));
  const bool isRgb = text.starts_with("rgb");
  const std::string_view inside = std::string_view(text).substr(text.find('(') + 1);
  const std::vector<double> parts = lengthsIn(inside, isRgb ? 255 : 100);
  if (parts.size() < 3 || (!isRgb && !text.starts_with("hsl"))) return std::nullopt;
  const Vec3 color =
      isRgb ? Vec3(parts[0], parts[1], parts[2]) / 255.0 : fromHsl(parts[0], parts[1] / 100, parts[2] / 100);
  return glm::clamp(Vec4(color, parts.size() > 3 ? lengthsIn(inside)[3] : 1), 0.0, 1.0);
}

std::string idIn(std::string_view reference) {
  reference = trimmed(reference);
  if (reference.starts_with("url(")) reference = reference.substr(4, reference.find(')') - 4);
  reference = trimmed(reference.substr(std::min(reference.find_first_not_of("\"' "), reference.size())));
  return reference.starts_with('#') ? std::string(reference.substr(1, reference.find_first_of("\"'") - 1))
                                    : "";
}

} // namespace sdfc::svg
