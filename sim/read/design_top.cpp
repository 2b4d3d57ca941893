// The top of a JSON object: rules, entries and imports, or a game's own keys around its entries.

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "sim/read/import/guessing.hpp"
#include "sim/read/loader.hpp"
#include "sim/read/schema/past_limits.hpp"

namespace perksim {
namespace {

const std::vector<std::string>& top_key_names() {
  static const auto names = [] {
    std::vector<std::string> all = key_names(rules_shape().keys);
    all.insert(all.end(), {"variants", "upgrades", "skills"});
    return all;
  }();
  return names;
}

/// Empty if the key is none of a design's.
std::string top_key_of(const std::string& key) {
  static const auto by_folded_name = [] {
    std::unordered_map<std::string, std::string> all;
    for (const std::string& name : top_key_names()) all[fold(name)] = name;
    return all;
  }();
  const auto found = by_folded_name.find(fold(key));
  return found == by_folded_name.end() ? std::string() : found->second;
}

bool is_typo_of_top_key(const std::string& key) {
  return std::ranges::any_of(top_key_names(),
                             [&](const std::string& name) { return is_typo_of(key, name); });
}

/// In a game's own file, `levels` may be its list of maps and `format` its own.
bool could_be_rule(const std::string& name, Node value) {
  const KeyInfo* key = find_key(rules_shape().keys, name);
  if (key == nullptr) return value.is_object();
  if (key->shape.is_numeric()) return name != "format" && parse_number(value.text());
  return key->shape.type != Shape::Type::text || value.kind() == NodeKind::text;
}

void check_object_keys(Node node, ValueReader& reader) {
  std::unordered_map<std::string, std::optional<Node>> seen;
  for (const Node item : node.items()) {
    if (!item.is_scalar()) check_object_keys(item, reader);
  }
  for (const Member member : node.members()) {
    const auto first = seen.emplace(member.key.text(), member.key);
    if (!first.second && first.first->second) {
      reader.report_duplicate_key({.place = member.key.place(), .key = first.first->first},
                                  first.first->second->place());
      reader.findings.back().severity = Severity::warning;
      first.first->second.reset();
    }
    if (!member.value.is_scalar()) check_object_keys(member.value, reader);
  }
}

}  // namespace

void warn_of_duplicate_keys(const Document& json, ValueReader& reader) {
  check_object_keys(Node(json), reader);
}

DesignLoader::Top DesignLoader::sort_top(Node object) {
  Top top;
  std::size_t count = 0;
  for (const Member member : object.members()) {
    const std::string key = member.key.text();
    if (is_comment_key(key)) continue;
    if (++count > limits::entries) refuse_entry_count(member.key.place());
    const std::string name = top_key_of(key);
    if (name.empty()) {
      top.others.push_back(member);
    } else if (name == "upgrades" || name == "skills") {
      top.entries.push_back(member);
    } else {
      top.rules.push_back(member);
      top.has_definite_rule |=
          name != "name" && name != "format" && could_be_rule(name, member.value);
    }
  }
  return top;
}

void DesignLoader::add_json(const ParsedFile& file) {
  const Node object(*file.json);
  Top top = sort_top(object);
  auto containers = find_by_option(file);
  const bool is_keyed = top.others.size() > top.rules.size() && is_keyed_by_id(object);
  const bool is_all_entries =
      top.entries.empty() && (is_keyed || (!top.has_definite_rule && is_single_entry(object)));
  if (!containers && is_all_entries) {
    add_bare(file, find_in(file, {.skills = options_.skills}), false);
    return;
  }
  if (containers) top.entries.clear();
  if (!containers) {
    containers.emplace();
    for (const Member& member : top.entries.empty() ? top.others : std::vector<Member>{}) {
      const std::string key = member.key.text();
      if (!is_typo_of_top_key(key) || suggests_skills(key) || !top.has_definite_rule) {
        find_entries(member.value, key, *containers);
      }
    }
    narrow(file, *containers, options_.skills);
  }
  std::vector<std::string> skipped;
  add_rules(top, !containers->empty(), skipped);
  check_other_keys(file, top, *containers, std::move(skipped));
  for (const Member& member : top.entries) add_listed_entries(file, member);
  add_bare(file, *containers, top.has_definite_rule);
}

void DesignLoader::add_rules(const Top& top, bool is_game_file, std::vector<std::string>& skipped) {
  std::map<std::string, Node> seen;
  for (const auto* members : {&top.rules, &top.entries}) {
    for (const Member& member : *members) {
      const std::string name = top_key_of(member.key.text());
      if (const auto first = seen.emplace(name, member.key); !first.second) {
        report_duplicate_key({.place = member.key.place(), .key = member.key.text()},
                             first.first->second.place());
      } else if (members == &top.entries || member.value.kind() == NodeKind::null) {
        continue;
      } else if (is_game_file && !could_be_rule(name, member.value)) {
        skipped.push_back(member.key.text());
      } else if (!is_game_file || name != "name" || content_.rules.empty()) {
        add_rule(member, name);
      }
    }
  }
}

void DesignLoader::add_rule(const Member& member, const std::string& name) {
  const KeyInfo* key = find_key(rules_shape().keys, name);
  const std::size_t parts = member.value.items().count() + member.value.members().count();
  if (name == "rarities" && parts > 2 * limits::rarities)
    throw too_many_rarities(member.key.place());
  if (key == nullptr) return add_variants(to_located_value(member));
  LocatedValue rule = to_located_value(member);
  rule.key = name;
  const auto first = std::ranges::find(content_.rules, name, &LocatedValue::key);
  if (first == content_.rules.end()) {
    content_.rules.push_back(std::move(rule));
  } else if (!are_equivalent(*first, rule)) {
    const bool is_plain = rule.parts.empty() && first->parts.empty();
    report(codes::bad_value, rule.key_place(),
           is_plain ? fmt::format("{} is {} here, but {} at {}", name, describe_value(rule),
                                  describe_value(*first), file_and_line(first->place))
                    : fmt::format("{} is given here and, differently, at {}", name,
                                  file_and_line(first->key_place())),
           "keep it in one file; --set changes a rule for one command");
  }
}

void DesignLoader::add_variants(const LocatedValue& variants) {
  const KeyInfo key{"variants", {}, variants_help};
  const char* example = R"(an object of paths and values, like {"mage": {"start": ["wand"]}})";
  if (!variants.is_object() && !variants.is_empty()) report_bad_value(variants, key, example);
  for (const LocatedValue& variant :
       variants.is_object() ? members(variants, key) : std::vector<LocatedValue>{}) {
    const auto first = variants_by_name_.emplace(variant.key, content_.variants.size());
    if (!variant.is_object()) {
      report_bad_value(variant, key, example);
      if (first.second) variants_by_name_.erase(first.first);
    } else if (first.second) {
      content_.variants.push_back(variant);
    } else if (const LocatedValue& other = content_.variants[first.first->second];
               other.place.file == variant.place.file || !are_equivalent(other, variant)) {
      report_duplicate_key(variant, other.key_place());
    }
    std::map<std::string, Place> paths;
    for (const LocatedValue& change : variant.parts) {
      const auto earlier = paths.emplace(change.key, change.key_place());
      if (!earlier.second && variant.is_object() && !is_comment_key(change.key)) {
        report_duplicate_key(change, earlier.first->second);
      }
    }
  }
}

void DesignLoader::check_other_keys(const ParsedFile& file, const Top& top,
                                    const std::vector<EntryContainer>& containers,
                                    std::vector<std::string> skipped) {
  std::set<std::string> holders;
  for (const EntryContainer& container : containers)
    holders.insert(fold(container.path.substr(0, container.path.find('.'))));
  std::set<std::string> present;
  for (const Member& member : top.rules) present.insert(top_key_of(member.key.text()));
  for (const Member& member : top.entries) present.insert(top_key_of(member.key.text()));
  for (const Member& member : top.others) {
    const std::string key = member.key.text();
    if (holders.contains(fold(key))) continue;
    const bool is_typo =
        containers.empty() && std::ranges::any_of(top_key_names(), [&](const auto& name) {
          return !present.contains(name) && is_typo_of(key, name);
        });
    if (!is_typo && !top.has_definite_rule) {
      skipped.push_back(key);
      continue;
    }
    report(codes::unknown_field, member.key.place(),
           fmt::format("{} is not a rule, so it was not read", in_quotes(key)),
           did_you_mean(key, top_key_names())
               .value_or("start a key of your own with _; `perksim schema` lists the rules"));
  }
  if (skipped.empty()) return;
  notes.push_back(fmt::format("{}: passed over the key{} {}", printable(file.top.file->name()),
                              skipped.size() == 1 ? "" : "s", quoted_list(skipped)));
}

void DesignLoader::add_listed_entries(const ParsedFile& file, const Member& member) {
  has_entry_key = true;
  const bool skills = fold(member.key.text()) == "skills";
  const Node value = member.value;
  if (is_import(value)) return add_import(file, to_located_value(value), skills);
  if (is_blank(value)) return;
  if (value.items().count() > limits::entries) refuse_entry_count(value.place());

  const auto start = [&] {
    Collection& collection = start_collection(file.top.file->name(), options_);
    collection.import.skills = options_.skills.value_or(skills);
    collection.is_in_design = true;
    return &collection;
  };
  Collection* current = nullptr;
  for (const Node item : value.items()) {
    if (is_import(item)) {
      add_import(file, to_located_value(item), skills);
      current = nullptr;
    } else {
      if (current == nullptr) current = start();
      add_item(*current, item);
    }
  }
  if (value.is_list()) return;
  std::vector<EntryContainer> containers;
  find_expected_entries(value, "", containers);
  if (const auto from = value.find("from"); from && containers.empty()) {
    report(codes::bad_value, from->place(), "\"from\" takes one path or glob",
           R"(for several, list an import for each: [{"from": "a.csv"}, {"from": "b.csv"}])");
  } else if (containers.empty()) {
    report(codes::bad_value, value.place(),
           fmt::format("{} holds no entries", skills ? "skills" : "upgrades"),
           R"(write a list like [{"id": "ember"}], or an import like {"from": "cards.csv"})");
  }
  Collection& collection = *start();
  std::vector<std::string> groups;
  for (const EntryContainer& container : containers) {
    add_container(collection, file, container);
    if (!container.path.empty() && (groups.empty() || groups.back() != container.path))
      groups.push_back(container.path);
  }
  if (groups.empty()) return;
  collection.notes.push_back(
      fmt::format("read the entries under {} as one list; a group's name gives them no {}",
                  quoted_list(groups), skills ? "branch" : "rarity"));
}

}  // namespace perksim
