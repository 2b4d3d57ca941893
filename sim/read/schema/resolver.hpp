#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/base/slips.hpp"
#include "sim/design/design.hpp"
#include "sim/read/schema/edited_draft.hpp"
#include "sim/read/schema/symbol_table.hpp"
#include "sim/read/values/value_reader.hpp"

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
  /// For each source after `level-up`, its keys as written. Some are read after the entries.
  std::vector<std::vector<LocatedValue>> source_members;

  /// Adds an item of the rule `external`. One with a `*` in it is a glob.
  void add_external(const std::string& item);

  /// Whether the text is, as it stands, an id, a provided name or an external id. No glob takes in
  /// a text that has to be taken apart first, such as `ember:2`, `a|b`, `#tag` or `a, b`.
  bool knows(const std::string& name) const;
  /// Whether `external` accepts one name, to which `verb` refers at `place`. It leaves a note if a
  /// glob accepts a name that is one slip from an id. Ask only about a name that no entry holds.
  bool accept_as_external(const std::string& name, const Place& place, std::string_view verb);
  /// Whether an unknown text such as `moon:1` is likelier one id than an id and a rank: some id
  /// holds as many colons, and what comes before the last is no slip for an id.
  bool looks_like_one_id(const std::string& text);
  /// The known name that a reference means: a program may export 3 as `3.0`, and a sheet may show
  /// it as `003` in one column only. Any other text stays as it is.
  std::string spelling_of(const std::string& text, const Place& place) const;
  /// `knows` as a predicate for `items_of`. It also accepts a rank after the name, as in `ember:2`.
  std::function<bool(const std::string&)> name_test() const;

  /// The place for a warning or a note. It is the top of the design for a value from --set, since a
  /// finding in the option itself would refuse it.
  const Place& place_to_warn(const Place& place) const {
    return place.is_override() ? design.place : place;
  }

  /// The entry that has this id; `none` for a name that is only provided. All entries must be read.
  EntryIndex entry_with_id(const std::string& id) const;
  /// Reports an unknown-rarity and returns `none` if the design has no such rarity.
  RarityIndex rarity_named(const std::string& name, const Place& place);
  /// The slot that a value names. One that is new is added, and holds one entry.
  SlotIndex slot_named(const LocatedValue& given, const KeyInfo& key);
  /// As `members`, for an object whose keys are rarities. One such as `_rare` is then no comment.
  std::vector<LocatedValue> members_by_rarity(const LocatedValue& given, const KeyInfo& key);
  /// Reports that `verb`, such as "requires", is followed by an id that does not exist.
  Finding& report_unknown_id(const std::string& id, const Place& place, std::string_view verb);

 private:
  bool matches_glob(const std::string& name) const;
  /// The position in `names` of the one that a text is a slip for.
  std::optional<std::size_t> slip_for(const std::string& text);

  std::vector<std::string> globs_;
  // These are filled when they are first needed, which is after all names are known.
  std::optional<SlipIndex> slips_;
  std::set<std::string> checked_for_slips_;
  std::optional<std::set<std::ptrdiff_t>> colon_counts_;
};

}  // namespace perksim
