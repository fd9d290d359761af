#include "compiler/shader/bounding_volumes.hpp"

#include "compiler/analysis/rounding.hpp"
#include "compiler/shader/subset.hpp"

namespace sdfc {

Term edgeOf(const NarrowBand& band) {
  const Term reach = subset().member("float", "reach");
  return band.gain > 0 ? roundedUp(band.gain) * reach + roundedUp(band.base) : Term(roundedUp(band.base));
}

Term leastWithin(const LevelSetBox& levelSet, const Term& point, int dimensions) {
  const Box& box = levelSet.box;
  const auto flat = [](Vec3 corner) { return Term(Numbers{{corner.x, corner.y, 0, 0}, 2}); };
  const Term gap = dimensions == 2 ? call("rectGap", {point.swizzle("xy"), flat(box.low), flat(box.high)})
                                   : call("boxGap", {point, box.low, box.high});
  return gap / levelSet.growth + levelSet.level;
}

Term bounded(const BoundingVolume& boundingVolume, const Term& point, int dimensions, const Scope& scope,
             const std::function<Term()>& exact) {
  Body& body = *scope.body;
  Term value = scope.holdValue(scope.unseen(leastWithin(boundingVolume.levelSet, point, dimensions)));
  const std::size_t mark = body.mark();
  body.openIf(infix(scope.distanceOf(value), "<", edgeOf(boundingVolume.band.value())));
  body.assign(value, exact());
  body.close();
  body.release(mark);
  return value;
}

} // namespace sdfc
