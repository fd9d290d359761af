#include "compiler/shader/fences.hpp"

#include "compiler/plan/rounding.hpp"
#include "compiler/shader/subset.hpp"

namespace sdfc {

Term neededLevel(const Need& need) {
  const Term reach = subset().member("float", "reach");
  return need.gain > 0 ? roundedUp(need.gain) * reach + roundedUp(need.base) : Term(roundedUp(need.base));
}

Term leastWithin(const Envelope& envelope, const Term& point, int dimensions) {
  const Box& box = envelope.box;
  const auto flat = [](Vec3 corner) { return Term(Numbers{{corner.x, corner.y, 0, 0}, 2}); };
  const Term gap = dimensions == 2 ? call("rectGap", {point.swizzle("xy"), flat(box.low), flat(box.high)})
                                   : call("boxGap", {point, box.low, box.high});
  return gap / envelope.growth + envelope.level;
}

Term fenced(const Fence& fence, const Term& point, int dimensions, const Site& site,
            const std::function<Term()>& exact) {
  Body& body = *site.body;
  Term value = site.holdValue(site.surface(leastWithin(fence.envelope, point, dimensions)));
  const std::size_t mark = body.mark();
  body.openIf(infix(site.distanceOf(value), "<", neededLevel(fence.need.value())));
  body.assign(value, exact());
  body.close();
  body.release(mark);
  return value;
}

} // namespace sdfc
