#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "sim/read/formats/document_builder.hpp"

namespace perksim::godot {

/// A cursor over the text of a resource, which reads its words, strings and numbers. Unlike in
/// GDScript, `;` starts a comment, `#` starts a colour, and a string may run over several lines.
class Scanner {
 public:
  explicit Scanner(std::shared_ptr<const SourceFile> file);

  /// Skips white space and comments, and returns the next byte; 0 at the end.
  char peek();
  /// Moves past the next byte if it is this one.
  bool accept(char mark);
  /// The span of the next byte.
  TextSpan here();
  /// From the start of an earlier span to the end of what was last read.
  TextSpan since(TextSpan start) const { return {start.offset, read_to_ - start.offset}; }
  std::string_view text_of(TextSpan span) const { return text_.substr(span.offset, span.length); }

  /// A name, a number or a colour as it is written; empty if none is next.
  std::string_view word();
  /// The decoded string that is next.
  std::string string();
  /// The name of a property, which is a string or all that comes before its `=`.
  std::string key();

  Place place(TextSpan span) const { return place_of(file_, span); }
  [[noreturn]] void refuse(TextSpan span, const std::string& message,
                           const std::string& hint) const;
  /// Refuses what is next, which is not what was `wanted`. `bracket` is the innermost open one.
  [[noreturn]] void refuse_next(std::string_view wanted, TextSpan bracket = {});

 private:
  void move_to(std::size_t offset) { at_ = read_to_ = offset; }
  void read_escape(std::string& decoded);
  char32_t read_hex(std::size_t digits);

  std::shared_ptr<const SourceFile> file_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t read_to_ = 0;
};

}  // namespace perksim::godot
