#include "runtime/app/preview.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

namespace sdfview {
namespace {

constexpr double budgetSeconds = 0.04;
constexpr int leastWidth = 48, mostFramesAtRest = 48;

void fit(std::optional<Canvas>& canvas, int width, int height, Canvas::Format format) {
  if (!canvas || canvas->width != width || canvas->height != height || canvas->format != format)
    canvas.emplace(width, height, format);
}

Canvas::Format formatFor(const Shader& shader) {
  return shader.reads("framesAtRest") ? Canvas::Format::Halves : Canvas::Format::Bytes;
}

template <class Drawing>
double secondsOf(const Drawing& drawing) {
  glFinish();
  const auto start = std::chrono::steady_clock::now();
  drawing();
  glFinish();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace

void Preview::drawBuffersFor(const Shader& shader, const Canvas& canvas) {
  bufferSeconds = secondsOf([&] { shader.drawBuffers(frame.resized(canvas.width, canvas.height)); });
}

double Preview::drawTimed(const Shader& shader, const Canvas& canvas, int firstRow, int rows) const {
  canvas.bind(firstRow, rows);
  return secondsOf([&] { shader.drawImage(frame.resized(canvas.width, canvas.height)); });
}

void Preview::drawInFull(const Shader& shader, const Inputs& inputs) {
  frame = inputs;
  fit(full, frame.width, frame.height, formatFor(shader));
  drawBuffersFor(shader, *full);
  secondsPerPixel = (std::exchange(bufferSeconds, 0) + drawTimed(shader, *full, 0, frame.height)) /
                    (frame.width * frame.height);
  sharpRows = frame.height;
}

void Preview::restart(const Shader& shader, const Inputs& inputs, bool unfamiliar) {
  frame = inputs;
  pathCount = 1;
  framesAtRest = restedRows = 0;
  fit(full, frame.width, frame.height, formatFor(shader));
  const auto drawWhole = [&](const Canvas& canvas) {
    drawBuffersFor(shader, canvas);
    // Where a buffer holds the picture, its time goes by the pixel too.
    const double inBuffers = shader.hasCanvasBuffers() ? std::exchange(bufferSeconds, 0) : 0;
    const double cost =
        (inBuffers + drawTimed(shader, canvas, 0, canvas.height)) / (canvas.width * canvas.height);
    secondsPerPixel = secondsPerPixel == 0 ? cost : std::lerp(secondsPerPixel, cost, 0.5);
  };
  const auto drawCoarse = [&](int width) {
    fit(coarse, width, std::max(frame.height * width / frame.width, 1), Canvas::Format::Bytes);
    drawWhole(*coarse);
  };
  if (unfamiliar) {
    // Drivers finish compiling during the first draw, so only the second tells its speed.
    drawCoarse(leastWidth);
    secondsPerPixel = 0;
    drawCoarse(leastWidth);
  }
  const double affordable = frame.width * std::sqrt(budgetSeconds / imageSeconds());
  if (affordable >= frame.width) {
    drawWhole(*full);
    sharpRows = frame.height;
    return;
  }
  // Keeping a width that is near enough stops the picture from shimmering.
  const bool keep = std::abs(affordable / coarse->width - 1) < 0.2;
  drawCoarse(keep ? coarse->width : std::max(int(affordable), leastWidth));
  sharpRows = 0;
  stripSeconds = 0;
}

int Preview::rowsFrom(int row) const {
  const double share = std::min(budgetSeconds / imageSeconds(), 1.0);
  return std::min(std::max(int(share * frame.height + 3) / 4 * 4, 4), frame.height - row);
}

void Preview::refine(const Shader& shader) {
  if (sharp()) return;
  if (shader.hasCanvasBuffers()) return drawInFull(shader, frame);
  const int rows = rowsFrom(sharpRows);
  if (sharpRows == 0) drawBuffersFor(shader, *full);
  stripSeconds += drawTimed(shader, *full, sharpRows, rows);
  sharpRows += rows;
  if (sharp()) secondsPerPixel = stripSeconds / (frame.width * frame.height);
}

void Preview::addPath(const Shader& shader) {
  drawInFull(shader, frame);
  ++pathCount;
}

bool Preview::addRays(const Shader& shader) {
  if (!shader.reads("framesAtRest") || framesAtRest == mostFramesAtRest) return false;
  const int rows = shader.hasCanvasBuffers() ? frame.height : rowsFrom(restedRows);
  shader.set("framesAtRest", std::array{framesAtRest + 1.0});
  if (shader.hasCanvasBuffers()) shader.drawBuffers(frame);
  glEnable(GL_BLEND);
  glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  glBlendColor(0, 0, 0, 1 / float(framesAtRest + 3));
  drawTimed(shader, *full, restedRows, rows);
  glDisable(GL_BLEND);
  shader.set("framesAtRest", std::array{0.0});
  restedRows = (restedRows + rows) % frame.height;
  framesAtRest += restedRows == 0;
  return true;
}

void Preview::present() const {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  if (!sharp()) coarse->present(coarse->height, frame.width, frame.height);
  if (sharpRows > 0) full->present(sharpRows, frame.width, sharpRows);
}

} // namespace sdfview
