#include "compiler/interpret/interpret.hpp"

#include "compiler/interpret/interpreter.hpp"

namespace sdfc {
namespace {

// Every param that could be live starts so. A run finds out which of them decide structure, and the program
// runs again with those folded in, until a run finds no more.
Scene runUntilSettled(const Program& program, Sources& sources, MeshStore& meshes, FaultList& faults,
                      const InterpretOptions& options) {
  std::set<std::string> folded;
  for (std::size_t earlierSteps = 0;;) {
    Scene scene;
    Interpreter interpreter(program, scene, sources, meshes, folded, faults);
    interpreter.stepLimit.most = options.mostSteps;
    if (options.marks) interpreter.markInto(*options.marks = {});
    const bool isOutdated = interpreter.run() == Interpreter::Ending::Outdated;
    if (options.remarks) *options.remarks = scene.remarks;
    if (!isOutdated && (!faults.found.empty() || !meshes.reshare())) {
      if (faults.found.empty() && !options.marks) interpreter.keepFunctions();
      return scene;
    }
    earlierSteps += interpreter.steps;
    interpreter.stepLimit.check(static_cast<double>(earlierSteps), {program.order.back()->file(), 0, 0});
  }
}

} // namespace

Scene interpret(Sources& sources, MeshStore& meshes, std::uint32_t file, const InterpretOptions& options) {
  FaultList faults;
  Scene scene;
  try {
    const Program program(sources, file, options.defines, options.camera, faults);
    scene = runUntilSettled(program, sources, meshes, faults, options);
  } catch (CompileError& error) {
    faults.add(std::move(error.problem));
  }
  faults.throwIfAny();
  return scene;
}

} // namespace sdfc
