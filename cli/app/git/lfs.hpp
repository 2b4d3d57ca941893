#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Git LFS commits a short pointer in place of a file, and keeps the file under its SHA-256.

namespace perksim::cli {

struct LfsPointer {
  std::string hash;  ///< 64 hexadecimal digits
  std::size_t size = 0;
};

/// Empty if the bytes are an ordinary file.
std::optional<LfsPointer> lfs_pointer_in(std::string_view bytes);
/// Where the file is kept, below the folder of LFS objects.
std::string lfs_object_name(const LfsPointer& pointer);
/// The bytes of the file at `path`, if it is the one that the pointer stands for.
std::optional<std::string> read_if_pointed_to(const std::string& path, const LfsPointer& pointer);

/// In hexadecimal digits.
std::string sha256(std::string_view bytes);

}  // namespace perksim::cli
