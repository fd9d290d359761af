// A blend swells where its operands' faces are flush. A ball that rests on such a face shows how far: nothing
// may be nearer its centre than the sharp shape is. The faces' directions are found while compiling, and
// their places in the shader.
#include "compiler/operators/fillet.hpp"

#include "compiler/estimate/sampling.hpp"
#include "compiler/operators/record.hpp"

namespace sdfc {
namespace {

/// Its operands are the blend and the sharp shape. Its arguments are k, the sign that makes the blend a
/// union, and the way to each ball's centre in units of k.
const struct Flattened final : NoSteeper<InPlace> {
  Flattened() : NoSteeper({"fillet", Effect::Reshapes}) {}
  std::vector<Builtin> builtins() const override { return {}; }
  Argument argument(const Shape&, std::size_t index) const override {
    return index == 0 ? Argument{"k", Role::Size} : Argument{"ball", Role::Structure};
  }
  static double heldBack(Values values, Vec3 p, double blended) {
    const ShapeId shape = values.shape.children[1];
    const double k = values.number(0), sign = values.number(1), sharp = sign * values.cpu.field(shape, p);
    double d = sign * blended;
    for (int i = 2; i < std::ssize(values.shape.args) && d < sharp; ++i)
      d = std::max(d, sign * values.cpu.field(shape, p + k * values.vector(i)) -
                          k * glm::length(values.vector(i)));
    return sign * std::min(d, sharp);
  }
  double field(Values values, Vec3 p) const override {
    return heldBack(values, p, values.cpu.field(values.shape.child(), p));
  }
  Painted paint(Values values, Vec3 p, Vec3 normal, const MaterialValue& base) const override {
    const Painted blended = values.cpu.paint(values.shape.child(), p, normal, base);
    return {heldBack(values, p, blended.field), blended.material};
  }
  static double reach(Ranges ranges) {
    double most = 0;
    for (int i = 2; i < std::ssize(ranges.shape.args); ++i) most = std::max(most, ranges[i].length().high);
    return most * ranges.number(0).magnitude();
  }
  Box bounds(Ranges ranges, double level) const override { return ranges.ofOperand(level); }
  double operandLevel(Ranges ranges, double level) const override { return level + reach(ranges); }
  double cost(const Shape& shape) const override { return 4 * static_cast<double>(shape.args.size()); }
  Term write(ShapeWriter& writer, const PlanNode& node, Scope scope) const override {
    Body& body = *scope.body;
    const Term p = scope.namePoint();
    std::vector<Term> args = writer.arguments(*node.shape, scope);
    const Term k = args[0], sign = args[1];
    args.erase(args.begin());
    args[0] = Vec3(0);
    Term blended = scope.holdValue(writer.value(*node.children[0], scope));
    const std::size_t mark = body.mark();
    const Term d = body.hold("held", sign * scope.distanceOf(blended)), sharp = body.hold("sharp", nothing());
    const Term i = body.openFor("i", zero(), integer(std::ssize(args)));
    // A few choices cost Direct3D less than an array.
    constexpr std::size_t fewBalls = 7;
    Term ball = args.size() > fewBalls ? writer.exprs.list("balls", args, &body)(i) : args.back();
    for (std::size_t at = args.size() - 1; args.size() <= fewBalls && at-- > 0;)
      ball = choose(infix(i, "==", integer(static_cast<int>(at))), args[at], ball);
    ball = body.hold("ball", k * ball);
    Scope beside = scope.unpainted();
    beside.point = body.hold("q", p + ball);
    const Term room =
        body.hold("room", sign * writer.value(*node.children[1], beside) - call("length", {ball}));
    body.openIf(infix(i, "==", integer(0)));
    body.assign(sharp, room);
    body.otherwise();
    body.assign(d, call("max", {d, room}));
    body.close();
    body.breakIf(infix(d, ">=", sharp));
    body.close();
    body.assign(scope.distanceOf(blended), sign * call("min", {d, sharp}));
    body.release(mark);
    return blended;
  }
} flattenedRecord;

/// Looks for the directions in which two operands' faces are flush.
class FaceSearch {
public:
  struct Face {
    Vec3 normal;
    int found = 0;
    /// Whether a ball of five times k fits on it everywhere. A larger ball leaves the fillet's own end
    /// flatter.
    bool isOpen = true;
  };

  FaceSearch(const Scene& scene, const Instant& instant, const Shape& blend, ShapeId unblended,
             std::vector<Face>& faces)
      : cpu(scene, instant), shape(blend), sharp(unblended), k(cpu.value(blend.args[0]).x), all(faces) {}

  void search(std::size_t first, std::size_t second, int samples) {
    const Box shared =
        overlap(cpu.bounds.of(shape.children[first], k), cpu.bounds.of(shape.children[second], k));
    if (shared.empty() || !(k > 0)) return;
    const Box box = finitePart(shared, 20 * k);
    for (int i = 0; i < samples; ++i) {
      const auto [a, b] = i % 2 == 0 ? std::pair{first, second} : std::pair{second, first};
      Vec3 p = dice.within(box);
      for (int round = 0; round < 3; ++round) p -= at(a, p) * normalAt(a, p);
      const Vec3 n = normalAt(a, p + step() * 20 * normalAt(a, p));
      const double gap = at(b, p);
      if (!(std::abs(at(a, p)) < k / 100 && gap < k && gap > -k / 50)) continue;
      const Vec3 other = gap > k / 50 ? p - gap * normalAt(b, p) : p;
      const bool isFlush = std::abs(glm::dot(other - p, n)) < k / 50 && at(b, other + k * n) > 0.975 * k;
      const bool isSmooth = glm::dot(n, normalAt(a, p - step() * 20 * n)) > 0.999;
      if (isFlush && isSmooth && roomOn(p, n, 1)) add(n, roomOn(p, n, 5));
    }
  }

private:
  double step() const { return 1e-4 * k; }
  double signOf(std::size_t operand) const {
    return isUnion(shape) || (isCut(shape) && operand > 0) ? 1 : -1;
  }
  double at(std::size_t operand, Vec3 p) { return signOf(operand) * cpu.field(shape.children[operand], p); }
  Vec3 normalAt(std::size_t operand, Vec3 p) {
    const ShapeId id = shape.children[operand];
    const Vec3 rise = signOf(operand) * gradientOf(cpu, id, p, cpu.field(id, p), step());
    return glm::length(rise) > 0 ? glm::normalize(rise) : Vec3(1, 0, 0);
  }
  bool roomOn(Vec3 p, Vec3 n, double radii) {
    return signOf(0) * cpu.field(sharp, p + radii * k * n) > (radii - 0.03) * k;
  }

  void add(Vec3 normal, bool isOpen) {
    auto same =
        std::ranges::find_if(all, [&](const Face& face) { return glm::dot(face.normal, normal) > 1 - 1e-6; });
    if (same == all.end()) same = all.insert(same, {normal});
    ++same->found;
    same->isOpen &= isOpen;
  }

  FieldEvaluator cpu;
  const Shape& shape;
  ShapeId sharp;
  double k;
  std::vector<Face>& all;
  Dice dice;
};

} // namespace

ShapeId withFlatFaces(Call& call, ShapeId blend, const Operator& sharp) {
  constexpr std::size_t mostBalls = 48;
  constexpr double budget = 4e5;
  Context& context = call.context;
  Graph& graph = context.graph;
  const Shape& shape = graph[blend];
  if (!isBlend(shape) || shape.blend != Blend::Fillet) return blend;
  const ShapeId unblended = graph.add({.op = &sharp, .children = shape.children});

  Bounds always(context.scene, {});
  std::vector<Box> boxes;
  for (const ShapeId operand : shape.children) boxes.push_back(always.of(operand, always.blendWidth(shape)));
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t second = 1; second < boxes.size(); ++second)
    for (std::size_t first = 0; first < second; ++first)
      if (!overlap(boxes[first], boxes[second]).empty()) pairs.emplace_back(first, second);
  context.spend(boxes.size() * boxes.size() / 8, call.span);

  const std::vector<Instant> instants = variedInstants(context.scene, fieldReads(graph, blend));
  const double each = CpuWork(context.scene).of(unblended) / static_cast<double>(boxes.size());
  const double samples =
      std::min(budget / (each * static_cast<double>(pairs.size() * instants.size()) * 10), 1500.0);
  if (pairs.empty() || samples < 1) return blend;
  context.spend(static_cast<std::size_t>(samples * each) * pairs.size() * instants.size(), call.span);
  std::vector<FaceSearch::Face> faces;
  for (const Instant& instant : instants) {
    FaceSearch search(context.scene, instant, shape, unblended, faces);
    for (const auto& [first, second] : pairs) search.search(first, second, static_cast<int>(samples));
  }

  // Planes were found many times, and come first. A curved face gets a ball of radius k every few degrees.
  std::ranges::stable_sort(faces, std::greater(), &FaceSearch::Face::found);
  std::vector<Vec3> kept;
  std::vector args{shape.args[0], graph.constant(isUnion(shape) ? 1.0 : -1.0)};
  for (const auto& [normal, found, isOpen] : faces) {
    const bool isPlane = found > 2;
    const auto isNear = [&, own = normal](Vec3 other) {
      return glm::dot(own, other) > (isPlane ? 0.9999 : 0.988);
    };
    if (kept.size() == mostBalls || std::ranges::any_of(kept, isNear)) continue;
    kept.push_back(normal);
    args.push_back(graph.constant(glm::round(normal * (isPlane && isOpen ? 5e4 : 1e4)) / 1e4));
  }
  if (kept.empty()) return blend;
  return context.add({.op = &flattenedRecord, .children = {blend, unblended}, .args = std::move(args)},
                     call.span);
}

} // namespace sdfc
