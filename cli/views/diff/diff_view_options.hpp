#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "sim/base/text.hpp"

namespace perksim::cli {

/// All that the output of `diff` depends on besides the Diff.
struct DiffViewOptions {
  bool all = false;  ///< no list is shortened, and no rows are folded
  bool is_strict = false;
  /// By id, the entries' names.
  std::map<std::string, std::string, std::less<>> names;

  /// The name to show beside an id; empty if there is none, or it only spells the id another way.
  std::string name_of(std::string_view id) const {
    const auto name = names.find(id);
    return name != names.end() && fold(name->second) != fold(id) ? name->second : std::string();
  }
};

}  // namespace perksim::cli
