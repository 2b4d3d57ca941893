#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "sim/read/formats/godot.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "tests/support/memory_storage.hpp"

// What the tests of Godot's resources share.

namespace perksim::godot {

using Files = std::map<std::string, std::string>;

inline FileContent content_in(const Files& files, const std::string& path) {
  const MemoryStorage storage(files);
  ProjectFiles project(storage);
  const ParseOptions options{.project = &project};
  return parse_godot({std::make_shared<SourceFile>(path, files.at(path)), {}, options});
}

inline std::string position_of(const Place& place) {
  return std::to_string(place.line()) + ':' + std::to_string(place.column());
}

/// Like JSON, with a reference as <name target>, an expression as `code` and a symbol as :name.
inline std::string outline(const Document& document, Node node) {
  std::string text;
  for (const Node item : node.items()) text += ", " + outline(document, item);
  for (const Member member : node.members()) {
    const bool is_link = member.key.origin() == Origin::reference;
    text += ", " + (is_link ? outline(document, member.key) : member.key.text()) + ": " +
            outline(document, member.value);
  }
  text.erase(0, 2);
  if (!node.is_scalar()) return node.is_list() ? '[' + text + ']' : '{' + text + '}';
  if (node.origin() == Origin::reference) {
    return '<' + node.text() + ' ' + document.references[node.column()].target + '>';
  }
  if (node.origin() == Origin::expression) return '`' + node.text() + '`';
  if (node.origin() == Origin::symbol) return ':' + node.text();
  if (node.kind() == NodeKind::text) return '\'' + node.text() + '\'';
  return node.kind() == NodeKind::null ? "null" : node.text();
}

/// The tree and why defaults are missing, or else the refusal.
inline std::string outcome_in(const Files& files, const std::string& path = "game/a.tres") {
  try {
    const FileContent content = content_in(files, path);
    const std::string tree = content.tree ? outline(*content.tree, Node(*content.tree)) : "";
    return content.missing_defaults.empty() ? tree : tree + " but " + content.missing_defaults;
  } catch (const ParseError& error) {
    return position_of(error.place()) + ' ' + error.message();
  }
}

/// A resource with the script "res://a.gd", whose properties start on line 5.
inline std::string scripted(const std::string& properties,
                            const std::string& script = "res://a.gd") {
  return "[gd_resource type=\"Resource\" format=3]\n[ext_resource type=\"Script\" path=\"" +
         script + "\" id=\"s\"]\n[resource]\nscript = ExtResource(\"s\")\n" + properties;
}

/// Reads such a resource in a project with this script and some other files.
inline std::string outcome_with(const std::string& script, const std::string& properties = "",
                                Files others = {}) {
  others.insert(
      {{"game/project.godot", ""}, {"game/a.gd", script}, {"game/a.tres", scripted(properties)}});
  return outcome_in(others);
}

}  // namespace perksim::godot
