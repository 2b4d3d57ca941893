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

/// A value as the user wrote it, with its place. Unlike a Node it owns its content, so it can be
/// joined with others and changed by --set. It is much larger too, so only the values that perksim
/// reads are copied into one.
struct LocatedValue {
  NodeKind kind = NodeKind::null;
  std::string text;  ///< of a flag, a number or a text
  Place place;
  std::vector<LocatedValue> parts;  ///< of a list or an object
  std::string key;                  ///< its key, if it is a member of an object
  std::uint32_t key_offset = 0;
  std::uint32_t key_length = 0;  ///< 0 where no key was written
  bool is_cell = false;  ///< it is one of several cells joined into a list, and may hold a list too
  bool is_neutral = false;  ///< a guessed link whose name does not say that it is always needed

  bool is_list() const { return kind == NodeKind::list; }
  bool is_object() const { return kind == NodeKind::object; }
  /// Either of them can be a name or an id.
  bool is_text_or_number() const { return kind == NodeKind::text || kind == NodeKind::number; }
  /// Whether it is null, empty text or an empty list.
  bool is_empty() const { return !is_object() && text.empty() && parts.empty(); }

  /// Where its key was written, or else the value itself.
  Place key_place() const;
  /// Its text, trimmed and with a plain minus. A number keeps the + that the file has before it.
  std::string signed_text() const;
  /// The first part with this key, whatever its letter case and separators.
  const LocatedValue* find(std::string_view wanted) const;
  /// A substring of its text, trimmed. The place narrows to the substring, unless the file spells
  /// the text differently, as with escapes.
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

/// Reads text such as `weapon:6` as a member of an object; empty if it has no colon.
std::optional<LocatedValue> as_member(const LocatedValue& pair, bool drops_quotes = false);

/// The members of an object, or of text that stands for one: `a:1, b:2`, or `{"a": 1, "b": 2}` as
/// programs export an object into a cell. Empty if it is neither.
std::optional<std::vector<LocatedValue>> members_in(const LocatedValue& value);

/// Whether two values are equal, ignoring how numbers and keys are spelled and the order of keys.
bool are_equivalent(const LocatedValue& a, const LocatedValue& b);

/// The value as a message shows it: `-2`, `"lots"`, `a list`.
std::string describe_value(const LocatedValue& value);

}  // namespace perksim
