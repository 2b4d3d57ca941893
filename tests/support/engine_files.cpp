#include "tests/support/engine_files.hpp"

#include <functional>

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim {
namespace {

const JsonValue::Object& members_in(const JsonValue& value) {
  static const JsonValue::Object no_members;
  return value.as<JsonValue::Object>() != nullptr ? *value.as<JsonValue::Object>() : no_members;
}

const JsonValue::List& items_in(const JsonValue& value) {
  static const JsonValue::List no_items;
  return value.as<JsonValue::List>() != nullptr ? *value.as<JsonValue::List>() : no_items;
}

bool is_leaf(const JsonValue& value) {
  return value.as<JsonValue::List>() == nullptr && value.as<JsonValue::Object>() == nullptr;
}

std::string bare_text(const JsonValue& value) {
  return value.as<std::string>() != nullptr ? *value.as<std::string>() : to_json(value);
}

struct Brackets {
  std::string before_key;
  std::string after_key;
  std::string list = "[]";
};

std::string literal_of(const JsonValue& value, const Brackets& style) {
  if (is_leaf(value)) return to_json(value);
  std::vector<std::string> parts;
  for (const JsonValue& item : items_in(value)) parts.push_back(literal_of(item, style));
  for (const auto& member : members_in(value)) {
    parts.push_back(style.before_key + member.first + style.after_key +
                    literal_of(member.second, style));
  }
  const std::string marks = value.as<JsonValue::List>() != nullptr ? style.list : "{}";
  return marks[0] + join(parts, ", ") + marks[1];
}

std::string assignments_of(const JsonValue& object, const Brackets& style) {
  std::string text;
  for (const auto& member : members_in(object)) {
    text += member.first + " = " + literal_of(member.second, style) + "\n";
  }
  return text;
}

/// Block style, with a list as deep as its key, as Unity writes it.
std::string yaml_of(const JsonValue& object, const std::string& indent) {
  std::string text;
  for (const auto& member : members_in(object)) {
    const JsonValue& value = member.second;
    text += indent + member.first + ":";
    if (is_leaf(value) || value == JsonValue::list()) {
      text += " " + bare_text(value) + "\n";
      continue;
    }
    text += "\n" + yaml_of(value, indent + "  ");
    for (const JsonValue& item : items_in(value)) {
      text += indent + "- ";
      text += is_leaf(item) ? bare_text(item) + "\n"
                            : yaml_of(item, indent + "  ").substr(indent.size() + 2);
    }
  }
  return text;
}

std::string xml_of(const std::string& name, const JsonValue& value) {
  std::string inside = is_leaf(value) ? bare_text(value) : "";
  for (const JsonValue& item : items_in(value)) inside += xml_of("li", item);
  for (const auto& member : members_in(value)) inside += xml_of(member.first, member.second);
  return fmt::format("<{0}>{1}</{0}>\n", name, inside);
}

std::string unity_asset(const std::string& name, const JsonValue& fields) {
  return "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n"
         "  m_Script: {fileID: 11500000, guid: 5c000000000000000000000000000001, type: 3}\n"
         "  m_Name: " +
         name + "\n" + yaml_of(fields, "  ");
}

std::string guid_of(const std::string& id) {
  return fmt::format("{:032}", std::hash<std::string>()(id));
}

const Brackets godot_style{"\"", "\": "};

}  // namespace

FileTexts design_in_every_format(const JsonValue& design) {
  const std::string script = literal_of(design, {"", ": "});
  return {
      {"d.json", to_json(design)},
      {"d.yaml", yaml_of(design, "")},
      {"d.rul", yaml_of(design, "")},
      {"d.toml", assignments_of(design, {"", " = "})},
      {"d.xml", xml_of("design", design)},
      {"d.js", "module.exports = " + script + ";\n"},
      {"d.ts", "import type {Design} from './types';\nexport default " + script + " as Design;\n"},
      {"d.lua", "return " + literal_of(design, {"", " = ", "{}"}) + "\n"},
      {"d.gd", "extends Node\nconst DESIGN = " + literal_of(design, godot_style) + "\n"},
      {"d.tres", "[gd_resource type=\"Resource\" format=3]\n\n[resource]\n" +
                     assignments_of(design, godot_style)},
      {"d.asset", unity_asset("d", design)}};
}

FileTexts godot_project(const std::string& kind, const JsonValue::List& entries) {
  FileTexts files{{"project.godot", "config_version=5\n"},
                  {"code/entry.gd",
                   "class_name Entry\nextends Resource\n@export var title: String\n"
                   "@export var cost := 1\n@export var max_rank: int = 1\n"
                   "@export var min_level = 1\n@export var requires: Array[Entry]\n"}};
  for (const JsonValue& entry : entries) {
    std::string head =
        "[gd_resource type=\"Resource\" format=3]\n\n"
        "[ext_resource type=\"Script\" path=\"res://code/entry.gd\" id=\"1\"]\n";
    std::string body = "\n[resource]\nscript = ExtResource(\"1\")\n";
    std::vector<std::string> parents;
    for (const auto& member : members_in(entry)) {
      if (member.first != "requires" && member.first != "id" && member.second != JsonValue(1)) {
        body += member.first + " = " + literal_of(member.second, godot_style) + "\n";
      }
    }
    for (const JsonValue& parent : items_in(*entry.find("requires"))) {
      head += fmt::format(
          "[ext_resource type=\"Resource\" path=\"res://data/{0}/{1}.tres\" id=\"{1}\"]\n", kind,
          bare_text(parent));
      parents.push_back("ExtResource(" + to_json(parent) + ")");
    }
    if (!parents.empty())
      body += "requires = Array[ExtResource(\"1\")]([" + join(parents, ", ") + "])\n";
    files[fmt::format("data/{}/{}.tres", kind, bare_text(*entry.find("id")))] = head + body;
  }
  return files;
}

FileTexts unity_project(const std::string& kind, const JsonValue::List& entries) {
  FileTexts files;
  for (const JsonValue& entry : entries) {
    JsonValue fields = JsonValue::object();
    for (const auto& member : members_in(entry)) {
      if (member.first != "requires" && member.first != "id")
        fields.add("_" + member.first, member.second);
    }
    JsonValue parents = JsonValue::list();
    for (const JsonValue& parent : items_in(*entry.find("requires"))) {
      parents.push("{fileID: 11400000, guid: " + guid_of(bare_text(parent)) + ", type: 2}");
    }
    fields.add("m_Requires", parents);
    const std::string id = bare_text(*entry.find("id"));
    const std::string path = fmt::format("Assets/data/{}/{}.asset", kind, id);
    files[path] = unity_asset(id, fields);
    files[path + ".meta"] = "fileFormatVersion: 2\nguid: " + guid_of(id) + "\n";
  }
  return files;
}

}  // namespace perksim
