#pragma once
// Seeded random scenes, as source text. Their shapes lie within about three units of the origin.

#include "tests/primitives/oracle.hpp"

#include <fmt/format.h>

#include <string>

namespace sdfc {

/// Expands templates in which `$` and a letter stand for a random piece.
class SceneMaker {
public:
  explicit SceneMaker(unsigned seed) { dice.engine.seed(seed); }

  std::string scene() {
    return "param amount = 0.3 in [-1, 2]\n" +
           expand(pick({"$3", "$3", "$3", "$3\n$3", "$3\n$E", "smin($3, $E, k=$s)", "$3 & $E",
                        "$3.repeat([1 + $L, 0, 0])", "$3.repeat([1.5, 0, 1 + $L], count=[inf, 1, 2])"}),
                  3);
  }

  /// Lettering, sweeps, fillets, loops and the other formulas, among simple shapes.
  std::string formulaScene() {
    return "param amount = 0.3 in [-1, 2]\n" +
           expand(pick({"$X", "$X.rotate($A, $A, $A)", "smin($X, $P, k=$s)", "$X - $P", "$X.paint($G)"}), 1);
  }

  /// A random shape and a random formula as functions, each called with several arguments.
  std::string functionScene() {
    std::string shape = expand("$3", 2), source = "param amount = 0.3 in [-1, 2]\nlet unit = 1\n";
    for (std::size_t at = 0; (at = shape.find("(0.", at + 1)) != std::string::npos;)
      if (shape[at + 6] == ')' && dice.chance(0.5))
        shape.insert(at + 6, pick({" * a", " * b.x", " * b.y * unit", " * swell(a, 2)"}));
    source += fmt::format("fn swell(x, rate) = 1 + 0.1 * ({})\nfn part(a, b) = {}\n",
                          wave("(rate * x)", false), shape);
    for (int i = 0, count = 1 + int(dice.engine() % 3); i < count; ++i)
      source += fmt::format(
          "part({}, [{}, {}]){}.translate(y={})\n", number(0.8, 1.2), number(0.8, 1.2), number(0.8, 1.2),
          expand(pick({"", ".translate($A / 3, 0, $A / 3)", ".rotate_y($A).paint(#39f)", ".scale(0.7)"})),
          0.37 * i);
    return source;
  }

  std::string expand(std::string_view pattern, int depth = 0) {
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i)
      text += pattern[i] == '$' ? expand(piece(pattern[++i], depth), depth - 1) : std::string(1, pattern[i]);
    return text;
  }

  oracle::Dice dice;

private:
  std::string pick(std::initializer_list<const char*> choices) {
    return choices.begin()[dice.engine() % choices.size()];
  }

  std::string number(double low, double high) {
    if (dice.chance(0.9)) return fmt::format("({:.3f})", dice.between(low, high));
    return fmt::format("({:.3f} + {:.3f} * ({}))", (low + high) / 2, (high - low) / 2,
                       wave(pick({"time", "(2 * time + 1)", "amount", "(3 * mouse.x)"}), true));
  }

  /// A function of `x`, from -1 to 1.
  std::string wave(const std::string& x, bool mayJump) {
    std::string text =
        mayJump && dice.chance(0.3)
            ? pick({"sign(sin(#))", "floor(1.9 * sin(#)) / 2", "ceil(sin(#))", "round(sin(#))",
                    "roundEven(cos(#))", "trunc(1.5 * sin(#))", "fract(#)", "mod(#, 0.9)", "step(0.5, #)",
                    "random(floor(#), 2)", "if # > 1 then -1 else 0.5", "[1, -0.5, 0][floor(#) % 3]",
                    "faceforward([0, 1], [0, sin(#)], [0, 1]).y",
                    "refract([0.6, -0.8], [0, 1], 0.5 + 0.4 * sin(#)).x", "atan(sin(#), cos(3 * #)) / pi"})
            : pick({"sin(#)",
                    "cos(tau * #)",
                    "tanh(#)",
                    "atan(#) / 2",
                    "noise(#)",
                    "fbm(#, octaves=2)",
                    "clamp(#, -1, 1)",
                    "smoothstep(-1, 2, #)",
                    "abs(sin(#))",
                    "min(sin(#), 0.3)",
                    "max(cos(#), -0.2)",
                    "mix(-1, 0.5, sin(#)^2)",
                    "exp(-abs(#))",
                    "exp2(sin(#)) - 1",
                    "pow(sin(#), 3)",
                    "asin(0.8 * sin(#))",
                    "acos(0.8 * sin(#)) / 3",
                    "tan(0.7 * sin(#))",
                    "sinh(0.8 * sin(#))",
                    "cosh(sin(#)) - 1",
                    "asinh(sin(#))",
                    "acosh(2.2 + sin(#)) - 1",
                    "atanh(0.7 * sin(#))",
                    "log(1.6 + sin(#))",
                    "log2(3 + sin(#)) - 1",
                    "sqrt(2 + sin(#)) - 1",
                    "inversesqrt(2 + sin(#))",
                    "1 / (2 + cos(#))",
                    "length(vec2(sin(#), 0.5)) - 1",
                    "distance([sin(#), 0], [0, 1]) - 1",
                    "dot(vec3(sin(#)), [0.2, 0.3, -0.1])",
                    "cross([sin(#), 0, 0], [0, cos(#), 0]).z",
                    "normalize([sin(#), 1]).x",
                    "reflect([sin(#), 0], [0.6, 0.8]).y",
                    "sin(radians(90 * #))",
                    "vec4(sin(degrees(#) / 50)).w"});
    for (std::size_t at = 0; (at = text.find('#', at)) != std::string::npos;) text.replace(at, 1, x);
    return text;
  }

  std::string solid(int depth) {
    if (depth <= 0 || dice.chance(0.1))
      return pick({"sphere($L)",
                   "box($L, $L, $L)",
                   "box($L, round=$s)",
                   "box_frame([$L, $L, $L], $s)",
                   "torus($L, $s)",
                   "capped_torus($L, $s, 3 + $A)",
                   "link($L, $s, $L)",
                   "cylinder($L, $L)",
                   "cylinder($L, $L, round=$s)",
                   "cone($L, $L)",
                   "cone($L, $L, top=$L)",
                   "capsule($V, $V, $s)",
                   "capsule($V, $V, $s, end_radius=$L)",
                   "ellipsoid($L, $L, $L)",
                   "prism(5, $L, $L)",
                   "pyramid($L, $L)",
                   "tetrahedron($L)",
                   "octahedron($L)",
                   "dodecahedron($L)",
                   "icosahedron($L)",
                   "helix($L, $s, $L, 1 + $L)",
                   "bezier($V, $V, $V, $s)",
                   "tube([$V, $V, $V], $s)",
                   "field(p => p.y + $s * ($F), bounds=[[-1, -0.6, -0.7], [0.8, 0.5, 1]])",
                   "field(p => 2 * length(p) - 1 - $s * ($F))"});
    if (dice.chance(0.35))
      return pick({"union($3, $P, $P)", "intersect($3, $P)", "subtract($3, $P, $P)", "smin($3, $P, k=$s$K)",
                   "smin($P, $P, $P, k=$L$K)", "smax($3, $P, k=$s$K)", "ssub($3, $P, $P, k=$s$K)",
                   "morph($3, $P, 0.5 + $N)", "(if sin(time) > amount then $3 else $P)", "extrude($2, $L)",
                   "extrude($2, $L, round=$s)", "revolve($2, offset=$L)"});
    return pick({"$3.translate($V)",
                 "$3.rotate($A, $A, $A)",
                 "$3.rotate_x($A)",
                 "$3.rotate_y(time)",
                 "$3.rotate_z($A)",
                 "$3.rotate_about($D, $A)",
                 "$3.scale(0.5 + $L)",
                 "$3.scale(0.3 + $L, -1, 1 + $L)",
                 "$3.flip($D)",
                 "$P.mirror($D)",
                 "$P.symmetry($D)",
                 "$3.offset($s - 0.08)",
                 "$3.shell($s)",
                 "$3.elongate($L, 0, $s)",
                 "$3.twist($A)",
                 "$3.bend($N)",
                 "$3.displace(p => $s * ($F))",
                 "$3.warp(p => $s * [$F, 0, $F])",
                 "$P.rotate($A, 1, 2).repeat([0.4 + $L, 0, 1], count=[3, 1, 2])",
                 "$P.repeat_radial(5)",
                 ("repeat(c => sphere(0.2 + 0.4 * random(c)).translate(0, $s * c.x, 0)"
                  ".paint(hsv(random(c, 1), 1, 1)), [$L, 0, 0], count=4)"),
                 "repeat_radial(i => box($s + 0.05 * i).translate(0.3 + $L, 0, 0), 4)",
                 "$3.paint($M)",
                 "$3.paint($M)",
                 "$3.repaint($M)",
                 "$3.bump(p => $s * ($F))",
                 "light($3, $c)"});
  }

  std::string formulaSolid() {
    return pick(
        {R"(text("g&B", size=1 + $L).extrude($s))",
         R"(text("a\nQ", align="left").revolve(offset=$L))",
         R"(path("M0 0 C2 1 -1 1 1 0 A.6 .4 30 1 0 0 0Z").shell($s).extrude($L))",
         "$2.sweep([[-1, 0, 0], [0, 0.2, 0], [0.5, 1, 0.3]])",
         "$2.scale(0.5).sweep([[cos(i / 3), i / 9, sin(i / 3)] for i in range(14)])",
         "loft(rect($L, $L), circle($L).translate($W), $L)",
         "revolve(rect($s), offset=$L, angle=3 + $A)",
         R"(smin(box(0.8, 0.1, 0.5), box(0.1, $L, 0.5), k=$s, kind="fillet"))",
         R"(ssub($P, $P, k=$s, kind="fillet"))",
         "pyramid($L, $L, round=$s / 4)",
         "cone($L, $L, round=$s / 4)",
         "box($L).translate(y=$N).rotate(z=$A).scale(x=0.5 + $L).symmetry(\"xz\")",
         "$3.slice().stroke($s).extrude($L)",
         "sphere($L + 0.2 * audio($s))",
         ("svg(\"" SDFC_SOURCE_DIR "/examples/material/badge.svg\").scale(0.01).extrude($s)"),
         ("box(1, $s, 1).displace(p => 0.01 * image(\"" SDFC_SOURCE_DIR
          "/examples/material/label.png\")(p.xz / 9).r)"),
         "$3.taper($N)",
         "box($L, chamfer=$s).align(y=$N)",
         "$2.extrude($L, chamfer=$s)",
         "prism(5, $L, $L, chamfer=$s)",
         "hull(sphere($L).paint($c), sphere($s).translate($V))",
         "hull(box(0.3).rotate(1, 2, 3), sphere(0.5).translate(1, 0.4, 0).paint($c))",
         "loft($2, $2.translate($W), $L)",
         "loft(star(4, $L, $s).paint($c), rect($L).rotate($A), $L)",
         "cone($L, $L).offset(-$s).offset($s)",
         ("rect($L, $s).scale(0.5).sweep([[-1, 0, 0], [0, 0.2, 0], [0.5, 1, 0.3]], scale=t => 1 - $L * t, "
          "twist=t => $A * t)"),
         "sphere($L).translate(bounds(box(0.3))[1])",
         "field(p => distance(box($L), p.rotate_y($A).mirror($D)) - $s)",
         "sphere(1).displace(p => $s * voronoi(2 * p).x)",
         "sphere(1).displace(p => $s * iterate(0, 2 + amount, (sum, i) => sum + sin(p.x * i) / 3))",
         ("field(p => length(iterate({q: p}, 3, s => {q: abs(s.q) - $s}, until=s => amount > 1).q) - $s,"
          " bounds=[[-1, -1, -1], [1, 1, 1]])")});
  }

  std::string flat(int depth) {
    if (depth <= 0 || dice.chance(0.3))
      return pick({"circle($L)", "rect($L, $L)", "rect($L, round=$s)", "polygon([$W, $W, $W, $W])",
                   "ellipse($L, $L)", "segment($W, $W, $s)", "ngon(6, $L)", "star(5, $L, $s)",
                   "arc($L, 3 + $A, $s)", "pie($L, 3 + $A)"});
    return pick({"$2.translate($W)", "$2.rotate($A)", "$2.scale(0.5 + $L, 1)",
                 "smin($2, $2.translate($W), k=$s$K)", "($2 - $2.translate($W))", "$2.shell($s)",
                 "$2.translate($W).repeat_radial(3)", "$2.repeat([$L, 0], count=2)",
                 "$2.translate($W).mirror([1, $N])", "$2.displace(p => $s * sin(4 * p.x))", "$2.paint($c)"});
  }

  std::string piece(char letter, int depth) {
    switch (letter) {
    case '3': return solid(depth);
    case 'X': return formulaSolid();
    case 'G': return "p => rgb(0.5 + 0.3 * sin(p.x), $L, $s)";
    case '2': return flat(depth);
    case 'P': return fmt::format("{}.translate($V){}", solid(depth), dice.chance(0.3) ? ".paint($M)" : "");
    case 'E':
      return pick({"plane(offset=$N)", "plane(normal=$D, offset=$N)", "gyroid(1 + $L, $s)",
                   "plane().displace(p => $s * ($F))"});
    case 'L': return number(0.25, 0.8);
    case 's': return number(0.05, 0.25);
    case 'N': return number(-0.7, 0.7);
    case 'A': return number(-2.9, 2.9);
    case 'V': return "[$N, $N, $N]";
    case 'W': return "[$N, $N]";
    case 'D': return pick({"[1, 0, 0]", "[0, -1, 0]", "[$N, $L, $N]"});
    case 'K':
      return pick({"", "", ", kind=\"chamfer\"", ", kind=\"cubic\"", ", kind=\"quartic\"", ", kind=\"exp\"",
                   ", kind=\"root\"", ", kind=\"stairs\", steps=3"});
    case 'F':
      return wave(pick({"(3 * p.x)", "(2 * p.y + time)", "(p.x - 4 * p.z)", "(3 * length(p))"}), false);
    case 'c': return "[$L, $L, $s]";
    case 'M':
      return pick({"$c", "material(color=$c, roughness=$L, metallic=$L, reflect=$s, emission=$s)",
                   "material(color=$c, transmission=$L, ior=1 + $L)",
                   "(p, n) => $c + 0.05 * sin(p) + 0.05 * n"});
    default: throw std::logic_error(fmt::format("no piece is named {}", letter));
    }
  }
};

} // namespace sdfc
