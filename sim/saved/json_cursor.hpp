#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace perksim {

/// Walks through JSON text without building its values, to find where the parts of a large file
/// start and end. It allows comments and trailing commas, as `read_json` does. Of a value that it
/// passes over, it checks only that the quotes and brackets are closed.
class JsonCursor {
 public:
  /// Thrown where the text is not what was asked for.
  struct Fault {
    bool is_at_end = false;  ///< more text might have put it right
  };

  explicit JsonCursor(std::string_view text) : text_(text) {}

  std::size_t position() const { return at_; }
  /// The first character of what comes next.
  char peek();
  void pass(char mark);
  /// Passes over a value, and returns its text.
  std::string_view value();
  /// Passes over a key and its colon. The result lasts until the next call.
  std::string_view key();
  /// After a member or an item, passes over the comma unless this bracket follows.
  void pass_comma_before(char closer);

  /// Passes over an object. `visit` gets each key, and must pass over its value.
  template <class Visit>
  void for_each_member(Visit visit) {
    for (pass('{'); peek() != '}'; pass_comma_before('}')) visit(key());
    pass('}');
  }

 private:
  void pass_comment();
  void pass_text();
  void pass_brackets();

  std::string_view text_;
  std::size_t at_ = 0;
  std::string decoded_key_;
};

}  // namespace perksim
