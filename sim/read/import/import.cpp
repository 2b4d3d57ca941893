#include "sim/read/import/import.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/words/meanings.hpp"

namespace perksim {
namespace {

/// A file's own names and values are never split at commas.
bool is_any_name(const std::string& /*text*/) { return true; }

LocatedValue as_list(LocatedValue member, std::vector<LocatedValue> items) {
  member.kind = NodeKind::list;
  member.parts = std::move(items);
  return member;
}

/// Parses an option's NAME=A,B into a list whose key is the name. Its place is the option itself.
LocatedValue option_list(const std::string& option, const std::string& text, const char* example) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals == 0) {
    throw Error(fmt::format("{} {} needs a name, = and a value", option, shell_word(text)),
                fmt::format("write it like {} {}", option, example));
  }
  const Place place{std::make_shared<SourceFile>(option + " " + shell_word(text), "")};
  const LocatedValue values{.kind = NodeKind::text,
                            .text = text.substr(equals + 1),
                            .place = place,
                            .key = std::string(trim(text.substr(0, equals)))};
  return as_list(values, pieces_of(values, ","));
}

const Shape& edge_source_shape() {
  static const Shape shape = Shape::record({
      {"from", {}, "the file that holds the links, relative to this one"},
      {"at", {}, "where they are in it: a dotted path, or a sheet's name"},
  });
  return shape;
}

void read_edges(ValueReader& reader, Import& import, const LocatedValue& given,
                const KeyInfo& key) {
  for (const LocatedValue& item : items_of(given, is_any_name)) {
    EdgeSource source;
    if (item.is_object()) {
      for (const LocatedValue& member : reader.known_members(item, key, edge_source_shape().keys)) {
        if (reader.text(member, key)) (member.key == "from" ? source.from : source.at) = member;
      }
      if (source.at.is_empty()) source.at.place = item.place;
    } else if (reader.text(item, key)) {
      source = {item, item, true};
    } else {
      continue;
    }
    import.edges.push_back(std::move(source));
  }
}

void read_import_key(ValueReader& reader, Import& import, const LocatedValue& member,
                     const KeyInfo& key) {
  if (key.name == "from") {
    if (reader.text(member, key)) import.from = member;
  } else if (key.name == "at") {
    import.at = reader.names_in(member, key, is_any_name);
  } else if (key.name == "roots") {
    import.roots = as_list(member, reader.names_in(member, key, is_any_name));
  } else if (key.name == "labels") {
    import.labels = reader.flag(member, key);
  } else if (key.name == "edges") {
    read_edges(reader, import, member, key);
  } else if (key.name == "where") {
    for (const LocatedValue& filter : reader.members(member, key)) {
      import.where.push_back(filter.is_list() ? filter : as_list(filter, {filter}));
    }
  } else if (key.name == "fields") {
    for (const LocatedValue& field : reader.known_members(member, key, key.shape.keys)) {
      import.fields.push_back(as_list(field, reader.names_in(field, key, is_any_name)));
    }
  } else if (key.name == "defaults") {
    import.defaults = reader.known_members(member, key, key.shape.keys);
    std::erase_if(import.defaults, [](const LocatedValue& value) { return value.is_empty(); });
  } else {
    (key.name == "external" ? import.external : import.ignored) =
        reader.names_in(member, key, is_any_name);
  }
}

}  // namespace

bool Import::maps(std::string_view name) const {
  return std::ranges::any_of(fields, [&](const LocatedValue& field) {
    return std::ranges::count(field.parts, name, &LocatedValue::text) > 0;
  });
}

std::vector<std::string> Import::named_fields() const {
  std::vector<std::string> names;
  for (const LocatedValue& filter : where) names.push_back(filter.key);
  for (const LocatedValue& name : external) names.push_back(name.text);
  for (const LocatedValue& field : fields) {
    for (const LocatedValue& name : field.parts) names.push_back(name.text);
  }
  return names;
}

const Shape& import_shape() {
  static const Shape shape = [] {
    Shape fields = entry_shape();
    for (KeyInfo& key : fields.keys)
      key.shape = Shape::list({}).or_else(Shape::of(Shape::Type::null));
    Shape defaults = entry_shape();
    std::erase_if(defaults.keys, [](const KeyInfo& key) { return key.name == "id"; });
    const Shape value = Shape::of(Shape::Type::text)
                            .or_else(Shape::of(Shape::Type::flag))
                            .or_else(Shape::of(Shape::Type::null));
    return Shape::record({
        {"from",
         {},
         "the file or folder that holds the entries, relative to this one; may be a glob"},
        {"at", Shape::list({}),
         "where they are in it: a dotted path, with * for every key, a sheet's name, or in a "
         "folder with:FIELD"},
        {"edges", Shape::list(edge_source_shape().or_else({})).or_else({}),
         "links that are listed apart from the entries: a path in that file, or another file"},
        {"roots", Shape::list({}), "the ids of entries that need none of their links"},
        {"labels", Shape::of(Shape::Type::flag),
         "whether the row under a table's header holds labels, and is no entry"},
        {"where", Shape::map(Shape::list(value)),
         "keeps the entries whose field has one of these values; null matches an empty one"},
        {"fields", fields, "which of the file's fields to read as each field; null for none"},
        {"defaults", defaults, "values for the entries that give none"},
        {"external", Shape::list({}), "fields that name only things outside this design"},
        {"ignored", Shape::list({}), "fields of the file that mean nothing here"},
    });
  }();
  return shape;
}

bool is_import(Node node) {
  const auto from = node.find("from");
  return from && from->kind() == NodeKind::text && !node.find("id");
}

Import read_import(ValueReader& reader, const LocatedValue& written, bool skills) {
  Import import{.skills = skills};
  const auto& keys = import_shape().keys;
  for (const LocatedValue& member : reader.known_members(written, {"an import"}, keys)) {
    if (member.is_empty() && member.key != "from") continue;
    read_import_key(reader, import, member, *find_key(keys, member.key));
  }
  return import;
}

Import import_from(const ReadOptions& options) {
  Import import{.is_from_options = true};
  if (!options.as.empty()) {
    import.is_kind_stated = true;
    import.skills = fold(options.as) == "skills";
    if (!*import.skills && fold(options.as) != "upgrades") {
      throw Error("--as cannot be " + in_quotes(options.as), "write --as upgrades or --as skills");
    }
  }
  if (!options.at.empty()) {
    const Place place{std::make_shared<SourceFile>("--at " + shell_word(options.at), "")};
    import.at.push_back({NodeKind::text, options.at, place});
  }
  for (const std::string& text : options.where) {
    import.where.push_back(option_list("--where", text, "class=mage,monk"));
  }
  for (const std::string& text : options.fields) {
    LocatedValue field = option_list("--field", text, "requires=parent");
    if (fold(field.key) == "edges") {
      for (const LocatedValue& path : field.parts) import.edges.push_back({path, path, true});
      continue;
    }
    const KeyInfo* key = find_key(entry_shape().keys, field.key);
    if (key == nullptr) {
      throw Error(fmt::format("--field {}: entries have no field {}", shell_word(text),
                              in_quotes(field.key)),
                  suggest(own_name_for(field.key), key_names(entry_shape().keys)));
    }
    field.key = key->name;
    std::erase_if(field.parts, [](const LocatedValue& name) { return means_nothing(name.text); });
    const auto earlier = std::ranges::find(import.fields, field.key, &LocatedValue::key);
    if (earlier == import.fields.end()) {
      import.fields.push_back(std::move(field));
    } else {
      earlier->parts.insert(earlier->parts.end(), field.parts.begin(), field.parts.end());
    }
  }
  return import;
}

}  // namespace perksim
