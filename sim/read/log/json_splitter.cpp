#include "sim/read/log/json_splitter.hpp"

#include <algorithm>

namespace perksim {

bool JsonSplitter::scan(std::string_view text, std::vector<Row>& rows) {
  while (at_ < text.size()) {
    const char next = text[at_];
    if (state_ == State::slash && next != '/' && next != '*') {
      if (depth_ == 0) return false;
      state_ = State::plain;
    }
    if (state_ >= State::slash) {
      step_in_comment(next);
    } else if (depth_ > 0) {
      scan_row(text, rows);
      continue;
    } else if (!step_between_rows(next)) {
      return false;
    }
    line_ += next == '\n' ? 1 : 0;
    ++at_;
  }
  return true;
}

bool JsonSplitter::step_between_rows(char next) {
  // With a byte order mark, and the mark with which `copy` ends the files that it joins.
  constexpr std::string_view skipped = "\n ,\t\xEF\xBB\xBF\x1A";
  switch (next) {
    case '{':
      row_ = {at_, at_, line_};
      depth_ = 1;
      return true;
    case '[': ++open_lists_; return true;
    case ']': open_lists_ -= open_lists_ > 0 ? 1 : 0; return true;
    case '/': state_ = State::slash; return true;
    default: return std::ranges::count(skipped, next) > 0;
  }
}

void JsonSplitter::scan_row(std::string_view text, std::vector<Row>& rows) {
  // Copies, which the compiler can keep in registers.
  std::size_t at = at_;
  State state = state_;
  while (at < text.size() && depth_ > 0 && state != State::slash) {
    const char next = text[at++];
    if (next == '\n') {
      ++line_;
      state = State::plain;  // a text that is never closed ends with its line
    } else if (state == State::text) {
      if (next == '"') state = State::plain;
      if (next == '\\') state = State::escape;
    } else if (state == State::escape || next == '"') {
      state = State::text;
    } else if (next == '/') {
      state = State::slash;
    } else if (next == '{') {
      ++depth_;
    } else if (next == '}' && --depth_ == 0) {
      rows.push_back({row_.start, at, row_.line});
    }
  }
  at_ = at;
  state_ = state;
}

void JsonSplitter::step_in_comment(char next) {
  if (state_ == State::slash) {
    state_ = next == '/' ? State::line_comment : State::block_comment;
  } else if (state_ == State::line_comment) {
    if (next == '\n') state_ = State::plain;
  } else if (state_ == State::star && next == '/') {
    state_ = State::plain;
  } else {
    state_ = next == '*' ? State::star : State::block_comment;
  }
}

std::size_t JsonSplitter::release() {
  const std::size_t count = depth_ > 0 ? row_.start : at_;
  at_ -= count;
  row_.start = 0;
  return count;
}

}  // namespace perksim
