#include "sim/read/import/locate.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "sim/read/import/field_names.hpp"
#include "sim/read/schema/past_limits.hpp"

namespace perksim {
namespace {

/// How many of a list's objects, or of an object's members, are looked at to judge it.
constexpr std::size_t sample_size = 100;

struct Likeness {
  bool has_field = false;
  bool has_id = false;
  bool is_telling = false;
  bool wraps_entries = false;  ///< a key such as `nodes` holds objects
};

bool holds_objects(Node value) {
  if (!value.items().empty()) return (*value.items().begin()).is_object();
  return !value.members().empty() && (*value.members().begin()).value.is_object();
}

Likeness likeness_of(Node object) {
  Likeness likeness;
  std::size_t seen = 0;
  for (const Member member : object.members()) {
    if (++seen > sample_size) break;
    const std::string key = member.key.text();
    const FieldMatch match = match_field(key);
    if (match.key == nullptr) {
      likeness.wraps_entries |= holds_objects(member.value) && names_skills(key).has_value();
    } else if (!key.starts_with('_') && (!member.value.is_object() || match.is("requires"))) {
      likeness.has_field = true;
      likeness.has_id |= match.is("id");
      likeness.is_telling |= match.is_telling();
    }
  }
  return likeness;
}

/// What a sample of a list's items or an object's members looks like.
struct Census {
  std::size_t values = 0;
  std::size_t objects = 0;
  std::size_t entries = 0;
  std::size_t wrappers = 0;
  bool is_telling = false;

  /// False once the sample is complete.
  bool count(Node value) {
    if (value.kind() == NodeKind::null) return true;
    const Likeness likeness = likeness_of(value);
    const bool is_wrapper = likeness.wraps_entries && !likeness.is_telling;
    ++values;
    objects += value.is_object() ? 1 : 0;
    entries += likeness.has_field && !is_wrapper ? 1 : 0;
    wrappers += is_wrapper || (value.is_list() && holds_objects(value)) ? 1 : 0;
    is_telling |= likeness.is_telling;
    return values < sample_size;
  }
  bool is_mostly_objects() const { return 2 * objects > values; }
  bool is_of_entries() const { return entries > 0 && wrappers == 0 && is_mostly_objects(); }
};

Census census_of(Node node) {
  Census census;
  for (const Node item : node.items()) {
    if (!census.count(item)) break;
  }
  for (const Member member : node.members()) {
    const std::string key = member.key.text();
    if (is_comment_key(key)) continue;
    const std::size_t entries = census.entries;
    const bool goes_on = census.count(member.value);
    // In {"meta": {"name": ...}, "nodes": {"a": {...}}} the second member is no entry.
    if (census.entries == entries && holds_objects(member.value) && names_skills(key).has_value()) {
      ++census.wrappers;
    }
    if (!goes_on) break;
  }
  return census;
}

std::string path_below(const std::string& path, const std::string& key) {
  constexpr std::size_t longest_shown = 200;
  return (path.empty() ? key : path + "." + key).substr(0, longest_shown);
}

void add_find(Find::Form form, Node node, const std::string& path, bool is_telling,
              std::vector<Find>& finds) {
  if (finds.size() == limits::entries) refuse_entry_count(node.place());
  finds.push_back({form, path, is_telling, node});
}

void add_steps(Node node, const std::string& step, std::vector<Node>& found) {
  const std::string folded = fold(step);
  std::size_t index = 0;
  for (const Node item : node.items()) {
    if (step == "*" || step == std::to_string(index++)) found.push_back(item);
    if (found.size() > limits::entries) refuse_entry_count(item.place());
  }
  for (const Member member : node.members()) {
    const std::string key = member.key.text();
    if (key == step || (!is_comment_key(key) && glob_matches(folded, fold(key)))) {
      found.push_back(member.value);
    }
    if (found.size() > limits::entries) refuse_entry_count(member.key.place());
  }
}

}  // namespace

bool is_keyed_by_id(Node object) { return object.is_object() && census_of(object).is_of_entries(); }

bool is_single_entry(Node object) {
  const Likeness likeness = likeness_of(object);
  return (likeness.has_id || likeness.is_telling) && !likeness.wraps_entries;
}

void find_entries(Node node, const std::string& path, std::vector<Find>& finds) {
  if (node.items().empty() && node.members().empty()) return;
  const Census census = census_of(node);
  if (census.is_of_entries()) {
    add_find(node.is_list() ? Find::Form::list : Find::Form::keyed, node, path, census.is_telling,
             finds);
    return;
  }
  const std::string item_path = path_below(path, "*");
  for (const Node item : node.items()) find_entries(item, item_path, finds);
  for (const Member member : node.members()) {
    if (member.value.is_scalar()) continue;
    const std::string key = member.key.text();
    if (!is_comment_key(key)) find_entries(member.value, path_below(path, key), finds);
  }
}

void find_expected_entries(Node node, const std::string& path, std::vector<Find>& finds) {
  std::vector<Find> inside;
  find_entries(node, path, inside);
  const Census census = census_of(node);
  const auto is_likely = [&](const Find& find) {
    return find.node == node || find.is_telling ||
           names_skills(find.path.substr(std::min(path.size(), find.path.size()))).has_value();
  };
  const Likeness own = likeness_of(node);
  const bool is_entry = is_single_entry(node) || (inside.empty() && own.has_field);
  const bool has_likely = std::ranges::any_of(inside, is_likely);
  if (is_entry && (own.is_telling || !has_likely)) {
    add_find(Find::Form::single, node, path, true, finds);
  } else if (census.is_mostly_objects() && (inside.empty() || (node.is_list() && !has_likely))) {
    add_find(node.is_list() ? Find::Form::list : Find::Form::keyed, node, path, false, finds);
  } else {
    finds.insert(finds.end(), inside.begin(), inside.end());
  }
}

std::vector<Node> follow_path(Node top, const std::string& path, const Place& place) {
  std::vector<Node> nodes{top};
  for (const std::string& step : split(path, '.')) {
    std::vector<Node> next;
    for (const Node node : nodes) add_steps(node, step, next);
    if (next.empty()) {
      std::vector<std::string> keys;
      for (const Member member : nodes[0].members()) {
        if (keys.size() < sample_size) keys.push_back(member.key.text());
      }
      throw Fault(
          codes::bad_value, place,
          fmt::format("{} has nothing at {}", printable(top.place().file->name()), in_quotes(path)),
          nodes[0].is_list() ? "write * for every item of a list" : suggest(step, keys));
    }
    nodes = std::move(next);
  }
  return nodes;
}

std::vector<std::string> keep_likeliest(std::vector<Find>& finds, std::optional<bool> skills,
                                        const Place& place) {
  const auto standing = [&](const Find& find) {
    const auto named = names_skills(find.path);
    if (named && skills && named != skills) return 0;
    // In `nodes.*.effects` or `tree.edges` only the last key tells what the list is.
    const bool is_named = names_skills(find.path.substr(find.path.rfind('.') + 1)).has_value();
    return is_named || (named && find.is_telling) ? 3 : (find.is_telling ? 2 : 1);
  };
  int best = 0;
  for (const Find& find : finds) best = std::max(best, standing(find));
  std::set<std::string> kept;
  std::set<std::string> left;
  std::erase_if(finds, [&](const Find& find) {
    (standing(find) < best ? left : kept).insert(find.path);
    return standing(find) < best;
  });
  if (best <= 1 && kept.size() > 1) {
    const std::vector<std::string> paths(kept.begin(), kept.end());
    throw Fault(
        codes::bad_value, place, "several parts of this file could hold the entries",
        "name one with --at, or with \"at\" in an import (* is every key): " + suggest("", paths));
  }
  return {left.begin(), left.end()};
}

}  // namespace perksim
