#pragma once

#include "compiler/sdfc.hpp"

namespace sdfc {

/// One HTML file that needs nothing else. It runs `drawn`, which has `Options::hostControls`, and copies
/// `shadertoy`.
std::string htmlPage(const std::string& title, const std::string& sceneText, const std::string& shadertoy,
                     const Result& drawn);

} // namespace sdfc
