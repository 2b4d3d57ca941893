#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/base/finding.hpp"
#include "sim/read/formats/scalars.hpp"
#include "sim/read/schema/located_value.hpp"

namespace perksim {

/// An entry in perksim's own words, whatever its file called the fields.
struct DraftEntry {
  std::string id;
  Place place;  ///< of the id
  bool is_skill = false;
  DecimalMark decimal_mark = DecimalMark::likely_point;
  bool damaged = false;
  std::size_t position = 0;          ///< among all entries, in the order of reading
  std::vector<LocatedValue> fields;  ///< each under its key in `entry_keys()`, once

  const LocatedValue* field(std::string_view key) const {
    for (const LocatedValue& given : fields) {
      if (given.key == key) return &given;
    }
    return nullptr;
  }
};

struct VariantFinding {
  std::string variant;
  Finding finding;
};

/// All files of a design, joined.
struct DraftContent {
  std::string name;                    ///< the first file's stem
  Place place;                         ///< the top of the first file
  std::vector<LocatedValue> rules;     ///< each under its key in `rule_keys()`, once
  std::vector<LocatedValue> variants;  ///< each under its name
  std::vector<DraftEntry> entries;     ///< the upgrades, then the skills
  std::set<std::string> external;      ///< the values of the fields that an import calls external
  std::set<std::string> dropped;       ///< the ids of rows that a `where` left out
  std::vector<Finding> findings;
  std::vector<VariantFinding> variant_findings;  ///< faults that only a variant brings
  bool is_complete = true;                       ///< false if some file could not be read
};

/// Resolves each variant once, so that its faults are reported even when it is not chosen.
std::vector<VariantFinding> check_variants(const DraftContent& content);

}  // namespace perksim
