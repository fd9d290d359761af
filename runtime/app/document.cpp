#include "runtime/app/document.hpp"

#include "compiler/cli/progress_bar.hpp"
#include "runtime/host/context.hpp"
#include "runtime/host/files.hpp"
#include "runtime/host/shadertoy_json.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace sdfview {

namespace {

void addReport(Document& document, sdfc::Diagnostic::Severity severity, const std::string& text) {
  if (!text.empty())
    document.diagnostics.push_back({.severity = severity, .text = text, .coloredText = text});
}

Document compileScene(const Request& request) {
  sdfc::ProgressBar bar;
  sdfc::Options options = request.options;
  options.progress = [&bar](std::string_view task, double share) { bar.update(task, share); };
  // Packed meshes are a look at what the single tab holds.
  options.hostBuffers &= options.meshTextures;
  return {sdfc::compile({.path = request.path}, options)};
}

Document readShader(const std::filesystem::path& path, bool hasSound) {
  using enum sdfc::Diagnostic::Severity;
  Document document{{.files = {path}}};
  try {
    document.output = readFile(path);
    if (document.output.find('\0') != std::string::npos)
      throw std::runtime_error(fmt::format("`{}` is UTF-16 or binary; save it as UTF-8", path.string()));
    if (extensionOf(path) == ".json") {
      ShadertoyFile file = parseShadertoyJson(document.output, path.string(), hasSound);
      document.passes = std::move(file.passes);
      addReport(document, Warning, file.warnings);
    } else if (document.output.find("// Made by sdfc. Paste") != std::string::npos &&
               document.output.find(" to Buffer ") != std::string::npos) {
      addReport(document, Warning,
                fmt::format("{}: warning: this is one of several tabs; play the scene itself, or its "
                            "`--target tabs -o x.json`\n",
                            path.string()));
    }
    document.ok = true;
  } catch (const ShaderError& error) {
    addReport(document, Error, error.what());
  } catch (const std::exception& error) {
    addReport(document, Error, fmt::format("error: {}\n", error.what()));
  }
  return document;
}

} // namespace

bool Request::isScene() const {
  constexpr std::array<std::string_view, 5> shaders{".glsl", ".frag", ".fs", ".shadertoy", ".json"};
  return std::ranges::count(shaders, extensionOf(path)) == 0;
}

Document load(const Request& request) {
  return request.isScene() ? compileScene(request) : readShader(request.path, request.hasSound);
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

std::unique_ptr<Shader> buildShader(const Request& request, const Document& document) {
  const std::string name = request.path.string() + (request.isScene() ? " (its shader)" : "");
  auto shader = document.passes ? std::make_unique<Shader>(*document.passes, name)
                                : std::make_unique<Shader>(document, name);
  if (request.hasSound && !shader->readsSound()) shader->hearOnFreeChannels();
  return shader;
}

void rebuildShader(std::unique_ptr<Shader>& shader, const Request& request, const Document& document) {
  auto built = buildShader(request, document);
  if (shader && !request.isScene()) built->takeBuffersFrom(*shader);
  shader = std::move(built);
}

void setOrbit(const Shader& shader, const sdfc::Orbit& orbit) {
  shader.set("viewOrbit", std::array{orbit.yaw, orbit.pitch, orbit.zoom});
}

std::unique_ptr<Shader> openHeadless(const Request& request, std::vector<std::filesystem::path>& inputs) {
  const Document document = load(request);
  printReport(document);
  if (!document.ok) throw AlreadyReported();
  inputs.insert(inputs.end(), document.files.begin(), document.files.end());
  useHeadlessContext();
  auto shader = buildShader(request, document);
  for (int channel = 0; channel < channelCount && !request.isScene() && !document.passes && !request.hasSound;
       ++channel)
    if (shader->reads(fmt::format("iChannel{}", channel)))
      fmt::print(stderr, "{}: warning: iChannel{} is black, because only a shader's .json names its inputs\n",
                 request.path.string(), channel);
  return shader;
}

} // namespace sdfview
