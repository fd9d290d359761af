#include "runtime/app/document.hpp"

#include "compiler/cli/progress_bar.hpp"
#include "runtime/host/context.hpp"
#include "runtime/host/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

namespace sdfview {

bool Request::isScene() const {
  const std::string extension = extensionOf(path);
  return extension != ".glsl" && extension != ".frag" && extension != ".fs" && extension != ".shadertoy";
}

sdfc::Result load(const Request& request) {
  if (request.isScene()) {
    sdfc::ProgressBar bar;
    sdfc::Options options = request.options;
    options.progress = [&bar](std::string_view task, double share) { bar.update(task, share); };
    return sdfc::compile({.path = request.path}, options);
  }
  sdfc::Result result{.files = {request.path}};
  try {
    result.output = readFile(request.path);
    if (result.output.find('\0') != std::string::npos)
      throw std::runtime_error(
          fmt::format("`{}` is UTF-16 or binary; save it as UTF-8", request.path.string()));
    result.ok = true;
  } catch (const std::exception& error) {
    const std::string text = fmt::format("error: {}\n", error.what());
    result.diagnostics.push_back({.message = error.what(), .text = text, .coloredText = text});
  }
  return result;
}

std::string reportOf(const sdfc::Result& result, bool colored) {
  std::string report;
  for (const sdfc::Diagnostic& diagnostic : result.diagnostics)
    report += colored ? diagnostic.coloredText : diagnostic.text;
  return report;
}

void printReport(const sdfc::Result& result) {
  fmt::print(stderr, "{}", reportOf(result, isatty(STDERR_FILENO) && !std::getenv("NO_COLOR")));
}

std::unique_ptr<Shader> buildShader(const Request& request, const sdfc::Result& result) {
  auto shader = std::make_unique<Shader>(result.output,
                                         request.path.string() + (request.isScene() ? " (its shader)" : ""));
  for (const sdfc::Param& param : result.params)
    if (param.live) shader->set(param.shaderName, param.value);
  for (const sdfc::Texture& texture : result.textures)
    shader->addTexture(texture.uniform, texture.size, texture.channels, texture.texels);
  return shader;
}

void setOrbit(const Shader& shader, const sdfc::Orbit& orbit) {
  shader.set("viewOrbit", std::array{orbit.yaw, orbit.pitch, orbit.zoom});
}

std::unique_ptr<Shader> openHeadless(const Request& request) {
  const sdfc::Result result = load(request);
  printReport(result);
  if (!result.ok) throw AlreadyReported();
  useHeadlessContext();
  auto shader = buildShader(request, result);
  for (int channel = 0; channel < 4 && !request.isScene(); ++channel)
    if (shader->reads(fmt::format("iChannel{}", channel)))
      fmt::print(stderr, "{}: warning: iChannel{} is black, because sdfview binds no inputs\n",
                 request.path.string(), channel);
  return shader;
}

} // namespace sdfview
