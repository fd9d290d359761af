#include "runtime/host/shader.hpp"

#include "compiler/sdfc.hpp"
#include "runtime/host/buffer.hpp"

#include <epoxy/gl.h>
#include <fmt/format.h>

#include <algorithm>

namespace sdfview {
namespace {

constexpr int firstTextureUnit = channelCount;
/// The Image pass's place among the buffers.
constexpr int screen = bufferCount;

/// Puts back the framebuffers and the viewport that it found.
class KeptTarget {
public:
  KeptTarget() {
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &read);
    glGetIntegerv(GL_VIEWPORT, viewport.data());
  }
  KeptTarget(const KeptTarget&) = delete;
  ~KeptTarget() {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
  }

private:
  GLint drawn = 0, read = 0;
  std::array<GLint, 4> viewport{};
};

void configure(GLuint sampler, const Channel& channel) {
  const GLint near = channel.filter == Channel::Filter::Nearest ? GL_NEAREST : GL_LINEAR;
  const bool mipmapped =
      channel.filter == Channel::Filter::Mipmap && channel.source == Channel::Source::Buffer;
  glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, near);
  glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, mipmapped ? GL_LINEAR_MIPMAP_LINEAR : near);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glSamplerParameteri(sampler, axis, channel.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

} // namespace

struct Shader::Stage {
  Stage(const Pass& pass, int drawnTo, std::vector<Program::Source> sources)
      : program(std::move(sources)), target(drawnTo), size(pass.size), tile(pass.tile),
        onlyCaches(pass.onlyCaches), channels(pass.channels) {
    glGenSamplers(channelCount, samplers.data());
    for (int i = 0; i < channelCount; ++i) {
      if (!program.reads(fmt::format("iChannel{}", i)) && !program.reads("iChannelResolution"))
        channels[i] = {};
      configure(samplers[i], channels[i]);
    }
  }
  ~Stage() { glDeleteSamplers(channelCount, samplers.data()); }

  Program program;
  int target;
  std::optional<std::array<int, 2>> size;
  int tile;
  bool onlyCaches;
  std::array<Channel, channelCount> channels;
  std::array<GLuint, channelCount> samplers{};
};

Shader::Shader() = default;

Shader::Shader(std::string_view source, std::string_view name)
    : Shader(Passes{.image = {.code = std::string(source)}}, name) {}

// Delegating makes the destructor run if a later pass is faulty.
Shader::Shader(const Passes& passes, std::string_view name) : Shader() {
  addsPaths = passes.tracesPaths;
  for (int i = 0; i < bufferCount; ++i)
    if (const std::optional<Pass>& pass = passes.buffers[i]) addStage(*pass, i, passes.common, name);
  addStage(passes.image, screen, passes.common, name);
}

Shader::Shader(const sdfc::Result& result, std::string_view name) : Shader(passesOf(result), name) {
  for (const sdfc::Param& param : result.params)
    if (param.live) set(param.shaderName, param.value);
  for (const sdfc::Texture& texture : result.textures)
    addTexture(texture.uniform, texture.size, texture.channels, texture.texels);
}

Shader::~Shader() {
  glDeleteTextures(GLsizei(textures.size()), textures.data());
  glDeleteTextures(1, &keyboard);
}

void Shader::addStage(const Pass& pass, int target, std::string_view common, std::string_view name) {
  std::vector<Program::Source> sources;
  if (!common.empty()) sources.push_back({fmt::format("{} (Common)", name), common});
  sources.push_back(
      {pass.name.empty() ? std::string(name) : fmt::format("{} ({})", name, pass.name), pass.code});
  stages.push_back(std::make_unique<Stage>(pass, target, std::move(sources)));
  if (target != screen) buffers[target] = std::make_unique<Buffer>();
  for (const Channel& channel : stages.back()->channels)
    if (channel.source == Channel::Source::Keyboard && keyboard == 0) glGenTextures(1, &keyboard);
}

bool Shader::reads(const std::string& uniform) const {
  return std::ranges::any_of(stages, [&](const auto& stage) { return stage->program.reads(uniform); });
}

bool Shader::hasCanvasBuffers() const {
  return std::ranges::any_of(
      stages, [](const auto& stage) { return stage->target != screen && !stage->size && stage->tile == 1; });
}

bool Shader::hasFeedback() const {
  for (const auto& stage : stages)
    for (const Channel& channel : stage->channels)
      if (!stage->onlyCaches && channel.source == Channel::Source::Buffer && channel.buffer >= stage->target)
        return true;
  return false;
}

void Shader::set(const std::string& uniform, std::span<const double> value) const {
  for (const auto& stage : stages) stage->program.set(uniform, value);
}

void Shader::addTexture(const std::string& uniform, std::array<int, 3> size, int channels,
                        std::span<const float> texels) {
  constexpr std::array<GLint, 4> storages{GL_R32F, GL_RG32F, GL_RGB32F, GL_RGBA32F};
  constexpr std::array<GLenum, 4> layouts{GL_RED, GL_RG, GL_RGB, GL_RGBA};
  for (const auto& stage : stages)
    stage->program.setSampler(uniform, firstTextureUnit + int(textures.size()));
  glGenTextures(1, &textures.emplace_back());
  glBindTexture(GL_TEXTURE_3D, textures.back());
  glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glGetError();
  glTexImage3D(GL_TEXTURE_3D, 0, storages.at(channels - 1), size[0], size[1], size[2], 0,
               layouts.at(channels - 1), GL_FLOAT, texels.data());
  glBindTexture(GL_TEXTURE_3D, 0);
  if (glGetError() != GL_NO_ERROR)
    throw ShaderError(fmt::format("error: the driver has no room for a texture of {}x{}x{}\n"
                                  "  help: if it holds a mesh, lower its `resolution`\n",
                                  size[0], size[1], size[2]));
}

void Shader::run(const Stage& stage, const Inputs& inputs, int left, int bottom) const {
  Program::ChannelSizes sizes{};
  for (int i = 0; i < channelCount; ++i) {
    const Channel& channel = stage.channels[i];
    glActiveTexture(GL_TEXTURE0 + i);
    glBindSampler(i, stage.samplers[i]);
    if (channel.source == Channel::Source::Keyboard) {
      glBindTexture(GL_TEXTURE_2D, keyboard);
      glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, Keyboard::keys, Keyboard::Rows, 0, GL_RED, GL_UNSIGNED_BYTE,
                   inputs.keyboard.texels.data());
      sizes[i] = {Keyboard::keys, Keyboard::Rows, 1};
    } else if (channel.source == Channel::Source::Buffer && buffers[channel.buffer]) {
      Buffer& buffer = *buffers[channel.buffer];
      buffer.bindForReading(channel.filter == Channel::Filter::Mipmap);
      sizes[i] = {float(buffer.size()[0]), float(buffer.size()[1]), 1};
    } else
      glBindTexture(GL_TEXTURE_2D, 0);
  }
  for (std::size_t i = 0; i < textures.size(); ++i) {
    glActiveTexture(GL_TEXTURE0 + firstTextureUnit + i);
    glBindTexture(GL_TEXTURE_3D, textures[i]);
  }
  stage.program.draw(inputs, sizes, left, bottom);
  // Whoever draws next expects the first unit, with no sampler of ours.
  glActiveTexture(GL_TEXTURE0);
  glBindSampler(0, 0);
}

void Shader::draw(const Inputs& inputs) const {
  drawBuffers(inputs);
  drawImage(inputs);
}

void Shader::drawBuffers(const Inputs& inputs) const {
  if (stages.size() == 1) return;
  resize(inputs.width, inputs.height);
  const KeptTarget kept;
  for (const auto& stage : stages) {
    if (stage->target == screen) continue;
    buffers[stage->target]->bindForDrawing();
    run(*stage, inputs, 0, 0);
    buffers[stage->target]->flip();
  }
}

void Shader::drawImage(const Inputs& inputs, int left, int bottom) const {
  run(*stages.back(), inputs, left, bottom);
}

void Shader::resize(int width, int height) const {
  const KeptTarget kept;
  for (const auto& stage : stages)
    if (stage->target != screen)
      buffers[stage->target]->resize(stage->size.value_or(
          std::array{(width + stage->tile - 1) / stage->tile, (height + stage->tile - 1) / stage->tile}));
}

void Shader::rewind() const {
  const KeptTarget kept;
  for (const auto& buffer : buffers)
    if (buffer) buffer->clear();
}

void Shader::takeBuffersFrom(Shader& earlier) {
  for (int i = 0; i < bufferCount; ++i)
    if (buffers[i] && earlier.buffers[i]) std::swap(buffers[i], earlier.buffers[i]);
}

} // namespace sdfview
