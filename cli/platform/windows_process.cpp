#include <array>

#include "cli/platform/process.hpp"
#include "cli/platform/windows_api.hpp"
#include "sim/base/windows_words.hpp"

namespace perksim::cli {
namespace {

using Outcome = ProcessResult::Outcome;

/// The child's input, output and errors. They are files that vanish once closed, since pipes could
/// fill up or break while the other side is busy.
using ChildStreams = std::array<Handle, 3>;

Handle temporary_file() {
  const std::wstring folder =
      read_sized_text([](wchar_t* buffer, DWORD size) { return GetTempPathW(size, buffer); });
  std::array<wchar_t, MAX_PATH> path{};
  if (GetTempFileNameW(folder.c_str(), L"prk", 0, path.data()) == 0) return {};
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  return owned(CreateFileW(path.data(), GENERIC_READ | GENERIC_WRITE, 0, &inherited, OPEN_EXISTING,
                           FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

bool go_to_start(HANDLE file) { return SetFilePointerEx(file, {}, nullptr, FILE_BEGIN) != 0; }

bool open_streams(ChildStreams& streams, std::string_view input) {
  for (Handle& stream : streams) {
    stream = temporary_file();
    if (!stream) return false;
  }
  return write_all(streams[0].get(), input) == 0 && go_to_start(streams[0].get());
}

std::string read_back(HANDLE file) {
  go_to_start(file);
  std::string bytes;
  std::array<char, 1 << 14> block{};
  DWORD count = 0;
  while (ReadFile(file, block.data(), static_cast<DWORD>(block.size()), &count, nullptr) &&
         count > 0) {
    bytes.append(block.data(), count);
  }
  return bytes;
}

/// Empty if there is none. Left to itself, Windows would look in the current folder first, and so
/// run a program that came with someone's design.
std::wstring program_on_path(const std::string& name) {
  const std::wstring folders = read_sized_text(
      [](wchar_t* buffer, DWORD size) { return GetEnvironmentVariableW(L"PATH", buffer, size); });
  if (folders.empty()) return {};
  return read_sized_text([&](wchar_t* buffer, DWORD size) {
    return SearchPathW(folders.c_str(), to_utf16(name).c_str(), L".exe", size, buffer, nullptr);
  });
}

Handle start_child(const std::wstring& program, std::span<const std::string> words,
                   const ChildStreams& streams) {
  std::wstring line;
  for (const std::string& word : words) line += to_utf16(windows_argument(word)) + L' ';
  STARTUPINFOW start{.cb = sizeof start,
                     .dwFlags = STARTF_USESTDHANDLES,
                     .hStdInput = streams[0].get(),
                     .hStdOutput = streams[1].get(),
                     .hStdError = streams[2].get()};
  PROCESS_INFORMATION child{};
  if (!CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                      &start, &child)) {
    return {};
  }
  CloseHandle(child.hThread);
  return owned(child.hProcess);
}

Outcome wait_for_child(HANDLE child, std::chrono::milliseconds timeout) {
  if (WaitForSingleObject(child, static_cast<DWORD>(timeout.count())) == WAIT_TIMEOUT) {
    TerminateProcess(child, 1);
    WaitForSingleObject(child, INFINITE);
    return Outcome::timed_out;
  }
  DWORD status = 1;
  GetExitCodeProcess(child, &status);
  return status == 0 ? Outcome::done : Outcome::failed;
}

}  // namespace

ProcessResult run_process(std::span<const std::string> words, std::string_view input,
                          std::chrono::seconds timeout) {
  const std::wstring program = program_on_path(words.front());
  if (program.empty()) return {Outcome::missing, "", ""};
  ChildStreams streams;
  if (!open_streams(streams, input)) {
    return {Outcome::failed, "", "no temporary file: " + reason_text(GetLastError())};
  }
  const Handle child = start_child(program, words, streams);
  if (!child) return {Outcome::failed, "", reason_text(GetLastError())};
  const Outcome outcome = wait_for_child(child.get(), timeout);
  return {outcome, read_back(streams[1].get()), read_back(streams[2].get())};
}

}  // namespace perksim::cli
