#include "runtime/host/passes.hpp"

#include "compiler/sdfc.hpp"

#include <algorithm>

namespace sdfview {
namespace {

Passes passesOfTabs(const sdfc::Result& result) {
  Passes passes{.tracesPaths = result.tracesPaths};
  for (const sdfc::Tab& tab : result.tabs) {
    Pass pass{.name = tab.name, .code = tab.code, .onlyCaches = true};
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
  const int count = int(result.buffers.size());
  Passes passes{.image = {.code = result.output}, .tracesPaths = result.tracesPaths};
  for (int i = 0; i < count; ++i) passes.image.channels.at(i) = {Channel::Source::Buffer, i};
  for (int i = 0; i < count; ++i) {
    const sdfc::Buffer& buffer = result.buffers[i];
    passes.buffers[i] = {bufferName(i),
                         buffer.code,
                         passes.image.channels,
                         buffer.tile > 0 ? std::nullopt : std::optional(buffer.size),
                         std::max(buffer.tile, 1),
                         true};
  }
  return passes;
}

} // namespace sdfview
