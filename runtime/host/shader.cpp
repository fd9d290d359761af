#include "runtime/host/shader.hpp"

#include "embedded/shadertoyHost.hpp"

#include <epoxy/gl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <sstream>
#include <vector>

namespace sdfview {
namespace {

constexpr const char* coveringTriangle = R"(#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }
)";

// The macro keeps shaders that read gl_FragCoord themselves right in every tile.
constexpr const char* beforeSource =
    "#define gl_FragCoord (gl_FragCoord + vec4(ifFragCoordOffsetUniform, 0.0, 0.0))\n#line 1\n";

/// The `iChannel` samplers all read unit 0, and one unit cannot serve two kinds of sampler.
constexpr int firstTextureUnit = 1;

std::vector<std::string> linesOf(std::string_view text) {
  std::vector<std::string> lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::string explain(std::string_view log, std::string_view source, std::string_view name) {
  const auto sourceLines = linesOf(source);
  std::string report;
  for (const std::string& entry : linesOf(log)) {
    unsigned line = 0;
    int used = 0;
    // Mesa's form, NVIDIA's and AMD's.
    for (const char* form : {"0:%u(%*u): %n", "0(%u) : %n", "ERROR: 0:%u: %n"})
      if (used == 0) std::sscanf(entry.c_str(), form, &line, &used);
    if (used == 0)
      report += entry.empty() ? "" : fmt::format("{}: {}\n", name, entry);
    else
      report += fmt::format("{}:{}: {}\n", name, line, entry.substr(used));
    if (used > 0 && line >= 1 && line <= sourceLines.size())
      report += fmt::format("{:5} | {:.160}\n", line, sourceLines[line - 1]);
  }
  if (source.find("mainImage") == std::string_view::npos)
    report += "help: a Shadertoy shader defines `void mainImage(out vec4 fragColor, in vec2 fragCoord)`\n";
  return report;
}

/// Returns the compiler's log if the stage is faulty.
std::string attach(GLuint program, GLenum stage, const std::string& text) {
  const GLuint shader = glCreateShader(stage);
  const char* start = text.c_str();
  glShaderSource(shader, 1, &start, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  char log[4096] = "";
  if (!compiled) glGetShaderInfoLog(shader, sizeof log, nullptr, log);
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return log;
}

} // namespace

Inputs Inputs::resized(int newWidth, int newHeight) const {
  Inputs result = *this;
  result.width = newWidth;
  result.height = newHeight;
  for (int i = 0; i < 4; ++i)
    result.mouse[i] *= i % 2 ? double(newHeight) / height : double(newWidth) / width;
  return result;
}

std::string_view shadertoyHeader() { return sdfc::embedded::shadertoyHost(); }

Shader::Shader(std::string_view source, std::string_view name) : program(glCreateProgram()) {
  if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
  std::string log = attach(program, GL_VERTEX_SHADER, coveringTriangle);
  log +=
      attach(program, GL_FRAGMENT_SHADER, fmt::format("{}{}{}\n", shadertoyHeader(), beforeSource, source));
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (!linked) {
    char linkLog[4096] = "";
    glGetProgramInfoLog(program, sizeof linkLog, nullptr, linkLog);
    glDeleteProgram(program);
    throw ShaderError(explain(log.empty() ? linkLog : log, source, name));
  }
  glGenVertexArrays(1, &vertices);
}

Shader::~Shader() {
  glDeleteTextures(GLsizei(textures.size()), textures.data());
  glDeleteVertexArrays(1, &vertices);
  glDeleteProgram(program);
}

bool Shader::reads(const std::string& uniform) const {
  return glGetUniformLocation(program, uniform.c_str()) >= 0;
}

void Shader::set(const std::string& uniform, std::span<const double> value) const {
  const std::array setters{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
  const std::vector<float> floats(value.begin(), value.end());
  glUseProgram(program);
  setters.at(value.size() - 1)(glGetUniformLocation(program, uniform.c_str()), 1, floats.data());
}

void Shader::addTexture(const std::string& uniform, std::array<int, 3> size, int channels,
                        std::span<const float> texels) {
  glUseProgram(program);
  glUniform1i(glGetUniformLocation(program, uniform.c_str()), firstTextureUnit + int(textures.size()));
  glGenTextures(1, &textures.emplace_back());
  glBindTexture(GL_TEXTURE_3D, textures.back());
  glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glGetError();
  glTexImage3D(GL_TEXTURE_3D, 0, channels == 1 ? GL_R32F : GL_RG32F, size[0], size[1], size[2], 0,
               channels == 1 ? GL_RED : GL_RG, GL_FLOAT, texels.data());
  glBindTexture(GL_TEXTURE_3D, 0);
  if (glGetError() != GL_NO_ERROR)
    throw ShaderError("error: the driver has no room for a mesh's texture\n  help: lower its `resolution`\n");
}

void Shader::draw(const Inputs& inputs, int left, int bottom) const {
  set("iResolution", std::array<double, 3>{double(inputs.width), double(inputs.height), 1});
  set("iTime", std::array{inputs.time});
  set("iTimeDelta", std::array{inputs.timeDelta});
  set("iFrameRate", std::array{1 / inputs.timeDelta});
  set("iSampleRate", std::array{44100.0});
  set("iMouse", inputs.mouse);
  set("iDate", inputs.date);
  set("ifFragCoordOffsetUniform", std::array{double(left), double(bottom)});
  glUniform1i(glGetUniformLocation(program, "iFrame"), inputs.frame);
  for (std::size_t i = 0; i < textures.size(); ++i) {
    glActiveTexture(GL_TEXTURE0 + firstTextureUnit + i);
    glBindTexture(GL_TEXTURE_3D, textures[i]);
  }
  glActiveTexture(GL_TEXTURE0);
  glBindVertexArray(vertices);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace sdfview
