#include "sim/read/import/parts/record_traits.hpp"

#include <algorithm>
#include <unordered_set>

#include "sim/base/text.hpp"
#include "sim/design/types.hpp"
#include "sim/read/import/collection.hpp"
#include "sim/read/import/parts/edge_items.hpp"

namespace perksim {
namespace {

/// How many of a list's objects, or of an object's members, are looked at to judge it.
constexpr std::size_t sample_size = 100;
/// How many levels of groups are looked through, and how many objects of each.
constexpr int group_depth = 3;
constexpr std::size_t inner_sample_size = 12;

MemberSample sample_below(Node node, Strictness strictness, int depth);

/// Notes what the words of a key suggest. Returns whether they suggest a field.
bool add_meanings(RecordTraits& traits, const Member& member, const std::string& key) {
  for (const Meaning* meaning : meanings_of(key)) {
    const std::string_view field = meaning->field;
    if (meaning->has_wildcard() || meaning->trust == Trust::suspect || field == "root" ||
        field == "branch" || entry_key(field) == nullptr) {
      continue;
    }
    const bool may_have_parts =
        is_link(*meaning) || meaning->values == Values::levels || meaning->values == Values::prices;
    if (!may_have_parts && !member.value.is_scalar()) continue;
    // A list of edges belongs to a whole tree, and to no entry.
    if (is_link(*meaning) && holds_objects(member.value) &&
        !edges_of_list(member.value, EdgeLabel(""), 1).empty())
      return false;
    // A neutral name such as `next` may be that of a group, too.
    if (field.starts_with("unlocks") && meaning->trust != Trust::firm &&
        holds_objects(member.value)) {
      traits.has_children |= may_hold_children(member);
      if (!traits.has_children) return false;
    }
    if (meaning->values == Values::levels) {
      const MemberSample ranks = sample_below(member.value, {.format = 1}, 0);
      if (ranks.wrappers > 0 || (ranks.identified > 0 && ranks.has_links)) return false;
    }
    traits.has_field = true;
    traits.has_id |= field == "id";
    traits.has_name |= field == "name";
    traits.has_links |= is_link(*meaning) && !is_blank(member.value);
    traits.has_price_or_limit |= field == "cost" || field == "max_rank";
    traits.has_entry_fields |= entry_key(field)->decides_results;
    traits.has_values |= entry_key(field)->decides_results && !is_link(*meaning);
    return true;
  }
  return false;
}

/// What the lists and objects inside an object say about it.
struct Contents {
  bool has_entries = false;  ///< objects with an identity and with entry fields, or groups of them
  bool has_linked_entries = false;
  bool has_named_entries = false;  ///< under a key such as `nodes`
};

void add_contents(Contents& contents, const Member& member, Strictness strictness, int depth) {
  if (depth == 0 || !holds_objects(member.value)) return;
  const MemberSample inner = sample_below(member.value, strictness, depth - 1);
  const bool is_identified = member.value.is_object() || inner.identified > 0;
  const bool is_linked = inner.wrappers == 0 && names_siblings(member.value);
  const bool has_entries =
      is_linked || (inner.is_of_entries() && inner.has_entry_fields && is_identified);
  const bool is_named = is_named_for_entries(member.key.text());
  contents.has_entries |= has_entries || 2 * inner.wrappers > inner.values;
  contents.has_linked_entries |= has_entries && (inner.has_links || is_linked);
  contents.has_named_entries |= has_entries && is_named;
}

/// Whether an object only groups the entries inside it. A tier with a level gate does, but a weapon
/// with a cost and some upgrades is an entry itself.
bool is_group(const RecordTraits& traits, const Contents& contents, Strictness strictness) {
  if (!traits.has_entry_fields) return traits.wraps_entries || contents.has_entries;
  if (contents.has_linked_entries && (!traits.has_links || !traits.has_price_or_limit)) return true;
  if (traits.has_id || traits.has_name)
    return contents.has_named_entries && !traits.has_price_or_limit;
  return contents.has_named_entries || (traits.wraps_entries && !strictness.is_format_1());
}

RecordTraits traits_below(Node object, Strictness strictness, int depth) {
  RecordTraits traits;
  Contents contents;
  std::size_t seen = 0;
  for (const Member member : object.members()) {
    if (++seen > sample_size) break;
    const std::string key = member.key.text();
    const FieldMatch match = match_field(key);
    if (match.key == nullptr) {
      const bool goes_by_words = !strictness.is_format_1() && !is_comment_key(key);
      if (goes_by_words && add_meanings(traits, member, key)) continue;
      traits.wraps_entries |= holds_objects(member.value) && suggests_skills(key).has_value();
      if (goes_by_words) add_contents(contents, member, strictness, depth);
      traits.wraps_entries |= goes_by_words && key == "lines" && is_sheet(object);
    } else if (!key.starts_with('_') && (!member.value.is_object() || match.is("requires"))) {
      traits.has_field = true;
      traits.has_id |= match.is("id");
      traits.has_name |= match.is("name");
      traits.has_entry_fields |= match.is_entry_specific();
      traits.has_values |= match.is_entry_specific() && !match.is_reference();
      traits.has_links |= match.is_reference() && !is_blank(member.value);
      traits.has_price_or_limit |= match.is("cost") || match.is("max_rank");
    }
  }
  traits.is_group = is_group(traits, contents, strictness);
  traits.wraps_entries |= traits.is_group;
  return traits;
}

/// Whether an object's id, or all that it has, is computed, as in most objects of ordinary code.
bool is_made_by_code(Node object) {
  bool has_literal = object.members().empty();
  for (const Member member : object.members()) {
    const Origin origin = member.value.origin();
    if (origin == Origin::expression && member.key.text() == "id") return true;
    has_literal |= origin != Origin::expression;
  }
  return !has_literal;
}

void add_to_sample(MemberSample& sample, Node value, Strictness strictness, int depth) {
  if (value.kind() == NodeKind::null || value.origin() != Origin::literal || is_only_comment(value))
    return;
  if (is_made_by_code(value)) return;
  const RecordTraits traits = traits_below(value, strictness, depth);
  ++sample.values;
  sample.objects += value.is_object() ? 1 : 0;
  sample.entries += traits.has_field && !traits.is_group ? 1 : 0;
  sample.identified += traits.has_id || traits.has_name ? 1 : 0;
  sample.wrappers += traits.is_group || (value.is_list() && holds_objects(value)) ? 1 : 0;
  sample.has_entry_fields |= traits.has_entry_fields;
  sample.has_links |= traits.has_links;
  sample.has_values |= traits.has_values;
}

MemberSample sample_below(Node node, Strictness strictness, int depth) {
  const std::size_t size = depth == group_depth ? sample_size : inner_sample_size;
  MemberSample sample;
  for (const Node item : node.items()) {
    if (sample.values == size) break;
    add_to_sample(sample, item, strictness, depth);
  }
  for (const Member member : node.members()) {
    if (sample.values == size) break;
    const std::string key = member.key.text();
    if (is_comment_key(key)) continue;
    const std::size_t entries = sample.entries;
    const std::size_t wrappers = sample.wrappers;
    add_to_sample(sample, member.value, strictness, depth);
    // In {"meta": {"name": ...}, "nodes": {"a": {...}}} the second member is not an entry.
    if (sample.entries == entries && sample.wrappers == wrappers && holds_objects(member.value) &&
        suggests_skills(key).has_value()) {
      ++sample.wrappers;
    }
  }
  return sample;
}

/// Whether a value is a list of objects with no identity, or a map of objects from rank 0 or 1 on.
bool holds_ranks(Node value) {
  if (!holds_objects(value)) return false;
  const MemberSample sample = sample_below(value, {}, 0);
  if (sample.has_links || sample.wrappers > 0) return false;
  if (value.is_list()) return sample.identified == 0 && sample.has_entry_fields;
  const auto is_rank = [](const Member& member) {
    const std::string key = member.key.text();
    return key.size() <= 2 && parse_number(key) && member.value.is_object() &&
           !member.value.find("id");
  };
  const std::string first = (*value.members().begin()).key.text();
  return (first == "0" || first == "1") &&
         value.members().count_if(is_rank) == value.members().count();
}

}  // namespace

RecordTraits traits_of(Node object, Strictness strictness) {
  return traits_below(object, strictness, group_depth);
}

MemberSample sample_of(Node node, Strictness strictness) {
  return sample_below(node, strictness, group_depth);
}

bool is_only_comment(Node item) {
  const auto is_comment = [](const Member& member) {
    const std::string key = member.key.text();
    return is_comment_key(key) ? !match_field(key).is("id")
                               : key == "comment" || key == "section" || key == "note";
  };
  if (item.kind() == NodeKind::text) {
    const std::string start = item.text().substr(0, 2);
    return start == "//" || start == "--" || start == "==" || start == "# ";
  }
  return !item.members().empty() && is_comment(*item.members().begin()) &&
         item.members().count_if(is_comment) == item.members().count();
}

bool holds_objects(Node value) {
  if (!value.items().empty()) return (*value.items().begin()).is_object();
  return !value.members().empty() && (*value.members().begin()).value.is_object();
}

TasteLikeness likeness_to_tastes(Node value) {
  const auto is_mark = [](const Member& member) {
    const std::string key = member.key.text();
    return key.starts_with('#') || (key == "skip" && member.value.kind() == NodeKind::number);
  };
  const auto is_nested = [](const Member& member) {
    return (member.value.is_object() || member.value.is_list()) &&
           !is_comment_key(member.key.text());
  };
  bool fits = value.is_object();
  for (const Member player : value.members()) {
    if (is_comment_key(player.key.text())) continue;
    const bool lacks_name = is_mark(player) && player.value.kind() == NodeKind::number;
    if (lacks_name || player.value.members().count_if(is_mark) > 0) return TasteLikeness::sure;
    fits = fits && player.value.is_object() && player.value.members().count_if(is_nested) == 0;
  }
  return fits ? TasteLikeness::possible : TasteLikeness::unlike;
}

bool is_plain_data(Node value) {
  const auto has_objects = [](Node inner) { return inner.is_object() || holds_objects(inner); };
  return value.items().count_if(has_objects) == 0 && !is_map_of_links(value) &&
         value.members().count_if([&](const Member& each) { return has_objects(each.value); }) == 0;
}

std::optional<Node> identity_of(Node object) {
  std::optional<Node> name;
  std::size_t seen = 0;
  for (const Member member : object.members()) {
    if (++seen > sample_size) break;
    if (!is_text_or_number(member.value)) continue;
    const FieldMatch match = match_field(member.key.text());
    if (match.is("id")) return member.value;
    if (match.is("name") && !name) name = member.value;
  }
  return name;
}

bool may_hold_children(const Member& member) {
  if (!holds_objects(member.value)) return false;
  const Meanings meanings = meanings_of(member.key.text());
  const Meaning* onward = meaning_as(meanings, "unlocks");
  if (onward == nullptr || onward->values != Values::ids || onward->trust == Trust::firm)
    return false;
  return member.value.is_object() || identity_of(*member.value.items().begin());
}

bool names_siblings(Node container) {
  std::vector<std::pair<std::string, Node>> objects;
  for (const Node item : container.items()) {
    if (objects.size() == sample_size) break;
    if (const auto id = identity_of(item)) objects.emplace_back(id->text(), item);
  }
  for (const Member member : container.members()) {
    if (objects.size() == sample_size) break;
    if (member.value.is_object()) objects.emplace_back(member.key.text(), member.value);
  }
  std::unordered_set<std::string> ids;
  for (const auto& object : objects) {
    if (!parse_number(object.first)) ids.insert(object.first);
  }
  const auto naming = std::ranges::count_if(objects, [&](const auto& object) {
    const auto is_other = [&](Node value) {
      return value.kind() == NodeKind::text && ids.contains(value.text()) &&
             value.text() != object.first;
    };
    return object.second.members().count_if([&](const Member& member) {
      return is_other(member.value) || member.value.items().count_if(is_other) > 0;
    }) > 0;
  });
  return naming > 0 && 3 * naming >= std::ssize(objects);
}

std::set<std::string> keys_in(Node container, bool is_single) {
  std::set<std::string> keys;
  std::size_t seen = 0;
  const auto add = [&](Node object) {
    for (const Member member : object.members()) {
      if (keys.size() == sample_size) break;
      keys.insert(member.key.text());
    }
    return ++seen < inner_sample_size;
  };
  if (is_single) {
    add(container);
    return keys;
  }
  for (const Node item : container.items()) {
    if (!add(item)) break;
  }
  for (const Member member : container.members()) {
    if (!add(member.value)) break;
  }
  return keys;
}

bool is_map_of_links(Node object) {
  std::unordered_set<std::string> keys;
  for (const Member member : object.members()) {
    if (is_comment_key(member.key.text())) continue;
    if (member.value.is_object() || holds_objects(member.value) || keys.size() > limits::entries)
      return false;
    keys.insert(member.key.text());
  }
  std::size_t filled = 0;
  std::size_t naming = 0;
  const auto is_key = [&](Node value) {
    return value.kind() == NodeKind::text && value.origin() != Origin::expression &&
           keys.contains(value.text());
  };
  for (const Member member : object.members()) {
    if (is_blank(member.value) || is_comment_key(member.key.text())) continue;
    ++filled;
    // A script's `{update = update}` only hands on a name.
    const bool is_other_key = is_key(member.value) && (member.value.origin() == Origin::literal ||
                                                       member.value.text() != member.key.text());
    naming += is_other_key || member.value.items().count_if(is_key) > 0 ? 1 : 0;
  }
  return naming > 0 && 2 * naming >= filled && !identity_of(object);
}

bool is_map_of_ranks(Node object) {
  std::size_t seen = 0;
  for (const Member member : object.members()) {
    const std::string key = member.key.text();
    if (is_comment_key(key)) continue;
    if (!holds_ranks(member.value) || is_named_for_entries(key)) return false;
    if (++seen == sample_size) break;
  }
  return seen > 1;
}

}  // namespace perksim
