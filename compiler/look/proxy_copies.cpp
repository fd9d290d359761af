#include "compiler/look/proxy_copies.hpp"

#include "compiler/scene/rotation.hpp"

#include <numbers>

namespace sdfc {
namespace {

/// A copy's cell, where it stands in cells from the first, and how many it stands for.
struct GridCopy {
  Formula cell, place, weight;
};

Formula cellAt(const Formula& number, glm::ivec3 counts) {
  const auto [z, inLayer] = digitsOf(number, counts.z, counts.x * counts.y);
  const auto [y, x] = digitsOf(inLayer, counts.y, counts.x);
  return x.with(y, z);
}

GridCopy everyCopy(ProxyBody& body, const Formula& counts, glm::ivec3 most) {
  const Formula cell = cellAt(multiplyCopies(body, most.x * most.y * most.z), most);
  return {cell, cell, counts->op == Op::Constant ? cell.of(1) : minOf(atLeast(counts, cell + 0.5))};
}

/// Windows about `home`, each with blocks three times as wide as the one before, like a clipmap's. A block
/// stands for what it holds of its own window and not of the last, so that light is even as the windows move.
GridCopy copiesAbout(ProxyBody& body, const Formula& home, const Formula& low, const Formula& high, Vec3 most,
                     bool isCoarse) {
  constexpr double fewCopies = 8, growth = 3;
  const Vec3 isWide = glm::step(fewCopies + 0.5, most);
  const auto wideAxes = static_cast<std::size_t>(isWide.x + isWide.y + isWide.z);
  const double width = (isCoarse ? std::array{10, 4, 3} : std::array{10, 6, 5}).at(wideAxes - 1),
               half = (width - 1) / 2;
  const double needed = 1 + std::ceil(std::log(maxOf(most) / half) / std::log(growth));
  const int levels = isCoarse                 ? 1
                     : maxOf(most) < infinity ? static_cast<int>(std::min(needed, 6.0))
                                              : std::array{4, 3, 1}.at(wideAxes - 1);
  const glm::ivec3 counts(glm::mix(glm::min(most, fewCopies), Vec3(width), isWide));
  const int each = counts.x * counts.y * counts.z;
  const auto [level, number] = digitsOf(multiplyCopies(body, levels * each), levels, each);

  const Formula stride = (level * std::log2(growth)).then(Op::Exp2).then(Op::Round),
                isBlock = atLeast(level, 0.5);
  const Formula strides = (stride - 1) * isWide + 1, middle = clamped(home, low, high) * isWide;
  const Formula block = (floor(middle / strides - half + 0.5) * isWide + cellAt(number, counts)) * strides;
  // How many cells it holds of a window, and their middle.
  const auto within = [&](const Formula& reach) {
    const Formula reaches = reach * isWide + fewCopies * (1.0 - isWide);
    const Formula from = greater(greater(block - 0.5 * strides, middle - reaches), low - 0.5);
    const Formula to = lesser(lesser(block + 0.5 * strides, middle + reaches), high + 0.5);
    const Formula sides = greater(to - from, 0);
    return std::pair{sides[0] * sides[1] * sides[2], 0.5 * (from + to) - block};
  };
  const auto [outer, outerMiddle] = within(half * stride);
  const auto [inner, innerMiddle] = within(half / growth * stride);
  const Formula weight = greater(outer - inner * isBlock, 0);
  const Formula shift = (outerMiddle * outer - innerMiddle * inner) / greater(weight, 1e-3);
  return {clamped(block, low, high), block + shift * isBlock, weight};
}

} // namespace

Formula multiplyCopies(ProxyBody& body, int times) {
  const auto [outer, inner] = digitsOf(copyOf(*body.runs[0].size.graph), times, body.copies);
  body.renumber(copyLevel, inner);
  body.copies *= times;
  return outer;
}

void repeatOnGrid(ProxyBody& body, const Shape& repeat, ExprRanges& ranges, bool isCoarse) {
  constexpr double farthestCell = 1e9;
  const double mostListed = isCoarse ? 256 : 512;
  Graph& graph = *body.runs[0].size.graph;
  const Formula spacing(graph, repeat.args[0]), p = pointOf(graph), origin = p.of(Vec3(0));
  const Box allCounts = ranges.of(repeat.args[1]).box();
  const Vec3 most = glm::max(glm::floor(allCounts.high), 1.0), isEndless = glm::step(infinity, allCounts.low);
  const Formula counts = clamped(floor(Formula(graph, repeat.args[1])), 1, farthestCell);
  const Formula first = spacing * (counts - 1) * (-0.5 * (1.0 - isEndless));

  GridCopy copy;
  if (most.x * most.y * most.z <= mostListed || maxOf(most) <= 8) {
    copy = everyCopy(body, counts, glm::ivec3(most));
  } else {
    Formula anchor = body.runs[0].centre;
    for (const int level : {copyLevel, memberLevel, repeat.level})
      if (level >= 0) anchor.id = replacing(reads::cell(level), origin)(anchor.id);
    const Formula home = (p - anchor - first) / (spacing + 1e-12);
    copy = copiesAbout(body, home, p.of(-farthestCell * isEndless), counts - 1, most, isCoarse);
    if (maxOf(isEndless) > 0) body.extent = std::max(body.extent, ProxyBody::Extent::Repeats);
  }
  const Formula offset = first + copy.place * spacing;
  body.replace(reads::point, p - offset);
  if (repeat.level >= 0) body.replace(reads::cell(repeat.level), copy.cell);
  for (Proxy& run : body.runs) run.centre = run.centre + offset;
  body.weigh(copy.weight);
}

void repeatInRing(ProxyBody& body, const Shape& repeat, ExprRanges& ranges) {
  constexpr double mostListed = 512;
  Graph& graph = *body.runs[0].size.graph;
  const Formula count = greater(floor(Formula(graph, repeat.args[0])), 1);
  const double most = std::max(std::floor(ranges.of(repeat.args[0])[0].high), 1.0);
  const Formula stride = most > mostListed ? greater(count / mostListed, 1) : count.of(1);
  Formula number = multiplyCopies(body, static_cast<int>(std::min(most, mostListed)));
  if (most > mostListed) number = floor(number * stride);

  const Formula angle = 2 * std::numbers::pi * number / count;
  const Vec3 axis = radialAxis(repeat.dimensions);
  body.replace(reads::point, pointOf(graph).then(Op::Turn, axis, -angle));
  if (repeat.level >= 0) body.renumber(repeat.level, number);
  for (Proxy& run : body.runs) run.turn([&](const Formula& v) { return v.then(Op::Turn, axis, angle); });
  body.weigh(count->op == Op::Constant ? stride : stride * atLeast(count, number + 0.5));
}

} // namespace sdfc
