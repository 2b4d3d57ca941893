#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include <windows.h>

#include "cli/platform/platform.hpp"
#include "sim/base/error.hpp"

// Helpers around the Win32 API that the windows*.cpp files share. They use its UTF-16 functions,
// because only those can name every file.

namespace perksim::cli {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Takes ownership. The result is null for either of the values by which Windows says that there is
/// no handle.
Handle owned(HANDLE handle);
HANDLE handle_of(Stream stream);

std::wstring to_utf16(std::string_view text);
std::string to_utf8(std::wstring_view text);

/// Returns 0 or a Windows error code.
DWORD write_all(HANDLE file, std::string_view bytes);
std::string reason_text(DWORD failure);
Error write_error(const std::string& what, DWORD failure);

/// While this is locked, Ctrl-C waits.
std::mutex& interrupt_mutex();

/// The text from a function that fills a buffer, or returns the size that it needs.
template <class Fill>
std::wstring read_sized_text(Fill fill) {
  std::wstring text(fill(nullptr, 0), L'\0');
  text.resize(fill(text.data(), static_cast<DWORD>(text.size())));
  return text;
}

}  // namespace perksim::cli
