#pragma once
// Runs a Shadertoy shader, with its buffers, on the current OpenGL context.

#include "runtime/host/program.hpp"
#include "runtime/host/shader_error.hpp"

#include <memory>

namespace sdfview {

class Buffer;

/// The buffers live in the driver, as uniforms do, so a const shader still draws into them. No call changes
/// the caller's framebuffer or viewport.
class Shader {
public:
  /// Each throws `ShaderError`, which cites `name` as the file.
  explicit Shader(std::string_view source, std::string_view name = "shader");
  explicit Shader(const Passes& passes, std::string_view name = "shader");
  /// With its textures, and its live params at their compiled values.
  explicit Shader(const sdfc::Result& result, std::string_view name = "shader");
  Shader(const Shader&) = delete;
  ~Shader();

  /// Whether the driver found a use of this uniform in any pass.
  bool reads(const std::string& uniform) const;
  bool readsKeyboard() const { return readsFrom(Channel::Source::Keyboard); }
  bool readsSound() const { return readsFrom(Channel::Source::Sound); }
  /// Puts sound on the channels that it reads and that nothing else feeds.
  void hearOnFreeChannels();
  /// Whether a buffer has the size of the canvas, so that drawing at another size disturbs it.
  bool hasCanvasBuffers() const;
  /// Whether a buffer reads itself or a later one, so that a frame may depend on those before it.
  bool hasFeedback() const;
  bool tracesPaths() const { return addsPaths; }

  /// Sets a boolean, a float or a vector in every pass. A uniform that nothing reads is passed over.
  void set(const std::string& uniform, std::span<const double> value) const;
  /// Gives a `sampler3D` a texture of floats, with 1, 2 or 4 channels. Throws `ShaderError`.
  void addTexture(const std::string& uniform, std::array<int, 3> size, int channels,
                  std::span<const float> texels);

  /// Throws `ShaderError`.
  void addImage(const sdfc::ImageTexture& image);

  /// A whole frame: the buffers, then the Image pass over the viewport.
  void draw(const Inputs& inputs) const;
  /// Resizes the buffers if the frame's size is new, and draws each once.
  void drawBuffers(const Inputs& inputs) const;
  /// Fills the viewport from the buffers as they are. The surface's bottom left corner shows the frame's
  /// pixel (`left`, `bottom`).
  void drawImage(const Inputs& inputs, int left = 0, int bottom = 0) const;

  /// Old pixels are copied unscaled, as on the site.
  void resize(int width, int height) const;
  /// Zeroes the buffers. The caller starts `Inputs::frame` again.
  void rewind() const;
  /// Goes on from the buffers of an earlier shader, as the site does after a recompile.
  void takeBuffersFrom(Shader& earlier);

private:
  struct Stage;
  Shader();
  bool readsFrom(Channel::Source source) const;
  void addStage(const Pass& pass, int target, std::string_view common, std::string_view name);
  void run(const Stage& stage, const Inputs& inputs, int left, int bottom) const;

  /// In the order of drawing, so Image is the last.
  std::vector<std::unique_ptr<Stage>> stages;
  std::array<std::unique_ptr<Buffer>, bufferCount> buffers;
  /// Each with its target.
  std::vector<std::pair<unsigned, unsigned>> textures;
  /// For what is no buffer.
  std::array<unsigned, channelCount> channelTextures{};
  std::array<std::array<int, 2>, channelCount> pictureSizes{};
  bool addsPaths = false;
};

} // namespace sdfview
