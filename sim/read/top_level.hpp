#pragma once

#include <string>
#include <vector>

#include "sim/read/formats/parsed_file.hpp"
#include "sim/read/import/parts/paths.hpp"

// Sorts the keys at the top of a file that is one object. In a design file they are rules, variants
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

/// The keys that a design can have at its top.
const std::vector<std::string>& top_key_names();

/// A design's own spelling of a top-level key; empty if designs have no such key.
std::string top_key_of(const std::string& key);

/// Whether a top-level key is a rule that release 0.1 lacked.
bool is_later_rule(const std::string& name);

/// Whether the value has the type of the rule. In a game's own file, `levels` may be its list of
/// maps and `format` its own version.
bool could_be_rule(const std::string& name, Node value);

bool is_called_players(const Member& member);

/// Whether a member has the name and the shape of the rule `players`, but no `#tag` or `skip` that
/// would make it sure.
bool may_be_players(const Member& member);

/// Whether a key is a typo of one that a design can have at its top.
bool is_typo_of_top_key(const std::string& key);

}  // namespace perksim
