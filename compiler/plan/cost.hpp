#pragma once
// The cost model, in rough instructions. A sphere is 6.

#include "compiler/scene/scene.hpp"

#include <algorithm>

namespace sdfc::cost {

constexpr double guard = 16, bitTest = 5, rayBox = 16;
constexpr double stepBound = 12, worthBounding = 3 * guard, costlyPaint = 150;
/// One turn of a loop over rows, and reading and unpacking each word of a row.
constexpr double rowVisit = 40, rowWord = 12;
constexpr double cellLookup = 90;
/// Steps, shadow steps and probes that share what a ray has worked out.
constexpr double evaluationsPerRay = 12;
/// A field that costs more repays the arithmetic of over-relaxed steps.
constexpr double relaxingPays = 100;
/// Longer code repays the bookkeeping of calling it from one place only.
constexpr double oneCallPays = 800;
/// Drivers may unroll loops while all their copies of the field stay under this size.
constexpr double unrolledCode = 3200;
/// Code past this size takes drivers seconds to compile.
constexpr double comfortableCode = 1600;
/// A field of this size is not spelled out a second time for its material, where a table can stand in.
constexpr double tooLongToRepeat = 1.5 * comfortableCode;
/// Drivers keep constant tables in uniform storage up to 64 KiB, and are very slow past it.
constexpr std::size_t tableWords = 16000;

/// On Windows, each pixel starts by copying every table to scratch memory, one `uvec4` slot at a time. This
/// is that copy's share of one evaluation, for a pixel with a ray and a shadow.
constexpr double ofCopying(std::size_t slots) {
  return 4 * static_cast<double>(slots) / (2 * evaluationsPerRay);
}
/// The slots that a scene's tables may take. Few shapes draw in less time than a long copy takes.
constexpr double slotsFor(double shapes) { return 100 + 20 * std::max(shapes - 64, 0.0); }

/// Short tables are plain numbers, which take more.
constexpr std::size_t plainSlots = 800;

/// We plan for 128 by 90 texels in each of Shadertoy's buffers, less a stamp. The code
/// that fills one must leave some of Direct3D's 4,096 slots to the rest of its pass.
constexpr int bufferTexels = 128 * 90 - 1;
constexpr std::size_t bufferSlots = 3900;
/// What pruning in buffers adds to each evaluation, when the lists are only kept and when they are made anew.
constexpr double keepingLists = 40, makingLists = 150;
/// A terrain that costs more repays a pass of cones.
constexpr double conesPay = 700;
/// A still field that costs more repays reading a baked sample first.
constexpr double bakingPays = 1500;
/// Tables this small are not worth a tab.
constexpr std::size_t fewSlots = 64;

/// Each level opens about two nodes.
constexpr double ofTreeWalk(int fan, std::size_t levels) {
  return 2.0 * fan * static_cast<double>(levels + 1) * (guard + rowVisit / 3);
}

/// A shape's own work without its operands', leaving out what is worked out once a pixel.
double ofOperation(const Graph& graph, const Shape& shape);

/// The part of that which its formulas take, or one formula's.
double ofFormulas(const Graph& graph, const Shape& shape);
double ofFormula(const Graph& graph, ExprId id);

/// A test of nearness must save well more than it costs, since neighbouring pixels that disagree about it all
/// pay.
constexpr bool testPays(double chance, double guarded) { return (1 - chance) * guarded > 1.75 * guard; }

/// The share of a group's evaluations that come near enough to `part` to need it.
double chanceOfNeed(const Box& part, const Box& group);

/// How many rows are left after pruning some cells of this radius, near rows taken at random, fewest first.
std::vector<double> listLengths(const Scene& scene, const std::vector<ShapeId>& rows, double radius,
                                double level, double blendWidth);

} // namespace sdfc::cost
