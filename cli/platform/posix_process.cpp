#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <thread>
#include <vector>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/platform/process.hpp"

#ifndef __linux__
extern char** environ;
#endif

namespace perksim::cli {
namespace {

using Outcome = ProcessResult::Outcome;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

/// The child's input, output and errors. They are nameless files, since pipes could fill up or
/// break while the other side is busy.
using ChildStreams = std::array<std::unique_ptr<std::FILE, CloseFile>, 3>;

bool open_streams(ChildStreams& streams, std::string_view input) {
  for (auto& stream : streams) {
    stream.reset(std::tmpfile());
    if (!stream) return false;
  }
  std::FILE* in = streams[0].get();
  if (input.empty()) return true;  // its data may be null, which fwrite does not take
  return std::fwrite(input.data(), 1, input.size(), in) == input.size() && std::fflush(in) == 0 &&
         lseek(fileno(in), 0, SEEK_SET) == 0;
}

std::string read_back(std::FILE* file) {
  std::rewind(file);
  std::string bytes;
  std::array<char, 1 << 14> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
    bytes.append(block.data(), count);
  }
  return bytes;
}

/// Returns 0 or an errno value.
int start_child(pid_t& child, std::vector<std::string> words, const ChildStreams& streams) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int descriptor = 0; descriptor < std::ssize(streams); ++descriptor) {
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[descriptor].get()), descriptor);
  }
  const int failure =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

Outcome wait_for_child(pid_t child, std::chrono::seconds timeout) {
  constexpr int not_found = 127;  // how some C libraries report that the program is missing
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() >= deadline) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      return Outcome::timed_out;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  if (WIFEXITED(status) && WEXITSTATUS(status) == not_found) return Outcome::missing;
  return status == 0 ? Outcome::done : Outcome::failed;
}

}  // namespace

ProcessResult run_process(std::span<const std::string> words, std::string_view input,
                          std::chrono::seconds timeout) {
  ChildStreams streams;
  if (!open_streams(streams, input)) {
    return {Outcome::failed, "", std::string("no temporary file: ") + std::strerror(errno)};
  }
  pid_t child = 0;
  if (const int failure = start_child(child, {words.begin(), words.end()}, streams); failure != 0) {
    const bool is_missing = failure == ENOENT || failure == ENOTDIR || failure == EACCES;
    return {is_missing ? Outcome::missing : Outcome::failed, "", std::strerror(failure)};
  }
  const Outcome outcome = wait_for_child(child, timeout);
  return {outcome, read_back(streams[1].get()), read_back(streams[2].get())};
}

}  // namespace perksim::cli
