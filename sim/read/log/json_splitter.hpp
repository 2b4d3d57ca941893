#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace perksim {

/// Finds where the objects of a log start and end, without parsing them. Between objects it passes
/// over blanks, commas, comments, byte order marks and the brackets of lists. So JSON Lines, a
/// list, and either one joined to another are all the same to it.
class JsonSplitter {
 public:
  struct Row {
    std::size_t start = 0;
    std::size_t end = 0;
    std::uint64_t line = 1;
  };

  /// Goes on through a text that has grown, and adds each object that is now whole. Returns false
  /// if it stopped at something that has no place between objects.
  bool scan(std::string_view text, std::vector<Row>& rows);
  /// How much of the text it no longer needs. The next scan must get the text without that.
  std::size_t release();

  std::size_t position() const { return at_; }
  std::uint64_t line() const { return line_; }
  bool is_in_row() const { return depth_ > 0; }
  /// The object that has started and not ended.
  const Row& open_row() const { return row_; }
  bool is_in_list() const { return open_lists_ > 0; }
  bool is_in_comment() const { return state_ == State::block_comment || state_ == State::star; }

 private:
  enum class State : std::uint8_t { plain, text, escape, slash, line_comment, block_comment, star };

  bool step_between_rows(char next);
  void scan_row(std::string_view text, std::vector<Row>& rows);
  void step_in_comment(char next);

  State state_ = State::plain;
  std::size_t at_ = 0;
  std::uint64_t line_ = 1;
  std::size_t depth_ = 0;  ///< of braces
  std::size_t open_lists_ = 0;
  Row row_;
};

}  // namespace perksim
