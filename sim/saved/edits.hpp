#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/base/json_value.hpp"

// Lists what differs between two JSON values. `diff` uses it for the edits to a design, and `merge`
// to say why two shards do not belong together.

namespace perksim {

/// One value that differs between two designs. Null stands for a value that is not there.
struct Edit {
  std::string path;
  JsonValue before;
  JsonValue after;
};

/// The differences between two trees, named by dotted paths that start at `path`. The items of a
/// list are matched by their `id` where all have one.
std::vector<Edit> edits_between(const JsonValue& before, const JsonValue& after,
                                const std::string& path);

/// Whether a dotted path is this key, or leads through it.
inline bool is_under(std::string_view path, std::string_view key) {
  return path.starts_with(key) && (path.size() == key.size() || path[key.size()] == '.');
}

/// A value for people: text without its quotes, and anything else as JSON.
std::string brief(const JsonValue& value);

}  // namespace perksim
