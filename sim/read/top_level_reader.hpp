#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/read/schema/draft_content.hpp"
#include "sim/read/top_level.hpp"
#include "sim/read/values/value_reader.hpp"

namespace perksim {

/// Collects the rules and variants of all of a design's files, and reports where they disagree.
class TopLevelReader {
 public:
  TopLevelReader(ValueReader& reader, DraftContent& content) : reader_(reader), content_(content) {}

  /// Adds one file's rules and variants to the draft. A game's own file has its entries under other
  /// keys than `upgrades` and `skills`. `used` are the paths of what was read under other keys.
  /// Returns the keys that it skipped with no finding.
  std::vector<std::string> read(const TopLevel& top, bool is_game_file,
                                const std::vector<std::string>& used);

  /// A key `players` with no `#tag` or `skip` in it may be the game's own, and only the ids tell.
  /// Once the draft has its entries, this adds those that are the rule, and returns them.
  std::vector<Member> settle_players();

 private:
  struct DoubtfulPlayers {
    Member member;
    bool is_in_design = false;  ///< where any other unread key gets a warning
    bool is_among_game_keys = false;
  };

  void set_players_aside(const Member& member, const TopLevel& top, bool is_game_file,
                         std::vector<std::string>& skipped);
  /// A key inside `players` which shows that it is the game's own, and not the rule.
  std::optional<std::string> key_foreign_to_players(const DoubtfulPlayers& doubtful);
  void add_rules(const TopLevel& top, bool is_game_file, std::vector<std::string>& skipped);
  void add_rule(const Member& member, const std::string& name, bool is_game_file);
  void add_variants(const LocatedValue& variants);
  void check_other_keys(const TopLevel& top, bool is_game_file,
                        const std::vector<std::string>& used, std::vector<std::string>& skipped);

  ValueReader& reader_;
  DraftContent& content_;
  std::map<std::string, std::size_t> variants_by_name_;
  std::vector<DoubtfulPlayers> doubtful_players_;
};

}  // namespace perksim
