#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/read/schema/draft_content.hpp"

// Changes to a draft, from --set or from a variant. Each is a dotted path such as `pity.step`, and
// the value to put there.

namespace perksim {

/// Whether a --set path takes only whole numbers: true of `offer_size` and `skills.grit.cost`,
/// false of `pity.step` and of a path that is unknown.
bool is_whole_setting(std::string_view path);

/// Whether a --set path is the weight of a rarity, an upgrade, a source or a rarity in a source, or
/// the most that a rarity's odds may be. A value of 0 then switches that thing off.
bool is_weight_setting(std::string_view path);

/// The change that `--set path=value` asks for. As in a variant, a change is a value whose key is
/// its path; its place is the option's own text. Throws a FatalFinding for JSON that cannot be
/// parsed.
LocatedValue parse_change(const std::string& path, const std::string& value);

/// A draft with changes laid over it. Only what a change touches is copied.
class EditedDraft {
 public:
  explicit EditedDraft(const DraftContent& original) : content(original) {}

  /// Throws a FatalFinding if the path leads nowhere. The value is checked only by `resolve`.
  void apply(const LocatedValue& change);

  /// A rule with the changes applied; null if it is not given.
  const LocatedValue* rule(std::string_view key) const;
  const DraftEntry& entry(std::size_t index) const;
  /// The changes to rarities. They are kept apart, since the rarities may have to be inferred
  /// first. Each key is the path after `rarities.`, or is empty for a change to all of them.
  const std::vector<LocatedValue>& rarity_changes() const { return rarity_changes_; }

  const DraftContent& content;

 private:
  void change_entries(bool skills, std::string_view path, const LocatedValue& change);
  /// The positions of the skills, or the upgrades, that an id, a glob or a #tag stands for.
  std::vector<std::size_t> entries_called(bool skills, std::string_view name) const;
  [[noreturn]] void refuse_entry_name(bool skills, std::string_view name,
                                      const LocatedValue& change) const;

  std::map<std::string, LocatedValue, std::less<>> rules_;
  std::map<std::size_t, DraftEntry> entries_;
  std::vector<LocatedValue> rarity_changes_;
  std::multimap<std::string_view, std::size_t> entries_by_id_;  ///< filled on first use
};

}  // namespace perksim
