#pragma once
// Seeded random scenes that change late, briefly and with a slider, each with an equal in which nothing
// changes.

#include "tests/support/random_scene.hpp"

namespace sdfc {

struct MovingScene {
  /// It has the param `amount`, whose default is not the value to draw it at.
  std::string source;
  double time, amount;
  /// With those two as constants, its repeats as unions and its flush cutters long.
  std::string frozen;
};

/// Expands templates in which `@` and a letter stand for a random piece, and `{{a~b}}` for a in the moving
/// scene and b in its equal.
class MovingSceneMaker {
public:
  explicit MovingSceneMaker(unsigned seed) : plain(seed), dice(plain.dice) {}

  MovingScene scene() {
    time = std::round(100 * dice.between(0, dice.chance(0.7) ? 12 : 200)) / 100;
    const double amount = std::round(100 * dice.between(0, 1)) / 100;
    std::string text = "@C\n";
    const int parts = 1 + static_cast<int>(dice.engine() % 3);
    for (int i = 0; i < parts; ++i)
      text += fmt::format("(@O).translate({:.2f}, 0, @N)\n", 1.9 * (i - (parts - 1) / 2.0));
    text = expand(text + "@G\n@K\n");
    return {"param amount = 0.1 in [0, 1]\n" + sideOf(text, 0), time, amount,
            fmt::format("let time = {}\nlet amount = {}\n{}", time, amount, sideOf(text, 1))};
  }

private:
  static std::string sideOf(std::string text, int side) {
    for (std::size_t open = 0; (open = text.rfind("{{")) != std::string::npos;) {
      const std::size_t middle = text.find('~', open), close = text.find("}}", open);
      text.replace(open, close + 2 - open,
                   side == 0 ? text.substr(open + 2, middle - open - 2)
                             : text.substr(middle + 1, close - middle - 1));
    }
    return text;
  }

  std::string expand(std::string_view pattern) {
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i)
      text += pattern[i] == '@' ? expand(piece(pattern[++i])) : std::string(1, pattern[i]);
    return text;
  }

  std::string pick(std::initializer_list<const char*> choices) {
    return choices.begin()[dice.engine() % choices.size()];
  }

  /// From 0 to 1. Most are 0 at the start and at nearly all other times, and high at the moment that is
  /// drawn.
  std::string event() {
    const double lead = dice.between(0, 0.15);
    switch (dice.engine() % 5) {
    case 0: return fmt::format("smoothstep({:.2f}, {:.2f}, time)", time - 1, time + lead);
    case 1: return fmt::format("max(1 - 3 * abs(time - {:.2f}), 0)", time + lead);
    case 2: return fmt::format("(0.5 + 0.5 * sin({:.2f} * time))", dice.between(0.2, 2));
    case 3: return "amount";
    default: return "(4 * amount * (1 - amount))";
    }
  }

  std::string number(double low, double high, double chanceOfChange = 0.3) {
    if (!dice.chance(chanceOfChange)) return fmt::format("({:.3f})", dice.between(low, high));
    return dice.chance(0.7) ? fmt::format("mix({}, {}, {})", low, high, event())
                            : fmt::format("mix({}, {}, {})", high, low, event());
  }

  /// With each `#` replaced by one and the same piece.
  std::string sharing(std::string text, const std::string& pattern) {
    const std::string shared = expand(pattern);
    for (std::size_t at = 0; (at = text.find('#', at)) != std::string::npos; at += shared.size())
      text.replace(at, 1, shared);
    return text;
  }

  std::string repeat() {
    const std::string copy = pick({"box(0.05, 0.08, @L).rotate_y(@A)", "sphere(@s).translate(0, @N, @N)",
                                   "capsule([0, 0, 0], [@N, 0.5, @N], 0.06)",
                                   "(cylinder(0.16, @L) - sphere(@s).translate(0.1, 0.2, 0))",
                                   "smin(sphere(@s), box(0.1).translate(0, @L, 0), k=@s)"});
    return sharing(
        pick(
            {"{{#.repeat([0.4, 0, 0], count=4)~union([#.translate(0.4 * i - 0.6, 0, 0) for i in range(4)])}}",
             "{{#.translate(0.6, 0, 0).repeat_radial(7)~union([#.translate(0.6, 0, 0).rotate_y(tau * i / 7) "
             "for i in range(7)])}}",
             "#.translate(0.6, 0, 0).repeat_radial(3 + floor(6 * @e))",
             "#.scale(0.5).repeat([0.25, 0, 0.25], count=7)"}),
        copy);
  }

  std::string flushCut() {
    const std::string cut =
        pick({"box(0.7, #, 0.7) - cylinder(0.4, {{#~3}})",
              "cylinder(0.8, #) - box(0.3, {{#~3}}, 0.4).rotate_y(0.5)",
              "box(0.7, #, 0.7) - prism(5, 0.2, {{#~3}}).translate(0.4, 0, 0).repeat_radial(3)",
              "rect(0.7).extrude(#) - star(5, 0.55, 0.3).extrude({{#~3}})",
              "box(0.7, #, 0.7) - box(0.4, {{0.1~2.1}}, 0.4).translate(0, # + {{0 - 0.1~1.9}}, 0)"});
    return "(" + sharing(cut, "@h") + ")" +
           pick({"", ".offset(0.04)", ".rotate_x(@A)", ".displace(p => 0.02 + 0.02 * sin(9 * p.x))"});
  }

  std::string piece(char letter) {
    const char* zooming =
        "camera(position=[0, mix(6, 1.2, @e), mix(30, 4, @e)], target=[0, 0, 0], fov=mix(25deg, 50deg, @e))";
    const char* ridged = "box(4, 0.1, 3).translate(0, -1.4, 0)"
                         ".displace(p => 0.5 * @e * (1 - abs(noise(0.8 * p.xz)))^4).paint(#a98)";
    switch (letter) {
    case 'C':
      return pick({"camera(position=[1.5, 2.5, 5], target=[0, 0, 0])",
                   "camera(position=[1.5, 2.5, 5], target=[0, 0, 0])",
                   "camera(position=[0.3, 0.5, 1] * mix(2.5, 14, @e), target=[0, 0, 0])",
                   "camera(position=[5 * sin(0.3 * time), 2, 5 * cos(0.3 * time)], target=[0, @N, 0])",
                   zooming});
    case 'G':
      return pick({"plane(offset=-1).paint(#bbb)", "plane(offset=-1).paint(#9a8)",
                   "box(4, 0.1, 3).translate(0, -1.1, 0).paint(#aab)",
                   "plane(offset=-1.2).displace(p => 0.4 * @e * noise(p.xz)).paint(#a98)", ridged});
    case 'K':
      return pick({"", "", "", "sun(direction=[@N, 1, @N], softness=@s)",
                   "lamp(position=[3 * @N, 2 + 3 * @e, 2])", "fog()",
                   "background(#123 + 2 * #cdf * @e)\nsun(color=0.2 * #fff)"});
    case 'O':
      return pick({"@S.paint(@c)", "@S.paint(@c)", "@D.paint(@c)", "@D.paint(@c)", "@R.paint(@c)",
                   "@F.paint(@c)", "@W", "@l", "@l", "@S.paint(material(transmission=1, color=@c, depth=@L))",
                   "volume(@S, density=@v, color=@c)"});
    case 'S':
      return pick(
          {"sphere(@L)", "box(@L, @L, @L).rotate_y(@A)", "torus(@L, @s).rotate_x(@A)", "cylinder(@L, @L)",
           "cone(@L, @L)", "smin(sphere(@L), box(0.3).translate(@N, 0.4, 0), k=@s)",
           "morph(box(0.5), torus(0.6, 0.2), @e)", "(if @e > 0.5 then sphere(0.7) else box(0.3))",
           "sphere(0.6).translate(0, 2 * @e, 2 * @N)", "(box(0.6) - sphere(0.4 + @s).translate(0, @L, 0))"});
    case 'D':
      return pick({"box(0.5, 0.8, 0.1).twist(5 * @e)", "box(0.9, 0.1, 0.3).bend(1.2 * @e)",
                   "@S.displace(p => 0.25 * @e * noise(4 * p))",
                   "box(0.8, 0.6, 0.02).warp(p => [0, 0, 0.3 * @e * noise(3 * p.xy)])",
                   "@S.scale(1, mix(1, 0.1, @e), 1)", "@S.scale(mix(0.2, 1.2, @e))",
                   "@S.displace(p => 0.1 * @e * sin(14 * p.x) * sin(14 * p.y))",
                   "sphere(0.6).displace(p => 0.5 * @e * exp(-40 * dot(p.xz, p.xz)))"});
    case 'l':
      return pick({"light(@S.scale(0.4).translate(0, 0.4, 0), 6 * @c)",
                   "light(sphere(mix(0.03, 0.3, @e)), 10 * @c * @L)",
                   "light(sphere(0.08).translate(0.3 + @L, 0, 0).repeat_radial(2 + floor(5 * @e)), 25 * @c)",
                   "repeat(c => light(sphere(0.1), 30 * @c * step(abs(c.x - floor(3.9 * @e)), 0.5)), [0.5, "
                   "0, 0], count=4)"});
    case 'R': return "(" + repeat() + ")";
    case 'F': return flushCut();
    case 'W': return "(" + plain.expand("$3", 1) + ").paint(@c)";
    case 'v': return pick({"4 * @L", "p => 6 * @L * (0.4 + noise(3 * p))"});
    case 'c': return pick({"#d84", "#48d", "#6b5", "#ddd"});
    case 'e': return event();
    case 'h': return number(0.15, 0.5, 0.6);
    case 'L': return number(0.25, 0.8);
    case 's': return number(0.06, 0.22);
    case 'N': return number(-0.6, 0.6);
    case 'A': return number(0, 1.2, 0.6);
    default: throw std::logic_error(fmt::format("no piece is named {}", letter));
    }
  }

  SceneMaker plain;
  oracle::Dice& dice;
  double time = 0;
};

} // namespace sdfc
