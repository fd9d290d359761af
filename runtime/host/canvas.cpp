#include "runtime/host/canvas.hpp"

#include <epoxy/gl.h>

namespace sdfview {

Canvas::Canvas(int columns, int rows, Format kind) : width(columns), height(rows), format(kind) {
  glGenRenderbuffers(1, &storage);
  glBindRenderbuffer(GL_RENDERBUFFER, storage);
  glRenderbufferStorage(GL_RENDERBUFFER,
                        format == Format::Floats   ? GL_RGBA32F
                        : format == Format::Halves ? GL_RGBA16F
                                                   : GL_RGB8,
                        width, height);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
  glClear(GL_COLOR_BUFFER_BIT);
}

Canvas::~Canvas() {
  glDeleteFramebuffers(1, &framebuffer);
  glDeleteRenderbuffers(1, &storage);
}

void Canvas::bind(int firstRow, int rows) const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, firstRow, width, rows);
}

void Canvas::present(int rows, int toWidth, int toHeight) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, width, rows, 0, 0, toWidth, toHeight, GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

} // namespace sdfview
