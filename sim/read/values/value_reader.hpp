#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/finding.hpp"
#include "sim/read/formats/scalars.hpp"
#include "sim/read/values/located_value.hpp"
#include "sim/read/values/shape.hpp"

// This folder holds what every step of reading shares: values with the places where they were
// written, the shapes that they must have, and the findings for those that do not.

namespace perksim {

/// Converts the values that a user wrote into numbers, flags, names and members, and collects the
/// findings of reading. A value that does not fit its key gives a finding and an empty result.
class ValueReader {
 public:
  std::vector<Finding> findings;
  std::string current_id;  ///< the id of the entry or build that is being read
  DecimalMark decimal_mark = DecimalMark::likely_point;

  Finding& report(const Code& code, const Place& place, std::string message, std::string hint);
  /// Reports that `key` holds something other than `wanted`.
  void report_bad_value(const LocatedValue& given, const KeyInfo& key, const std::string& wanted);
  void report_duplicate_key(const LocatedValue& second, const Place& first);

  /// A number within the range of `shape`, which is the key's own or that of its items.
  std::optional<double> number(const LocatedValue& given, const KeyInfo& key, const Shape& shape);
  std::optional<bool> flag(const LocatedValue& given, const KeyInfo& key);
  std::optional<std::string> text(const LocatedValue& given, const KeyInfo& key);
  /// The position of the value among the key's choices.
  std::optional<std::size_t> choice(const LocatedValue& given, const KeyInfo& key);
  /// The items of a list, as `items_of` splits it. Any that is not text or a number is reported.
  std::vector<LocatedValue> names_in(const LocatedValue& given, const KeyInfo& key,
                                     const std::function<bool(const std::string&)>& is_name = {});
  /// The members of an object, or of text such as `common:70,rare:30`, without comments.
  std::vector<LocatedValue> members(const LocatedValue& given, const KeyInfo& key);
  /// The members that are among `keys`, renamed to them, each once; unknown ones are reported.
  std::vector<LocatedValue> known_members(const LocatedValue& given, const KeyInfo& key,
                                          std::span<const KeyInfo> keys);

  /// `did you mean "x"?`, or nothing. All searches share a budget, so that many unknown names in a
  /// large design cannot cost quadratic time.
  std::optional<std::string> did_you_mean(std::string_view typed,
                                          std::span<const std::string> known);

 private:
  /// `weight of "ember"`, or just the key outside an entry.
  std::string subject(const KeyInfo& key) const;

  std::size_t compared_bytes_ = 0;
};

/// `--ignore CODE:ID`, quoted for a shell, for the hint of a finding.
std::string ignore_option(const Code& code, const std::string& id);

}  // namespace perksim
