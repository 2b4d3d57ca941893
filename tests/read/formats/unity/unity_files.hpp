#pragma once

#include <algorithm>
#include <map>
#include <string>

#include <fmt/format.h>

#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/unity.hpp"
#include "tests/support/memory_storage.hpp"

// Small Unity projects in memory.

namespace perksim::unity {

using Files = std::map<std::string, std::string>;

inline const std::string file_header = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

/// A MonoBehaviour of six lines, and then its fields.
inline std::string script_text(long long id, const std::string& fields,
                               const std::string& name = "", long long owner = 0) {
  return fmt::format(
      "--- !u!114 &{}\nMonoBehaviour:\n  m_GameObject: {{fileID: {}}}\n"
      "  m_Script: {{fileID: 11500000, guid: 5c, type: 3}}\n  m_Name: {}\n"
      "  m_EditorClassIdentifier: \n{}",
      id, owner, name, fields);
}

/// Its fields start on line 9.
inline std::string asset_text(const std::string& fields) {
  return file_header + script_text(11400000, fields, "A");
}

inline std::string meta_text(const std::string& guid) {
  return "fileFormatVersion: 2\r\nguid: " + guid + "\r\n";
}

/// An object is rated by how many of `cost` and `weight` it has.
inline FileContent content_of(const Files& files, const std::string& path) {
  const MemoryStorage storage(files);
  ProjectFiles project(storage);
  ParseOptions options{.project = &project};
  options.rate_record = [](const std::vector<std::string>& keys) {
    return ParseOptions::Score(
        std::ranges::count(keys, "cost") + std::ranges::count(keys, "weight"), keys.size());
  };
  return parse_unity({std::make_shared<SourceFile>(path, files.at(path)), {}, options});
}

/// As JSON, with `@target` for a reference.
inline std::string tree_text(const FileContent& content) {
  Document document = content.tree.value();
  for (Reference& reference : document.references) reference.name = "@" + reference.target;
  return to_json(to_value(Node(document)));
}

/// The tree of an asset with the GUID `aa`, or the place and the message of its refusal.
inline std::string asset_outcome(const std::string& text, Files others = {}) {
  others["g/Assets/A.asset"] = text;
  others["g/Assets/A.asset.meta"] = meta_text("aa");
  try {
    return tree_text(content_of(others, "g/Assets/A.asset"));
  } catch (const ParseError& error) {
    return fmt::format("{}:{} {}", error.place().line(), error.place().column(), error.message());
  }
}

}  // namespace perksim::unity
