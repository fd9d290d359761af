#include "runtime/host/context.hpp"
#include "tests/targets/hosts.hpp"

#include <epoxy/gl.h>

#include <stdexcept>

namespace {

GLuint useProgram(const std::array<glm::vec4, 3>& corners, const std::string& fragment) {
  const GLuint program = glCreateProgram();
  const std::string vertex = "#version 330 core\n" + vertexShaderFor(corners, "gl_VertexID");
  for (const auto& [stage, text] :
       {std::pair{GL_VERTEX_SHADER, vertex.c_str()}, {GL_FRAGMENT_SHADER, fragment.c_str()}}) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[2000] = "";
    glGetShaderInfoLog(shader, sizeof log, nullptr, log);
    if (!compiled) throw std::runtime_error(log);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  glUseProgram(program);
  return program;
}

} // namespace

sdfview::Image drawWithOpenGl(const HostFrame& frame) {
  constexpr int size = HostFrame::size, margin = HostFrame::margin;
  sdfview::useHeadlessContext();
  GLuint framebuffer = 0, vertices = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  for (const auto& [format, attachment] :
       {std::pair{GL_RGBA8, GL_COLOR_ATTACHMENT0}, {GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT}}) {
    GLuint storage = 0;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorage(GL_RENDERBUFFER, format, size, size);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
  }
  glGenVertexArrays(1, &vertices);
  glBindVertexArray(vertices);
  glViewport(margin, margin, size - margin, size - margin);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);

  useProgram(frame.triangle, "#version 330 core\n" + greenShader);
  glDrawArrays(GL_TRIANGLES, 0, 3);

  const GLuint scene = useProgram(coveringTriangle, frame.fragmentShader);
  glUniformMatrix4fv(glGetUniformLocation(scene, "iView"), 1, GL_FALSE, &frame.view[0][0]);
  glUniformMatrix4fv(glGetUniformLocation(scene, "iProjection"), 1, GL_FALSE, &frame.projection[0][0]);
  glUniform3f(glGetUniformLocation(scene, "iResolution"), size - margin, size - margin, 1);
  glUniform2f(glGetUniformLocation(scene, "iViewportOrigin"), margin, margin);
  glUniform1f(glGetUniformLocation(scene, "iTime"), frame.time);
  glUniform1f(glGetUniformLocation(scene, "radius"), 1);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDisable(GL_DEPTH_TEST);

  sdfview::Image image(size, size);
  glReadPixels(0, 0, size, size, GL_RGB, GL_UNSIGNED_BYTE, image.pixels.data());
  return image;
}

void linkWithOpenGl(const std::string& fragmentShader) {
  sdfview::useHeadlessContext();
  useProgram(coveringTriangle, fragmentShader);
  if (glGetError() != GL_NO_ERROR) throw std::runtime_error("the shader did not link");
}
