#include "tests/bench/scenes.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <map>
#include <random>

namespace bench {
namespace {

using fmt::format;

/// Draws are made one to a statement or inside braces, where C++ fixes their order.
class Dice {
public:
  explicit Dice(unsigned seed) : engine(seed) {}
  double operator()(double low, double high) {
    return std::round(1e4 * std::lerp(low, high, engine() / 4294967296.0)) / 1e4;
  }
  std::string turn() {
    return format(".rotate({})",
                  fmt::join(std::array{(*this)(0, 6.28), (*this)(0, 6.28), (*this)(0, 6.28)}, ", "));
  }
  std::string paint() { return format(".paint(#{:06x})", (engine() & 0xbfbfbf) + 0x404040); }

private:
  std::mt19937 engine;
};

std::string viewFrom(double reach) {
  return format("camera(position=[{:.2f}, {:.2f}, {:.2f}], target=[0, 0, 0], fov=53deg)\nsun(direction=[0.6, "
                "0.8, 0.2])\n",
                0.9 * reach, 0.9 * reach + 1, 1.3 * reach);
}

MadeScene scatter(int count, Dice& dice) {
  const double reach = 0.55 * std::sqrt(count);
  std::string text = viewFrom(reach) + "plane()\n";
  for (int i = 0; i < count; ++i) {
    const auto [s, a, b, x, y, z] = std::array{dice(0.18, 0.32),    dice(0.6, 1),   dice(0.6, 1),
                                               dice(-reach, reach), dice(0.3, 1.2), dice(-reach, reach)};
    const std::array shapes{format("sphere({})", s), format("box({}, {:.4f}, {:.4f})", s, s * a, s * b),
                            format("torus({}, {:.4f})", s, 0.4 * s * a),
                            format("cylinder({:.4f}, {})", s * a, s), format("cone({:.4f}, {})", s * a, s)};
    text += shapes[i % shapes.size()] + dice.turn();
    text += format(".translate({}, {}, {}){}\n", x, y, z, dice.paint());
  }
  return {text, count};
}

MadeScene plate(int count, Dice& dice) {
  const double reach = 0.2 * std::sqrt(count);
  std::string text =
      viewFrom(reach) + format("plane(offset=-0.7)\nsubtract(box({0:.2f}, 0.1, {0:.2f}), [\n", reach + 0.3);
  for (int i = 0; i < count; ++i) {
    const auto [radius, x, z] = std::array{dice(0.05, 0.14), dice(-reach, reach), dice(-reach, reach)};
    text += format("  cylinder({}, 0.2).translate({}, 0, {}),\n", radius, x, z);
  }
  return {text + "]).paint(#8fa3b8)\n", count};
}

MadeScene drops(int count, Dice& dice) {
  const double reach = 0.35 * std::sqrt(count);
  std::string text = viewFrom(reach) + "plane()\nsmin([\n";
  for (int i = 0; i < count; ++i) {
    const auto [radius, x, y, z, speed, phase] =
        std::array{dice(0.14, 0.26),    dice(-reach, reach), dice(0.5, 1.2),
                   dice(-reach, reach), dice(0.7, 2),        dice(0, 6.28)};
    text += format("  sphere({0}).translate({1} + 0.2 * cos({4} * time + {5}), {2} + 0.15 * sin({4} * time), "
                   "{3} + 0.2 * sin({4} * time + {5})),\n",
                   radius, x, y, z, speed, phase);
  }
  return {text + "], k=0.25).paint(#4f9fe0)\n", count};
}

/// Drops that roam the whole scene, so that no box holds any of them for long.
MadeScene swarm(int count, Dice& dice) {
  const double reach = 0.4 * std::cbrt(count);
  std::string text = viewFrom(1.3 * reach) + format("plane(offset={:.2f})\nsmin([\n", -reach - 0.3);
  for (int i = 0; i < count; ++i) {
    const auto [radius, size, x, y, z, phase] =
        std::array{dice(0.1, 0.16), dice(0.5 * reach, reach), dice(0.2, 0.6),
                   dice(0.2, 0.6),  dice(0.2, 0.6),           dice(0, 1000)};
    text += format("  sphere({0}).translate({1} * sin([{2}, {3}, {4}] * (time + {5}))),\n", radius, size, x,
                   y, z, phase);
  }
  return {text + "], k=0.15).paint(#e0804f)\n", count};
}

constexpr int shapesInTree = 12;

MadeScene forest(int count, Dice& dice) {
  const double reach = 0.9 * std::sqrt(count);
  std::string text = viewFrom(reach) + "plane().paint(#9aa86b)\n";
  for (int tree = 0; tree < count; ++tree) {
    const auto [height, x, z] = std::array{dice(0.7, 1.3), dice(-reach, reach), dice(-reach, reach)};
    std::string wood = format("capsule([0, 0, 0], [0, {}, 0], 0.08)", height),
                leaves = format("sphere(0.35).translate(0, {} + 0.4, 0)", height);
    for (int branch = 1; branch < shapesInTree / 2; ++branch) {
      const std::string tip = format(
          "[{}]",
          fmt::join(std::array{dice(-0.5, 0.5), dice(height - 0.1, height + 0.4), dice(-0.5, 0.5)}, ", "));
      wood += format(", capsule([0, {:.4f}, 0], {}, 0.03)", 0.6 * height, tip);
      leaves += format(", sphere({}).translate({})", dice(0.15, 0.3), tip);
    }
    text += format("union(\n  smin({}, k=0.08).paint(#7a5230),\n  smin({}, "
                   "k=0.15).paint(#4c9a3f),\n).translate({}, 0, {})\n",
                   wood, leaves, x, z);
  }
  return {text, count * shapesInTree};
}

/// Atoms in no spatial order, each beside a random earlier one.
MadeScene blend(int count, Dice& dice) {
  const double reach = 0.3 * std::cbrt(count);
  std::vector<std::array<double, 3>> atoms{{0, 0, 0}};
  while (int(atoms.size()) < count) {
    const auto from = atoms[std::size_t(dice(0, double(atoms.size()) - 0.01))];
    const std::array at{from[0] + dice(-0.5, 0.5), from[1] + dice(-0.5, 0.5), from[2] + dice(-0.5, 0.5)};
    bool free = std::hypot(at[0], at[1], at[2]) < reach + 0.3;
    for (const auto& other : atoms)
      free &= std::hypot(at[0] - other[0], at[1] - other[1], at[2] - other[2]) > 0.3;
    if (free) atoms.push_back(at);
  }
  MadeScene scene{viewFrom(1.3 * reach) + "smin([\n", count, "blend(0.15);\n"};
  for (const auto& at : atoms) {
    const double radius = dice(0.12, 0.18);
    scene.text += format("  sphere({}).translate({:.4f}),\n", radius, fmt::join(at, ", "));
    scene.shaderPark += format("reset(); displace({:.4f}); sphere({});\n", fmt::join(at, ", "), radius);
  }
  scene.text += "], k=0.15)\n";
  return scene;
}

/// A scatter of the shapes that Shader Park has too, unturned and unpainted.
MadeScene pebbles(int count, Dice& dice) {
  const double reach = 0.55 * std::sqrt(count);
  MadeScene scene{viewFrom(reach) + "plane()\n", count, "setSDF(getSpace().y);\n"};
  for (int i = 0; i < count; ++i) {
    const auto [s, x, y, z] =
        std::array{dice(0.18, 0.32), dice(-reach, reach), dice(0.3, 1.2), dice(-reach, reach)};
    const std::array shapes{format("sphere({})", s), format("box({0}, {0}, {0})", s),
                            format("torus({}, 0.08)", s), format("cylinder(0.15, {})", s)};
    scene.text += format("{}.translate({}, {}, {})\n", shapes[i % shapes.size()], x, y, z);
    scene.shaderPark += format("reset(); displace({}, {}, {}); {};\n", x, y, z, shapes[i % shapes.size()]);
  }
  return scene;
}

/// A block that is warped by this many octaves of noise along each axis.
MadeScene rock(int octaves, Dice& dice) {
  const auto [x, y, z] = std::array{dice(0, 9), dice(10, 19), dice(20, 29)};
  return {
      format(
          "box(0.8, 0.5, 0.6, round=0.2).warp(p => 0.25 * [fbm(p + shift, octaves={}) for shift in [{}, {}, "
          "{}]])\nplane(offset=-0.6)\n",
          octaves, x, y, z),
      2};
}

MadeScene letters(int count, Dice& dice) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text += (i % 10 == 0 && i > 0 ? "\\n" : "") + std::string(1, char(dice(97, 122.9)));
  return {viewFrom(0.4 * std::sqrt(count)) + format("text(\"{}\").extrude(0.1)\nplane(offset=-3)\n", text),
          2};
}

const std::map<std::string, MadeScene> smallScenes{
    {"blob", {"smin(sphere(0.4), box(0.3).translate(0.5, 0, 0), k=0.3)\n", 2}},
    {"carved",
     {"let bar = cylinder(0.4, 1)\n((box(0.75) & sphere(1)) - union(bar, bar.rotate_x(90deg), "
      "bar.rotate_z(90deg))).paint(#d9a441)\nplane(offset=-0.75)\n",
      6}},
    {"spider",
     {"fn leg(angle) = capsule([0, 0, 0], [0.6, -0.5, 0], 0.05).rotate_y(angle)\n"
      "smin(sphere(0.4), [leg(i * tau / 6) for i in range(6)], k=0.2).paint(#ff8fb3).translate(0, 0.1 * "
      "sin(2 * time), 0)\nplane(offset=-0.6)\n",
      8}},
    {"twisted",
     {"box(0.4, 1, 0.15, round=0.05).twist(2).paint(#6fb3a0)\ntorus(0.9, 0.1).translate(0, -0.9, "
      "0)\nplane(offset=-1)\n",
      3}},
};

} // namespace

std::vector<std::string> standardScenes() {
  return {"blob",        "carved",      "spider",   "twisted", "scatter64", "scatter256",
          "scatter1024", "scatter4096", "plate400", "drops64", "forest30",  "blend1000"};
}

std::optional<MadeScene> makeScene(const std::string& name, unsigned seed) {
  if (smallScenes.contains(name)) return smallScenes.at(name);
  const std::map<std::string, MadeScene (*)(int, Dice&)> families{
      {"scatter", scatter}, {"plate", plate},     {"drops", drops}, {"swarm", swarm},    {"forest", forest},
      {"blend", blend},     {"pebbles", pebbles}, {"rock", rock},   {"letters", letters}};
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  const auto family = families.find(name.substr(0, digits));
  if (family == families.end() || digits == name.size() || name.size() - digits > 6) return std::nullopt;
  const int count = std::stoi(name.substr(digits));
  Dice dice(seed + count);
  return family->second(count, dice);
}

} // namespace bench
