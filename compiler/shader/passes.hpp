#pragma once

#include "compiler/shader/buffers.hpp"
#include "compiler/shader/shader.hpp"

namespace sdfc {

/// Links the buffers' passes and the picture's, which `roots` start. `params` are the marked names of the
/// live ones.
void linkPasses(const Module& module, const Plan& plan, const std::vector<BufferPass>& passes,
                const std::vector<std::string>& roots, const std::vector<std::string>& params,
                ShaderText& shader);

} // namespace sdfc
