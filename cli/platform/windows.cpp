#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include <fcntl.h>
#include <io.h>

#include "cli/platform/windows_api.hpp"
#include "sim/base/text.hpp"
#include "sim/base/windows_words.hpp"

namespace perksim::cli {
namespace {

std::atomic<std::size_t> status_line_width = 0;
/// The console modes of standard output and error, to be restored for the programs that follow.
std::array<std::optional<DWORD>, 2> modes_at_start;

std::optional<DWORD> console_mode(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) ? std::optional(mode) : std::nullopt;
}

void set_console_modes(DWORD added) {
  if (modes_at_start[0]) SetConsoleMode(handle_of(Stream::out), *modes_at_start[0] | added);
  if (modes_at_start[1]) SetConsoleMode(handle_of(Stream::err), *modes_at_start[1] | added);
}

void restore_console() { set_console_modes(0); }

[[noreturn]] void exit_quietly(UINT exit_code) {
  interrupt_mutex().lock();
  if (status_line_width > 0) show_status_line("");
  restore_console();
  ExitProcess(exit_code);
}

BOOL WINAPI on_interrupt(DWORD /*event*/) { exit_quietly(STATUS_CONTROL_C_EXIT); }

/// Writes UTF-16, which a console shows correctly whatever its code page.
DWORD write_console(HANDLE console, std::string_view bytes) {
  constexpr std::size_t most_at_once = 8192;
  const std::wstring text = to_utf16(bytes);
  for (std::wstring_view rest = text; !rest.empty();) {
    auto size = static_cast<DWORD>(std::min(rest.size(), most_at_once));
    if (size < rest.size() && IS_HIGH_SURROGATE(rest[size - 1])) ++size;
    DWORD written = 0;
    if (!WriteConsoleW(console, rest.data(), size, &written, nullptr)) return GetLastError();
    rest.remove_prefix(written);
  }
  return 0;
}

std::optional<std::string> read_console_line() {
  constexpr wchar_t ctrl_z = 0x1a;
  std::wstring line;
  while (!line.ends_with(L'\n')) {
    std::array<wchar_t, 256> block{};
    DWORD count = 0;
    ReadConsoleW(handle_of(Stream::in), block.data(), static_cast<DWORD>(block.size()), &count,
                 nullptr);
    if (count == 0) return std::nullopt;
    line.append(block.data(), count);
  }
  if (line.starts_with(ctrl_z)) return std::nullopt;
  return to_utf8(line.substr(0, line.find_first_of(L"\r\n")));
}

/// After a double click the console is ours alone, and would close before the help was read.
void keep_own_console_open() {
  DWORD process = 0;
  if (GetConsoleProcessList(&process, 1) != 1 || !is_terminal(Stream::in)) return;
  write_stream(Stream::err,
               "\nperksim takes typed commands. Open this folder in a terminal and try: "
               ".\\perksim demo\nPress Enter to close this window.\n");
  read_line();
}

}  // namespace

void prepare_process() {
  // Binary input keeps \r and Ctrl-Z bytes. On a console Ctrl-Z has to end the input.
  if (!is_terminal(Stream::in)) _setmode(_fileno(stdin), _O_BINARY);
  modes_at_start = {console_mode(Stream::out), console_mode(Stream::err)};
  set_console_modes(ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  std::atexit(restore_console);
  SetConsoleCtrlHandler(on_interrupt, TRUE);
}

// The words that main gets have lost every character outside the system's code page.
std::vector<std::string> command_line(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int i = 1; i < count; ++i) words.push_back(with_marks_restored(to_utf8(wide[i])));
  LocalFree(wide);
  if (words.empty()) std::atexit(keep_own_console_open);
  return words;
}

unsigned available_cores() { return std::max(1U, std::thread::hardware_concurrency()); }

bool is_terminal(Stream stream) { return console_mode(stream).has_value(); }

bool supports_escape_sequences(Stream stream) {
  return (console_mode(stream).value_or(0) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::size_t terminal_columns(Stream stream) {
  CONSOLE_SCREEN_BUFFER_INFO console{};
  if (!GetConsoleScreenBufferInfo(handle_of(stream), &console)) return 0;
  return console.srWindow.Right - console.srWindow.Left + 1;
}

void show_status_line(std::string_view text) {
  // Spaces erase on every console, also one that only claims to know escape sequences.
  std::string line = "\r";
  line.append(status_line_width.exchange(display_width(text)), ' ').append("\r").append(text);
  write_stream(Stream::err, line);
}

void write_stream(Stream stream, std::string_view bytes) {
  constexpr UINT closed_pipe = 141;  // what a POSIX shell reports
  const HANDLE handle = handle_of(stream);
  const DWORD failure =
      is_terminal(stream) ? write_console(handle, bytes) : write_all(handle, bytes);
  if (failure == 0 || stream != Stream::out) return;
  if (failure == ERROR_NO_DATA || failure == ERROR_BROKEN_PIPE ||
      failure == ERROR_PIPE_NOT_CONNECTED) {
    exit_quietly(closed_pipe);
  }
  throw write_error("the output", failure);
}

std::optional<std::string> read_line() {
  return is_terminal(Stream::in) ? read_console_line() : read_plain_line();
}

}  // namespace perksim::cli
