#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sdfview {

/// Another program, found on the PATH and started without a shell. Its standard input is a pipe from this
/// one.
class Process {
public:
  /// Throws `std::system_error` if it cannot start. With a path, that stream goes to the file.
  explicit Process(const std::vector<std::string>& command, const std::filesystem::path& output = {},
                   const std::filesystem::path& errors = {});
  Process(const Process&) = delete;
  /// Ends the program if it still runs.
  ~Process();

  /// False once the program has stopped reading.
  bool write(std::string_view bytes);
  int processId() const { return id; }
  void send(int signal) const;
  /// Closes its input and gives its exit status, or 128 plus the signal that ended it.
  int wait();

private:
  int id = 0, status = 0;
  std::FILE* input = nullptr;
};

} // namespace sdfview
