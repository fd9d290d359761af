#pragma once

#include "compiler/image/bitmap.hpp"
#include "compiler/source/span.hpp"

namespace sdfc {

/// A PNG, a JPEG, a Radiance HDR or an OpenEXR file, turned as its EXIF data says. `name` is for errors.
Bitmap decodeImage(std::string_view bytes, Bitmap::Content content, const std::string& name, Span request);

} // namespace sdfc
