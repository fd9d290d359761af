#include "compiler/library/call.hpp"

#include <fmt/format.h>

#include <numbers>

namespace sdfc {
namespace {

/// Checks that the arguments are numbers, or vectors of one width.
std::vector<Value> operandsOf(const Call& call, bool mayMixNumbers = true) {
  std::vector<Value> operands;
  int width = 1;
  const auto add = [&](const Arg& given) {
    const int own = call.context.widthOf(given.numeric());
    if (mayMixNumbers ? own > 1 && width > 1 : !operands.empty()) given.ofWidth(width);
    width = std::max(width, own);
    operands.push_back(given.value);
  };
  for (std::size_t i = 0; i < call.builtin.parameters.size(); ++i)
    if (const Arg given = call[i]) add(given);
  for (const Argument& argument : call.rest) add(call.given(argument));
  return operands;
}

template <Op Operation>
Value plain(Call& call) {
  return call.context.apply(Operation, operandsOf(call, isComponentwise(Operation)), call.span);
}

template <Op Operation>
Value extreme(Call& call) {
  const std::vector<Value> operands = operandsOf(call);
  Value result = operands[0];
  for (const Value& operand : std::span(operands).subspan(1)) result = call.maths(Operation, result, operand);
  return result;
}

Value arcTangent(Call& call) { return call[1] ? plain<Op::Atan2>(call) : plain<Op::Atan>(call); }

Value mix(Call& call) {
  if (call[0].value.as<ShapeId>()) call[0].reject("a number, a vector or a material", "`morph` mixes shapes");
  if (!call[0].value.as<Material>() && !call[1].value.as<Material>()) return plain<Op::Mix>(call);
  const auto materialOf = [&](const Arg& given) {
    const std::optional<Material> material = call.context.toMaterial(given.value, given.span);
    if (!material) given.reject("a colour or a material");
    return *material;
  };
  Material mixed = materialOf(call[0]);
  const Material other = materialOf(call[1]);
  for (int i = 0; i < channelCount; ++i)
    if (mixed.at(i) != other.at(i))
      mixed.at(i) =
          call.context.toExpr(call.maths(Op::Mix, mixed.at(i), other.at(i), call[2].ofWidth(1)), call.span);
  return mixed;
}

Value cross(Call& call) { return call.maths(Op::Cross, call[0].ofWidth(3), call[1].ofWidth(3)); }

Value distance(Call& call) {
  if (call[0].value.as<ShapeId>()) return distanceToShape(call);
  const std::vector<Value> ends = operandsOf(call, false);
  return call.maths(Op::Length, call.maths(Op::Subtract, ends[0], ends[1]));
}

Value reflect(Call& call) {
  const std::vector<Value> v = operandsOf(call, false);
  const Maths& m = call.maths;
  return m(Op::Subtract, v[0], m(Op::Multiply, m(Op::Multiply, 2.0, m(Op::Dot, v[1], v[0])), v[1]));
}

Value refract(Call& call) {
  const Value incident = call[0].numeric(), eta = call[2].ofWidth(1);
  const Value normal = call[1].ofWidth(call.context.widthOf(incident));
  const Maths& m = call.maths;
  const Value cosine = m(Op::Dot, normal, incident);
  const Value sineSquared = m(Op::Subtract, 1.0, m(Op::Multiply, cosine, cosine));
  const Value k = m(Op::Subtract, 1.0, m(Op::Multiply, m(Op::Multiply, eta, eta), sineSquared));
  const Value along = m(Op::Add, m(Op::Multiply, eta, cosine), m(Op::Sqrt, m(Op::Max, k, 0.0)));
  const Value bent = m(Op::Subtract, m(Op::Multiply, eta, incident), m(Op::Multiply, along, normal));
  return m(Op::Multiply, bent, m(Op::Step, 0.0, k));
}

Value faceForward(Call& call) {
  const std::vector<Value> v = operandsOf(call, false);
  const Maths& m = call.maths;
  return m(Op::Choose, m(Op::Less, m(Op::Dot, v[2], v[1]), 0.0), v[0], m(Op::Negate, v[0]));
}

template <int Width>
Value vec(Call& call) {
  std::vector<Value> parts;
  int count = 0;
  for (const Argument& argument : call.rest)
    count += call.context.widthOf(parts.emplace_back(call.given(argument).numeric()));
  if (count != 1 && count != Width)
    throw CompileError(call.span,
                       fmt::format("`vec{}` needs one number or {}, but got {}", Width, Width, count));
  return call.context.join(parts, Width, call.span);
}

Value hsv(Call& call) {
  const Maths& m = call.maths;
  call.context.spend(12, call.span);
  const Value hue = call[0].ofWidth(1), saturation = m(Op::Clamp, call[1].ofWidth(1), 0.0, 1.0);
  if (const Value given = call[1].value; given.as<Numbers>() && given.as<Numbers>()->value.x > 2)
    call.context.warn({call[1].span, "a saturation goes from 0 to 1, so this counts as 1",
                       "divide a colour picker's hue by 360, and its percentages by 100"});
  // Each channel is a clipped triangle wave of the hue, a third of a turn from the last.
  const Value turn = m(Op::Fract, m(Op::Add, hue, Numbers{{0, 2.0 / 3, 1.0 / 3, 0}, 3}));
  const Value wave = m(Op::Abs, m(Op::Subtract, m(Op::Multiply, turn, 6.0), 3.0));
  const Value pure = m(Op::Clamp, m(Op::Subtract, wave, 1.0), 0.0, 1.0);
  return linearFromSrgb(
      m, m(Op::Multiply, m(Op::Mix, 1.0, pure, saturation), m(Op::Max, call[2].ofWidth(1), 0.0)));
}

Value noisePoint(const Call& call) {
  const Arg given = call[0];
  const int width = call.context.widthOf(given.numeric());
  if (width > 3) given.reject("a number or a vector of 2 or 3");
  call.context.toExpr(given.value, given.span);
  std::vector<Value> parts(4 - width, 0.0);
  parts[0] = given.value;
  return call.context.join(parts, 3, call.span);
}

Value fbm(Call& call) {
  const Maths& m = call.maths;
  const Value point = noisePoint(call);
  const int octaves = call[1].settledCount(1, 16);
  call.context.spend(10 * octaves, call.span);
  const double total = 2 - std::ldexp(2.0, -octaves);
  Value sum = 0.0;
  for (int i = 0; i < octaves; ++i) {
    const Value octave = m(Op::Noise, m(Op::Add, m(Op::Multiply, point, std::ldexp(1.0, i)), 17.0 * i));
    sum = m(Op::Add, sum, m(Op::Multiply, octave, std::ldexp(1.0, -i) / total));
  }
  return sum;
}

Value random(Call& call) {
  std::vector<Value> seeds;
  for (const Argument& argument : call.rest) {
    const Value seed = call.given(argument).numeric();
    for (int i = 0; i < call.context.widthOf(seed); ++i) seeds.push_back(call.context.component(seed, i));
  }
  if (seeds.empty())
    throw CompileError(call.span, "`random` needs a seed",
                       "equal seeds give equal numbers: write `random(i)` in a loop");
  for (const Value& seed : seeds)
    if (const auto* known = seed.as<Numbers>(); known && !(std::abs(known->value.x) < 1e38))
      call.context.toExpr(seed, call.span);
  return call.context.apply(Op::Random, seeds, call.span);
}

/// One of GLSL's functions, whose example shows `formula` as the heights of a row of beads, for x from 0.1 to
/// 0.9.
Builtin function(std::string signature, std::string doc, std::string_view formula, Value (*run)(Call&)) {
  return {.signature = std::move(signature),
          .doc = std::move(doc),
          .example = fmt::format("[sphere(0.05).translate(x, {}, 0) for x in range(0.1, 1, 0.1)]", formula),
          .run = run,
          .repeatsGlsl = true};
}

} // namespace

Value linearFromSrgb(const Maths& m, const Value& srgb) {
  const Value curve = m(Op::Pow, m(Op::Divide, m(Op::Add, srgb, 0.055), 1.055), 2.4);
  return m(Op::Mix, m(Op::Divide, srgb, 12.92), curve, m(Op::Step, 0.04045, srgb));
}

std::vector<Builtin> mathsBuiltins() {
  using std::numbers::pi;
  return {
      {"time", "Seconds since the shader started.", "sphere(1 + 0.2 * sin(time))",
       [](Call& call) -> Value { return call.context.graph.variable(Op::Time, 1); }},
      {"mouse",
       "The pointer, from `[0, 0]` at the bottom left to `[1, 1]`. It is `[0.5, 0.5]` before a click.",
       "morph(sphere(1), box(0.8), mouse.x)",
       [](Call& call) -> Value { return call.context.graph.variable(Op::Mouse, 2); }},
      {"pi", "Half a turn.", "box(1, 0.2, 0.2).rotate_z(pi / 4)", [](Call&) -> Value { return pi; }},
      {"tau", "A whole turn.", "box(1, 0.2, 0.2).rotate_z(tau / 8)", [](Call&) -> Value { return 2 * pi; }},
      {"inf", "Infinity.", "sphere(0.4).repeat([1, 0, 1], count=[3, 1, inf])",
       [](Call&) -> Value { return infinity; }},
      function("vec2(parts...)", "A vector of two numbers, or of one twice.", "vec2(x, 1).x", vec<2>),
      function("vec3(parts...)", "A vector of three numbers, from numbers and vectors, or from one number.",
               "vec3([1, 2], x).z", vec<3>),
      function("vec4(parts...)", "A vector of four numbers, from numbers and vectors, or from one number.",
               "vec4(x).w", vec<4>),
      function("radians(degrees)", "Degrees as radians.", "radians(45 * x)",
               [](Call& call) { return call.maths(Op::Multiply, call[0].numeric(), pi / 180); }),
      function("degrees(radians)", "Radians as degrees.", "degrees(x) / 90",
               [](Call& call) { return call.maths(Op::Multiply, call[0].numeric(), 180 / pi); }),
      function("sin(x)", "The sine. Like most functions here, it works on each component of a vector.",
               "sin(3 * x)", plain<Op::Sin>),
      function("cos(x)", "The cosine.", "cos(3 * x)", plain<Op::Cos>),
      function("tan(x)", "The tangent.", "tan(x)", plain<Op::Tan>),
      function("asin(x)", "The angle with this sine.", "asin(x)", plain<Op::Asin>),
      function("acos(x)", "The angle with this cosine.", "acos(x)", plain<Op::Acos>),
      function("atan(y, x?)", "The angle with the tangent `y`, or the angle of the point `[x, y]`.",
               "atan(x, 0.5)", arcTangent),
      function("sinh(x)", "The hyperbolic sine.", "sinh(x)", plain<Op::Sinh>),
      function("cosh(x)", "The hyperbolic cosine.", "cosh(x)", plain<Op::Cosh>),
      function("tanh(x)", "The hyperbolic tangent.", "tanh(x)", plain<Op::Tanh>),
      function("asinh(x)", "The inverse of `sinh`.", "asinh(x)", plain<Op::Asinh>),
      function("acosh(x)", "The inverse of `cosh`.", "acosh(1 + x)", plain<Op::Acosh>),
      function("atanh(x)", "The inverse of `tanh`.", "atanh(x)", plain<Op::Atanh>),
      function("pow(x, y)", "`x^y`. `x` may be negative where `y` is whole.", "pow(x, 2)", plain<Op::Pow>),
      function("exp(x)", "e to the power `x`.", "exp(-x)", plain<Op::Exp>),
      function("exp2(x)", "2 to the power `x`.", "exp2(-x)", plain<Op::Exp2>),
      function("log(x)", "The natural logarithm.", "log(1 + x)", plain<Op::Log>),
      function("log2(x)", "The logarithm to base 2.", "log2(1 + x)", plain<Op::Log2>),
      function("sqrt(x)", "The square root.", "sqrt(x)", plain<Op::Sqrt>),
      function(
          "inversesqrt(x)", "`1 / sqrt(x)`.", "inversesqrt(1 + x)",
          [](Call& call) { return call.maths(Op::Divide, 1.0, call.maths(Op::Sqrt, call[0].numeric())); }),
      function("abs(x)", "`x` without its sign.", "abs(x - 0.5)", plain<Op::Abs>),
      function("sign(x)", "-1, 0 or 1.", "sign(x - 0.55) / 4", plain<Op::Sign>),
      function("floor(x)", "The whole number at or below `x`.", "floor(3 * x) / 3", plain<Op::Floor>),
      function("ceil(x)", "The whole number at or above `x`.", "ceil(3 * x) / 3", plain<Op::Ceil>),
      function("round(x)", "The nearest whole number; halves go to the even one.", "round(3 * x) / 3",
               plain<Op::Round>),
      function("roundEven(x)", "The same as `round`.", "roundEven(3 * x) / 3", plain<Op::Round>),
      function("trunc(x)", "`x` without its fraction.", "trunc(3 * x) / 3", plain<Op::Trunc>),
      function("fract(x)", "`x - floor(x)`.", "fract(2 * x)", plain<Op::Fract>),
      function("mod(x, y)", "`x - y * floor(x / y)`; also `x % y`.", "mod(x, 0.35)", plain<Op::Mod>),
      function("min(a, b, more...)", "The least of two or more.", "min(x, 0.5)", extreme<Op::Min>),
      function("max(a, b, more...)", "The greatest of two or more.", "max(x, 0.5)", extreme<Op::Max>),
      function("clamp(x, low, high)", "`x`, held between `low` and `high`.", "clamp(x, 0.3, 0.7)",
               plain<Op::Clamp>),
      function("mix(a, b, t)", "`a + (b - a) * t`, for numbers, vectors and materials.", "mix(1, 0.5, x)",
               mix),
      function("step(edge, x)", "0 below `edge`, and 1 from there on.", "step(0.55, x)", plain<Op::Step>),
      function("smoothstep(low, high, x)", "Eases from 0 at `low` to 1 at `high`.", "smoothstep(0, 1, x)",
               plain<Op::Smoothstep>),
      function("length(v)", "The length of a vector.", "length([x, 0.5])", plain<Op::Length>),
      {"distance(a, b)",
       "The distance between two points. If `a` is a shape, its field at the point `b`, in any formula.",
       "let ball = sphere(0.5).translate(0, 0.4, 0)\nball | plane().paint(p => hsv(distance(ball, p), 0.6, "
       "0.9))",
       distance},
      function("dot(a, b)", "The dot product.", "dot([x, 1], [x, 0.2])", plain<Op::Dot>),
      function("cross(a, b)", "The cross product.", "cross([0, 0, 1], [x, 0, 0]).y", cross),
      function("normalize(v)", "A vector of length 1 in the same direction.", "normalize([1, x]).y",
               plain<Op::Normalize>),
      function("reflect(incident, normal)", "A direction, bounced off a surface with this unit normal.",
               "reflect([1, -x], [0, 1]).y", reflect),
      function("refract(incident, normal, eta)",
               "A unit direction, bent at a surface by the ratio `eta`; zero if it cannot pass.",
               "refract([0.6, -0.8], [0, 1], x).x", refract),
      function("faceforward(normal, incident, reference)",
               "`normal` if `incident` runs against `reference`, else `-normal`.",
               "faceforward([0, x], [0, -1], [0, 1]).y", faceForward),
      {"hsv(h, s, v)",
       "The colour that a colour picker shows for this hue, saturation and value, each from 0 to 1. The hue "
       "wraps.",
       "[sphere(0.5).translate(i, 0, 0).paint(hsv(i / 6, 0.8, 1)) for i in range(6)]", hsv},
      {"noise(v)",
       "Smooth noise from -1 to 1, with features about a unit apart, at a number or a 2D or 3D point.",
       "sphere(1).displace(p => 0.1 * noise(4 * p))",
       [](Call& call) { return call.maths(Op::Noise, noisePoint(call)); }},
      {"fbm(v; octaves=4)",
       "A sum of `noise`, each octave twice as fine and half as strong as the last, from -1 to 1.",
       "sphere(1).displace(p => 0.2 * fbm(2 * p, octaves=3))", fbm},
      {"random(seeds...)",
       "A number from 0 up to 1 that depends only on its seeds, which are numbers or vectors.",
       "[sphere(0.2 + 0.3 * random(i)).translate(i, 0, 0) for i in range(5)]", random},
  };
}

} // namespace sdfc
