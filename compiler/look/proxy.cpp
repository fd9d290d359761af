#include "compiler/look/proxy.hpp"

#include "compiler/scene/rotation.hpp"

namespace sdfc {
namespace {

using TwoSums = std::array<Formula, 2>;

/// Of the terms for the numbers below `count`. Many make a loop, so that a costly term is written once.
TwoSums summed(Graph& graph, int count, const std::function<TwoSums(const Formula&)>& terms) {
  constexpr int fewTerms = 6, level = copyLevel - 1;
  const Formula zero(graph, graph.constant(0.0));
  if (count <= fewTerms) {
    TwoSums sums = terms(zero);
    for (int i = 1; i < count; ++i) std::ranges::transform(sums, terms(zero + i), sums.begin(), std::plus());
    return sums;
  }
  const Formula counter(graph, graph.state(level, 2, "tap", 1, false));
  const TwoSums each = terms(counter);
  std::vector args{zero.of(count).id, graph.boolean(false), counter.id};
  for (int i = 0; i < 2; ++i) {
    const int width = each.at(i)->width;
    const Formula sum(graph, graph.state(level, i, i == 0 ? "mean" : "rise", width, false));
    args.insert(args.end(), {sum.id, graph.constant(Numbers{Vec4(0), width}), (sum + each.at(i)).id});
  }
  return {Formula(graph, graph.loop(args, 0, count)), Formula(graph, graph.loop(args, 1, count))};
}

} // namespace

Proxy::Proxy(ProxySolid kind, const Formula& halfSizes)
    : solid(kind), centre(halfSizes.of(Vec3(0))),
      size(halfSizes), axes{size.of(unitAxis(0)), size.of(unitAxis(1)), size.of(unitAxis(2))},
      weight(size.of(1)), lowFaces(size.of(Vec3(1))), highFaces(lowFaces), radiance(centre), lean(centre) {}

void Proxy::replace(Replacer& replacer) {
  for (Formula* formula :
       {&centre, &size, &axes[0], &axes[1], &axes[2], &weight, &lowFaces, &highFaces, &radiance, &lean})
    formula->id = replacer(formula->id);
}

Formula Proxy::along(const Formula& local) const {
  if (axes[0].id == size.of(unitAxis(0)).id && axes[1].id == size.of(unitAxis(1)).id &&
      axes[2].id == size.of(unitAxis(2)).id)
    return local;
  return axes[0] * local[0] + axes[1] * local[1] + axes[2] * local[2];
}

Formula Proxy::reach(const Formula& direction) const {
  const Formula parts = size * dot(axes[0], direction).with(dot(axes[1], direction), dot(axes[2], direction));
  return solid == ProxySolid::Ellipsoid ? length(parts) : sumOf(abs(parts));
}

Formula Proxy::faces() const { return size.swizzled(1, 2, 0) * size.swizzled(2, 0, 1) + 1e-20; }

Formula Proxy::exposure() const {
  const Formula open = 0.5 * (lowFaces + highFaces);
  return open.is(1) ? size.of(1) : dot(faces(), open) / sumOf(faces());
}

void Proxy::turn(const PointMap& rotation) {
  centre = rotation(centre);
  if (!isRound) std::ranges::transform(axes, axes.begin(), rotation);
}

void Proxy::stretch(const std::array<Formula, 3>& images) {
  std::array<Formula, 3> upright = images;
  for (int i = 0; i < 3; ++i) {
    // Lest a scale of zero leave it with no axis.
    upright.at(i) = upright.at(i) + 1e-9 * axes.at(i);
    for (int j = 0; j < i; ++j) upright.at(i) = upright.at(i) - axes.at(j) * dot(upright.at(i), axes.at(j));
    axes.at(i) = unit(upright.at(i));
  }
  size = size * length(upright[0]).with(length(upright[1]), length(upright[2]));
  isRound = false;
}

void Proxy::deform(const PointMap& map) {
  std::array<Formula, 3> images;
  const Formula spans = greater(size, 0.1 * maxOf(size) + 1e-6);
  for (int i = 0; i < 3; ++i) {
    const Formula offset = axes.at(i) * spans[i];
    images.at(i) = (map(centre + offset) - map(centre - offset)) / (2 * spans[i]);
  }
  centre = map(centre);
  stretch(images);
}

void Proxy::split() {
  constexpr int wanted = 16;
  if (solid == ProxySolid::Ellipsoid || std::exchange(isSplit, true)) return;
  int parts = 1;
  Formula across = size.of(Vec3(1));
  for (; count * parts < wanted; parts *= 2) {
    // Each time the longest side is halved. Sides that are equal must not leave the choice to rounding.
    const Formula sides = (size + 1e-9) * Vec3(1.0071, 1.0033, 1) / across;
    across = across * (atLeast(sides, 0.9999 * maxOf(sides)) + 1);
  }
  const auto [member, part] = digitsOf(memberOf(*size.graph), count, parts);
  Replacer inMember = replacing(reads::cell(memberLevel), member.with(0, 0));
  replace(inMember);
  across.id = inMember(across.id);
  count *= parts;

  const Formula passed = floor((part + 0.5) / size.of(1).with(across[0], across[0] * across[1]));
  const Formula cell = passed - across * floor((passed + 0.5) / across);
  Formula place = (2 * cell + 1) / across - 1;
  // From a square to a disc.
  if (solid == ProxySolid::Cylinder)
    place = place * sqrt(1 - (place * place).swizzled(0, 2, 1) * Vec3(0, 0.5, 0.5));
  centre = centre + along(place * size);
  size = size / across;
  lowFaces = lowFaces * (1 - atLeast(cell, 0.5));
  highFaces = highFaces * atLeast(cell, across - 1.5);
}

Proxy::Average Proxy::average(const SurfaceFunction& function, bool isFine) const {
  // Roberts's sequence, which no regular pattern keeps in step with.
  constexpr Vec3 stride(0.8191725134, 0.6710436067, 0.5497004779);
  // Just under the surface, so that a flush cut takes it away.
  constexpr double depth = 0.998;
  const int pairs = !isFine ? 3 : solid == ProxySolid::Ellipsoid ? 12 : 9;
  const double eachFace = pairs / 3.0;
  const Formula first = count == 1 ? size.of(0) : memberOf(*size.graph) * pairs;
  const Formula areas = isRound ? size.of(Vec3(1)) : faces();
  const Formula shares = areas / (dot(areas, lowFaces + highFaces) * eachFace + 1e-30);

  const auto [mean, rise] = summed(*size.graph, 2 * pairs, [&](const Formula& number) {
    const auto [pair, isHigh] = digitsOf(number, pairs, 2);
    const Formula outward = 1 - lesser(abs(digitsOf(pair, pairs, 3).second - Vec3(0, 1, 2)), 1),
                  side = 2 * isHigh - 1;
    const Formula aside = isFine ? 2 * ((first + pair) * stride + 0.5).then(Op::Fract) - 1 : size.of(Vec3(0));
    Formula place = (aside * (1 - outward) + outward) * side, normal = outward * side;
    if (solid == ProxySolid::Ellipsoid) normal = place = unit(place);
    if (solid == ProxySolid::Cylinder) {
      const Formula radial = unit(place * Vec3(0, 1, 1));
      normal = radial.then(Op::Mix, normal, outward[0]);
      place = (place * unitAxis(0) + radial).then(Op::Mix, place * Vec3(1, 0.7, 0.7), outward[0]);
    }
    const Formula value = function(centre + along(place * size * depth), along(normal));
    return std::array{value * dot(outward, shares * lowFaces.then(Op::Mix, highFaces, isHigh)),
                      outward * (value->width == 3 ? sumOf(value) * side / eachFace : size.of(0))};
  });
  return {mean, rise};
}

int ProxyBody::members() const {
  int sum = 0;
  for (const Proxy& run : runs) sum += run.count;
  return sum;
}

void ProxyBody::replace(std::uint32_t bit, const Formula& value) {
  Replacer replacer = replacing(bit, value);
  for (Proxy& run : runs) run.replace(replacer);
}

void ProxyBody::weigh(const Formula& factor) {
  for (Proxy& run : runs) run.weight = run.weight * factor;
}

} // namespace sdfc
