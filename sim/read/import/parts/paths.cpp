#include "sim/read/import/parts/paths.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/read/import/collection.hpp"
#include "sim/read/import/parts/record_traits.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

/// A dot inside a key is written as ?, which matches it.
std::string path_below(const std::string& path, std::string step) {
  constexpr std::size_t longest_shown = 200;
  std::ranges::replace(step, '.', '?');
  return std::string(truncate_utf8(path.empty() ? step : path + "." + step, longest_shown));
}

void add_steps(const TreeSpot& spot, const std::string& step, std::vector<TreeSpot>& found) {
  const std::string folded = fold(step);
  const bool is_position = step.find_first_not_of("0123456789") == std::string::npos;
  std::size_t position = 0;
  for (const Node item : spot.node.items()) {
    const auto name = step == "*" || is_position ? std::nullopt : identity_of(item);
    if (step == "*" || step == std::to_string(position) ||
        (name && glob_matches(folded, fold(name->text())))) {
      found.push_back(spot.item(item, position));
    }
    ++position;
    if (found.size() > limits::entries) refuse_entry_count(item.place());
  }
  for (const Member member : spot.node.members()) {
    const std::string key = member.key.text();
    if (key == step || (!is_comment_key(key) && glob_matches(folded, fold(key)))) {
      found.push_back(spot.member(member));
    }
    if (found.size() > limits::entries) refuse_entry_count(member.key.place());
  }
}

}  // namespace

TreeSpot TreeSpot::item(Node value, std::size_t position) const {
  TreeSpot below{value, path_below(path, "*"), path_below(exact_path, std::to_string(position)),
                 holder, group};
  if (const auto name = identity_of(value)) {
    below.group = name;
    // Sheets are no siblings: each has columns of its own, and goes by its name.
    if (is_sheet(value)) below.exact_path = below.path = path_below(path, name->text());
  }
  return below;
}

TreeSpot TreeSpot::member(const Member& member) const {
  const std::string key = member.key.text();
  const bool is_plain = is_named_for_entries(key) || has_word(key, "entry|row|line|list|data");
  return {member.value, path_below(path, key), path_below(exact_path, key), node,
          is_plain ? group : member.key};
}

std::vector<TreeSpot> follow_path(Node top, const std::string& path, const Place& place) {
  std::vector<TreeSpot> spots{{top}};
  for (const std::string& step : split(path, '.')) {
    std::vector<TreeSpot> next;
    for (const TreeSpot& spot : spots) add_steps(spot, step, next);
    if (next.empty()) {
      constexpr std::size_t most_suggested = 100;
      std::vector<std::string> keys;
      for (const Member member : spots[0].node.members()) {
        if (keys.size() < most_suggested) keys.push_back(member.key.text());
      }
      throw NothingFound(
          codes::bad_value, place,
          fmt::format("{} has nothing at {}", printable(top.place().file->name()), in_quotes(path)),
          spots[0].node.is_list() ? "write * for every item of a list" : suggest(step, keys));
    }
    spots = std::move(next);
  }
  return spots;
}

}  // namespace perksim
