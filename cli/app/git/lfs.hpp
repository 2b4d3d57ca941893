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
/// The bytes of the object at `path`. Empty if it is missing, or has not the pointer's size.
std::optional<std::string> read_lfs_object(const std::string& path, const LfsPointer& pointer);

}  // namespace perksim::cli
