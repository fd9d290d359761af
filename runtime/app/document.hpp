#pragma once

#include "compiler/sdfc.hpp"
#include "runtime/host/shader.hpp"

#include <memory>

namespace sdfview {

/// A file and the way to compile it.
struct Request {
  std::filesystem::path path;
  sdfc::Options options;

  /// Anything without a shader's extension.
  bool isScene() const;
};

/// Compiles a scene, or reads a shader as it is. Faults come back as diagnostics.
sdfc::Result load(const Request& request);

/// The text of all diagnostics.
std::string reportOf(const sdfc::Result& result, bool colored = false);
void printReport(const sdfc::Result& result);

/// Hands the shader to the driver, with its params at their compiled values. Throws `ShaderError`.
std::unique_ptr<Shader> buildShader(const Request& request, const sdfc::Result& result);

void setOrbit(const Shader& shader, const sdfc::Orbit& orbit);

/// The input was faulty, and its diagnostics have been printed.
struct AlreadyReported : std::exception {};

/// Loads and builds on the headless context, and prints any diagnostics.
std::unique_ptr<Shader> openHeadless(const Request& request);

} // namespace sdfview
