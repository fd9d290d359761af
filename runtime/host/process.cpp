#include "runtime/host/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

namespace sdfview {

Process::Process(const std::vector<std::string>& command, const std::filesystem::path& output,
                 const std::filesystem::path& errors) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  const auto redirect = [&](int stream, const std::filesystem::path& to) {
    if (!to.empty())
      posix_spawn_file_actions_addopen(&actions, stream, to.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
  };
  redirect(STDOUT_FILENO, output);
  redirect(STDERR_FILENO, errors);
  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = const_cast<char*>(command[i].c_str());
  const int error = posix_spawnp(&id, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (error != 0) {
    close(ends[1]);
    throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
  }
  input = fdopen(ends[1], "w");
  std::setvbuf(input, nullptr, _IONBF, 0);
}

Process::~Process() {
  send(SIGTERM);
  wait();
}

bool Process::write(std::string_view bytes) {
  const auto before = std::signal(SIGPIPE, SIG_IGN);
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), input) == bytes.size();
  std::signal(SIGPIPE, before);
  return written;
}

void Process::send(int signal) const {
  if (input) kill(id, signal);
}

int Process::wait() {
  if (input) {
    std::fclose(input);
    input = nullptr;
    waitpid(id, &status, 0);
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

} // namespace sdfview
