#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/read/formats/parsed_file.hpp"
#include "sim/read/import/parts/paths.hpp"
#include "sim/read/schema/draft_content.hpp"
#include "sim/read/values/value_reader.hpp"

// Reads the keys at the top of a file that is one object. In a design file they are rules, variants
// and lists of entries. In a game's own file most of them are the game's, and are skipped.

namespace perksim {

/// The members of a file's top object, sorted by what each key is.
struct TopLevel {
  std::vector<Member> rules;    ///< rules and `variants`
  std::vector<Member> entries;  ///< `upgrades` and `skills`
  std::vector<Member> others;
  bool has_definite_rule = false;  ///< one besides `name` and `format`, which any file may have
  bool is_code = false;  ///< the keys are variables, of which only `rarities` is taken for a rule

  bool has_design_keys() const { return has_definite_rule || !entries.empty(); }
  /// Whether it has an import, or a rule beside `upgrades` or `skills`.
  bool is_design() const;
  /// Whether its one key may be the rule `players`, though that is not sure yet.
  bool may_be_only_players() const;
};

/// The design format that a file's top object states; 0 if it states none.
int stated_format(Node top);

/// The object whose keys may be rules: the top one, or a design that is a script's only value.
TreeSpot top_object_of(const ParsedFile& file);
TopLevel classify_top_level(const ParsedFile& file);

/// Whether a key is a typo of one that a design can have at its top.
bool is_typo_of_top_key(const std::string& key);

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
  /// A key that shows them to be the game's own, if there is one.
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
