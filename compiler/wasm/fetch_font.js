// A library for Emscripten's linker.
addToLibrary({
  sdfcFetchFont__deps: ["$FS"],
  sdfcFetchFont: () => FS.writeFile("/tmp/default.ttf", Module.defaultFont()),
});
