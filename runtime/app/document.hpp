#pragma once

#include "compiler/sdfc.hpp"
#include "runtime/host/shader.hpp"

#include <memory>

namespace sdfview {

/// A file and the way to compile it.
struct Request {
  std::filesystem::path path;
  sdfc::Options options;
  /// Whether there is sound to feed its channels.
  bool hasSound = false;

  /// Anything without the extension of a shader or of Shadertoy's JSON.
  bool isScene() const;
};

/// For a file that is no scene, `output` is its text.
struct Document : sdfc::Result {
  /// Of Shadertoy's JSON.
  std::optional<Passes> passes;
};

/// Compiles a scene, or reads a shader as it is. Faults come back as diagnostics.
Document load(const Request& request);

/// The text of all diagnostics.
std::string reportOf(const sdfc::Result& result, bool colored = false);
void printReport(const sdfc::Result& result);

/// Hands the shader to the driver, with its params at their compiled values. Throws `ShaderError`.
std::unique_ptr<Shader> buildShader(const Request& request, const Document& document);
/// The same in place of `shader`, which a fault leaves alone. As on the site, the buffers keep their
/// contents.
void rebuildShader(std::unique_ptr<Shader>& shader, const Request& request, const Document& document);

void setOrbit(const Shader& shader, const sdfc::Orbit& orbit);

/// The input was faulty, and its diagnostics have been printed.
struct AlreadyReported : std::exception {};

/// Loads and builds on the headless context, and prints any diagnostics. The files that were read join
/// `inputs`.
std::unique_ptr<Shader> openHeadless(const Request& request, std::vector<std::filesystem::path>& inputs);

} // namespace sdfview
