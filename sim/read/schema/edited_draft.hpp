#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/read/schema/draft_content.hpp"

namespace perksim {

/// A draft with changes laid over it, as overrides.hpp makes them. Only what a change touches is
/// copied.
class EditedDraft {
 public:
  using PositionsById = std::multimap<std::string_view, std::size_t>;

  explicit EditedDraft(const DraftContent& original) : content(original) {}

  /// A rule with the changes applied; null if it is not given.
  const LocatedValue* rule(std::string_view key) const;
  const DraftEntry& entry(std::size_t index) const;
  /// The changes to rarities. They are kept apart, since the rarities may have to be inferred
  /// first. Each key is the path after `rarities.`, or is empty for a change to all of them.
  const std::vector<LocatedValue>& rarity_changes() const { return rarity_changes_; }

  /// The copy of a rule that changes are made to; a null value if the rule is not given.
  LocatedValue& rule_to_change(const std::string& key);
  DraftEntry& entry_to_change(std::size_t index);
  void add_rarity_change(LocatedValue change) { rarity_changes_.push_back(std::move(change)); }

  const PositionsById& entries_by_id();

  const DraftContent& content;

 private:
  std::map<std::string, LocatedValue, std::less<>> rules_;
  std::map<std::size_t, DraftEntry> entries_;
  std::vector<LocatedValue> rarity_changes_;
  PositionsById entries_by_id_;  ///< filled on first use
};

}  // namespace perksim
