#include "compiler/modelling/rulings.hpp"

#include "compiler/cpu/exprs.hpp"
#include "compiler/outline/pen.hpp"

namespace sdfc {
namespace {

ExprId rulingOf(const Maths& m, const Value& a, const Value& b) {
  const std::array parts{m.context.swizzle(a, std::array{0, 1}), m.context.swizzle(b, std::array{0, 1})};
  return m.context.toExpr(m.context.join(parts, 4, m.span), m.span);
}

Value chosen(const Maths& m, const Value& holds, const Value& then, const Value& otherwise) {
  if (const auto* known = holds.as<bool>()) return *known ? then : otherwise;
  return m.context.choose(*holds.as<ExprId>(), then, otherwise, m.span);
}

/// Minkowski's sum: each edge slides to the corner of the other section that lies farthest the same way.
void addSlidingEdges(const Maths& m, const std::vector<Value>& own, const std::vector<Value>& other,
                     bool isFirst, std::vector<ExprId>& ends) {
  if (own.size() < 2) return;
  const Numbers ahead{{0, 0, 1, 0}, 3};
  Value area = 0.0;
  for (std::size_t i = 1; i + 1 < own.size(); ++i)
    area = m(Op::Add, area,
             m(Op::Dot, m(Op::Cross, m(Op::Subtract, own[i], own[0]), m(Op::Subtract, own[i + 1], own[0])),
               ahead));
  const Value sense = chosen(m, m(Op::Less, area, 0.0), -1.0, 1.0);
  for (std::size_t i = 0; i < own.size(); ++i) {
    const Value &from = own[i], &to = own[(i + 1) % own.size()],
                along = m(Op::Multiply, m(Op::Subtract, to, from), sense);
    // The lean settles which of two parallel edges comes first.
    const Value outward =
        m(Op::Add, m(Op::Cross, along, ahead), m(Op::Multiply, along, isFirst ? -1e-4 : 1e-4));
    Value best = other[0];
    for (const Value& corner : std::span(other).subspan(1))
      best = chosen(m, m(Op::Less, m(Op::Dot, best, outward), m(Op::Dot, corner, outward)), corner, best);
    for (const Value& end : {from, to})
      ends.push_back(isFirst ? rulingOf(m, end, best) : rulingOf(m, best, end));
  }
}

/// A section's corners, counter-clockwise, with their places at the start. Those are centred and of unit
/// size.
struct Circuit {
  Circuit(const Maths& m, std::vector<Value> given) : corners(std::move(given)) {
    ExprEvaluator value(m.context.scene, {});
    Box box;
    for (const Value& corner : corners) {
      const Vec3 place(places.emplace_back(value(m.context.toExpr(corner, m.span))), 0);
      box = hull(box, {place, place});
    }
    double area = 0;
    for (Vec2& place : places) place = (place - Vec2(box.centre())) / std::max(maxOf(box.half()), 1e-30);
    for (std::size_t i = 0; i < places.size(); ++i) area += wedge(places[i], places[(i + 1) % places.size()]);
    if (area < 0) std::ranges::reverse(corners), std::ranges::reverse(places);
  }

  void startAt(std::size_t first) {
    std::rotate(corners.begin(), corners.begin() + static_cast<std::ptrdiff_t>(first), corners.end());
    std::rotate(places.begin(), places.begin() + static_cast<std::ptrdiff_t>(first), places.end());
    for (std::size_t i = 0; i < places.size(); ++i)
      shares.push_back(shares.back() + glm::distance(places[i], places[(i + 1) % places.size()]) + 1e-12);
    for (double& share : shares) share /= shares.back();
  }

  /// At that share of the way round.
  Value at(const Maths& m, double share) const {
    const auto i = static_cast<std::size_t>(std::ranges::upper_bound(shares, share) - shares.begin() - 1);
    return m(Op::Mix, corners[i], corners[(i + 1) % corners.size()],
             (share - shares[i]) / (shares[i + 1] - shares[i]));
  }

  std::vector<Value> corners;
  std::vector<Vec2> places;
  std::vector<double> shares{0};
};

/// Corner to corner if they have as many, and else by their shares of the way round.
std::vector<ExprId> matchedCorners(const Maths& m, Circuit a, Circuit b) {
  const bool areAlike = a.corners.size() == b.corners.size();
  m.context.spend(a.corners.size() * b.corners.size(), m.span);
  std::tuple<double, std::size_t, std::size_t> best{infinity, 0, 0};
  for (std::size_t i = 0; i < (areAlike ? 1 : a.places.size()); ++i)
    for (std::size_t j = 0; j < b.places.size(); ++j) {
      double misfit = 0;
      for (std::size_t n = 0; n < (areAlike ? a.places.size() : 1); ++n)
        misfit += std::pow(glm::distance(a.places[i + n], b.places[(j + n) % b.places.size()]), 2);
      if (misfit < std::get<0>(best) - 1e-9) best = {misfit, i, j};
    }
  a.startAt(std::get<1>(best));
  b.startAt(std::get<2>(best));
  if (areAlike) b.shares = a.shares;
  std::vector<double> shares;
  std::ranges::set_union(a.shares, b.shares, std::back_inserter(shares));
  std::vector<ExprId> ring;
  for (const double share : shares)
    if (share < 1) ring.push_back(rulingOf(m, a.at(m, share), b.at(m, share)));
  return ring;
}

} // namespace

std::vector<ExprId> ruledEdges(const Maths& maths, const Skeleton& a, const Skeleton& b) {
  std::vector<ExprId> ends;
  const std::size_t fewest = std::min(a.corners.size(), b.corners.size());
  if (a.corners.size() + b.corners.size() > 2 && ((a.isConvex && b.isConvex) || fewest == 1)) {
    addSlidingEdges(maths, a.corners, b.corners, true, ends);
    addSlidingEdges(maths, b.corners, a.corners, false, ends);
    return ends;
  }
  const std::vector<ExprId> ring = matchedCorners(maths, {maths, a.corners}, {maths, b.corners});
  for (std::size_t i = 0; i < ring.size(); ++i)
    ends.insert(ends.end(), {ring[i], ring[(i + 1) % ring.size()]});
  return ends;
}

} // namespace sdfc
