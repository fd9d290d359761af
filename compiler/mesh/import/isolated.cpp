#include "compiler/mesh/import/isolated.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <system_error>

namespace sdfc {
namespace {

void lowerLimit(decltype(RLIMIT_CPU) resource, rlim_t most) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur <= most) return;
  limit = {most, most};
  setrlimit(resource, &limit);
}

[[noreturn]] void runChild(const std::function<std::string()>& work, int answer, std::size_t seconds,
                           std::size_t bytes) {
  // The host's handlers, and what it has yet to print, are not this process's business.
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
  std::FILE* stream = fdopen(fcntl(answer, F_DUPFD, STDERR_FILENO + 1), "w");
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  lowerLimit(RLIMIT_CORE, 0);
  lowerLimit(RLIMIT_CPU, seconds);
  try {
    if (rlim_t pages = 0; std::ifstream("/proc/self/statm") >> pages)
      lowerLimit(RLIMIT_AS, pages * sysconf(_SC_PAGESIZE) + bytes);
    const std::string text = work();
    const std::size_t size = text.size();
    if (stream) {
      std::fwrite(&size, sizeof size, 1, stream);
      std::fwrite(text.data(), 1, size, stream);
      std::fclose(stream);
    }
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

bool readAll(int from, void* into, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = read(from, static_cast<char*>(into) + done, size - done);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    if (count > 0) done += count;
  }
  return true;
}

/// Collects the child, however the parent leaves.
struct ChildReader {
  pid_t id;
  int answer;

  ~ChildReader() {
    close(answer);
    while (id > 0 && waitpid(id, nullptr, 0) < 0 && errno == EINTR) continue;
  }
};

} // namespace

std::optional<std::string> isolated(const std::function<std::string()>& work, std::size_t seconds,
                                    std::size_t bytes) {
  const auto failure = [](int code) {
    return std::system_error(code, std::generic_category(), "cannot start the mesh reader");
  };
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw failure(errno);
  const ChildReader child{fork(), ends[0]};
  const int code = errno;
  if (child.id == 0) {
    close(ends[0]);
    runChild(work, ends[1], seconds, bytes);
  }
  close(ends[1]);
  if (child.id < 0) throw failure(code);
  // A host may collect all children itself, so it is a whole answer that tells of success, not the status.
  std::size_t size = 0;
  if (!readAll(child.answer, &size, sizeof size)) return std::nullopt;
  std::string text(size, '\0');
  return readAll(child.answer, text.data(), size) ? std::optional(std::move(text)) : std::nullopt;
}

} // namespace sdfc
