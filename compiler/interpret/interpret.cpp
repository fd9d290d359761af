#include "compiler/interpret/interpret.hpp"

#include "compiler/interpret/interpreter.hpp"

namespace sdfc {

// Every param that could be live starts so. A run finds out which of them decide structure, and the program
// runs again with those folded in, until a run finds no more.
Scene interpret(Sources& sources, std::uint32_t file, const InterpretOptions& options) {
  const Program program(sources, file, options.defines, options.camera);
  std::set<std::string> folded;
  for (std::size_t earlierSteps = 0;;) {
    const std::size_t foldedBefore = folded.size();
    Scene scene;
    Interpreter interpreter(program, scene, sources, folded);
    try {
      interpreter.run();
      if (folded.size() == foldedBefore) return scene;
    } catch (CompileError& error) {
      // The fault may lie in a branch that the params' values rule out.
      if (folded.size() == foldedBefore) interpreter.foldOpenCondition();
      if (folded.size() == foldedBefore || interpreter.steps > limits::steps.most) {
        interpreter.addCallTrail(error.problem);
        throw;
      }
    }
    earlierSteps += interpreter.steps;
    limits::steps.check(static_cast<double>(earlierSteps), {file, 0, 0});
  }
}

} // namespace sdfc
