#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace perksim::cli {

/// All that the output of `diff` depends on besides the Diff.
struct DiffViewOptions {
  bool all = false;  ///< no list is shortened, and no rows are folded
  bool is_strict = false;
  /// By id, the entries' names that are worth showing beside it. Reports hold none.
  std::map<std::string, std::string, std::less<>> names;

  /// Empty if it has none.
  std::string name_of(std::string_view id) const {
    const auto name = names.find(id);
    return name != names.end() ? name->second : std::string();
  }
};

}  // namespace perksim::cli
