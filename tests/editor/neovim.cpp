#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace sdfc {

TEST_CASE("Neovim edits a scene with the server's help") {
  const ShellFolder shell;
  const auto outcome =
      shell.run("cp '" SDFC_SOURCE_DIR "/tests/editor/neovim.lua' .\n"
                "export XDG_CACHE_HOME=$PWD XDG_STATE_HOME=$PWD XDG_DATA_HOME=$PWD LC_ALL=C.UTF-8\n"
                "timeout 300 nvim --headless --clean -n -c 'luafile neovim.lua'");
  INFO(outcome.err);
  CHECK(outcome.status == 0);
  CHECK(outcome.out ==
        "both errors\ncolumns\nunsaved text\nhover\ncolours\ncompletion\nsignature\nrename\nformatting\n"
        "definition\nunsaved import\nexit\n");
}

} // namespace sdfc
