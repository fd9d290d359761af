#include "runtime/host/passes.hpp"

#include "compiler/sdfc.hpp"

#include <algorithm>

namespace sdfview {
namespace {

/// Those that the scene has taken for itself.
std::array<Channel, channelCount> inputsOf(const sdfc::Result& result) {
  using enum Channel::Source;
  std::array<Channel, channelCount> channels;
  for (int i = 0; i < channelCount; ++i) {
    const Channel::Source source =
        std::array{None, Picture, Sound, Keyboard}.at(int(result.channels[i].kind));
    channels[i] = {source, 0,
                   source == Picture ? Channel::Filter::Mipmap
                   : source == Sound ? Channel::Filter::Linear
                                     : Channel::Filter::Nearest,
                   source == Picture};
  }
  return channels;
}

Passes passesOfTabs(const sdfc::Result& result) {
  Passes passes{.tracesPaths = result.tracesPaths};
  for (const sdfc::Tab& tab : result.tabs) {
    Pass pass{.name = tab.name, .code = tab.code, .channels = inputsOf(result), .onlyCaches = true};
    for (int i = 0; i < channelCount; ++i)
      if (tab.reads[i]) pass.channels[i] = {Channel::Source::Buffer, i};
    if (tab.name == "Common") passes.common = tab.code;
    if (tab.name == "Image") passes.image = pass;
    for (int i = 0; i < bufferCount; ++i)
      if (tab.name == bufferName(i)) passes.buffers[i] = pass;
  }
  return passes;
}

} // namespace

std::string bufferName(int buffer) { return std::string("Buffer ") + char('A' + buffer); }

Passes passesOf(const sdfc::Result& result) {
  if (!result.tabs.empty()) return passesOfTabs(result);
  Passes passes{.image = {.code = result.output, .channels = inputsOf(result)},
                .tracesPaths = result.tracesPaths};
  std::vector<int> places;
  for (int i = 0; i < channelCount && places.size() < result.buffers.size(); ++i)
    if (passes.image.channels[i].source == Channel::Source::None)
      passes.image.channels[i] = {Channel::Source::Buffer, places.emplace_back(i)};
  for (std::size_t i = 0; i < places.size(); ++i) {
    const sdfc::Buffer& buffer = result.buffers[i];
    passes.buffers[places[i]] = {
        bufferName(places[i]),    buffer.code,
        passes.image.channels,    buffer.tile > 0 ? std::nullopt : std::optional(buffer.size),
        std::max(buffer.tile, 1), true};
  }
  return passes;
}

} // namespace sdfview
