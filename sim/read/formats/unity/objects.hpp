#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/read/formats/yaml.hpp"

// The objects of a file, as Unity wrote them: every scalar is still text.

namespace perksim::unity {

/// Tells apart the objects of one file. 0 is no object.
using FileId = std::int64_t;

/// From Unity's "YAML class ID reference".
namespace class_id {
inline constexpr FileId game_object = 1;
inline constexpr FileId transform = 4;
inline constexpr FileId mono_behaviour = 114;
inline constexpr FileId rect_transform = 224;
inline constexpr FileId prefab_instance = 1001;
}  // namespace class_id

/// The id of an asset's main object, if that is a script's.
inline constexpr FileId main_script_id = 11'400'000;

/// A `--- !u!114 &1` line and what follows it.
struct Block {
  FileId class_id = 0;
  FileId id = 0;
  bool is_stripped = false;  ///< it only stands for an object of another prefab
  TextSpan header;           ///< in the file
  std::string_view body;
};

/// A `{fileID, guid, type}`. It has no GUID if the object is in the same file.
struct Pointer {
  FileId id = 0;
  std::string guid;
  bool is_imported = false;  ///< to a prefab, a picture or the like, and not into an .asset
};

/// An object that a script holds by [SerializeReference].
struct ManagedObject {
  std::string class_name;  ///< empty for a null
  ValueId fields = 0;
};

/// A MonoBehaviour.
struct Script {
  FileId id = 0;
  ValueId fields = 0;
  TextSpan header;
  std::map<std::string, ManagedObject> managed;  ///< by their ids
  std::string managed_key;  ///< `rid`, or `id` in version 1; empty if it has no such objects
};

/// Finds the blocks without parsing them. Throws a ParseError if there are none.
std::vector<Block> split_blocks(const YamlExcerpt& file);
/// The object below a block's class name.
ValueId read_block(const YamlExcerpt& file, const Block& block, ValueGraph& graph);
Script read_script(const YamlExcerpt& file, const Block& block, ValueGraph& graph);

/// The text of a member; empty if there is none.
const std::string& text_at(const ValueGraph& graph, ValueId object, const std::string& key);
/// The items of a member that is a list; otherwise none.
const std::vector<ValueId>& items_at(const ValueGraph& graph, ValueId object,
                                     const std::string& key);
std::optional<Pointer> as_pointer(const ValueGraph& graph, ValueId value);
/// A member that is a pointer; otherwise one to no object.
Pointer pointer_at(const ValueGraph& graph, ValueId object, const std::string& key);

inline bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace perksim::unity
