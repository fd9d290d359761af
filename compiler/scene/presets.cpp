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
  // The means are those of the backdrop and the lights in light/skies.glsl.
  return {{f.sun(Vec3(-0.4, 0.75, 0.6), Vec3(0.92, 0.9, 0.87), 0.2),
           f.sun(Vec3(0.9, 0.3, 0.35), Vec3(0.12, 0.13, 0.15), 0.3),
           f.sun(Vec3(0.35, 0.7, -0.62), Vec3(0.12, 0.13, 0.15), 0.3)},
          {.above = f.of(Vec3(0.43, 0.44, 0.47)), .below = f.of(Vec3(0.1, 0.12, 0.15))}};
}

Preset daylightPreset(Graph& graph, ExprId direction) {
  const Formulas f{graph};
  const ExprId ray = graph.variable(Op::Point, 3), elevation = graph.component(direction, 1);
  // Blue is scattered out along the way, which is longer near the horizon.
  const ExprId air = f(Op::Divide, 1.0, f(Op::Add, f(Op::Max, elevation, 0.0), 0.08));
  const ExprId sunlight = f(Op::Multiply, f(Op::Exp, f(Op::Multiply, Vec3(-0.04, -0.12, -0.26), air)),
                            f.ramp(Vec3(0), Vec3(1.4, 1.34, 1.17), -0.08, 0.03, elevation));
  const ExprId day = f.ramp(0.03, 1.0, -0.25, 0.1, elevation);
  const ExprId zenith = f.ramp(Vec3(0.05, 0.1, 0.28), Vec3(0.1, 0.22, 0.48), 0.0, 0.5, elevation);
  const ExprId horizon = f.ramp(Vec3(0.8, 0.42, 0.26), Vec3(0.6, 0.7, 0.82), 0.0, 0.45, elevation);
  const ExprId up = graph.component(ray, 1), haze = f(Op::Exp, f(Op::Multiply, -6.0, f(Op::Abs, up)));
  const ExprId aureole = f(Op::Exp, f(Op::Multiply, 14.0, f(Op::Subtract, f(Op::Dot, ray, direction), 1.0)));
  const ExprId ground = f(Op::Multiply, Vec3(0.17, 0.16, 0.14),
                          f(Op::Add, zenith, f(Op::Multiply, sunlight, f(Op::Max, elevation, 0.0))));
  const ExprId sky = f(Op::Multiply, day, f(Op::Mix, f.ramp(ground, zenith, -0.01, 0.01, up), horizon, haze));
  const auto meanOf = [&](ExprId middle) { return f(Op::Multiply, day, f(Op::Mix, middle, horizon, 0.11)); };
  return {{f.sun(direction, sunlight, 0.03)},
          {f(Op::Add, sky, f(Op::Multiply, f(Op::Multiply, 0.5, sunlight), aureole)),
           f(Op::Add, meanOf(zenith), f(Op::Multiply, 0.04, sunlight)), meanOf(ground)}};
}

} // namespace sdfc
