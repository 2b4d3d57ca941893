#include "sim/base/place.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim {
namespace {

constexpr std::size_t block_bytes = 256;

std::uint32_t count_characters(std::string_view utf8) {
  const auto starts_character = [](char byte) { return !is_continuation_byte(byte); };
  return static_cast<std::uint32_t>(std::ranges::count_if(utf8, starts_character));
}

}  // namespace

SourceFile::SourceFile(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)), line_starts_{0} {
  const auto ends_line = [&](std::size_t i) {
    return text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n');
  };
  // Counted first: growing by doubling would take three times the memory for a file of blank lines.
  std::size_t lines = 1;
  for (std::size_t i = 0; i < text_.size(); ++i) lines += ends_line(i) ? 1 : 0;
  line_starts_.reserve(lines);
  for (std::size_t i = 0; i < text_.size(); ++i) {
    if (ends_line(i)) line_starts_.push_back(static_cast<std::uint32_t>(i + 1));
  }
  std::uint32_t characters = 0;
  for (std::size_t start = 0; start <= text_.size(); start += block_bytes) {
    characters_before_block_.push_back(characters);
    characters += count_characters(std::string_view(text_).substr(start, block_bytes));
  }
}

SourceFile::SourceFile(std::string name, std::string text, std::string path, std::string sheet)
    : SourceFile(std::move(name), std::move(text)) {
  workbook_ = std::move(path);
  sheet_ = std::move(sheet);
}

std::string SourceFile::path() const {
  const std::string& path = workbook_.empty() ? name_ : workbook_;
  const bool is_option = path.starts_with("--") && path.find(' ') != std::string::npos;
  return is_option || path == "<stdin>" ? std::string() : path;
}

std::uint32_t SourceFile::line_of(std::size_t offset) const {
  const auto after = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  return static_cast<std::uint32_t>(after - line_starts_.begin());
}

std::string_view SourceFile::line_text(std::uint32_t line) const {
  const std::size_t end = line < line_starts_.size() ? line_starts_[line] : text_.size();
  auto text = std::string_view(text_).substr(line_start(line), end - line_start(line));
  while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
  return text;
}

std::uint32_t SourceFile::characters_before(std::size_t offset) const {
  offset = std::min(offset, text_.size());
  const std::size_t block = offset / block_bytes;
  const auto rest = std::string_view(text_).substr(block * block_bytes, offset % block_bytes);
  return characters_before_block_[block] + count_characters(rest);
}

std::uint32_t Place::line() const { return known() ? file->line_of(offset) : 0; }

std::uint32_t Place::column() const {
  if (!known() || cell != 0) return cell;
  return 1 + file->characters_before(offset) - file->characters_before(file->line_start(line()));
}

std::string cell_name(std::uint32_t row, std::uint32_t column) {
  std::string letters;
  for (; column > 0; column = (column - 1) / 26) {
    letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % 26));
  }
  return letters + std::to_string(row);
}

std::string file_and_line(const Place& place) {
  if (!place.known()) return "the default";
  const std::string& name = place.file->name();
  const bool is_option = name.starts_with("--");  // a line number would read as part of its value
  return is_option ? name : fmt::format("{}:{}", name, place.line());
}

}  // namespace perksim
