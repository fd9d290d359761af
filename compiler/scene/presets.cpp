#include "compiler/scene/presets.hpp"

namespace sdfc {
namespace {

struct Formulas {
  Graph& graph;

  ExprId of(ExprId id) const { return id; }
  ExprId of(double x) const { return graph.constant(x); }
  ExprId of(Vec3 v) const { return graph.constant(v); }
  ExprId operator()(Op op, const auto&... operands) const { return graph.apply(op, {of(operands)...}); }
  ExprId ramp(const auto& low, const auto& high, double from, double to, ExprId x) const {
    return (*this)(Op::Mix, low, high, (*this)(Op::Smoothstep, from, to, x));
  }
  Light sun(const auto& direction, const auto& color, double softness) const {
    return {.place = of(direction), .color = of(color), .softness = of(softness)};
  }
};

} // namespace

Preset studioPreset(Graph& graph) {
  const Formulas f{graph};
  const ExprId ray = graph.variable(Op::Point, 3), up = graph.component(ray, 1);
  // A pool of light, behind what the default camera sees.
  const ExprId sweep = f.ramp(Vec3(0.016, 0.024, 0.042), Vec3(0.075, 0.125, 0.2), 0.8, 1.0,
                              f(Op::Dot, ray, Vec3(-0.52, -0.33, -0.79)));
  return {{f.sun(Vec3(-0.4, 0.75, 0.6), Vec3(0.95, 0.88, 0.78), 0.3),
           f.sun(Vec3(0.9, 0.3, 0.35), Vec3(0.14, 0.17, 0.23), 0.3),
           f.sun(Vec3(0.15, 0.5, -0.9), Vec3(0.4, 0.42, 0.46), 0.3)},
          f.ramp(sweep, Vec3(0.62, 0.65, 0.72), 0.0, 0.6, up)};
}

Preset daylightPreset(Graph& graph, ExprId direction) {
  const Formulas f{graph};
  const ExprId ray = graph.variable(Op::Point, 3), elevation = graph.component(direction, 1);
  // Blue is scattered out along the way, which is longer near the horizon.
  const ExprId air = f(Op::Divide, 1.0, f(Op::Add, f(Op::Max, elevation, 0.0), 0.08));
  const ExprId sunlight = f(Op::Multiply, f(Op::Exp, f(Op::Multiply, Vec3(-0.04, -0.12, -0.26), air)),
                            f.ramp(0.0, 1.4, -0.08, 0.03, elevation));
  const ExprId day = f.ramp(0.03, 1.0, -0.25, 0.1, elevation);
  const ExprId zenith = f.ramp(Vec3(0.05, 0.1, 0.28), Vec3(0.1, 0.26, 0.68), 0.0, 0.5, elevation);
  const ExprId horizon = f.ramp(Vec3(0.8, 0.42, 0.26), Vec3(0.6, 0.7, 0.82), 0.0, 0.45, elevation);
  const ExprId up = graph.component(ray, 1), haze = f(Op::Exp, f(Op::Multiply, -6.0, f(Op::Abs, up)));
  const ExprId aureole = f(Op::Exp, f(Op::Multiply, 14.0, f(Op::Subtract, f(Op::Dot, ray, direction), 1.0)));
  const ExprId sky = f(Op::Multiply, day, f(Op::Mix, zenith, horizon, haze));
  return {{f.sun(direction, sunlight, 0.03)},
          f(Op::Add, sky, f(Op::Multiply, f(Op::Multiply, 0.5, sunlight), aureole))};
}

} // namespace sdfc
