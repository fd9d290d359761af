#pragma once

#include "compiler/cpu/field.hpp"
#include "compiler/sdfc.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"

namespace sdfc {

inline bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline double fieldAt(const std::string& source, Vec3 p, const Instant& instant = {}) {
  const Scene scene = sceneOf(source);
  return FieldEvaluator(scene, instant).field(p);
}

inline Result dumped(const Input& input, Dump dump = Dump::Scene,
                     std::map<std::string, std::string> defines = {}) {
  return compile(input, {.optimize = false, .dump = dump, .defines = std::move(defines)});
}

inline Diagnostic errorOf(const Result& result) {
  REQUIRE_FALSE(result.ok);
  REQUIRE(result.output.empty());
  return result.diagnostics.back();
}

inline Diagnostic errorOf(const std::string& source) { return errorOf(dumped({"test.sdf", source})); }

inline std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

} // namespace sdfc
