#include "compiler/query/prober.hpp"

namespace sdfc {
namespace {

/// As a share of a shape's size: a field that is 0 but for rounding.
constexpr double nil = 1e-10;

ShapeId withoutPaint(const Graph& graph, ShapeId id) {
  while (isPaint(graph[id])) id = graph[id].child();
  return id;
}

bool isConvex(const Graph& graph, ShapeId id) {
  const Shape& shape = graph[id];
  if (shape.primitive) return shape.primitive->isConvex;
  const bool keepsIt = isPaint(shape) || shape.is(ops::translate) || shape.is(ops::rotate) ||
                       shape.is(ops::orient) || shape.is(ops::scale) ||
                       (shape.is(ops::intersect) && !isBlend(shape));
  return keepsIt && shape.nodes < 200 &&
         std::ranges::all_of(shape.children, [&](ShapeId child) { return isConvex(graph, child); });
}

/// Around the part of a box that is in a ball.
Box withinBall(const Box& box, Vec3 centre, double radius) {
  if (box.empty() || box.distanceTo(centre) > radius) return {};
  const Vec3 gaps = glm::max(glm::max(box.low - centre, centre - box.high), 0.0),
             half = glm::sqrt(glm::max(radius * radius - glm::dot(gaps, gaps) + gaps * gaps, 0.0));
  return overlap(box, {centre - half, centre + half});
}

/// Half of its longest side that ends, if it has one.
double sizeOf(const Box& box) {
  double size = 0;
  for (int axis = 0; axis < 3; ++axis)
    if (const double side = box.high[axis] - box.low[axis]; side < infinity) size = std::max(size, side / 2);
  return size > 0 ? size : 1;
}

/// Where a ray is inside a box.
Interval spanIn(const Box& box, Vec3 origin, Vec3 direction) {
  Interval span{0, infinity};
  for (int axis = 0; axis < 3; ++axis) {
    const double low = (box.low[axis] - origin[axis]) / direction[axis],
                 high = (box.high[axis] - origin[axis]) / direction[axis];
    span = {std::fmax(span.low, std::fmin(low, high)), std::fmin(span.high, std::fmax(low, high))};
  }
  return span;
}

} // namespace

Prober::Prober(Scene probed)
    : scene(std::move(probed)), cpu(std::make_unique<FieldEvaluator>(scene, instant)) {
  constexpr std::size_t mostParts = 100'000;
  Bounds always(scene, {});
  Slopes slopes(always);
  const auto partFor = [&](ShapeId id) {
    Part part{id, isConvex(scene.graph, id)};
    nearby.learn(slopes, id);
    const double level = sizeOf(cpu->bounds.of(id)) / 2;
    if (!slopes.mayBeSteep(id))
      part.always = Steepness{};
    else if (const Slope slope = slopes.of(id, level); slope.value < infinity)
      part.always = {slope.value, level};
    return part;
  };
  whole = partFor(withoutPaint(scene.graph, scene.root));
  for (std::vector pending{whole.id}; !pending.empty();) {
    const ShapeId id = withoutPaint(scene.graph, pending.back());
    pending.pop_back();
    const Shape& shape = scene.graph[id];
    if (isUnion(shape) && !isBlend(shape) && parts.size() < mostParts)
      pending.insert(pending.end(), shape.children.begin(), shape.children.end());
    else if (!shape.is(ops::empty))
      parts.push_back(id == whole.id ? whole : partFor(id));
  }
}

void Prober::moveTo(const Instant& when) {
  if (when.time == instant.time && when.mouse == instant.mouse && when.params == instant.params) return;
  instant = when;
  cpu = std::make_unique<FieldEvaluator>(scene, instant);
  const auto forget = [&](Part& part) {
    if (scene.graph[part.id].reads) part.box.reset(), part.steepness.reset();
  };
  forget(whole);
  std::ranges::for_each(parts, forget);
}

const Box& Prober::boxOf(Part& part) {
  if (!part.box) part.box = cpu->bounds.of(part.id);
  return *part.box;
}

double Prober::unitOf(Part& part) { return sizeOf(boxOf(part)); }

Steepness Prober::steepnessOf(Part& part) {
  if (part.always) return *part.always;
  const double level = unitOf(part) / 2;
  if (!part.steepness) part.steepness = {Slopes(cpu->bounds).of(part.id, level).guess, level};
  return *part.steepness;
}

Box Prober::bounds() { return boxOf(whole); }

std::optional<Foot> Prober::closestOn(Part& part, Vec3 p, double side, double least, double most) {
  const Shape& shape = scene.graph[part.id];
  nearby.centreOn(*cpu, part.id, p);
  FieldFrom field{p, {}, unitOf(part)};
  // Where shapes touch, the field comes to 0 and turns back. That is no surface, so it must go a little past.
  const double past = part.isConvex ? 0 : 4 * field.tolerance();
  field.at = [&](Vec3 q) { return side * nearby.field(*cpu, q) + past; };
  const bool isConvex = part.isConvex && side > 0;
  std::optional<Foot> found;
  double reach = least;
  nearby.keepWithin(1.2 * least);
  do {
    found = descend(field, found ? found->point : p, least, isConvex ? most : infinity);
    reach = found ? std::min(found->distance, most) : most;
  } while (nearby.widenTo(reach));
  if (isConvex && found) return found->distance <= most ? found : std::nullopt;

  const Steepness steepness = steepnessOf(part);
  if (found && found->distance > most) found.reset();
  if (found && isProved(field, *found, least)) return found;
  nearby.keepWithin(reach);
  least = std::max(least, steepness.clearance(field.at(p)));
  if (found && isProved(field, *found, least)) return found;
  Box region = withinBall(boxOf(part), p, reach);
  if (side > 0 && isUnion(shape) && !nearby.operands().empty()) {
    // A blend's surface stays near its operands.
    const double depth = nearby.blendDepth(*cpu);
    region = {};
    for (const ShapeId operand : nearby.operands())
      region = hull(region, withinBall(cpu->bounds.of(operand, depth), p, reach));
  }
  searchNearer(field, steepness, region.grown(1e-3 * field.unit), !boxOf(part).finite(), least, most, found);
  return found;
}

bool Prober::isOnSeam(Vec3 p) {
  const std::optional<Foot> exit = closestOn(whole, p, -1, 0, infinity);
  return exit && exit->distance > 1e-5 * unitOf(whole);
}

std::optional<Foot> Prober::closest(Vec3 p) {
  // The boxes are cheap and the fields are not, so each part's field is read only once it could win.
  order.clear();
  for (Part& part : parts)
    if (const Box& box = boxOf(part); !box.empty()) order.emplace_back(-box.distanceTo(p), &part);
  std::ranges::make_heap(order, {}, &std::pair<double, Part*>::first);
  std::optional<Foot> best;
  double most = infinity, side = 1;
  for (; !order.empty() && -order.front().first <= most && side > 0; order.pop_back()) {
    std::ranges::pop_heap(order, {}, &std::pair<double, Part*>::first);
    Part& part = *order.back().second;
    const double value = cpu->field(part.id, p),
                 least = std::max(steepnessOf(part).clearance(value), -order.back().first);
    const double unsure = nil * unitOf(part);
    if (value < -unsure || (value < unsure && isOnSeam(p))) {
      side = -1;
      best = closestOn(whole, p, side, least, infinity);
    } else if (least < most) {
      if (const std::optional<Foot> foot = closestOn(part, p, side, least, most))
        best = foot, most = foot->distance;
    }
  }
  if (!best) return best;
  // At an edge, only the way to the point says which normal is meant.
  if (best->distance > 1e-4 * unitOf(whole)) best->normal = (p - best->point) / best->distance;
  return Foot{best->point, side * best->normal, side * best->distance};
}

std::optional<double> Prober::crossingOf(Part& part, Vec3 origin, Vec3 direction, double side, double most) {
  const double unit = unitOf(part), fine = 1e-6 * unit + 1e-10 * glm::length(origin);
  const Interval span = spanIn(boxOf(part).grown(1e-3 * unit), origin, direction);
  const double end = std::min({span.high, most, span.low + 1e7 * unit});
  if (boxOf(part).empty() || span.low > end) return std::nullopt;
  const Steepness steepness = steepnessOf(part);
  // The solid includes where its field is 0, so a seam between touching shapes is no way out.
  const auto valueAt = [&](double t) {
    return side * (cpu->field(part.id, origin + t * direction) - nil * unit);
  };
  double before = span.low, t = before, valueBefore = valueAt(t), value = valueBefore;
  // A flush cut may leave a film of no thickness.
  const auto isThrough = [&] {
    return value <= 0 && (value < -fine || part.isConvex || valueAt(t + fine) <= 0);
  };
  // A ray that runs beside a surface must end too, so its least step grows.
  for (double least = fine; !isThrough(); least *= 1.002) {
    if (t >= end) return std::nullopt;
    before = t, valueBefore = value;
    t = std::min(t + std::max(steepness.clearance(value), least), end);
    value = valueAt(t);
  }
  while (t - before > 2 * fine && t - before > 1e-12 * t) {
    const double middle = (before + t) / 2, there = valueAt(middle);
    if (there > 0)
      before = middle, valueBefore = there;
    else
      t = middle, value = there;
  }
  return value < valueBefore ? glm::mix(before, t, valueBefore / (valueBefore - value)) : t;
}

std::optional<Foot> Prober::raycast(Vec3 origin, Vec3 direction) {
  direction = glm::normalize(direction);
  if (!(glm::length(direction) > 0.5)) return std::nullopt;
  Part* met = nullptr;
  double nearest = infinity;
  const auto meet = [&](Part& part, double side) {
    if (const std::optional<double> t = crossingOf(part, origin, direction, side, nearest))
      met = &part, nearest = *t;
  };
  const auto holdsOrigin = [&](Part& part) {
    const double unsure = nil * unitOf(part);
    if (boxOf(part).empty() || boxOf(part).distanceTo(origin) > unsure) return false;
    const double value = cpu->field(part.id, origin);
    return value < -unsure || (value < unsure && isOnSeam(origin));
  };
  if (std::ranges::any_of(parts, holdsOrigin))
    meet(whole, -1);
  else
    for (Part& part : parts) meet(part, 1);
  if (!met) return std::nullopt;
  const FieldFrom field{origin, [&](Vec3 q) { return cpu->field(met->id, q); }, unitOf(*met)};
  const Vec3 point = origin + nearest * direction, gradient = field.gradientAt(point, field.at(point));
  return Foot{point, glm::length(gradient) > 0 ? glm::normalize(gradient) : -direction, nearest};
}

} // namespace sdfc
