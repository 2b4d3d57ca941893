#include "sim/read/formats/xlsx/zip.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <minizip/unzip.h>

#include "sim/read/formats/parse_error.hpp"

namespace perksim {
namespace {

ZipArchive::Cursor& cursor_of(voidpf stream) { return *static_cast<ZipArchive::Cursor*>(stream); }

/// The `long` and `uLong` here are minizip's own.
unzFile open_in_memory(ZipArchive::Cursor& source) {
  zlib_filefunc64_def calls{};
  calls.opaque = &source;
  calls.zopen64_file = [](voidpf opaque, const void* /*name*/, int /*mode*/) { return opaque; };
  calls.zread_file = [](voidpf /*opaque*/, voidpf stream, void* buffer, uLong size) {
    auto& cursor = cursor_of(stream);
    const std::size_t copied = cursor.bytes.copy(static_cast<char*>(buffer), size, cursor.at);
    cursor.at += copied;
    return static_cast<uLong>(copied);
  };
  calls.ztell64_file = [](voidpf /*opaque*/, voidpf stream) -> ZPOS64_T {
    return cursor_of(stream).at;
  };
  calls.zseek64_file = [](voidpf /*opaque*/, voidpf stream, ZPOS64_T offset, int origin) -> long {
    auto& cursor = cursor_of(stream);
    if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += cursor.at;
    if (origin == ZLIB_FILEFUNC_SEEK_END) offset += cursor.bytes.size();
    if (offset > cursor.bytes.size()) return -1;
    cursor.at = offset;
    return 0;
  };
  calls.zclose_file = calls.zerror_file = [](voidpf /*opaque*/, voidpf /*stream*/) { return 0; };
  return unzOpen2_64("", &calls);
}

/// One spelling for all the ways to write a path.
std::string part_key(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    const std::string_view step = name.substr(0, name.find_first_of("/\\"));
    name.remove_prefix(std::min(name.size(), step.size() + 1));
    if (step == "..") {
      if (!key.empty()) key.resize(key.rfind('/'));
    } else if (!step.empty() && step != ".") {
      key.append("/").append(step);
    }
  }
  for (char& c : key) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return key;
}

/// A little-endian number, of which only the bytes before the end count.
std::uint64_t zip_number(std::string_view bytes, std::uint64_t at, std::size_t width) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < width && at + i < bytes.size(); ++i) {
    number |= std::uint64_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
  }
  return number;
}

/// Moves the sizes and the offset of a directory entry from its zip64 field, whose values lie
/// between `value` and `end`, to their ordinary places.
void narrow_zip_entry(std::string& bytes, std::size_t entry, std::size_t value, std::size_t end) {
  for (const std::size_t field : {24, 20, 42}) {  // size, zipped size, offset
    if (zip_number(bytes, entry + field, 4) != 0xFFFFFFFF || value + 8 > end) continue;
    if (zip_number(bytes, value + 4, 4) == 0) std::copy_n(&bytes[value], 4, &bytes[entry + field]);
    value += 8;
  }
}

/// minizip 1.1, which Debian has, overlooks the zip64 fields of the directory on a 64-bit system.
/// Some programs write them however small the file is, and within our limit their values always fit
/// the ordinary fields.
std::string without_zip64_fields(std::string bytes) {
  const std::size_t last = bytes.rfind("PK\5\6");
  if (last == std::string::npos) return bytes;
  std::uint64_t entry = zip_number(bytes, last + 16, 4);
  if (last >= 20 && bytes.compare(last - 20, 4, "PK\6\7") == 0) {
    entry = zip_number(bytes, zip_number(bytes, last - 12, 4) + 48, 4);
  }
  constexpr std::size_t fixed_part = 46;
  while (entry + fixed_part <= last && bytes.compare(entry, 4, "PK\1\2") == 0) {
    std::size_t field = entry + fixed_part + zip_number(bytes, entry + 28, 2);
    const std::size_t end = std::min<std::size_t>(last, field + zip_number(bytes, entry + 30, 2));
    while (field + 4 <= end) {
      const std::size_t next = field + 4 + zip_number(bytes, field + 2, 2);
      if (zip_number(bytes, field, 2) == 1) {
        narrow_zip_entry(bytes, entry, field + 4, std::min(next, end));
        bytes[field] = 0;  // now a field of no known kind, which minizip steps over
      }
      field = next;
    }
    entry = end + zip_number(bytes, entry + 32, 2);
  }
  return bytes;
}

}  // namespace

ZipArchive::ZipArchive(std::string_view bytes, Place place)
    : bytes_(without_zip64_fields(std::string(bytes))),
      cursor_{bytes_},
      place_(std::move(place)),
      archive_(open_in_memory(cursor_), unzClose) {
  // minizip-ng opens what is left of an archive that has lost its end record.
  if (!archive_ || bytes_.rfind("PK\5\6") == std::string::npos) refuse_damaged();
  std::array<char, 256> name{};
  for (int status = unzGoToFirstFile(archive_.get()); status == UNZ_OK;
       status = unzGoToNextFile(archive_.get())) {
    unzGetCurrentFileInfo64(archive_.get(), nullptr, name.data(), name.size() - 1, nullptr, 0,
                            nullptr, 0);
    offsets_.emplace(part_key(name.data()), unzGetOffset64(archive_.get()));
  }
}

void ZipArchive::refuse_damaged() const {
  refuse_damaged_workbook(place_, "the workbook is damaged or was cut short");
}

std::optional<std::string> ZipArchive::read(std::string_view name) {
  const auto offset = offsets_.find(part_key(name));
  if (offset == offsets_.end()) return std::nullopt;
  if (unzSetOffset64(archive_.get(), offset->second) != UNZ_OK ||
      unzOpenCurrentFile(archive_.get()) != UNZ_OK) {
    refuse_damaged();
  }
  // The size that the archive states may be false, so the bytes are counted as they come.
  std::string bytes;
  std::vector<char> block(std::size_t{1} << 15);
  while (const int count = unzReadCurrentFile(archive_.get(), block.data(),
                                              static_cast<unsigned>(block.size()))) {
    if (count < 0) refuse_damaged();
    unzipped_bytes_ += count;
    if (unzipped_bytes_ > limits::file_bytes) refuse_size(place_, "once unzipped, the workbook");
    bytes.append(block.data(), count);
  }
  if (unzCloseCurrentFile(archive_.get()) != UNZ_OK) refuse_damaged();
  return bytes;
}

}  // namespace perksim
