#include "runtime/host/program.hpp"

#include "embedded/shadertoyHost.hpp"
#include "runtime/host/shader_error.hpp"

#include <epoxy/gl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <sstream>

namespace sdfview {
namespace {

constexpr const char* coveringTriangle = R"(#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }
)";

// The macro keeps shaders that read gl_FragCoord themselves right in every tile.
constexpr const char* beforeSource =
    "#define gl_FragCoord (gl_FragCoord + vec4(ifFragCoordOffsetUniform, 0.0, 0.0))\n#line 1\n";

std::string fragmentText(const std::vector<Program::Source>& sources) {
  std::string text(shadertoyHeader());
  text += beforeSource;
  for (const Program::Source& source : sources) text.append(source.text).append("\n");
  return text;
}

std::vector<std::string> linesOf(std::string_view text) {
  std::vector<std::string> lines;
  std::istringstream stream(std::string(text) + "\n");
  for (std::string line; std::getline(stream, line);) lines.push_back(line.substr(0, line.find('\r')));
  return lines;
}

/// The driver counts `line` through all of the sources.
std::string cite(const std::vector<Program::Source>& sources, std::size_t line, std::string_view complaint) {
  std::size_t index = 0;
  std::vector<std::string> lines = linesOf(sources[0].text);
  while (line > lines.size() && index + 1 < sources.size()) {
    line -= lines.size();
    lines = linesOf(sources[++index].text);
  }
  std::string report = fmt::format("{}:{}: {}\n", sources[index].name, line, complaint);
  if (line >= 1 && line <= lines.size()) report += fmt::format("{:5} | {:.160}\n", line, lines[line - 1]);
  return report;
}

std::string explain(std::string_view log, const std::vector<Program::Source>& sources) {
  std::string report;
  for (const std::string& entry : linesOf(log)) {
    unsigned line = 0;
    int used = 0;
    // Mesa's form, NVIDIA's and AMD's.
    for (const char* form : {"0:%u(%*u): %n", "0(%u) : %n", "ERROR: 0:%u: %n"})
      if (used == 0) std::sscanf(entry.c_str(), form, &line, &used);
    if (used > 0)
      report += cite(sources, line, entry.substr(used));
    else if (!entry.empty())
      report += fmt::format("{}: {}\n", sources.back().name, entry);
  }
  const auto hasEntry = [](const Program::Source& source) {
    return source.text.find("mainImage") != std::string_view::npos;
  };
  if (std::none_of(sources.begin(), sources.end(), hasEntry))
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

void setVector(int location, const std::array<double, 4>& v) {
  glUniform4f(location, float(v[0]), float(v[1]), float(v[2]), float(v[3]));
}

} // namespace

std::string_view shadertoyHeader() { return sdfc::embedded::shadertoyHost(); }

Program::Program(std::vector<Source> sources) : program(glCreateProgram()) {
  for (Source& source : sources)
    if (source.text.starts_with("\xEF\xBB\xBF")) source.text.remove_prefix(3);
  std::string log = attach(program, GL_VERTEX_SHADER, coveringTriangle);
  log += attach(program, GL_FRAGMENT_SHADER, fragmentText(sources));
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (!linked) {
    char linkLog[4096] = "";
    glGetProgramInfoLog(program, sizeof linkLog, nullptr, linkLog);
    glDeleteProgram(program);
    throw ShaderError(explain(log.empty() ? linkLog : log, sources));
  }
  glGenVertexArrays(1, &vertices);
  at = {.resolution = find("iResolution"),
        .time = find("iTime"),
        .timeDelta = find("iTimeDelta"),
        .frameRate = find("iFrameRate"),
        .frame = find("iFrame"),
        .mouse = find("iMouse"),
        .date = find("iDate"),
        .channelSizes = find("iChannelResolution"),
        .offset = find("ifFragCoordOffsetUniform")};
  set("iSampleRate", std::array{44100.0});
  for (int i = 0; i < channelCount; ++i) setSampler(fmt::format("iChannel{}", i), i);
}

Program::~Program() {
  glDeleteVertexArrays(1, &vertices);
  glDeleteProgram(program);
}

int Program::find(const std::string& uniform) const { return glGetUniformLocation(program, uniform.c_str()); }

bool Program::reads(const std::string& uniform) const { return find(uniform) >= 0; }

void Program::set(const std::string& uniform, std::span<const double> value) const {
  const std::array setters{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
  const std::vector<float> floats(value.begin(), value.end());
  glUseProgram(program);
  setters.at(value.size() - 1)(find(uniform), 1, floats.data());
}

void Program::setSampler(const std::string& uniform, int unit) const {
  glUseProgram(program);
  glUniform1i(find(uniform), unit);
}

void Program::draw(const Inputs& inputs, const ChannelSizes& channelSizes, int left, int bottom) const {
  glUseProgram(program);
  glUniform3f(at.resolution, float(inputs.width), float(inputs.height), 1);
  glUniform1f(at.time, float(inputs.time));
  glUniform1f(at.timeDelta, float(inputs.timeDelta));
  glUniform1f(at.frameRate, float(1 / inputs.timeDelta));
  glUniform1i(at.frame, inputs.frame);
  setVector(at.mouse, inputs.mouse);
  setVector(at.date, inputs.date);
  glUniform3fv(at.channelSizes, channelCount, channelSizes[0].data());
  glUniform2f(at.offset, float(left), float(bottom));
  glBindVertexArray(vertices);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace sdfview
