#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "sim/read/formats/script/lexer.hpp"
#include "sim/read/formats/script/skipper.hpp"
#include "sim/read/formats/value_graph.hpp"

// Reads the values of a script into a ValueGraph. Code is never run: whatever is not a literal
// becomes a value whose origin is `expression` or `symbol`.

namespace perksim::script {

/// Such as `Rarity.RARE`, `Upgrade:new` or `Array[Card]`, each of which has two parts.
struct Name {
  std::vector<std::string> parts;
  TextSpan span;
  bool has_index = false;  ///< a part is in square brackets
};

struct Call {
  Name callee;
  std::vector<ValueId> arguments;
  TextSpan span;
};

/// What the caller knows. Each may be left out, and may give nothing.
struct Hooks {
  /// A scalar that it gives must be a new value, since the reader may change it. A name without a
  /// value is a symbol.
  std::function<std::optional<ValueId>(const Name&)> name;
  /// A call without a value is its argument if it only wraps that, like `Array[T]([1])`,
  /// `Object.freeze(x)` or `Card.new({...})`, and otherwise an expression.
  std::function<std::optional<ValueId>(const Call&)> call;
  /// Tells that all that `source` holds was copied into `holder`.
  std::function<void(ValueId holder, ValueId source)> spread;
};

inline bool is_table(const ValueGraph::Value& value) {
  return value.kind == NodeKind::list || value.kind == NodeKind::object;
}

/// A value that stands for code.
ValueId add_expression(ValueGraph& graph, const SourceFile& file, TextSpan code);
/// Enough of the code at an offset to point at it.
TextSpan rest_of_line(const SourceFile& file, std::size_t offset);

class LiteralReader {
 public:
  LiteralReader(Lexer& lexer, ValueGraph& graph, Hooks hooks = {})
      : lexer_(lexer), skipper_(lexer), graph_(graph), hooks_(std::move(hooks)) {}

  /// Reads one expression, and leaves the lexer at what follows it. Throws a ParseError if none
  /// comes, or if a literal in it is broken.
  ValueId read_value();
  /// Whether the current lexeme can start an expression.
  bool has_value() const;
  /// Reads the arguments of a call, which come next.
  std::vector<ValueId> read_arguments();
  /// The object that a call like `add({...})` or `add("id", {...})` is given, with that id in it.
  std::optional<ValueId> wrapped_object(const std::vector<ValueId>& arguments);

  ValueId add_expression(TextSpan code) {
    return script::add_expression(graph_, *lexer_.file(), code);
  }
  /// Notes in a list or an object that this code may add to it.
  void add_unknown(ValueId table, TextSpan code);
  /// Adds all that `source` holds to `holder`, or notes `code` if that is not known.
  void spread(ValueId holder, ValueId source, TextSpan code);
  /// Turns a list into an object, whose keys are the language's indices.
  void make_object(ValueId list);

 private:
  /// A list or an object that is being read.
  struct Table {
    ValueId id;
    Lexeme opener;
    std::size_t positional = 0;       ///< how many items of Lua had no key
    std::set<std::string> inherited;  ///< keys from a spread, which may be given again
  };

  bool is(Language language) const { return lexer_.language() == language; }
  bool continues() const { return skipper_.continues(brackets_ > 0); }
  ValueId skip_rest(std::size_t start, bool has_operand);
  void skip_casts();
  ValueId read_rest(ValueId value, std::size_t start);
  std::optional<ValueId> read_operand();
  std::optional<ValueId> read_bare_operand();
  std::optional<ValueId> read_signed();
  std::optional<ValueId> read_enclosed();
  ValueId read_inner_value();
  ValueId read_named();
  bool read_name(Name& name);
  ValueId value_of(const Name& name);
  ValueId value_of(const Call& call);
  std::optional<ValueId> merged_value(const Call& call);

  ValueId read_table();
  void read_item(Table& table);
  void read_spread(Table& table);
  void read_lua_field(Table& table);
  void read_gdscript_member(Table& table);
  void read_javascript_member(Table& table);
  ValueId read_plain_key();
  ValueId read_computed_key(const Table& table);
  ValueId read_part(const Table& table);
  void add_member(Table& table, ValueId key, ValueId value);
  [[noreturn]] void refuse_in(const Table& table, const std::string& message,
                              const std::string& hint) const;

  Lexer& lexer_;
  Skipper skipper_;
  ValueGraph& graph_;
  Hooks hooks_;
  std::size_t depth_ = 0;
  std::size_t brackets_ = 0;
  std::size_t spread_parts_ = 0;
};

}  // namespace perksim::script
