#include "sim/read/json_schema.hpp"

#include "sim/read/import/import.hpp"
#include "sim/read/schema/rules/rule_keys.hpp"

namespace perksim {
namespace {

JsonValue of_type(JsonValue type) { return JsonValue::object({{"type", std::move(type)}}); }
JsonValue any_of(JsonValue::List forms) { return JsonValue::object({{"anyOf", std::move(forms)}}); }
JsonValue list_of(JsonValue item) {
  return JsonValue::object({{"type", "array"}, {"items", std::move(item)}});
}
JsonValue defined(const std::string& name) {
  return JsonValue::object({{"$ref", "#/definitions/" + name}});
}
/// Ids may be numbers.
JsonValue word_schema() { return of_type(JsonValue::List{"string", "number"}); }

JsonValue with_help(const std::string& help, JsonValue schema) {
  // Draft 7 ignores whatever stands beside a reference.
  if (schema.find("$ref") != nullptr) schema = any_of({schema});
  JsonValue::Object members = *schema.as<JsonValue::Object>();
  members.emplace(members.begin(), "description", help);
  return members;
}

/// `others` is the schema of the keys that are neither listed nor comments.
JsonValue object_of(JsonValue properties, JsonValue others) {
  return JsonValue::object({{"type", "object"},
                            {"properties", std::move(properties)},
                            {"patternProperties", JsonValue::object({{"^(_|\\$|//)", true}})},
                            {"additionalProperties", std::move(others)}});
}

JsonValue schema_of(const Shape& shape);

JsonValue properties_of(const std::vector<KeyInfo>& keys) {
  JsonValue properties = JsonValue::object();
  for (const KeyInfo& key : keys)
    properties.add(key.name, with_help(key.help, schema_of(key.shape)));
  return properties;
}

JsonValue main_form_of(const Shape& shape) {
  switch (shape.type) {
    case Shape::Type::whole:
      return JsonValue::object({{"type", "integer"},
                                {"minimum", static_cast<std::int64_t>(shape.low)},
                                {"maximum", static_cast<std::int64_t>(shape.high)}});
    case Shape::Type::number:
      return JsonValue::object(
          {{"type", "number"}, {"minimum", shape.low}, {"maximum", shape.high}});
    case Shape::Type::null: return of_type("null");
    case Shape::Type::flag: return of_type("boolean");
    case Shape::Type::text: return word_schema();
    case Shape::Type::choice: return JsonValue::object({{"enum", JsonValue::list(shape.choices)}});
    case Shape::Type::requirement: return defined("requirement");
    case Shape::Type::change:
      return any_of(
          {JsonValue::object({{"type", "string"}, {"pattern", "^[-+*] *[0-9.][-+0-9.eE]*$"}}),
           JsonValue::object({{"type", "number"}, {"exclusiveMaximum", 0}}), of_type("null")});
    case Shape::Type::list: return list_of(schema_of(shape.item[0]));
    case Shape::Type::map: return object_of(JsonValue::object(), schema_of(shape.item[0]));
    case Shape::Type::record: break;
  }
  return object_of(properties_of(shape.keys), false);
}

JsonValue schema_of(const Shape& shape) {
  JsonValue::List forms{main_form_of(shape)};
  if (shape.type == Shape::Type::list && shape.item[0].type != Shape::Type::record) {
    forms.push_back(schema_of(shape.item[0]));
  }
  for (const Shape& form : shape.other_forms) forms.push_back(schema_of(form));
  return forms.size() == 1 ? forms[0] : any_of(std::move(forms));
}

JsonValue requirement_schema() {
  const JsonValue count = main_form_of(Shape::whole(1, max_count));
  const JsonValue keys = JsonValue::object({
      {"id", with_help("an entry, or a name that entries provide", word_schema())},
      {"rank",
       with_help("the least rank of `id`", any_of({count, JsonValue::object({{"const", "max"}})}))},
      {"tag", with_help("a tag that an owned entry must have", word_schema())},
      {"count", with_help("how many entries with `tag`, or how many of `any`", count)},
      {"all", with_help("requirements that must all hold", defined("requirement"))},
      {"any", with_help("requirements of which one must hold", defined("requirement"))},
  });
  return any_of({word_schema(), list_of(defined("requirement")), object_of(keys, false)});
}

/// An entry may carry any fields of the game's own.
JsonValue entry_schema(bool is_skill) {
  std::vector<KeyInfo> keys = entry_shape().keys;
  std::erase_if(keys, [&](const KeyInfo& key) { return !key.applies_to(is_skill); });
  return object_of(properties_of(keys), true);
}

JsonValue entries_schema(const std::string& kind) {
  const JsonValue with_id = JsonValue::object(
      {{"allOf", JsonValue::List{defined(kind)}}, {"required", JsonValue::List{"id"}}});
  return any_of({list_of(any_of({with_id, defined("import")})), defined("import"),
                 object_of(JsonValue::object(), defined(kind))});
}

JsonValue rule_properties() {
  Design defaults;
  defaults.sources.emplace_back();
  JsonValue properties = JsonValue::object();
  for (const auto& key : rule_keys()) {
    JsonValue schema = with_help(key.info.help, schema_of(key.info.shape));
    if (key.info.shape.is_numeric() || key.info.shape.type == Shape::Type::choice) {
      schema.add("default", key.write(defaults, defaults));
    }
    properties.add(key.info.name, std::move(schema));
  }
  return properties;
}

}  // namespace

JsonValue design_schema() {
  JsonValue properties = rule_properties();
  properties.add("variants",
                 with_help(variants_help, object_of(JsonValue::object(), of_type("object"))));
  properties.add("upgrades",
                 with_help("the pool that hands are drawn from", entries_schema("upgrade")));
  properties.add("skills", with_help("the tree that points are spent in", entries_schema("skill")));

  JsonValue import = schema_of(import_shape());
  import.add("required", JsonValue::List{"from"});
  JsonValue::Object schema = *object_of(std::move(properties), false).as<JsonValue::Object>();
  schema.insert(schema.begin(), {{"$schema", "http://json-schema.org/draft-07/schema#"},
                                 {"title", "perksim design"}});
  schema.emplace_back("definitions", JsonValue::object({{"upgrade", entry_schema(false)},
                                                        {"skill", entry_schema(true)},
                                                        {"requirement", requirement_schema()},
                                                        {"import", std::move(import)}}));
  return schema;
}

}  // namespace perksim
