#include "runtime/host/buffer.hpp"

#include "runtime/host/shader_error.hpp"

#include <epoxy/gl.h>
#include <fmt/format.h>

#include <algorithm>

namespace sdfview {
namespace {

void clearFramebuffer(GLuint framebuffer) {
  constexpr std::array<float, 4> zeros{};
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glClearBufferfv(GL_COLOR, 0, zeros.data());
}

} // namespace

Buffer::~Buffer() { release(sides); }

void Buffer::release(const std::array<Side, 2>& old) {
  for (const Side& side : old) {
    glDeleteFramebuffers(1, &side.framebuffer);
    glDeleteTextures(1, &side.texture);
  }
}

void Buffer::resize(std::array<int, 2> newSize) {
  if (newSize == extent) return;
  const int keptWidth = std::min(extent[0], newSize[0]), keptHeight = std::min(extent[1], newSize[1]);
  std::array<Side, 2> fresh{};
  for (int i = 0; i < 2; ++i) {
    auto& [texture, framebuffer] = fresh[i];
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, newSize[0], newSize[1], 0, GL_RGBA, GL_FLOAT, nullptr);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
      release(fresh);
      throw ShaderError(fmt::format("error: the driver has no room for a buffer of {}x{} pixels\n"
                                    "  help: draw a smaller picture, or take fewer samples\n",
                                    newSize[0], newSize[1]));
    }
    clearFramebuffer(framebuffer);
    if (keptWidth == 0) continue;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, sides[i].framebuffer);
    glBlitFramebuffer(0, 0, keptWidth, keptHeight, 0, 0, keptWidth, keptHeight, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
  }
  release(sides);
  sides = fresh;
  extent = newSize;
  mipmapsFresh = false;
}

void Buffer::clear() {
  for (const Side& side : sides)
    if (side.framebuffer != 0) clearFramebuffer(side.framebuffer);
  mipmapsFresh = false;
}

void Buffer::bindForReading(bool withMipmaps) {
  glBindTexture(GL_TEXTURE_2D, sides[0].texture);
  if (!withMipmaps || mipmapsFresh) return;
  glGenerateMipmap(GL_TEXTURE_2D);
  mipmapsFresh = true;
}

void Buffer::bindForDrawing() const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, sides[1].framebuffer);
  glViewport(0, 0, extent[0], extent[1]);
}

void Buffer::flip() {
  std::swap(sides[0], sides[1]);
  mipmapsFresh = false;
}

} // namespace sdfview
