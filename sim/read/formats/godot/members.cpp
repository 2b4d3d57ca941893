#include "sim/read/formats/godot/members.hpp"

#include <map>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim::godot {
namespace {

bool is_engine_key(const std::string& key) {
  return key == "script" || key == "resource_local_to_scene" || key == "resource_name" ||
         key == "resource_path" || key == "resource_scene_unique_id" || key == "__meta__" ||
         key.starts_with("metadata/");
}

}  // namespace

void MemberWriter::write(ValueId object, const std::vector<Property>& properties,
                         const ResourceClass* its_class, TextSpan script_line) {
  static const ResourceClass no_class;
  const ResourceClass& known = its_class == nullptr ? no_class : *its_class;
  resources_.insert(object);
  std::vector<bool> is_written(known.fields.size());
  const Property* resource_name = nullptr;
  for (const Property& property : properties) {
    const std::string& key = graph_[property.key].text;
    if (key == "resource_name") resource_name = &property;
    if (is_engine_key(key)) continue;
    graph_.append(object, property.key);
    graph_.append(object, property.value.id);
    if (const auto position = known.positions.find(key); position != known.positions.end()) {
      is_written[position->second] = true;
      name_numbers(property.value.id, known.fields[position->second]);
    }
  }
  const auto written = static_cast<std::ptrdiff_t>(graph_[object].parts.size());
  for (std::size_t i = 0; i < known.fields.size(); ++i) {
    if (is_written[i]) continue;
    const ValueId value = default_of(known.fields[i], script_line);
    name_numbers(value, known.fields[i]);
    graph_.add_member(object, known.fields[i].variable->name, script_line, value);
  }
  if (its_class != nullptr) drop_underscores(object);
  if (resource_name != nullptr && !has_name(object)) {
    std::vector<ValueId>& parts = graph_[object].parts;
    graph_[resource_name->key].text = "name";
    // Keys were added to the graph in the order of the file.
    auto place = parts.begin();
    while (place - parts.begin() < written && *place < resource_name->key) place += 2;
    parts.insert(place, {resource_name->key, resource_name->value.id});
  }
}

bool MemberWriter::has_name(ValueId object) const {
  const std::vector<ValueId>& parts = graph_[object].parts;
  for (std::size_t i = 0; i < parts.size(); i += 2) {
    const std::string key = fold(graph_[parts[i]].text);
    if (key.ends_with("name") || key == "title" || key == "label") return true;
  }
  return false;
}

void MemberWriter::drop_underscores(ValueId object) {
  const std::vector<ValueId>& parts = graph_[object].parts;
  std::map<std::string, std::size_t> uses;
  for (std::size_t i = 0; i < parts.size(); i += 2) {
    std::string& key = graph_[parts[i]].text;
    const std::size_t start = key.find_first_not_of('_');
    if (start == 0 || start == std::string::npos) continue;
    if (uses.empty()) {
      for (std::size_t j = 0; j < parts.size(); j += 2) ++uses[fold(graph_[parts[j]].text)];
    }
    if (uses[fold(key)] == 1) key.erase(0, start);
  }
}

ValueId MemberWriter::default_of(const Field& field, TextSpan span) {
  if (field.is_unknown) return graph_.add(NodeKind::text, "_init(...)", span, Origin::expression);
  if (field.value == nullptr) return zero_of(field, span);
  const auto value = value_of(*field.value, *field.scope, span, 0);
  return value ? *value : graph_.add(NodeKind::null, "", span);
}

ValueId MemberWriter::zero_of(const Field& field, TextSpan span) {
  const std::string& type = field.variable->type.name;
  if (type == "bool") return graph_.add(NodeKind::flag, "false", span);
  if (type == "String" || type == "StringName" || type == "NodePath") {
    return graph_.add(NodeKind::text, "", span);
  }
  if (is_list_type(type)) return graph_.add(NodeKind::list, "", span);
  if (type == "Dictionary") return graph_.add(NodeKind::object, "", span);
  if (type == "Vector2" || type == "Vector2i") {
    const ValueId vector = graph_.add(NodeKind::object, "", span);
    for (const char* key : {"x", "y"}) {
      graph_.add_member(vector, key, span, graph_.add(NodeKind::number, "0", span));
    }
    return vector;
  }
  if (type == "int" || type == "float" || field.is_number) {
    return graph_.add(NodeKind::number, "0", span);
  }
  return graph_.add(NodeKind::null, "", span);
}

std::optional<ValueId> MemberWriter::value_of(const Term& term, LoadedScript& scope, TextSpan span,
                                              std::size_t depth) {
  switch (term.form) {
    case Term::Form::null: return graph_.add(NodeKind::null, "", span);
    case Term::Form::flag: return graph_.add(NodeKind::flag, term.text, span);
    case Term::Form::number: return graph_.add(NodeKind::number, term.text, span);
    case Term::Form::text: return links_.text(scope.locator, term.text, span);
    case Term::Form::list:
    case Term::Form::object: return collection_of(term, scope, span, depth + 1);
    case Term::Form::load: {
      const bool is_uid = term.text.starts_with("uid://");
      const auto link =
          links_.to_file(scope.locator, is_uid ? "" : term.text, is_uid ? term.text : "", span);
      if (!link) graph_.add(NodeKind::null, term.text, span);  // it counts toward the limits
      return link;
    }
    case Term::Form::expression:
      return graph_.add(NodeKind::text, term.text, span, Origin::expression);
    case Term::Form::name: break;
  }
  const Meaning meaning = library_.meaning_of(scope, term.text);
  if (meaning.term != nullptr) return value_of(*meaning.term, *meaning.script, span, depth);
  // A member is a number as in the file, and gets its name by the type of its variable.
  if (const auto number = library_.number_of(meaning)) {
    return graph_.add(NodeKind::number, std::to_string(*number), span);
  }
  // Any other name may be a variable's, and is no symbol that could stand for itself.
  const std::size_t dot = term.text.rfind('.');
  if (dot == std::string::npos) {
    return graph_.add(NodeKind::text, term.text, span, Origin::expression);
  }
  return graph_.add(NodeKind::text, term.text.substr(dot + 1), span, Origin::symbol);
}

ValueId MemberWriter::collection_of(const Term& term, LoadedScript& scope, TextSpan span,
                                    std::size_t depth) {
  if (depth > limits::nesting) {
    throw ParseError(place_of(file_, span),
                     fmt::format("a default of this script is nested past the limit of {} deep",
                                 limits::nesting),
                     "flatten it, or look for a constant that holds itself");
  }
  const bool is_list = term.form == Term::Form::list;
  const ValueId id = graph_.add(is_list ? NodeKind::list : NodeKind::object, "", span);
  for (const Term& part : term.parts) {
    const auto value = value_of(part, scope, span, depth);
    if (!value && is_list) continue;
    const ValueId added = value ? *value : graph_.add(NodeKind::null, "", span);
    if (!is_list && graph_[id].parts.size() % 2 == 0) {
      graph_[added].kind = NodeKind::text;
      graph_[added].parts.clear();
    }
    graph_.append(id, added);
  }
  return id;
}

void MemberWriter::name_numbers(ValueId id, const Field& field) {
  if (field.names == nullptr && field.key_names == nullptr) return;
  const ValueGraph::Value& value = graph_[id];
  name_number(id, field.names, NodeKind::number);
  if (resources_.contains(id)) return;  // its members have types of their own
  for (std::size_t i = 0; i < value.parts.size(); ++i) {
    const bool is_key = value.kind == NodeKind::object && i % 2 == 0;
    name_number(value.parts[i], is_key ? field.key_names : field.names,
                is_key ? NodeKind::text : NodeKind::number);
  }
}

void MemberWriter::name_number(ValueId id, const EnumNames* names, NodeKind kind) {
  ValueGraph::Value& value = graph_[id];
  if (names == nullptr || value.kind != kind) return;
  const auto number = parse_whole(value.text);
  const auto name = number ? names->find(*number) : names->end();
  // Adding a value counts the name's length toward the limits.
  if (name != names->end()) value = graph_[graph_.add(NodeKind::text, name->second, value.span)];
}

}  // namespace perksim::godot
