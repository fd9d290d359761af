#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

using namespace sdfc;

TEST_CASE("a mesh's cache entry has the same name in every build") {
  const ShellFolder folder;
  folder.write("corner.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  CHECK(folder.run("sdfc eval -e 'mesh(\"corner.obj\", resolution=16)' && ls .cache").out ==
        "2a9e68ba0a2cdbc4f6118058647655a6-16-v2.volume\n");
}
