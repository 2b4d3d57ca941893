#include "sim/base/name_list.hpp"

#include <algorithm>
#include <string_view>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

/// Takes the first item off a list, and leaves the comma after it.
std::string_view take_name(std::string_view& list, std::span<const std::string> known) {
  std::size_t end = std::min(list.find(','), list.size());
  std::string_view item = trim(list.substr(0, end));
  const std::size_t blanks = std::min(list.find_first_not_of(' '), list.size());
  for (const std::string& name : known) {
    for (const std::size_t start : {std::size_t{0}, blanks}) {
      if (name.size() <= item.size() || !list.substr(start).starts_with(name)) continue;
      const std::size_t next =
          std::min(list.find_first_not_of(' ', start + name.size()), list.size());
      if (next < list.size() && list[next] != ',') continue;
      item = name;
      end = next;
    }
  }
  list.remove_prefix(end);
  return item;
}

}  // namespace

std::vector<std::string> split_names(std::span<const std::string> lists,
                                     std::span<const std::string> known) {
  std::vector<std::string> names;
  for (const std::string& list : lists) {
    for (std::string_view rest = list;; rest.remove_prefix(1)) {
      if (names.emplace_back(take_name(rest, known)).empty() &&
          std::ranges::count(known, list) == 0) {
        throw Error("the list " + in_quotes(list) + " has an empty item",
                    "write the items with one comma and no space between them");
      }
      if (rest.empty()) break;
    }
  }
  return names;
}

}  // namespace perksim
