#include "compiler/pipeline.hpp"
#include "compiler/query/prober.hpp"
#include "compiler/source/big_stack.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace sdfc {

struct Solid::State {
  explicit State(Scene scene) : prober(std::move(scene)) {}

  template <class Query>
  auto at(const Moment& moment, const Query& query) {
    // The caller's stack holds a scene of this depth, and a thread for each query would be slow.
    constexpr std::uint32_t shallow = 200;
    prober.moveTo(instantOf(prober.scene, moment));
    if (prober.scene.graph[prober.scene.root].depth < shallow) return query();
    decltype(query()) answer{};
    onBigStack([&] { answer = query(); });
    return answer;
  }

  Prober prober;
};

namespace {

Vec3 vectorOf(const Solid::Point& p) { return glm::make_vec3(p.data()); }
Solid::Point pointOf(Vec3 p) { return {p.x, p.y, p.z}; }

std::optional<SurfacePoint> answerOf(const std::optional<Foot>& foot) {
  if (!foot) return std::nullopt;
  return SurfacePoint{pointOf(foot->point), pointOf(foot->normal), foot->distance};
}

} // namespace

Solid::Solid() = default;
Solid::Solid(Solid&& other) noexcept = default;
Solid& Solid::operator=(Solid&& other) noexcept = default;
Solid::~Solid() = default;

double Solid::field(const Point& p, const Moment& moment) {
  return ok ? state->at(moment, [&] { return state->prober.field(vectorOf(p)); }) : infinity;
}

std::optional<SurfacePoint> Solid::closest(const Point& p, const Moment& moment) {
  if (!ok) return std::nullopt;
  return answerOf(state->at(moment, [&] { return state->prober.closest(vectorOf(p)); }));
}

std::optional<SurfacePoint> Solid::raycast(const Point& origin, const Point& direction,
                                           const Moment& moment) {
  if (!ok) return std::nullopt;
  return answerOf(
      state->at(moment, [&] { return state->prober.raycast(vectorOf(origin), vectorOf(direction)); }));
}

std::array<Solid::Point, 2> Solid::bounds(const Moment& moment) {
  const Box box = state ? state->at(moment, [&] { return state->prober.bounds(); }) : Box{};
  return {pointOf(box.low), pointOf(box.high)};
}

Solid load(const Input& input, const Options& options) {
  Solid solid;
  const Options own{.defines = options.defines, .meshTextures = true, .progress = options.progress};
  Result result = withScene(input, own, [&](Compilation& job) {
    solid.state = std::make_unique<Solid::State>(std::move(job.scene));
    refuseForeign(solid.state->prober.scene, false, "a query");
  });
  solid.ok = result.ok;
  solid.params = std::move(result.params);
  solid.files = std::move(result.files);
  solid.diagnostics = std::move(result.diagnostics);
  return solid;
}

} // namespace sdfc
