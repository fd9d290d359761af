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
      channel.filter == Channel::Filter::Mipmap &&
      (channel.source == Channel::Source::Buffer || channel.source == Channel::Source::Picture);
  glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, near);
  glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, mipmapped ? GL_LINEAR_MIPMAP_LINEAR : near);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glSamplerParameteri(sampler, axis, channel.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

/// Into the bound texture, from the largest level that the driver can hold.
void upload(const sdfc::ImageTexture& image) {
  constexpr std::array<std::array<GLenum, 3>, 5> formats{{{GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
                                                          {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
                                                          {GL_RGB9_E5, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV},
                                                          {GL_R32F, GL_RED, GL_FLOAT},
                                                          {GL_RGBA32F, GL_RGBA, GL_FLOAT}}};
  const auto [storage, layout, type] = formats.at(std::size_t(image.format));
  GLint longest = 0, next = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glGetError();
  for (std::size_t level = 0; level < image.levels.size(); ++level) {
    const int width = std::max(image.size[0] >> level, 1), height = std::max(image.size[1] >> level, 1);
    if (std::max(width, height) <= longest)
      glTexImage2D(GL_TEXTURE_2D, next++, GLint(storage), width, height, 0, layout, type,
                   image.levels[level].data());
  }
  glBindTexture(GL_TEXTURE_2D, 0);
  if (glGetError() != GL_NO_ERROR)
    throw ShaderError(
        fmt::format("error: the driver has no room for an image of {}x{}\n  help: scale it down\n",
                    image.size[0], image.size[1]));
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

Shader::Shader() { glGenTextures(channelCount, channelTextures.data()); }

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
  for (const sdfc::ImageTexture& image : result.images) addImage(image);
  for (int i = 0; i < channelCount; ++i) {
    glBindTexture(GL_TEXTURE_2D, channelTextures[i]);
    upload(result.channels[i].preview);
    pictureSizes[i] = result.channels[i].preview.size;
  }
}

Shader::~Shader() {
  for (const auto& [target, texture] : textures) glDeleteTextures(1, &texture);
  glDeleteTextures(channelCount, channelTextures.data());
}

void Shader::addStage(const Pass& pass, int target, std::string_view common, std::string_view name) {
  std::vector<Program::Source> sources;
  if (!common.empty()) sources.push_back({fmt::format("{} (Common)", name), common});
  sources.push_back(
      {pass.name.empty() ? std::string(name) : fmt::format("{} ({})", name, pass.name), pass.code});
  stages.push_back(std::make_unique<Stage>(pass, target, std::move(sources)));
  if (target != screen) buffers[target] = std::make_unique<Buffer>();
}

bool Shader::readsFrom(Channel::Source source) const {
  return std::ranges::any_of(stages, [&](const auto& stage) {
    return std::ranges::count(stage->channels, source, &Channel::source) > 0;
  });
}

void Shader::hearOnFreeChannels() {
  for (const auto& stage : stages)
    for (int i = 0; i < channelCount; ++i) {
      Channel& channel = stage->channels[i];
      const bool isFree = channel.source == Channel::Source::None ||
                          (channel.source == Channel::Source::Picture && pictureSizes[i][0] == 0);
      if (isFree && stage->program.reads(fmt::format("iChannel{}", i)))
        configure(stage->samplers[i], channel = {Channel::Source::Sound, 0, Channel::Filter::Linear});
    }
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
  glGenTextures(1, &textures.emplace_back(GL_TEXTURE_3D, 0).second);
  glBindTexture(GL_TEXTURE_3D, textures.back().second);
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

void Shader::addImage(const sdfc::ImageTexture& image) {
  for (const auto& stage : stages)
    stage->program.setSampler(image.uniform, firstTextureUnit + int(textures.size()));
  glGenTextures(1, &textures.emplace_back(GL_TEXTURE_2D, 0).second);
  glBindTexture(GL_TEXTURE_2D, textures.back().second);
  upload(image);
}

void Shader::run(const Stage& stage, const Inputs& inputs, int left, int bottom) const {
  Program::ChannelSizes sizes{};
  for (int i = 0; i < channelCount; ++i) {
    const Channel& channel = stage.channels[i];
    glActiveTexture(GL_TEXTURE0 + i);
    glBindSampler(i, stage.samplers[i]);
    const auto bindBytes = [&](int width, int height, const void* bytes) {
      glBindTexture(GL_TEXTURE_2D, channelTextures[i]);
      glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE, bytes);
      sizes[i] = {float(width), float(height), 1};
    };
    if (channel.source == Channel::Source::Keyboard) {
      bindBytes(Keyboard::keys, Keyboard::Rows, inputs.keyboard.texels.data());
    } else if (channel.source == Channel::Source::Sound) {
      bindBytes(SoundTexels::width, SoundTexels::Rows, inputs.sound.texels.data());
    } else if (channel.source == Channel::Source::Picture) {
      glBindTexture(GL_TEXTURE_2D, channelTextures[i]);
      sizes[i] = {float(pictureSizes[i][0]), float(pictureSizes[i][1]), 1};
    } else if (channel.source == Channel::Source::Buffer && buffers[channel.buffer]) {
      Buffer& buffer = *buffers[channel.buffer];
      buffer.bindForReading(channel.filter == Channel::Filter::Mipmap);
      sizes[i] = {float(buffer.size()[0]), float(buffer.size()[1]), 1};
    } else
      glBindTexture(GL_TEXTURE_2D, 0);
  }
  for (std::size_t i = 0; i < textures.size(); ++i) {
    glActiveTexture(GL_TEXTURE0 + firstTextureUnit + i);
    glBindTexture(textures[i].first, textures[i].second);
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
