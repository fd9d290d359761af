// A library for Emscripten's linker.
addToLibrary({
  sdfcFetchFont__deps: ["$FS"],
  sdfcFetchFont: () => FS.writeFile("/tmp/default.ttf", Module.defaultFont()),
  sdfcTellProgress__deps: ["$UTF8ToString"],
  sdfcTellProgress: (task, share) => Module.progress(UTF8ToString(task), share),
});
