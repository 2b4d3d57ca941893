#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/read/draft.hpp"
#include "sim/read/schema/draft_content.hpp"

namespace perksim {

/// Whether a --set path takes only whole numbers: true of `offer_size` and `skills.grit.cost`,
/// false of `pity.step` and of a path that is unknown.
bool is_whole_setting(std::string_view path);

/// A change is a value whose key is its path, as in a variant. Its place is the option's own text.
/// Throws a FatalFinding for JSON that cannot be parsed.
LocatedValue change_from(const Override& override);

/// A draft with changes laid over it. Only what a change touches is copied.
class EditedDraft {
 public:
  explicit EditedDraft(const DraftContent& original) : content(original) {}

  /// Throws a FatalFinding if the path leads nowhere. Values are checked when the draft is
  /// resolved.
  void apply(const LocatedValue& change);

  /// Null where it is not given.
  const LocatedValue* rule(std::string_view key) const;
  const DraftEntry& entry(std::size_t index) const;
  /// Kept apart, since the rarities that they change may be ones that nobody wrote. Each key is the
  /// path after `rarities.`, or empty for all of them.
  const std::vector<LocatedValue>& rarity_changes() const { return rarity_changes_; }

  const DraftContent& content;

 private:
  void change_entries(bool skills, std::string_view path, const LocatedValue& change);

  std::map<std::string, LocatedValue, std::less<>> rules_;
  std::map<std::size_t, DraftEntry> entries_;
  std::vector<LocatedValue> rarity_changes_;
  std::multimap<std::string_view, std::size_t> entries_by_id_;  ///< filled on first use
};

}  // namespace perksim
