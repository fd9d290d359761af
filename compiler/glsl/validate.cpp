#include "compiler/glsl/validate.hpp"

#include "compiler/glsl/files.hpp"
#include "compiler/glsl/spirv.hpp"
#include "compiler/source/problem.hpp"

#include <fmt/format.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <shaderc/shaderc.hpp>

namespace sdfc {
namespace {

/// It lives as long as the process, and so keeps glslang's tables alive too.
const shaderc::Compiler& compiler() {
  static const shaderc::Compiler instance;
  return instance;
}

std::string underHeader(std::string_view shader, int version) {
  const std::string_view header = fixedFiles().at("glsl/shadertoy.glsl");
  return fmt::format("#version {} es{}#line 1\n{}\n", version, header.substr(header.find('\n')), shader);
}

std::string faultsAtEs300(const std::string& source) {
  glslang::TShader shader(EShLangFragment);
  const char* text = source.c_str();
  shader.setStrings(&text, 1);
  if (!shader.parse(GetDefaultResources(), 300, EEsProfile, false, false, EShMsgDefault))
    return shader.getInfoLog();
  glslang::TProgram program;
  program.addShader(&shader);
  return program.link(EShMsgDefault) ? "" : program.getInfoLog();
}

} // namespace

bool checksGlsl() { return true; }

std::string shadertoyFaults(std::string_view shader) {
  shaderc::CompileOptions options;
  options.SetTargetEnvironment(shaderc_target_env_opengl, shaderc_env_version_opengl_4_5);
  options.SetAutoMapLocations(true);
  options.SetAutoBindUniforms(true);
  // shaderc refuses ES 3.00.
  const auto module =
      compiler().CompileGlslToSpv(underHeader(shader, 310), shaderc_fragment_shader, "shader", options);
  if (module.GetCompilationStatus() != shaderc_compilation_status_success) return module.GetErrorMessage();
  return faultsAtEs300(underHeader(shader, 300));
}

std::string vulkanSpirv(std::string_view fragmentShader) {
  shaderc::CompileOptions options;
  options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_0);
  const auto module =
      compiler().CompileGlslToSpv(std::string(fragmentShader), shaderc_fragment_shader, "shader", options);
  if (module.GetCompilationStatus() != shaderc_compilation_status_success)
    throw CompileError({}, "shaderc refuses the shader:\n" + module.GetErrorMessage());
  const std::vector<std::uint32_t> words = withoutTableCopies({module.cbegin(), module.cend()});
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(std::uint32_t)};
}

} // namespace sdfc
