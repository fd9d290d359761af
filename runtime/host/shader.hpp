#pragma once
// Runs the Image tab of a Shadertoy shader on the current OpenGL context.

#include <array>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace sdfview {

/// What Shadertoy tells a shader about a frame.
struct Inputs {
  int width = 640, height = 360;
  double time = 0;
  /// `iMouse`, in pixels from the bottom left.
  std::array<double, 4> mouse{};
  int frame = 0;
  double timeDelta = 1.0 / 60;
  /// `iDate`: year, month from 0, day, seconds. Fixed by default, so that pictures can be made again.
  std::array<double, 4> date{2000, 0, 1, 0};

  /// The same frame with more or fewer pixels.
  Inputs resized(int newWidth, int newHeight) const;
};

/// The driver's complaints, whole and with the lines of the user's file.
struct ShaderError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What Shadertoy puts before the user's code.
std::string_view shadertoyHeader();

class Shader {
public:
  /// `name` is the file that errors cite.
  explicit Shader(std::string_view source, std::string_view name = "shader");
  Shader(const Shader&) = delete;
  ~Shader();

  /// Whether the driver found a use of this uniform.
  bool reads(const std::string& uniform) const;
  /// Sets a boolean, a float or a vector. A uniform that nothing reads is passed over.
  void set(const std::string& uniform, std::span<const double> value) const;
  /// Gives a `sampler3D` a texture of floats, with one or two channels. Throws `ShaderError`.
  void addTexture(const std::string& uniform, std::array<int, 3> size, int channels,
                  std::span<const float> texels);
  /// Fills the viewport. The surface's bottom left corner shows the frame's pixel (`left`, `bottom`).
  void draw(const Inputs& inputs, int left = 0, int bottom = 0) const;

private:
  unsigned program = 0, vertices = 0;
  std::vector<unsigned> textures;
};

} // namespace sdfview
