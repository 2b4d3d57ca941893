#pragma once

#include <cstddef>

#include "sim/read/formats/script/lexer.hpp"

namespace perksim::script {

/// Skips code without understanding it, but knows where it ends, so that a missing comma
/// after it is seen. Throws a ParseError if its brackets do not match.
class Skipper {
 public:
  explicit Skipper(Lexer& lexer) : lexer_(lexer) {}

  /// From a bracket, or Lua's `function`, to past what closes it.
  void skip_group() { skip_rest_of_group(lexer_.take()); }
  void skip_rest_of_group(const Lexeme& opener);
  void skip_type();
  /// From a < to past its >.
  void skip_angles();
  /// Skips the `<A, B>` of `f<A, B>(x)`, if that is what comes.
  bool skip_type_arguments();
  /// Skips an expression, or the rest of one after an operand. In GDScript a line break ends it
  /// unless it `is_in_brackets`.
  void skip_expression(bool has_operand, bool is_in_brackets);
  /// Whether the expression goes on after an operand.
  bool continues(bool is_in_brackets) const;

 private:
  bool is(Language language) const { return lexer_.language() == language; }
  bool skip_operand();
  void skip_function();
  void skip_lambda();

  Lexer& lexer_;
  std::size_t no_arguments_before_ = 0;  ///< where the last search for a > gave up
};

[[noreturn]] void refuse_unclosed_string(const Lexer& lexer);

}  // namespace perksim::script
