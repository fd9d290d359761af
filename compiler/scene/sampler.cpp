#include "compiler/scene/sampler.hpp"

namespace sdfc {

Vec4 Sampler::at(Vec3 place) const {
  if (kind == Kind::Drawing) return evaluate(place);
  if (bitmap) return bitmap->at(wrap == Wrap::Panorama ? panoramaPlace(place) : Vec2(place), wrap);
  return {kind == Kind::Waveform ? 128.0 / 255 : 0, 0, 0, 0};
}

ArgumentRange Sampler::range() const {
  if (kind != Kind::Image) return {Vec4(0), Vec4(1)};
  ArgumentRange own = bitmap->range();
  if (wrap == Wrap::Clear) own.low.w = std::min(own.low.w, 0.0);
  return own;
}

Vec4 Sampler::steepest() const {
  constexpr double soundTexels = 512;
  if (kind == Kind::Spectrum || kind == Kind::Waveform) return Vec4(soundTexels);
  if (kind != Kind::Image) return Vec4(infinity);
  if (!slope) slope = bitmap->slope(wrap);
  return *slope;
}

} // namespace sdfc
