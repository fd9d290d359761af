#include "tests/bench/shader_park.hpp"

#include "runtime/host/files.hpp"
#include "runtime/host/process.hpp"
#include "tests/support/folder.hpp"

namespace bench {

std::string withShaderPark(std::string plainShader, const std::string& source) {
  const TemporaryFolder folder;
  sdfview::Process node({"node", SDFC_SOURCE_DIR "/tests/bench/shader_park/convert.mjs",
                         folder.write("scene.js", source), folder / "scene.glsl"},
                        "/dev/null");
  if (node.wait() != 0)
    throw std::runtime_error("Shader Park failed; `./dev bench --shader-park` installs it");

  const std::string opening = "\nfloat map(vec3 p) {";
  const std::size_t start = plainShader.find(opening);
  if (start == std::string::npos) throw std::logic_error("the shader defines no map()");
  plainShader.replace(start, opening.size(),
                      opening + " return park_surfaceDistance(p); }\nfloat unusedMap(vec3 p) {");
  return sdfview::readFile(folder / "scene.glsl") + plainShader;
}

} // namespace bench
