#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <thread>

#include <fcntl.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/platform/platform.hpp"
#include "cli/platform/spool.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

namespace fs = std::filesystem;
using FileStatus = struct stat;

constexpr std::initializer_list<int> termination_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
constexpr std::string_view erase_line = "\r\x1b[K";
volatile std::sig_atomic_t status_line_is_shown = 0;

int descriptor_of(Stream stream) { return static_cast<int>(stream); }

/// Returns 0 or an errno value, as do the other functions here that write.
int write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = ::write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {
      usleep(1000);  // a full pipe that its other user made non-blocking
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

int write_all(int descriptor, const Spool& bytes) {
  return bytes.copy_to([&](std::string_view block) { return write_all(descriptor, block); }, EIO);
}

int write_and_close(int descriptor, const Spool& bytes) {
  int failure = write_all(descriptor, bytes);
  // A network disk may not report that it is full until here. A pipe or a device has nothing to
  // flush, and says so with EINVAL or, on a Mac, ENOTSUP.
  if (failure == 0 && fsync(descriptor) != 0 && errno != EINVAL && errno != ENOTSUP)
    failure = errno;
  if (close(descriptor) != 0 && failure == 0) failure = errno;
  return failure;
}

void exit_quietly(int signal) {
  if (status_line_is_shown != 0) write_all(STDERR_FILENO, erase_line);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Delays Ctrl-C and the other termination signals until it is destroyed.
class SignalBlocker {
 public:
  SignalBlocker() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : termination_signals) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  SignalBlocker(const SignalBlocker&) = delete;
  SignalBlocker& operator=(const SignalBlocker&) = delete;
  ~SignalBlocker() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

Error write_error(const std::string& what, int failure) {
  std::string hint;
  if (failure == ENOENT || failure == ENOTDIR) hint = "create its folder first";
  if (failure == EISDIR) hint = "name a file inside that folder";
  if (failure == EACCES || failure == EROFS) hint = "choose a place that you may write to";
  if (failure == ENOSPC || failure == EDQUOT) hint = "free some space, or write to another disk";
  return Error("cannot write " + what + ": " + std::strerror(failure), hint);
}

std::optional<FileStatus> status_of(const fs::path& path) {
  FileStatus status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

std::optional<FileStatus> status_of(Stream stream) {
  FileStatus status{};
  return fstat(descriptor_of(stream), &status) == 0 ? std::optional(status) : std::nullopt;
}

bool same_file(const std::optional<FileStatus>& a, const std::optional<FileStatus>& b) {
  return a && b && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

/// The regular file that a path leads to, which need not exist yet. Empty for what must not be
/// replaced: a device, a pipe, or an open descriptor such as /dev/stdout, wherever that leads.
std::optional<fs::path> replaceable_target(const std::string& path) {
  constexpr int most_links = 40;
  if (const auto status = status_of(path); status && !S_ISREG(status->st_mode)) return {};
  fs::path target = path;
  for (int links = 0; links < most_links; ++links) {
    if (same_file(status_of(folder_of(target)), status_of("/dev/fd"))) return {};
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(target, not_a_link);
    if (not_a_link) return target;
    target = folder_of(target) / next;
  }
  throw write_error(in_quotes(path), ELOOP);
}

int write_in_place(const std::string& path, const Spool& bytes) {
  for (const Stream stream : {Stream::out, Stream::err}) {
    if (same_file(status_of(path), status_of(stream))) {
      return write_all(descriptor_of(stream), bytes);
    }
  }
  const int descriptor = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  return descriptor < 0 ? errno : write_and_close(descriptor, bytes);
}

/// Leaves no file if it fails. With a `model`, the file gets that one's owner and permissions.
int write_new(const fs::path& path, const Spool& bytes, const std::optional<FileStatus>& model) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) return errno;
  if (model) {
    // Only root may give a file away, and some disks know no permissions: both may fail.
    [[maybe_unused]] const int refused = fchown(descriptor, model->st_uid, model->st_gid);
    fchmod(descriptor, model->st_mode & 0777);
  }
  const int failure = write_and_close(descriptor, bytes);
  if (failure != 0) unlink(path.c_str());
  return failure;
}

int write_and_rename(const fs::path& target, const Spool& bytes) {
  const SignalBlocker held;
  // Machines that share a folder can have the same process number.
  for (auto number = static_cast<std::uint64_t>(getpid());; ++number) {
    const fs::path temporary = folder_of(target) / (".perksim-" + std::to_string(number));
    int failure = write_new(temporary, bytes, status_of(target));
    if (failure == EEXIST) continue;
    if (failure == 0 && std::rename(temporary.c_str(), target.c_str()) != 0) {
      failure = errno;
      unlink(temporary.c_str());
    }
    return failure;
  }
}

/// A file that has been opened and then deleted.
class UnlinkedFile : public ScratchFile {
 public:
  UnlinkedFile(int descriptor, std::string what)
      : descriptor_(descriptor), what_(std::move(what)) {}
  UnlinkedFile(const UnlinkedFile&) = delete;
  UnlinkedFile& operator=(const UnlinkedFile&) = delete;
  ~UnlinkedFile() override { close(descriptor_); }

  void append(std::string_view bytes) override {
    if (const int failure = write_all(descriptor_, bytes); failure != 0)
      throw write_error(what_, failure);
  }
  bool read(std::uint64_t offset, std::string& bytes) const override {
    return pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset)) ==
           std::ssize(bytes);
  }

 private:
  int descriptor_;
  std::string what_;  ///< for errors
};

}  // namespace

void prepare_process() {
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);  // so that a file past its size limit is an ordinary failed write
  for (const int signal : termination_signals) {
    if (std::signal(signal, exit_quietly) == SIG_IGN) std::signal(signal, SIG_IGN);  // as by nohup
  }
}

std::vector<std::string> command_line(int argc, char** argv) {
  return {argv + std::min(argc, 1), argv + argc};
}

unsigned available_cores() {
#ifdef __linux__
  // A scheduler such as Slurm grants only some of the machine's cores.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

bool is_terminal(Stream stream) { return isatty(descriptor_of(stream)) != 0; }

bool supports_escape_sequences(Stream stream) {
  const char* kind = std::getenv("TERM");
  return is_terminal(stream) && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::size_t terminal_columns(Stream stream) {
  winsize size{};
  return ioctl(descriptor_of(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

void show_status_line(std::string_view text) {
  status_line_is_shown = text.empty() ? 0 : 1;
  write_all(STDERR_FILENO, std::string(erase_line).append(text));
}

void write_stream(Stream stream, std::string_view bytes) {
  const int failure = write_all(descriptor_of(stream), bytes);
  if (failure != 0 && stream == Stream::out) throw write_error("the output", failure);
}

std::optional<std::string> read_line() { return read_plain_line(); }

std::vector<std::string> with_wildcards_expanded(const std::string& operand) { return {operand}; }

void check_writable(const std::string& path) {
  const auto status = status_of(path);
  if (const int failure = errno; !status && failure != ENOENT)
    throw write_error(in_quotes(path), failure);
  if (status && S_ISDIR(status->st_mode)) throw write_error(in_quotes(path), EISDIR);
  const auto target = replaceable_target(path);
  if (!target) return;
  if ((status && access(target->c_str(), W_OK) != 0) ||
      access(folder_of(*target).c_str(), W_OK | X_OK) != 0) {
    const int failure = errno;
    throw write_error(in_quotes(path), failure);
  }
}

void replace_file(const std::string& path, const Spool& bytes) {
  const auto target = replaceable_target(path);
  const int failure = target ? write_and_rename(*target, bytes) : write_in_place(path, bytes);
  if (failure != 0) throw write_error(in_quotes(path), failure);
}

bool create_new_file(const std::string& path, std::string_view bytes) {
  Spool spool(path);
  spool.append(bytes);
  const SignalBlocker held;
  const int failure = write_new(path, spool, std::nullopt);
  if (failure != 0 && failure != EEXIST) throw write_error(in_quotes(path), failure);
  return failure == 0;
}

std::unique_ptr<ScratchFile> open_scratch_file(const std::optional<std::string>& beside) {
  const auto target = beside ? replaceable_target(*beside) : std::nullopt;
  std::error_code no_folder;
  const fs::path folder = target ? folder_of(*target) : fs::temp_directory_path(no_folder);
  std::string name = (folder / ".perksim-XXXXXX").string();
  const SignalBlocker held;
  const int descriptor = no_folder ? -1 : mkstemp(name.data());
  if (descriptor < 0) return nullptr;
  unlink(name.c_str());
  return std::make_unique<UnlinkedFile>(
      descriptor, target ? in_quotes(*beside)
                         : "a temporary file in " + in_quotes(folder.string()) + " (TMPDIR)");
}

bool would_overwrite(const std::string& output, const std::string& input) {
  const auto status = status_of(output);
  return status && S_ISREG(status->st_mode) &&
         same_file(status, input == "-" ? status_of(Stream::in) : status_of(input));
}

}  // namespace perksim::cli
