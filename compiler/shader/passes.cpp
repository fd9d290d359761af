#include "compiler/shader/passes.hpp"

#include "compiler/glsl/print.hpp"

namespace sdfc {

void linkPasses(const Module& module, const Plan& plan, const std::vector<BufferPass>& passes,
                const std::vector<std::string>& roots, const std::vector<std::string>& params,
                ShaderText& shader) {
  std::vector<std::vector<std::string>> starts;
  starts.reserve(passes.size() + 1);
  for (const BufferPass& pass : passes) starts.push_back({pass.entry});
  starts.push_back(roots);

  Module::Passes linked;
  if (plan.room == Room::Tabs) {
    std::vector<std::string> shared = params;
    shared.emplace_back("extra");
    if (module.namesUnder({passes.front().entry}).contains("VERSION") || passes.front().tile == 0)
      shared.emplace_back("VERSION");
    linked = module.linkPasses(starts, shared);
  } else {
    for (const std::vector<std::string>& own : starts) linked.own.push_back(module.link(own));
  }

  for (std::size_t i = 0; i < starts.size(); ++i)
    shader.slots = std::max(shader.slots, arraySlotsIn(linked.common + linked.own[i]) +
                                              (i < passes.size() ? passes[i].slots : 0));
  for (std::size_t i = 0; i < passes.size(); ++i) {
    const std::string_view entry =
        std::string_view(passes[i].entry).substr(passes[i].entry.starts_with('$') ? 1 : 0);
    const std::string code = renamed(linked.own[i], [&](std::string_view name) {
      return std::string(name == entry ? "mainImage" : name);
    });
    shader.buffers.push_back(passes[i].tile > 0 ? Buffer{.code = code, .tile = passes[i].tile}
                                                : Buffer{.code = code, .size = hostBufferSize});
  }
  shader.common = std::move(linked.common);
  shader.code = std::move(linked.own.back());
}

} // namespace sdfc
