#include "cli/platform/windows_api.hpp"

#include <algorithm>
#include <array>

#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

std::string hint_for(DWORD failure) {
  switch (failure) {
    case ERROR_PATH_NOT_FOUND: return "create its folder first";
    case ERROR_INVALID_NAME: return "a file's name cannot hold any of < > : \" | ? *";
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return "close it in the program that has it open, such as Excel";
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return "choose a place that you may write to";
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return "free some space, or write to another disk";
    default: return {};
  }
}

}  // namespace

Handle owned(HANDLE handle) { return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle); }

HANDLE handle_of(Stream stream) {
  constexpr std::array names{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  return GetStdHandle(names[static_cast<std::size_t>(stream)]);
}

std::wstring to_utf16(std::string_view text) {
  return read_sized_text([&](wchar_t* buffer, int size) {
    return MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), buffer,
                               size);
  });
}

std::string to_utf8(std::wstring_view text) {
  constexpr std::size_t most_bytes_per_unit = 3;
  std::string bytes(text.size() * most_bytes_per_unit, '\0');
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                   bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr));
  return bytes;
}

DWORD write_all(HANDLE file, std::string_view bytes) {
  constexpr std::size_t most_at_once = std::size_t{1} << 20;
  while (!bytes.empty()) {
    const auto size = static_cast<DWORD>(std::min(bytes.size(), most_at_once));
    DWORD written = 0;
    if (!WriteFile(file, bytes.data(), size, &written, nullptr)) return GetLastError();
    bytes.remove_prefix(written);
  }
  return 0;
}

std::string reason_text(DWORD failure) {
  std::array<wchar_t, 512> text{};
  const DWORD size = FormatMessageW(
      FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
      nullptr, failure, 0, text.data(), static_cast<DWORD>(text.size()), nullptr);
  if (size == 0) return "Windows error " + std::to_string(failure);
  return std::string(trim(to_utf8({text.data(), size})));
}

Error write_error(const std::string& what, DWORD failure) {
  return Error("cannot write " + what + ": " + reason_text(failure), hint_for(failure));
}

std::mutex& interrupt_mutex() {
  static std::mutex gate;
  return gate;
}

}  // namespace perksim::cli
