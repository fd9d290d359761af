#pragma once

#include "tests/support/folder.hpp"

#include <sys/wait.h>

#include <sstream>

namespace sdfc {

inline std::string contentsOf(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

/// A temporary folder in which to run the built programs as a user would.
struct ShellFolder : TemporaryFolder {
  struct Outcome {
    int status;
    std::string out, err;
  };

  std::string read(const std::string& name) const { return contentsOf(path / name); }

  Outcome run(const std::string& script) const {
    write(".script", "PATH=\"" SDFC_BINARY_DIR "/bin:$PATH\"\nexport SDFC_CACHE=\"$PWD/.cache\"\n" + script);
    const int status =
        std::system(("cd '" + path.string() + "' && bash .script >.out 2>.err </dev/null").c_str());
    return {WEXITSTATUS(status), read(".out"), read(".err")};
  }
};

} // namespace sdfc
