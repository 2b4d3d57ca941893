#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/read/formats/script/literals.hpp"

// What the names of a script stand for.

namespace perksim::script {

/// A function, a branch or a loop, by the offset at which its body starts; 0 is the whole file.
using Region = std::size_t;

struct Binding {
  std::string_view name;  ///< a field of a class starts with a dot, except in GDScript
  TextSpan span;
  Region scope = 0;              ///< where it can be named
  Region region = 0;             ///< where it got its value
  std::optional<ValueId> value;  ///< a parameter has none
  bool is_enum = false;
  bool is_rebound = false;
  Binding* outer = nullptr;  ///< the local name that it hides
};

/// A name without the dot that marks a field.
inline std::string key_of(std::string_view name) {
  return std::string(name.substr(name.starts_with('.') ? 1 : 0));
}

/// How tables were used besides where they are written.
struct Sharing {
  struct Use {
    std::string name;
    bool is_member = false;  ///< named through the table that holds it, like `COSTS.small`
  };

  std::map<ValueId, Use> uses;
  std::multimap<ValueId, ValueId> spreads;  ///< from a table to those that were copied into it
  std::map<ValueId, ValueId> late_tables;   ///< from a symbol to the table that was bound later
};

class Names {
 public:
  Names(const Lexer& lexer, ValueGraph& graph) : lexer_(lexer), graph_(graph) {}

  /// Throws a ParseError if there are too many.
  Binding& declare(const std::string& name, TextSpan span, Region scope);
  void end_scope(Region scope, std::size_t offset);
  void add_class(std::string_view name) { classes_.emplace(name); }

  /// Counts a name that is kept elsewhere toward the same limit.
  void count_name(TextSpan span);

  /// Drops what only says where a name lives, like `window.` or `this.`.
  std::vector<std::string> shorten(std::vector<std::string> path) const;
  /// What a name stands for at an offset; null if that is not known.
  Binding* find(std::string_view name, std::size_t offset);
  /// The value at a path that is shortened already.
  std::optional<ValueId> find_value(std::span<const std::string> path, std::size_t offset);
  /// A member of an object, or an item of a list by its index.
  std::optional<ValueId> find_part(ValueId table, const std::string& key) const;
  /// The position in a list that a key stands for.
  std::optional<std::size_t> position_of(const std::string& key) const;

  /// The hook for a name that is read as a value.
  std::optional<ValueId> use(const Name& name);
  /// How often a parameter or a variable was used whose value is not known.
  std::size_t unknown_uses() const { return unknown_uses_; }
  /// Once the file is read, revisits the uses of names that were bound later, or bound again.
  void settle();

  const std::deque<Binding>& bindings() const { return bindings_; }
  Sharing& sharing() { return sharing_; }

 private:
  struct SameName {
    Binding* global = nullptr;
    std::vector<Binding*> locals;  ///< in the order of the file
  };
  struct ScalarUse {
    ValueId value;
    const Binding* binding;  ///< null for a symbol
  };

  void settle_symbol(ValueId symbol);
  void note_table(ValueId table, std::span<const std::string> path);

  const Lexer& lexer_;
  ValueGraph& graph_;
  std::deque<Binding> bindings_;
  std::map<std::string, SameName, std::less<>> by_name_;
  std::map<Region, std::size_t> scope_ends_;
  std::set<std::string, std::less<>> classes_;
  std::vector<ScalarUse> scalar_uses_;
  std::size_t name_count_ = 0;
  std::size_t unknown_uses_ = 0;
  Sharing sharing_;
};

}  // namespace perksim::script
