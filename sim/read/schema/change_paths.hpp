#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/read/schema/resolver.hpp"

namespace perksim {

/// Finds the rule that a path in an entry's `changes` names, such as `upgrades.#fire.weight`. All
/// sources, slots and tags must be known.
class ChangePaths {
 public:
  explicit ChangePaths(Resolver& in) : in_(in) {}

  /// The change, still without its amount, for a member whose key is the path. Its `path` is in
  /// the design's own spelling. Empty after an error, and if it names a row that was left out.
  std::optional<RuleChange> find(const LocatedValue& member);

 private:
  // Each of these completes `change` from the rest of the path, or returns false.
  bool find_rarity(RuleChange& change, const std::string& name);
  bool find_slot(RuleChange& change, const std::string& name);
  bool find_sources(RuleChange& change, const std::string& rest);
  bool find_upgrades(RuleChange& change, const std::string& rest);

  bool choose_sources(RuleChange& change, const std::string& name, const std::string& key);
  std::vector<SourceIndex> sources_called(const std::string& name);
  /// The entries of any kind that an id, a glob or a `#tag` stands for.
  const std::vector<EntryIndex>& entries_called(const std::string& name);
  bool refuse(const Code& code, const std::string& reason, std::string hint);
  bool refuse_unknown_path();
  /// Whether the design's changes so far stay within the limits on their size.
  bool is_within_limits(const RuleChange& change);

  Resolver& in_;
  const LocatedValue* member_ = nullptr;  ///< the one that `find` was called with
  std::map<std::string, std::vector<EntryIndex>> entries_by_name_;
  std::size_t targets_ = 0;
  std::size_t ids_compared_ = 0;
  bool is_too_large_ = false;
};

/// Whether a text has the form of a path that a change can take, whatever ids it holds.
bool is_change_path(std::string_view path);

/// The rule that a path of that form names, going by its form alone.
std::optional<RuleChange::Rule> rule_of_path(std::string_view path);

/// The path of that form which a text is a slip for, as `ofer_size` and `rarity.rare` are.
std::optional<std::string> path_one_slip_from(std::string_view text);
inline bool is_slip_for_change_path(std::string_view text) {
  return path_one_slip_from(text).has_value();
}

/// Whether the rule takes only whole additions above 0.
inline bool only_grows(RuleChange::Rule rule) { return rule >= RuleChange::Rule::slot_capacity; }

}  // namespace perksim
