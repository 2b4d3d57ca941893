#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/read/schema/overrides.hpp"
#include "sim/read/schema/symbol_table.hpp"
#include "sim/read/schema/value_reader.hpp"

namespace perksim {

/// The state that each key's read function works on while a draft becomes a Design: the design so
/// far, the findings so far, and a symbol table for each kind of name.
class Resolver : public ValueReader {
 public:
  explicit Resolver(const EditedDraft& edited) : draft(edited) {}

  const EditedDraft& draft;
  Design design;
  SymbolTable<NameIndex> names{NameMatch::exact};
  SymbolTable<> external{NameMatch::exact};
  SymbolTable<SourceIndex> sources{NameMatch::exact};
  SymbolTable<RarityIndex> rarities{NameMatch::folded};
  SymbolTable<TagIndex> tags{NameMatch::folded};
  SymbolTable<SlotIndex> slots{NameMatch::folded};
  SymbolTable<BranchIndex> branches{NameMatch::folded};

  /// Whether the name is an id, a provided name or an external id.
  bool knows(const std::string& name) const { return names.has(name) || external.has(name); }
  /// `knows` as a predicate for `items_of`. It also accepts a rank after the name, as in `ember:2`.
  std::function<bool(const std::string&)> name_test() const;

  /// Reports an unknown-rarity and returns `none` if the design has no such rarity.
  RarityIndex rarity_named(const std::string& name, const Place& place);
  /// Reports that `verb`, such as "requires", is followed by an id that does not exist.
  void report_unknown_id(const std::string& id, const Place& place, std::string_view verb);
};

}  // namespace perksim
