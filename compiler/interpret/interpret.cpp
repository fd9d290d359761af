#include "compiler/interpret/interpret.hpp"

#include "compiler/interpret/interpreter.hpp"

namespace sdfc {

// Every param that could be live starts so. A run finds out which of them decide structure, and the program
// runs again with those folded in, until a run finds no more.
Scene interpret(Sources& sources, MeshStore& meshes, std::uint32_t file, const InterpretOptions& options) {
  const Program program(sources, file, options.defines, options.camera);
  std::set<std::string> folded;
  for (std::size_t earlierSteps = 0;;) {
    const std::size_t foldedBefore = folded.size();
    Scene scene;
    Interpreter interpreter(program, scene, sources, meshes, folded);
    interpreter.stepLimit.most = options.mostSteps;
    try {
      interpreter.run();
      if (options.remarks) *options.remarks = scene.remarks;
      if (folded.size() == foldedBefore && !meshes.reshare()) return scene;
    } catch (CompileError& error) {
      if (options.remarks) *options.remarks = scene.remarks;
      // The fault may lie in a branch that the params' values rule out.
      if (folded.size() == foldedBefore) interpreter.foldOpenCondition();
      if (folded.size() == foldedBefore || interpreter.steps > options.mostSteps) {
        interpreter.addCallTrail(error.problem);
        throw;
      }
    }
    earlierSteps += interpreter.steps;
    interpreter.stepLimit.check(static_cast<double>(earlierSteps), {file, 0, 0});
  }
}

} // namespace sdfc
