#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/json_value.hpp"
#include "sim/read/formats/document.hpp"

namespace perksim {

/// A value as written, taken out of its document so that it can be joined with others and changed.
/// Only what perksim reads becomes one.
struct LocatedValue {
  NodeKind kind = NodeKind::null;
  std::string text;  ///< of a flag, a number or a text
  Place place;
  std::vector<LocatedValue> parts;  ///< of a list or an object
  std::string key;                  ///< in an object
  std::uint32_t key_offset = 0;
  std::uint32_t key_length = 0;  ///< 0 where no key was written
  bool is_cell = false;          ///< though an item of a list, its text may be a list too

  bool is_list() const { return kind == NodeKind::list; }
  bool is_object() const { return kind == NodeKind::object; }
  /// Text or a number, either of which can be a name.
  bool is_text_or_number() const { return kind == NodeKind::text || kind == NodeKind::number; }
  /// Null, empty text or an empty list.
  bool is_empty() const { return !is_object() && text.empty() && parts.empty(); }

  Place key_place() const;
  /// The first part with this key, whatever its letter case and separators.
  const LocatedValue* find(std::string_view wanted) const;
  /// A stretch of its text, without padding, and with a place of its own where the file allows.
  LocatedValue piece(std::size_t start, std::size_t length) const;
};

LocatedValue to_located_value(Node node);
LocatedValue to_located_value(const Member& member);
JsonValue to_value(const LocatedValue& value);

/// The pieces of a text between any of the separators, empty ones too.
std::vector<LocatedValue> pieces_of(const LocatedValue& text, std::string_view separators);

/// The items of a list. One value is a list of one, and text such as `fire, orbit` a list of
/// several, unless `is_name` knows it as it stands.
std::vector<LocatedValue> items_of(const LocatedValue& list,
                                   const std::function<bool(const std::string&)>& is_name = {});

/// Text such as `weapon:6` as the member of an object; empty if it has no colon.
std::optional<LocatedValue> as_member(const LocatedValue& pair);

/// Whether two values say the same, however they spell it.
bool are_equivalent(const LocatedValue& a, const LocatedValue& b);

/// For a message: `-2`, `"lots"`, `a list`.
std::string describe_value(const LocatedValue& value);

}  // namespace perksim
