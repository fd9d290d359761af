#include "compiler/shader/scope.hpp"

#include <algorithm>

namespace sdfc {
namespace {

/// The `Surface` that they are all the fields of, if there is one.
Term wholeOf(const std::vector<Term>& channels) {
  const auto isField = [&](const Term& channel) {
    return channel->kind == Term::Kind::Member && channel->parts[0]->type == "Surface" &&
           channel->parts[0] == channels[0]->parts[0];
  };
  return !channels.empty() && std::ranges::all_of(channels, isField) ? channels[0]->parts[0] : Term();
}

} // namespace

Term Scope::surface(const Term& distance) const {
  if (!base) return distance;
  if (const Term whole = wholeOf(*base)) return call("Surface", "painted", {distance, whole});
  const auto isPlain = [](const Term& own, const Term& usual) { return own.constant() == usual.constant(); };
  if (std::ranges::equal(*base, plain, isPlain)) return unseen(distance);
  if (std::equal(base->begin() + 1, base->end(), plain.begin() + 1, isPlain) &&
      plain[0] == Term(defaultMaterial[0]))
    return call("Surface", "colored", {distance, base->front()});
  std::vector<Term> fields = *base;
  fields.insert(fields.begin(), distance);
  return call("Surface", "Surface", std::move(fields));
}

Term Scope::baseArgument() const {
  const Term whole = base ? wholeOf(*base) : Term();
  return whole ? whole : surface(0.0);
}

} // namespace sdfc
