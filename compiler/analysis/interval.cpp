#include "compiler/analysis/interval.hpp"

#include <numbers>

namespace sdfc {
namespace {

using std::numbers::pi;

/// An end that is not a number could be anything.
Interval between(double low, double high) {
  return {std::isnan(low) ? -infinity : low, std::isnan(high) ? infinity : high};
}

Interval clampedTo(Interval a, double low, double high) {
  return {std::clamp(a.low, low, high), std::clamp(a.high, low, high)};
}

double valueAt(Op op, double x) {
  const Numbers arg{{x, 0, 0, 0}, 1};
  return applyOp(op, {&arg, 1}).value.x;
}

Interval rising(Op op, Interval a) { return between(valueAt(op, a.low), valueAt(op, a.high)); }

bool passes(Interval a, double phase, double period) {
  return std::floor((a.high - phase) / period) >= std::ceil((a.low - phase) / period);
}

Interval sine(Interval a) {
  if (!(a.high - a.low < 2 * pi)) return {-1, 1};
  const Interval ends = hull(Interval::at(std::sin(a.low)), Interval::at(std::sin(a.high)));
  return {passes(a, -pi / 2, 2 * pi) ? -1 : ends.low, passes(a, pi / 2, 2 * pi) ? 1 : ends.high};
}

Interval absolute(Interval a) { return {a.leastMagnitude(), a.magnitude()}; }

Interval power(Interval base, Interval exponent) {
  if (exponent.single() && exponent.low == std::floor(exponent.low)) {
    const double n = exponent.low;
    if (n < 0) return Interval::at(1) / power(base, -exponent);
    if (std::fmod(n, 2) == 0) base = absolute(base);
    return {std::pow(base.low, n), std::pow(base.high, n)};
  }
  const bool mayBeNegative = base.low < 0 && !exponent.single();
  base = mayBeNegative ? absolute(base) : clampedTo(base, 0, infinity);
  const Interval size = rising(Op::Exp, exponent * rising(Op::Log, base));
  return mayBeNegative ? hull(size, -size) : size;
}

Interval modulo(Interval a, Interval b) {
  const Interval turns = rising(Op::Floor, a / b);
  if (turns.single() && b.single() && std::isfinite(turns.low)) return a - b * turns;
  return hull(b, Interval::at(0));
}

Interval angleOf(Interval y, Interval x) {
  if (x.low <= 0 && y.contains(0)) return {-pi, pi};
  Interval angles = Interval::at(std::atan2(y.low, x.low));
  for (const double atY : {y.low, y.high})
    for (const double atX : {x.low, x.high}) angles = hull(angles, Interval::at(std::atan2(atY, atX)));
  return angles;
}

Interval mixed(Interval a, Interval b, Interval t) {
  // Linear in t, so the ends of t give the extremes.
  const auto at = [&](double x) { return a * Interval::at(1 - x) + b * Interval::at(x); };
  return hull(at(t.low), at(t.high));
}

Interval truth(bool always, bool sometimes) { return {always ? 1.0 : 0.0, sometimes ? 1.0 : 0.0}; }

} // namespace

Interval operator+(Interval a, Interval b) { return between(a.low + b.low, a.high + b.high); }

Interval operator*(Interval a, Interval b) {
  const auto [low, high] =
      std::minmax({times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
  return {low, high};
}

Interval operator/(Interval a, Interval b) {
  if (b.low < 0 && b.high <= 0) return -a / -b;
  if (b.low < 0 || b.high == 0) return Interval::all();
  return a * Interval{1 / b.high, 1 / std::abs(b.low)};
}

Interval square(Interval a) { return absolute(a) * absolute(a); }

Interval applyInterval(Op op, Interval a, Interval b, Interval c) {
  switch (op) {
  case Op::Less: return truth(a.high < b.low, a.low < b.high);
  case Op::LessEqual: return truth(a.high <= b.low, a.low <= b.high);
  case Op::Step: return applyInterval(Op::LessEqual, a, b);
  case Op::Equal:
    return truth(a.single() && b.single() && a.low == b.low, a.low <= b.high && b.low <= a.high);
  case Op::NotEqual: return Interval::at(1) - applyInterval(Op::Equal, a, b);
  case Op::Not: return Interval::at(1) - a;
  case Op::And:
  case Op::Min: return lesser(a, b);
  case Op::Or:
  case Op::Max: return greater(a, b);
  case Op::Clamp: return applyInterval(Op::Min, applyInterval(Op::Max, a, b), c);
  case Op::Add: return a + b;
  case Op::Subtract: return a - b;
  case Op::Multiply: return a * b;
  case Op::Divide: return a / b;
  case Op::Negate: return -a;
  case Op::Mod: return modulo(a, b);
  case Op::Fract: return modulo(a, Interval::at(1));
  case Op::Pow: return power(a, b);
  case Op::Sin: return sine(a);
  case Op::Cos: return sine(a + Interval::at(pi / 2));
  case Op::Tan: return a.high - a.low < pi && !passes(a, pi / 2, pi) ? rising(op, a) : Interval::all();
  case Op::Asin:
  case Op::Atanh: return rising(op, clampedTo(a, -1, 1));
  case Op::Acos: return Interval::at(pi / 2) - applyInterval(Op::Asin, a);
  case Op::Atan2: return angleOf(a, b);
  case Op::Cosh: return rising(op, absolute(a));
  case Op::Acosh: return rising(op, clampedTo(a, 1, infinity));
  case Op::Log:
  case Op::Log2:
  case Op::Sqrt: return rising(op, clampedTo(a, 0, infinity));
  case Op::Abs: return absolute(a);
  case Op::Mix: return mixed(a, b, c);
  case Op::Smoothstep: {
    const Interval t = clampedTo((c - a) / (b - a), 0, 1);
    return {t.low * t.low * (3 - 2 * t.low), t.high * t.high * (3 - 2 * t.high)};
  }
  default: return rising(op, a);
  }
}

Range::Range(const Box& box) : Range(ArgumentRange{{box.low, 0}, {box.high, 0}}, 3) {}

Range::Range(const ArgumentRange& range, int components) : width(components) {
  for (int i = 0; i < width; ++i) parts[i] = {range.low[i], range.high[i]};
}

Interval Range::length() const {
  Interval sum;
  for (int i = 0; i < width; ++i) sum = sum + square(parts[i]);
  return {std::sqrt(sum.low), std::sqrt(sum.high)};
}

bool Range::single() const {
  return std::ranges::all_of(parts, [](Interval part) { return part.single(); });
}

Box Range::box() const {
  const Range& self = *this;
  return {{self[0].low, self[1].low, self[2].low}, {self[0].high, self[1].high, self[2].high}};
}

ArgumentRange Range::ends() const {
  ArgumentRange range;
  for (int i = 0; i < width; ++i) {
    range.low[i] = parts[i].low;
    range.high[i] = parts[i].high;
  }
  return range;
}

} // namespace sdfc
