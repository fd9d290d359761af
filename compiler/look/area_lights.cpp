#include "compiler/look/area_lights.hpp"

#include "compiler/look/shape_proxies.hpp"
#include "compiler/passes/parts.hpp"

namespace sdfc {
namespace {

constexpr std::array formulaFields{&AreaLights::centre, &AreaLights::size,     &AreaLights::xAxis,
                                   &AreaLights::yAxis,  &AreaLights::radiance, &AreaLights::lean};

void addLights(const Proxy& run, std::vector<AreaLights>& lights) {
  const Formula radiance = run.radiance * (run.weight * run.exposure());
  if (radiance.is(0) || run.size.is(0)) return;
  // The shader's third axis is the cross product of the others.
  const Formula sense = dot(cross(run.axes[0], run.axes[1]), run.axes[2]);
  const Formula lean = run.lean.is(0) ? run.lean : run.lean * sense.of(1).with(1, sense);
  lights.push_back({run.count, run.solid, run.centre.id, run.size.id, run.axes[0].id, run.axes[1].id,
                    radiance.id, lean.id});
}

/// In a short list, the members of a run that stands still are rows, so that the shader need not work them
/// out.
Luminaire luminaireOf(const ProxyBody& body, bool isListShort) {
  constexpr std::uint32_t member = reads::cell(memberLevel);
  Luminaire luminaire{body.copies};
  for (const Proxy& run : body.runs) {
    const bool isStill =
        std::ranges::all_of(std::array{run.centre, run.size, run.axes[0], run.axes[1], run.weight, run.lean},
                            [](const Formula& formula) { return formula.readsOnly(member); });
    if (!isListShort || body.copies > 1 || !isStill ||
        !(run.radiance.readsOnly(member) || run.radiance.readsOnly(frameInputs))) {
      addLights(run, luminaire.runs);
      continue;
    }
    for (int i = 0; i < run.count; ++i) {
      ProxyBody one{{run}};
      one.renumber(memberLevel, run.size.of(i));
      one.runs[0].count = 1;
      addLights(one.runs[0], luminaire.runs);
    }
  }
  return luminaire;
}

/// Makes luminaires that differ only in constants the copies of one, whose constants are in tables.
class Merger {
public:
  explicit Merger(Graph& formulas) : graph(formulas) {}

  std::vector<int> kindOf(const Luminaire& luminaire) {
    std::vector kind{luminaire.copies};
    for (const AreaLights& run : luminaire.runs) {
      kind.insert(kind.end(), {run.count, static_cast<int>(run.solid)});
      for (const auto field : formulaFields) kind.push_back(kindOf(run.*field));
    }
    return kind;
  }

  Luminaire merged(const std::vector<Luminaire>& alike) {
    Luminaire all = alike[0];
    const auto [outer, inner] = digitsOf(copyOf(graph), static_cast<int>(alike.size()), all.copies);
    Replacer inCopy = replacing(reads::cell(copyLevel), inner.with(0, 0));
    all.copies *= static_cast<int>(alike.size());
    known.clear();
    for (std::size_t i = 0; i < all.runs.size(); ++i)
      for (const auto field : formulaFields) {
        std::vector<ExprId> versions;
        versions.reserve(alike.size());
        for (const Luminaire& one : alike) versions.push_back(inCopy(one.runs[i].*field));
        all.runs[i].*field = merged(versions, outer);
      }
    return all;
  }

private:
  int kindOf(ExprId id) {
    if (const auto found = kinds.find(id); found != kinds.end()) return found->second;
    const Expr& expr = graph[id];
    std::vector key{static_cast<int>(expr.op), expr.width, expr.index};
    if (expr.op == Op::Loop)
      key.insert(key.end(), {static_cast<int>(expr.value.x), static_cast<int>(expr.value.y)});
    if (expr.op == Op::Pick || expr.op == Op::State || (expr.op == Op::Constant && expr.boolean))
      key.push_back(static_cast<int>(id));
    else
      for (const ExprId arg : expr.args) key.push_back(kindOf(arg));
    return kinds[id] = numbers.try_emplace(key, static_cast<int>(numbers.size())).first->second;
  }

  ExprId merged(const std::vector<ExprId>& versions, const Formula& row) {
    if (std::ranges::count(versions, versions[0]) == std::ssize(versions)) return versions[0];
    if (const auto found = known.find(versions); found != known.end()) return found->second;
    const Expr& first = graph[versions[0]];
    const auto isLike = [&](ExprId other) {
      return graph[other].op == first.op && graph[other].args.size() == first.args.size();
    };
    if (first.args.empty() || !std::ranges::all_of(versions, isLike)) return picked(row, versions).id;
    std::vector<ExprId> args = first.args;
    for (std::size_t i = 0; i < args.size(); ++i) {
      std::vector<ExprId> ofArg;
      ofArg.reserve(versions.size());
      for (const ExprId version : versions) ofArg.push_back(graph[version].args[i]);
      args[i] = merged(ofArg, row);
    }
    return known[versions] = graph.withArgs(versions[0], std::move(args));
  }

  Graph& graph;
  std::unordered_map<ExprId, int> kinds;
  std::map<std::vector<int>, int> numbers;
  std::map<std::vector<ExprId>, ExprId> known;
};

} // namespace

std::vector<Luminaire> luminairesOf(Scene& scene, const std::vector<ShapeId>& shapes, bool forPaths) {
  constexpr int shortList = 100;
  constexpr std::size_t worthMerging = 6;
  if (shapes.empty()) return {};
  const std::vector<ProxyBody> bodies =
      proxiesOf(scene, unionOf(scene.graph, shapes), forPaths ? ProxyUse::Aiming : ProxyUse::Lighting);
  int members = 0;
  for (const ProxyBody& body : bodies) members += body.members();
  Merger merger(scene.graph);
  std::map<std::vector<int>, std::vector<Luminaire>> byKind;
  for (const ProxyBody& body : bodies)
    if (const Luminaire luminaire = luminaireOf(body, members <= shortList); !luminaire.runs.empty())
      byKind[merger.kindOf(luminaire)].push_back(luminaire);

  std::vector<Luminaire> all;
  for (const auto& [kind, alike] : byKind)
    if (alike.size() >= worthMerging && (members > shortList || alike[0].runs.size() == 1))
      all.push_back(merger.merged(alike));
    else
      all.insert(all.end(), alike.begin(), alike.end());
  return all;
}

int areaLightsIn(std::span<const Luminaire> luminaires) {
  int count = 0;
  for (const Luminaire& luminaire : luminaires)
    for (const AreaLights& run : luminaire.runs) count += luminaire.copies * run.count;
  return count;
}

ShadowRays shadowRaysFor(const std::vector<Luminaire>& luminaires) {
  constexpr int mostOwn = 6;
  int count = 0;
  for (const Luminaire& luminaire : luminaires) count += luminaire.copies;
  return {std::min(count, mostOwn), count > mostOwn};
}

} // namespace sdfc
