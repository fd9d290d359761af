#pragma once

#include "compiler/scene/sampler.hpp"

#include <set>

namespace sdfc {

/// An SVG file as one outline and its colours. The GLSL of each still has the stem `outline`.
struct Drawing {
  Primitive outline;
  /// Linear, with alpha: if it has only one. Otherwise `colors` gives them, also a little beyond the outline.
  std::optional<Vec4> color;
  Sampler colors;
  /// What the file has that cannot be drawn, in words.
  std::set<std::string> leftOut;
};

/// `name` is for errors.
Drawing readDrawing(std::string_view bytes, const std::string& name, Span request);

} // namespace sdfc
