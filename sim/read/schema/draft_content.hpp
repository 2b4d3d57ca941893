#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/base/finding.hpp"
#include "sim/read/formats/scalars.hpp"
#include "sim/read/values/located_value.hpp"

// What a Draft holds: a design's rules, variants and entries as they were written, joined from all
// its files and put under perksim's own key names. Their values have not been checked yet.

namespace perksim {

/// An upgrade or a skill with perksim's own field names, whatever its file called them.
struct DraftEntry {
  std::string id;
  Place place;  ///< of the id
  bool is_skill = false;
  DecimalMark decimal_mark = DecimalMark::likely_point;
  bool damaged = false;              ///< an error in it has been reported already
  std::size_t position = 0;          ///< among all entries, in the order of reading
  std::vector<LocatedValue> fields;  ///< each under its key in `entry_keys()`, once
  std::string coordinates;           ///< where the game draws it, if its file says

  const LocatedValue* field(std::string_view key) const {
    for (const LocatedValue& given : fields) {
      if (given.key == key) return &given;
    }
    return nullptr;
  }
};

/// The items of a field `tags`, each without the # that it may start with.
inline std::vector<LocatedValue> tag_words(LocatedValue tags) {
  // Only in a requirement is `a|b` a choice; a cell of tags may use the bar as its separator.
  std::ranges::replace(tags.text, '|', ';');
  std::vector<LocatedValue> words = items_of(tags);
  for (LocatedValue& word : words) {
    if (word.text.find_first_not_of('#') == 1) word.text.erase(0, 1);
  }
  return words;
}

/// A finding that arises only when this variant is applied.
struct VariantFinding {
  std::string variant;
  Finding finding;
};

/// A design that states its format has settled how it is read, so a doubt about that is a note.
inline Severity severity_of_doubt(int format) {
  return format == 0 ? Severity::warning : Severity::note;
}

/// All files of a design, joined.
struct DraftContent {
  std::string name;                    ///< the first file's stem
  Place place;                         ///< the start of the first file
  std::vector<LocatedValue> rules;     ///< each under its key in `rule_keys()`, once
  std::vector<LocatedValue> variants;  ///< each under its name
  std::vector<DraftEntry> entries;     ///< the upgrades, then the skills
  std::set<std::string> external;      ///< the values of the fields that an import calls external
  std::set<std::string> dropped;       ///< the ids of rows that a `where` left out
  std::vector<Finding> findings;
  std::vector<VariantFinding> variant_findings;
  bool is_complete = true;  ///< false if some file could not be read
  int format = 0;           ///< the design's `format`; 0 if it states none
  /// If entries have several guessed parents and all were taken to be needed: the warning to give
  /// should that choice turn out to change what lint finds.
  std::optional<Finding> doubt_about_parents;
};

}  // namespace perksim
