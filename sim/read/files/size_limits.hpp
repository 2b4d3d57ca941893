#pragma once

#include <cstddef>

/// Limits that bound the time and memory of reading a file, whatever it holds. The limits on a
/// design's content are in sim/design/types.hpp.
namespace perksim::limits {

/// The size of an input file. For a workbook it also limits the unzipped parts and the cells' text.
inline constexpr std::size_t file_bytes = std::size_t{64} << 20;
/// The most text that a Document can address. Only saved results may be this large.
inline constexpr std::size_t document_bytes = (std::size_t{1} << 30) - 2;
/// One row of a log. The log as a whole has no limit, unless it is a workbook.
inline constexpr std::size_t log_row_bytes = std::size_t{16} << 20;
/// The depth of lists and objects, which bounds the recursion of all code that walks a Document.
inline constexpr std::size_t nesting = 100;
/// The keys and values of a file whose parser must hold them all before it can write any.
inline constexpr std::size_t values = 4'000'000;
/// The files and folders in and below a folder.
inline constexpr std::size_t folder_files = 1'000'000;
/// The size of all data files in a folder, which are parsed one at a time.
inline constexpr std::size_t folder_bytes = std::size_t{1} << 30;
/// The size of those that hold its entries, which are in memory together.
inline constexpr std::size_t group_bytes = file_bytes;

}  // namespace perksim::limits
