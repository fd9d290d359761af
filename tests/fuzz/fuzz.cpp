// A libFuzzer target over the parser, the interpreter and the reports of their errors. `./dev fuzz` runs it.
#include "compiler/interpret/interpret.hpp"
#include "compiler/source/report.hpp"
#include "compiler/syntax/parser.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace sdfc;
  const std::string text(reinterpret_cast<const char*>(bytes), size);
  // Imports stay inside the folder that the fuzzer runs in.
  if (text.find("\"/") != std::string::npos || text.find("..") != std::string::npos) return 0;
  Sources sources;
  try {
    const std::uint32_t file = sources.add("fuzz.sdf", text);
    printTree(parse(sources, file));
    MeshStore meshes;
    // With so few steps, a program that runs away costs milliseconds.
    interpret(sources, meshes, file, {.mostSteps = 30'000});
  } catch (const CompileError& error) {
    report(sources, error.problem, {});
  }
  return 0;
}
