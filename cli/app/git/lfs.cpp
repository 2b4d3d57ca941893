#include "cli/app/git/lfs.hpp"

#include <charconv>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/files/storage.hpp"

namespace perksim::cli {

std::optional<LfsPointer> lfs_pointer_in(std::string_view bytes) {
  constexpr std::size_t longest = 1024;
  if (bytes.size() > longest || !(bytes.starts_with("version https://git-lfs.github.com/spec/") ||
                                  bytes.starts_with("version https://hawser.github.com/spec/"))) {
    return std::nullopt;
  }
  constexpr std::string_view hash_key = "oid sha256:";
  constexpr std::string_view size_key = "size ";
  LfsPointer pointer;
  for (const std::string& line : split(bytes, '\n')) {
    if (line.starts_with(hash_key)) pointer.hash = line.substr(hash_key.size());
    if (line.starts_with(size_key))
      std::from_chars(line.data() + size_key.size(), line.data() + line.size(), pointer.size);
  }
  if (pointer.hash.size() != 64 ||
      pointer.hash.find_first_not_of("0123456789abcdef") != std::string::npos) {
    return std::nullopt;
  }
  return pointer;
}

std::string lfs_object_name(const LfsPointer& pointer) {
  return fmt::format("{}/{}/{}", pointer.hash.substr(0, 2), pointer.hash.substr(2, 2),
                     pointer.hash);
}

std::optional<std::string> read_lfs_object(const std::string& path, const LfsPointer& pointer) {
  if (DiskStorage().kind_of(path) != PathKind::file) return std::nullopt;
  try {
    std::string bytes = read_file_bytes(path, pointer.size);
    if (bytes.size() != pointer.size) return std::nullopt;
    return bytes;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace perksim::cli
