#include "sim/read/import/locate.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "sim/read/import/field_names.hpp"
#include "sim/read/schema/fatal_finding.hpp"

namespace perksim {
namespace {

/// How many of a list's objects, or of an object's members, are looked at to judge it.
constexpr std::size_t sample_size = 100;

/// How much an object looks like an entry.
struct EntryTraits {
  bool has_field = false;
  bool has_id = false;
  bool has_entry_fields = false;
  bool wraps_entries = false;  ///< a key such as `nodes` holds objects
};

bool holds_objects(Node value) {
  if (!value.items().empty()) return (*value.items().begin()).is_object();
  return !value.members().empty() && (*value.members().begin()).value.is_object();
}

EntryTraits traits_of(Node object) {
  EntryTraits traits;
  std::size_t seen = 0;
  for (const Member member : object.members()) {
    if (++seen > sample_size) break;
    const std::string key = member.key.text();
    const FieldMatch match = match_field(key);
    if (match.key == nullptr) {
      traits.wraps_entries |= holds_objects(member.value) && suggests_skills(key).has_value();
    } else if (!key.starts_with('_') && (!member.value.is_object() || match.is("requires"))) {
      traits.has_field = true;
      traits.has_id |= match.is("id");
      traits.has_entry_fields |= match.is_entry_specific();
    }
  }
  return traits;
}

/// What a sample of a list's items or an object's members looks like.
struct MemberSample {
  std::size_t values = 0;
  std::size_t objects = 0;
  std::size_t entries = 0;
  std::size_t wrappers = 0;
  bool has_entry_fields = false;

  /// Adds a value, and returns false once the sample is complete.
  bool count(Node value) {
    if (value.kind() == NodeKind::null) return true;
    const EntryTraits traits = traits_of(value);
    const bool is_wrapper = traits.wraps_entries && !traits.has_entry_fields;
    ++values;
    objects += value.is_object() ? 1 : 0;
    entries += traits.has_field && !is_wrapper ? 1 : 0;
    wrappers += is_wrapper || (value.is_list() && holds_objects(value)) ? 1 : 0;
    has_entry_fields |= traits.has_entry_fields;
    return values < sample_size;
  }
  bool is_mostly_objects() const { return 2 * objects > values; }
  bool is_of_entries() const { return entries > 0 && wrappers == 0 && is_mostly_objects(); }
};

MemberSample sample_of(Node node) {
  MemberSample sample;
  for (const Node item : node.items()) {
    if (!sample.count(item)) break;
  }
  for (const Member member : node.members()) {
    const std::string key = member.key.text();
    if (is_comment_key(key)) continue;
    const std::size_t entries = sample.entries;
    const bool goes_on = sample.count(member.value);
    // In {"meta": {"name": ...}, "nodes": {"a": {...}}} the second member is not an entry.
    if (sample.entries == entries && holds_objects(member.value) &&
        suggests_skills(key).has_value()) {
      ++sample.wrappers;
    }
    if (!goes_on) break;
  }
  return sample;
}

std::string path_below(const std::string& path, const std::string& key) {
  constexpr std::size_t longest_shown = 200;
  return (path.empty() ? key : path + "." + key).substr(0, longest_shown);
}

void add_container(EntryContainer::Form form, Node node, const std::string& path,
                   bool has_entry_fields, std::vector<EntryContainer>& containers) {
  if (containers.size() == limits::entries) refuse_entry_count(node.place());
  containers.push_back({form, path, has_entry_fields, node});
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

bool is_keyed_by_id(Node object) { return object.is_object() && sample_of(object).is_of_entries(); }

bool is_single_entry(Node object) {
  const EntryTraits traits = traits_of(object);
  return (traits.has_id || traits.has_entry_fields) && !traits.wraps_entries;
}

void find_entries(Node node, const std::string& path, std::vector<EntryContainer>& containers) {
  if (node.items().empty() && node.members().empty()) return;
  const MemberSample sample = sample_of(node);
  if (sample.is_of_entries()) {
    add_container(node.is_list() ? EntryContainer::Form::list : EntryContainer::Form::keyed, node,
                  path, sample.has_entry_fields, containers);
    return;
  }
  const std::string item_path = path_below(path, "*");
  for (const Node item : node.items()) find_entries(item, item_path, containers);
  for (const Member member : node.members()) {
    if (member.value.is_scalar()) continue;
    const std::string key = member.key.text();
    if (!is_comment_key(key)) find_entries(member.value, path_below(path, key), containers);
  }
}

void find_expected_entries(Node node, const std::string& path,
                           std::vector<EntryContainer>& containers) {
  std::vector<EntryContainer> inside;
  find_entries(node, path, inside);
  const MemberSample sample = sample_of(node);
  const auto is_likely = [&](const EntryContainer& container) {
    return container.node == node || container.has_entry_fields ||
           suggests_skills(container.path.substr(std::min(path.size(), container.path.size())))
               .has_value();
  };
  const EntryTraits own = traits_of(node);
  const bool is_entry = is_single_entry(node) || (inside.empty() && own.has_field);
  const bool has_likely = std::ranges::any_of(inside, is_likely);
  if (is_entry && (own.has_entry_fields || !has_likely)) {
    add_container(EntryContainer::Form::single, node, path, true, containers);
  } else if (sample.is_mostly_objects() && (inside.empty() || (node.is_list() && !has_likely))) {
    add_container(node.is_list() ? EntryContainer::Form::list : EntryContainer::Form::keyed, node,
                  path, false, containers);
  } else {
    containers.insert(containers.end(), inside.begin(), inside.end());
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
      throw FatalFinding(
          codes::bad_value, place,
          fmt::format("{} has nothing at {}", printable(top.place().file->name()), in_quotes(path)),
          nodes[0].is_list() ? "write * for every item of a list" : suggest(step, keys));
    }
    nodes = std::move(next);
  }
  return nodes;
}

std::vector<std::string> keep_most_likely(std::vector<EntryContainer>& containers,
                                          std::optional<bool> skills, const Place& place) {
  const auto score = [&](const EntryContainer& container) {
    const auto named = suggests_skills(container.path);
    if (named && skills && named != skills) return 0;
    // In `nodes.*.effects` or `tree.edges` only the last key tells what the list is.
    const bool is_named =
        suggests_skills(container.path.substr(container.path.rfind('.') + 1)).has_value();
    return is_named || (named && container.has_entry_fields) ? 3
                                                             : (container.has_entry_fields ? 2 : 1);
  };
  int best = 0;
  for (const EntryContainer& container : containers) best = std::max(best, score(container));
  std::set<std::string> kept;
  std::set<std::string> left;
  std::erase_if(containers, [&](const EntryContainer& container) {
    (score(container) < best ? left : kept).insert(container.path);
    return score(container) < best;
  });
  if (best <= 1 && kept.size() > 1) {
    const std::vector<std::string> paths(kept.begin(), kept.end());
    throw FatalFinding(
        codes::bad_value, place, "several parts of this file could hold the entries",
        "name one with --at, or with \"at\" in an import (* is every key): " + suggest("", paths));
  }
  return {left.begin(), left.end()};
}

}  // namespace perksim
