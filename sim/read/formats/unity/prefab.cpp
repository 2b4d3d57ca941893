#include "sim/read/formats/unity/prefab.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <set>

#include "sim/read/formats/encoding.hpp"
#include "sim/read/formats/merge_conflict.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/unity/overrides.hpp"

namespace perksim::unity {
namespace {

constexpr std::size_t longest_variant_chain = 16;

/// Whether a change is to a property of a GameObject or a Transform.
bool is_placement(std::string_view path) {
  static constexpr std::array<std::string_view, 12> keys{"m_Name",
                                                         "m_IsActive",
                                                         "m_Layer",
                                                         "m_TagString",
                                                         "m_StaticEditorFlags",
                                                         "m_RootOrder",
                                                         "m_LocalPosition",
                                                         "m_LocalRotation",
                                                         "m_LocalScale",
                                                         "m_LocalEulerAnglesHint",
                                                         "m_AnchoredPosition",
                                                         "m_SizeDelta"};
  return std::ranges::count(keys, path.substr(0, path.find('.'))) > 0;
}

/// The ids that the objects of a source prefab have in its variant.
class InheritedIds {
 public:
  InheritedIds(const YamlExcerpt& file, const std::vector<Block>& blocks, FileId instance,
               ValueGraph& graph)
      : instance_(instance) {
    for (const Block& block : blocks) {
      const bool matters =
          block.class_id == class_id::game_object || block.class_id == class_id::mono_behaviour;
      if (!block.is_stripped || !matters) continue;
      const ValueId fields = read_block(file, block, graph);
      if (pointer_at(graph, fields, "m_PrefabInstance").id != instance) continue;
      written_[pointer_at(graph, fields, "m_CorrespondingSourceObject").id] = block.id;
    }
  }

  /// An object with no stripped block has an id that Unity derives from the instance's.
  FileId of(FileId source) const {
    if (source == 0) return 0;
    const auto found = written_.find(source);
    if (found != written_.end()) return found->second;
    return (source ^ instance_) & std::numeric_limits<FileId>::max();
  }

  /// Renumbers the pointers within the source that a value holds.
  void renumber(ValueGraph& graph, ValueId value) const {
    const auto pointer = as_pointer(graph, value);
    const auto id = pointer ? graph.find(value, "fileID") : std::nullopt;
    if (pointer && id && pointer->guid.empty()) graph[*id].text = std::to_string(of(pointer->id));
    if (pointer) return;
    for (const ValueId part : graph[value].parts) renumber(graph, part);
  }

  void renumber(ValueGraph& graph, Script& script) const {
    script.id = of(script.id);
    const auto table =
        script.managed_key.empty() ? std::nullopt : graph.find(script.fields, "references");
    for (const ValueId part : graph[script.fields].parts) {
      if (part != table) renumber(graph, part);
    }
    for (const auto& managed : script.managed) renumber(graph, managed.second.fields);
  }

 private:
  FileId instance_;
  std::map<FileId, FileId> written_;
};

class PrefabReader {
 public:
  PrefabReader(const Project& project, ValueGraph& graph) : project_(project), graph_(graph) {}

  Prefab read(const YamlExcerpt& file, const std::vector<Block>& blocks) {
    const auto instance = std::ranges::find_if(blocks, [](const Block& block) {
      return block.class_id == class_id::prefab_instance && has_variant_root(block.body);
    });
    Prefab prefab = instance == blocks.end() ? Prefab{} : inherit(file, blocks, *instance);
    for (const Block& block : blocks) {
      if (block.is_stripped) continue;
      if (block.class_id == class_id::mono_behaviour) {
        prefab.components.push_back(read_script(file, block, graph_));
      }
      const bool is_transform =
          block.class_id == class_id::transform || block.class_id == class_id::rect_transform;
      if (is_transform && prefab.root == 0 && mentions(block.body, "m_Father: {fileID: 0}")) {
        prefab.root = pointer_at(graph_, read_block(file, block, graph_), "m_GameObject").id;
      }
    }
    return prefab;
  }

 private:
  Prefab read_source(const YamlExcerpt& variant, ValueId instance) {
    const auto pointer = graph_.find(instance, "m_SourcePrefab");
    if (!pointer || ++sources_ > longest_variant_chain) return {.lacks_source = true};
    const std::string& guid = text_at(graph_, *pointer, "guid");
    const auto path = project_.path_of(guid);
    if (!path && project_.is_media(guid)) return {};  // a model has no scripts
    auto bytes = path ? project_.read(*path) : std::nullopt;
    if (!bytes || (bytes_ += bytes->size()) > limits::file_bytes) return {.lacks_source = true};
    const std::string text = decode_text(std::move(*bytes)).text;
    if (find_conflict_marker(text)) return {.lacks_source = true};
    const TextSpan span = graph_[*pointer].span;
    const YamlExcerpt source{variant.file, text, [&](TextSpan /*own*/) { return span; }};
    try {
      return read(source, split_blocks(source));
    } catch (const ParseError& error) {
      if (error.cause() != ParseError::Cause::syntax) throw;
      return {.lacks_source = true};
    }
  }

  Prefab inherit(const YamlExcerpt& file, const std::vector<Block>& blocks, const Block& block) {
    const ValueId instance = read_block(file, block, graph_);
    const ValueId changes = graph_.find(instance, "m_Modification").value_or(instance);
    const InheritedIds ids(file, blocks, block.id, graph_);
    Prefab prefab = read_source(file, instance);
    remove_components(prefab, changes);
    prefab.root = ids.of(prefab.root);

    std::map<FileId, std::vector<ValueId>> overrides;
    for (const ValueId item : items_at(graph_, changes, "m_Modifications")) {
      overrides[ids.of(pointer_at(graph_, item, "target").id)].push_back(item);
    }
    for (Script& script : prefab.components) {
      ids.renumber(graph_, script);
      script.header = block.header;
      auto own = overrides.extract(script.id);
      if (!own) continue;
      const bool is_known = graph_.find(script.fields, "m_Script").has_value();
      prefab.lacks_changes |= !apply_overrides(graph_, std::move(own.mapped()), script, is_known);
    }
    if (!prefab.lacks_source) return prefab;
    // Any other target may be a script, of which only the changes are known.
    for (const auto& target : overrides) {
      if (std::ranges::any_of(target.second, [&](ValueId item) {
            return is_placement(text_at(graph_, item, "propertyPath"));
          })) {
        continue;
      }
      Script script{target.first, graph_.add(NodeKind::object, "", block.header), block.header};
      prefab.lacks_changes |= !apply_overrides(graph_, target.second, script, false);
      prefab.components.push_back(std::move(script));
    }
    return prefab;
  }

  void remove_components(Prefab& prefab, ValueId changes) const {
    std::set<FileId> removed;
    for (const char* key : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
      for (const ValueId item : items_at(graph_, changes, key)) {
        if (const auto pointer = as_pointer(graph_, item)) removed.insert(pointer->id);
      }
    }
    removed.erase(0);
    std::erase_if(prefab.components, [&](const Script& script) {
      return removed.contains(script.id) ||
             removed.contains(pointer_at(graph_, script.fields, "m_GameObject").id);
    });
  }

  const Project& project_;
  ValueGraph& graph_;
  std::size_t sources_ = 0;
  std::size_t bytes_ = 0;  ///< of all sources
};

}  // namespace

Prefab read_prefab(const YamlExcerpt& file, const std::vector<Block>& blocks,
                   const Project& project, ValueGraph& graph) {
  return PrefabReader(project, graph).read(file, blocks);
}

}  // namespace perksim::unity
