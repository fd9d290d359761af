#pragma once

#include "runtime/host/canvas.hpp"
#include "runtime/host/shader.hpp"

#include <optional>

namespace sdfview {

/// The picture in the window. It never takes much longer than a frame: while things move it is drawn small,
/// and once they rest it is drawn again at full size, a strip a frame. A scene then goes on with other rays,
/// which are blended in.
class Preview {
public:
  /// Starts a new picture. A shader that is `unfamiliar` is timed on a few pixels first.
  void restart(const Shader& shader, const Inputs& inputs, bool unfamiliar);
  /// A whole frame at full size, however long it takes, for buffers that must keep the size of the canvas.
  void drawInFull(const Shader& shader, const Inputs& inputs);
  void refine(const Shader& shader);
  /// Once it is sharp, for a shader that traces paths.
  void addPath(const Shader& shader);
  /// Once it is sharp, for a live scene: one more strip of other rays. False if there is no more to add.
  bool addRays(const Shader& shader);
  /// Since the last restart.
  int paths() const { return pathCount; }
  bool sharp() const { return !full || sharpRows == full->height; }
  void present() const;

  /// What a frame at full size takes, judged from the last whole picture.
  double frameSeconds() const { return bufferSeconds + imageSeconds(); }
  /// The share of the full width that is on show.
  double scale() const { return sharp() ? 1 : double(coarse->width) / full->width; }

private:
  double imageSeconds() const { return secondsPerPixel * frame.width * frame.height; }
  /// A scene's buffers hold what was worked out for one resolution, so each canvas needs them drawn again.
  void drawBuffersFor(const Shader& shader, const Canvas& canvas);
  /// Draws the Image pass, and gives the seconds that it took.
  double drawTimed(const Shader& shader, const Canvas& canvas, int firstRow, int rows) const;

  /// The height of the strip that starts at this row.
  int rowsFrom(int row) const;

  Inputs frame;
  std::optional<Canvas> coarse, full;
  int sharpRows = 0, pathCount = 0, framesAtRest = 0, restedRows = 0;
  double secondsPerPixel = 0, stripSeconds = 0, bufferSeconds = 0;
};

} // namespace sdfview
