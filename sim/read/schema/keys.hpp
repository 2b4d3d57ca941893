#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "sim/base/json_value.hpp"
#include "sim/read/schema/resolver.hpp"
#include "sim/read/values/shape.hpp"

// This folder declares the keys of a design file, each of them once: its name, the values that it
// takes, its help, how it is read into a Design and how it is written out again. Reading, --set
// paths, "did you mean", `show` and the JSON Schema all follow from that one declaration, so a new
// rule is a row of `rule_keys()` in rules/, and a new field a row of `entry_keys()` in entries/.
//
// The folder sees values only as LocatedValues under perksim's own names, whatever file they came
// from. A bad value becomes a finding and leaves a default, so that every index in the Design stays
// valid.

namespace perksim {

/// The declaration of a key: what it holds, how it is read into a `Target` and how it is written.
template <class Target>
struct Key {
  using Read = std::function<void(Resolver&, Target&, const LocatedValue&, const KeyInfo&)>;
  /// Returns null to leave the key out.
  using Write = std::function<JsonValue(const Design&, const Target&)>;

  KeyInfo info;
  Read read;
  Write write;

  // Modifiers for a row of a table; each sets a member of KeyInfo.
  Key cosmetic() && {
    info.decides_results = false;
    return std::move(*this);
  }
  Key naming_entries() && {
    info.names_entries = true;
    return std::move(*this).read_late();
  }
  Key read_late() && {
    info.is_read_late = true;
    return std::move(*this);
  }
  Key added_later() && {
    info.is_later_rule = true;
    return std::move(*this);
  }
  Key only_on(EntryKinds kinds) && {
    info.kinds = kinds;
    return std::move(*this);
  }
  Key since_format(int format) && {
    info.first_format = format;
    return std::move(*this);
  }
};

template <class Target>
using Keys = std::vector<Key<Target>>;

/// A key with functions of its own for reading and writing.
template <class Target>
Key<Target> custom_key(const char* name, Shape shape, const char* help,
                       typename Key<Target>::Read read, typename Key<Target>::Write write) {
  return {{name, std::move(shape), help}, std::move(read), std::move(write)};
}

template <class Number>
void store_number(Number& member, double number) {
  member = static_cast<Number>(number);
}
template <class Number>
void store_number(std::optional<Number>& member, double number) {
  member = static_cast<Number>(number);
}

template <class Plain>
JsonValue stored_value(const Plain& member) {
  return member;
}
template <class Plain>
JsonValue stored_value(const std::optional<Plain>& member) {
  return member ? JsonValue(*member) : JsonValue();
}

/// A key that is kept as it is in one member: a number, a flag, a text or a choice among an enum's
/// values, in their order.
template <class Target, class Type>
Key<Target> plain_key(const char* name, Type Target::*member, Shape shape, const char* help) {
  const auto read = [member](Resolver& in, Target& target, const LocatedValue& given,
                             const KeyInfo& key) {
    if constexpr (std::is_same_v<Type, bool>) {
      target.*member = in.flag(given, key).value_or(target.*member);
    } else if constexpr (std::is_same_v<Type, std::optional<bool>>) {
      target.*member = in.flag(given, key);
    } else if constexpr (std::is_same_v<Type, std::string>) {
      target.*member = in.text(given, key).value_or(target.*member);
    } else if constexpr (std::is_enum_v<Type>) {
      if (const auto index = in.choice(given, key)) target.*member = static_cast<Type>(*index);
    } else if (const auto number = in.number(given, key, key.shape)) {
      store_number(target.*member, *number);
    }
  };
  if constexpr (std::is_enum_v<Type>) {
    return custom_key<Target>(
        name, shape, help, read,
        [member, choices = shape.choices](const Design& /*design*/, const Target& target) {
          return JsonValue(choices[static_cast<std::size_t>(target.*member)]);
        });
  } else {
    return custom_key<Target>(name, std::move(shape), help, read,
                              [member](const Design& /*design*/, const Target& target) {
                                return stored_value(target.*member);
                              });
  }
}

/// The shape of an object that has these keys.
template <class Target>
Shape record_of(const Keys<Target>& keys) {
  std::vector<KeyInfo> infos;
  for (const auto& key : keys) infos.push_back(key.info);
  return Shape::record(std::move(infos));
}

/// Reads the members, as `known_members` gives them, whose keys are read late or else the others.
template <class Target>
void read_members(Resolver& in, const Keys<Target>& keys, Target& target,
                  const std::vector<LocatedValue>& members, bool late) {
  for (const auto& key : keys) {
    if (key.info.is_read_late != late) continue;
    const auto member = std::ranges::find(members, key.info.name, &LocatedValue::key);
    if (member != members.end() && !member->is_empty()) key.read(in, target, *member, key.info);
  }
}

/// Reads `given`, the object under the key `outer`, into `target`; `record` is `record_of(keys)`.
template <class Target>
void read_record(Resolver& in, const Keys<Target>& keys, Target& target, const LocatedValue& given,
                 const KeyInfo& outer, const Shape& record) {
  read_members(in, keys, target, in.known_members(given, outer, record.keys), false);
}

/// Writes `target` as an object, without the keys whose value is the same in `defaults`.
template <class Target>
JsonValue write_record(const Design& design, const Keys<Target>& keys, const Target& target,
                       const Target* defaults = nullptr) {
  JsonValue object = JsonValue::object();
  for (const auto& key : keys) {
    JsonValue value = key.write(design, target);
    if (value == JsonValue() || (defaults != nullptr && value == key.write(design, *defaults)))
      continue;
    object.add(key.info.name, std::move(value));
  }
  return object;
}

/// A list of `write(item)` for each item, or null if there is none.
template <class Items, class Write>
JsonValue list_or_null(const Items& items, Write write) {
  JsonValue list = JsonValue::list();
  for (const auto& item : items) list.push(write(item));
  return items.empty() ? JsonValue() : list;
}

template <class Item>
void sort_and_deduplicate(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

inline bool are_all_zero(const std::vector<double>& odds) {
  return std::ranges::all_of(odds, [](double each) { return each == 0; });
}

/// The bound of a count that has no limit of its own.
inline constexpr double max_count = 1e9;

}  // namespace perksim
