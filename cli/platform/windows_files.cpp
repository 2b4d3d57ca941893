#include <algorithm>

#include "cli/platform/spool.hpp"
#include "cli/platform/windows_api.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// With no `access`, this opens any file or folder that exists, to ask about it.
Handle open_path(const std::wstring& path, DWORD access = 0, DWORD disposition = OPEN_EXISTING) {
  constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  const DWORD flags = access == 0 ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL;
  return owned(CreateFileW(path.c_str(), access, share_all, nullptr, disposition, flags, nullptr));
}

/// Empty for a device or a pipe.
std::optional<BY_HANDLE_FILE_INFORMATION> status_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION status{};
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &status)) return {};
  return status;
}

/// The file that a path leads to, which need not exist yet. Empty for a device such as NUL.
std::optional<std::wstring> replaceable_target(const std::string& path) {
  const std::wstring given = to_utf16(path);
  const std::wstring full = read_sized_text([&](wchar_t* buffer, DWORD size) {
    return GetFullPathNameW(given.c_str(), size, buffer, nullptr);
  });
  if (full.starts_with(LR"(\\.\)")) return {};
  const Handle file = open_path(full);
  if (!file) return full;
  const std::wstring target = read_sized_text([&](wchar_t* buffer, DWORD size) {
    return GetFinalPathNameByHandleW(file.get(), buffer, size, FILE_NAME_NORMALIZED);
  });
  return target.empty() ? full : target;
}

DWORD write_spool(HANDLE file, const Spool& bytes) {
  return bytes.copy_to([&](std::string_view block) { return write_all(file, block); },
                       DWORD{ERROR_READ_FAULT});
}

/// Leaves no file if it fails. Returns 0 or a Windows error code, as do the functions below.
DWORD write_new(const std::wstring& path, const Spool& bytes) {
  Handle file = open_path(path, GENERIC_WRITE, CREATE_NEW);
  if (!file) return GetLastError();
  DWORD failure = write_spool(file.get(), bytes);
  if (failure == 0 && !FlushFileBuffers(file.get())) failure = GetLastError();
  file.reset();
  if (failure != 0) DeleteFileW(path.c_str());
  return failure;
}

/// Writes a temporary file beside `target`, and gives its name.
DWORD write_beside(const std::wstring& target, const Spool& bytes, std::wstring& temporary) {
  const std::wstring folder = target.substr(0, target.rfind(L'\\') + 1);
  for (DWORD number = GetCurrentProcessId();; ++number) {
    temporary = folder + L".perksim-" + std::to_wstring(number);
    if (const DWORD failure = write_new(temporary, bytes); failure != ERROR_FILE_EXISTS) {
      return failure;
    }
  }
}

DWORD write_and_rename(const std::wstring& target, const Spool& bytes) {
  const std::scoped_lock held(interrupt_mutex());
  std::wstring temporary;
  DWORD failure = write_beside(target, bytes, temporary);
  if (failure == 0 && !MoveFileExW(temporary.c_str(), target.c_str(),
                                   MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
    failure = GetLastError();
    DeleteFileW(temporary.c_str());
  }
  return failure;
}

DWORD write_in_place(const std::string& path, const Spool& bytes) {
  const Handle device = open_path(to_utf16(path), GENERIC_WRITE);
  return device ? write_spool(device.get(), bytes) : GetLastError();
}

/// Windows has too many rules of access to work out, so this tries to write and sees what happens.
DWORD try_replacing(const std::wstring& target) {
  if (!open_path(target, GENERIC_WRITE | DELETE)) {
    if (const DWORD failure = GetLastError(); failure != ERROR_FILE_NOT_FOUND) return failure;
  }
  const std::scoped_lock held(interrupt_mutex());
  std::wstring temporary;
  const DWORD failure = write_beside(target, Spool(), temporary);
  if (failure == 0) DeleteFileW(temporary.c_str());
  return failure;
}

/// A file that Windows deletes when it is closed.
class SelfDeletingFile : public ScratchFile {
 public:
  SelfDeletingFile(Handle file, std::string what)
      : file_(std::move(file)), what_(std::move(what)) {}

  void append(std::string_view bytes) override {
    SetFilePointerEx(file_.get(), {}, nullptr, FILE_END);  // a read moves it
    if (const DWORD failure = write_all(file_.get(), bytes); failure != 0)
      throw write_error(what_, failure);
  }
  bool read(std::uint64_t offset, std::string& bytes) const override {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    DWORD count = 0;
    return ReadFile(file_.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, &place) &&
           count == bytes.size();
  }

 private:
  Handle file_;
  std::string what_;  ///< for errors
};

/// The paths that match a pattern whose wildcards are all in its last step. As in a POSIX shell,
/// they have `folder` in front and are not hidden (Excel's lock files are).
void add_matches(const std::string& folder, const std::string& step,
                 std::vector<std::string>& found) {
  WIN32_FIND_DATAW entry{};
  const HANDLE search = FindFirstFileW(to_utf16(folder + step).c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return;
  do {
    const std::string name = to_utf8(entry.cFileName);
    const bool is_hidden = name[0] == '.' || (entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN) != 0;
    if (!is_hidden) found.push_back(folder + name);
  } while (FindNextFileW(search, &entry));
  FindClose(search);
}

/// `pattern` is matched from within `folder`, which is empty or ends in a separator.
std::vector<std::string> matching_paths(const std::string& folder, const std::string& pattern) {
  const std::size_t wildcard = pattern.find_first_of("*?");
  if (wildcard == std::string::npos) {
    return open_path(to_utf16(folder + pattern)) ? std::vector{folder + pattern}
                                                 : std::vector<std::string>{};
  }
  const std::size_t start = pattern.find_last_of("/\\:", wildcard) + 1;
  const std::size_t end = pattern.find_first_of("/\\", wildcard);
  std::vector<std::string> found;
  add_matches(folder + pattern.substr(0, start), pattern.substr(start, end - start), found);
  std::ranges::sort(found);
  if (end == std::string::npos) return found;
  std::vector<std::string> below;
  for (const std::string& path : found) {
    const auto more = matching_paths(path + pattern[end], pattern.substr(end + 1));
    below.insert(below.end(), more.begin(), more.end());
  }
  return below;
}

}  // namespace

std::vector<std::string> with_wildcards_expanded(const std::string& operand) {
  if (operand.find_first_of("*?") == std::string::npos) return {operand};
  const std::vector<std::string> paths = matching_paths("", operand);
  return paths.empty() ? std::vector{operand} : paths;
}

void check_writable(const std::string& path) {
  const auto target = replaceable_target(path);
  if (!target) return;
  const auto status = status_of(open_path(*target).get());
  if (status && (status->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
    throw Error("cannot write " + in_quotes(path) + ": it is a folder",
                "name a file inside that folder");
  }
  if (const DWORD failure = try_replacing(*target); failure != 0) {
    throw write_error(in_quotes(path), failure);
  }
}

void replace_file(const std::string& path, const Spool& bytes) {
  const auto target = replaceable_target(path);
  const DWORD failure = target ? write_and_rename(*target, bytes) : write_in_place(path, bytes);
  if (failure != 0) throw write_error(in_quotes(path), failure);
}

bool create_new_file(const std::string& path, std::string_view bytes) {
  if (open_path(to_utf16(path))) return false;
  Spool spool(path);
  spool.append(bytes);
  const std::scoped_lock held(interrupt_mutex());
  const DWORD failure = write_new(to_utf16(path), spool);
  if (failure != 0 && failure != ERROR_FILE_EXISTS) throw write_error(in_quotes(path), failure);
  return failure == 0;
}

std::unique_ptr<ScratchFile> open_scratch_file(const std::optional<std::string>& beside) {
  const auto target = beside ? replaceable_target(*beside) : std::nullopt;
  const std::wstring folder =
      target
          ? target->substr(0, target->rfind(L'\\') + 1)
          : read_sized_text([](wchar_t* buffer, DWORD size) { return GetTempPathW(size, buffer); });
  const std::string what =
      target ? in_quotes(*beside) : "a temporary file in " + in_quotes(to_utf8(folder)) + " (TMP)";
  for (DWORD number = GetCurrentProcessId();; ++number) {
    const std::wstring name = folder + L".perksim-scratch-" + std::to_wstring(number);
    Handle file =
        owned(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_NEW,
                          FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    if (file) return std::make_unique<SelfDeletingFile>(std::move(file), what);
    if (GetLastError() != ERROR_FILE_EXISTS) return nullptr;
  }
}

bool would_overwrite(const std::string& output, const std::string& input) {
  const auto target = replaceable_target(output);
  if (!target) return false;
  const auto a = status_of(open_path(*target).get());
  const auto b =
      input == "-" ? status_of(handle_of(Stream::in)) : status_of(open_path(to_utf16(input)).get());
  return a && b && a->dwVolumeSerialNumber == b->dwVolumeSerialNumber &&
         a->nFileIndexHigh == b->nFileIndexHigh && a->nFileIndexLow == b->nFileIndexLow;
}

}  // namespace perksim::cli
