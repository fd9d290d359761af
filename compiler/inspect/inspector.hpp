#pragma once
// From the picture to the source, and back.

#include "compiler/cpu/field.hpp"
#include "compiler/interpret/marks.hpp"
#include "compiler/mesh/triangles.hpp"
#include "compiler/source/sources.hpp"

#include <glm/mat4x4.hpp>

namespace sdfc {

/// One copy of a marked shape.
struct Sighting {
  std::size_t mark = 0;
  /// A point near it, which tells it from the other copies.
  Vec3 near{0};
  /// From the space that it is written in. That is exact at `near`, and elsewhere if nothing bends it.
  glm::dmat4 toWorld{1};
  /// In that space: where its last `translate` puts it.
  Vec3 pivot{0};
  ShapeId shape{};
};

class Inspector {
public:
  /// Throws as `interpret` does. Use it `onBigStack`.
  explicit Inspector(const std::filesystem::path& file);

  /// What a ray meets first: the simplest shape, and then each that holds the one before.
  std::vector<Sighting> along(Vec3 origin, Vec3 direction, const Instant& instant);
  /// The shortest mark around that place.
  std::optional<std::size_t> markAt(const std::filesystem::path& file, std::uint32_t offset) const;
  /// Some of its copies, the one nearest to `near` first.
  std::vector<Sighting> copiesOf(std::size_t mark, Vec3 near, const Instant& instant);
  /// A coarse surface, in the shape's own space. It is empty if there is none.
  TriangleMesh surfaceOf(ShapeId shape, const Instant& instant, double reach);

  Sources sources;
  std::vector<ShapeMark> marks;
  Scene scene;

private:
  struct Visit {
    const Shape* mark;
    Vec3 place;
    double field = 0;
    std::optional<std::size_t> outer;
    /// The marked shape, with the numbers of its cells put in.
    ShapeId shape{};
    bool isSimplest = true;
  };

  std::vector<Visit> visitsAt(FieldEvaluator& cpu, Vec3 p);
  Sighting sightingOf(FieldEvaluator& cpu, Vec3 p, const Visit& visit);
};

} // namespace sdfc
