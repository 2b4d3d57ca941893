#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/base/error.hpp"
#include "sim/base/json_value.hpp"

// sim/saved writes reports and shards as JSON, and reads them back for `diff` and `merge`. A file
// that a release wrote must open in every later one, so each has a format number, and each released
// format has frozen fixtures in tests/fixtures. Files may be cut off, edited or from a newer
// release, so nothing in them is trusted: every fault becomes an Error that names the file.
//
// This header has what reading any saved file needs.

namespace perksim {

/// The `kind` that a file of perksim's own claims near its start, even if it is cut off further on.
std::optional<std::string> claimed_kind(std::string_view bytes);

/// Parses a saved file. Throws an Error that names it if it is cut off, not perksim's, of another
/// kind or of a newer format.
JsonValue open_saved(const std::string& name, std::string_view bytes, std::string_view kind,
                     int known_format);

/// A value inside a saved file. Whatever is missing or of the wrong type throws an Error that names
/// the file and the path to the value.
class SavedValue {
 public:
  SavedValue(const JsonValue& value, std::string_view file, std::string path = {})
      : value_(&value), file_(file), path_(std::move(path)) {}

  const JsonValue& raw() const { return *value_; }
  /// Whether the member is there, and not null.
  bool has(std::string_view key) const;
  SavedValue operator[](std::string_view key) const;
  std::vector<SavedValue> items() const;
  std::vector<std::pair<std::string, SavedValue>> members() const;

  const JsonValue::List& list() const;
  const JsonValue::Object& object() const;
  const std::string& text() const;
  std::vector<std::string> texts() const;
  bool truth() const;
  double number() const;
  std::uint64_t whole(std::uint64_t least, std::uint64_t most) const;
  /// A 64-bit number that is written as text.
  std::uint64_t whole_text() const;

  /// An Error that reads "FILE is damaged: PATH `fault`".
  Error damaged(std::string_view fault) const;

 private:
  template <class Type>
  const Type& as(std::string_view wanted) const;
  std::string path_to(std::string_view key) const;

  const JsonValue* value_;
  std::string_view file_;
  std::string path_;
};

}  // namespace perksim
