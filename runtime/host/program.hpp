#pragma once

#include "runtime/host/inputs.hpp"
#include "runtime/host/passes.hpp"

#include <span>
#include <string_view>

namespace sdfview {

/// What Shadertoy puts before the user's code.
std::string_view shadertoyHeader();

/// One `mainImage`, compiled under Shadertoy's header. `iChannel`i reads texture unit i.
class Program {
public:
  /// A piece of the code, and the name under which errors cite its lines.
  struct Source {
    std::string name;
    std::string_view text;
  };
  using ChannelSizes = std::array<std::array<float, 3>, channelCount>;

  /// Throws `ShaderError`.
  explicit Program(std::vector<Source> sources);
  Program(const Program&) = delete;
  ~Program();

  bool reads(const std::string& uniform) const;
  void set(const std::string& uniform, std::span<const double> value) const;
  void setSampler(const std::string& uniform, int unit) const;
  /// Fills the viewport. The surface's bottom left corner shows the frame's pixel (`left`, `bottom`).
  void draw(const Inputs& inputs, const ChannelSizes& channelSizes, int left, int bottom) const;

private:
  int find(const std::string& uniform) const;

  unsigned program = 0, vertices = 0;
  struct Locations {
    int resolution, time, timeDelta, frameRate, frame, mouse, date, channelSizes, offset;
  } at{};
};

} // namespace sdfview
