#include "compiler/look/proxy_lists.hpp"

namespace sdfc {
namespace {

using Extent = ProxyBody::Extent;

double membersOf(const Bodies& bodies) {
  double sum = 0;
  for (const ProxyBody& body : bodies) sum += static_cast<double>(body.copies) * body.members();
  return sum;
}

} // namespace

void append(Bodies& all, Bodies more) { std::ranges::move(more, std::back_inserter(all)); }

void forEachRun(Bodies& bodies, const std::function<void(Proxy&)>& change) {
  for (ProxyBody& body : bodies) std::ranges::for_each(body.runs, change);
}

bool reachesAtMost(const Bodies& bodies, Extent extent) {
  return std::ranges::all_of(bodies, [&](const ProxyBody& body) { return body.extent <= extent; });
}

Bodies fused(Bodies bodies) {
  constexpr double mostMembers = 256;
  if (bodies.empty() || membersOf(bodies) > mostMembers || !reachesAtMost(bodies, Extent::Finite))
    return bodies;
  ProxyBody whole;
  for (const ProxyBody& body : bodies)
    for (const Proxy& run : body.runs) {
      ProxyBody one{{run}};
      if (body.copies > 1) {
        const auto [copy, member] = digitsOf(memberOf(*run.size.graph), body.copies, run.count);
        one.renumber(memberLevel, member);
        one.renumber(copyLevel, copy);
        one.runs[0].count *= body.copies;
        one.runs[0].isSplit = true;
      }
      whole.runs.push_back(one.runs[0]);
    }
  return {whole};
}

void thinOut(Bodies& bodies, double mostMembers) {
  const double excess = membersOf(bodies) / mostMembers;
  if (excess <= 1) return;
  Bodies kept;
  double due = 0;
  for (ProxyBody& body : bodies) {
    due += body.copies / excess;
    const auto copies = static_cast<int>(std::ceil(due));
    if (copies < 1) continue;
    due -= copies;
    const Formula number = copies == 1 ? body.runs[0].size.of(0) : copyOf(*body.runs[0].size.graph);
    body.renumber(copyLevel, floor((number + 0.5) * body.copies / copies));
    body.weigh(number.of(body.copies >= excess || bodies.size() == 1 ? 1.0 * body.copies / copies : excess));
    body.copies = copies;
    kept.push_back(std::move(body));
  }
  bodies = std::move(kept);
}

std::pair<Formula, Formula> measure(Graph& graph, std::vector<ProxyBody> bodies) {
  const Formula zero(graph, graph.constant(0.0));
  Formula diagonal = zero, thickness = zero;
  for (ProxyBody& body : bodies) {
    body.renumber(copyLevel, zero + body.copies / 2);
    body.replace(reads::point, zero.of(Vec3(3e5, 5e5, 7e5)));
    std::optional<Formula> first;
    for (const Proxy& run : body.runs)
      for (const int member : {0, run.count / 2}) {
        ProxyBody one{{run}};
        one.renumber(memberLevel, zero + member);
        const Proxy& part = one.runs[0];
        if (!first) first = part.centre;
        const Formula isThere = body.copies > 1 ? zero + 1 : atLeast(part.weight, 1e-9),
                      least =
                          (body.extent == Extent::FillsSpace ? 2 * endlessThickness : 2) * minOf(part.size);
        const Formula apart = part.centre.id == first->id ? zero : length(part.centre - *first);
        thickness = greater(thickness, least * isThere);
        diagonal =
            greater(diagonal, isThere * (body.extent == Extent::FillsSpace ? endlessDiagonal * least
                                                                           : apart + 2 * length(part.size)));
      }
  }
  return {diagonal, thickness};
}

} // namespace sdfc
