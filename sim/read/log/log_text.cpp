#include "sim/read/log/log_text.hpp"

#include <algorithm>
#include <utility>

namespace perksim {

LogText::LogText(std::string start, ReadBytes read, std::size_t block_bytes)
    : read_(std::move(read)), block_bytes_(block_bytes), decoder_(start) {
  append(std::move(start));
}

bool LogText::read_more() {
  std::string bytes = read_ ? read_(block_bytes_) : std::string();
  if (!bytes.empty()) {
    append(std::move(bytes));
    return true;
  }
  read_ = nullptr;  // a terminal would wait for more
  while (text_.ends_with('\0') || text_.ends_with('\x1A')) text_.pop_back();
  return false;
}

bool LogText::read_up_to(std::size_t size) {
  while (text_.size() < size) {
    if (!read_more()) return false;
  }
  return true;
}

void LogText::append(std::string bytes) {
  const std::string block = decoder_.decode(std::move(bytes));
  if (block.empty()) return;
  std::size_t at = follows_return_ && block[0] == '\n' ? 1 : 0;
  for (std::size_t end = 0; (end = block.find('\r', at)) != std::string::npos;) {
    text_.append(block, at, end - at);
    text_ += '\n';
    at = end + (block[end + 1] == '\n' ? 2 : 1);
  }
  text_.append(block, at);
  follows_return_ = block.back() == '\r';
}

std::string with_lines_decoded(std::string text) {
  unsigned char bits = 0;
  for (const char byte : text) bits |= static_cast<unsigned char>(byte);
  if (bits < 0x80) return text;
  std::string decoded;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find('\n', at), text.size() - 1) + 1;
    decoded += decode_narrow(text.substr(at, end - at)).text;
    at = end;
  }
  return decoded;
}

}  // namespace perksim
