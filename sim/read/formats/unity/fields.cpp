#include "sim/read/formats/unity/fields.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/read/formats/scalars.hpp"
#include "sim/read/formats/unity/spelling.hpp"

namespace perksim::unity {
namespace {

/// The members of an object that are not the engine's.
struct OwnFields {
  /// `script` is null for an object inside a script.
  OwnFields(const ValueGraph& graph, ValueId object, const Script* script) {
    if (graph[object].kind != NodeKind::object) return;
    const std::vector<ValueId>& parts = graph[object].parts;
    std::vector<std::string_view> keys;
    for (std::size_t i = 0; i < parts.size(); i += 2) {
      const std::string& key = graph[parts[i]].text;
      if (script == nullptr ? key == "serializedVersion" : is_engine_key(key)) continue;
      if (script != nullptr && key == "references" && graph.find(parts[i + 1], "version")) continue;
      keys.emplace_back(key);
      members.emplace_back(parts[i], parts[i + 1]);
    }
    names = inspector_names(keys);
  }

  std::vector<std::pair<ValueId, ValueId>> members;
  std::vector<std::string> names;
};

class TreeBuilder {
 public:
  TreeBuilder(const Contents& contents, const Project& project, ValueGraph& graph)
      : contents_(contents),
        project_(project),
        graph_(graph),
        main_(contents.scripts[contents.main]) {
    for (const Script& script : contents.scripts) scripts_.emplace(script.id, &script);
  }

  Tree build() {
    tree_.root = graph_.add(NodeKind::object, "", main_.header);
    if (!contents_.guid.empty()) {
      graph_.add_anchor(tree_.root, root_reference());
      if (!contents_.is_prefab && main_.id != main_script_id) {
        graph_.add_anchor(tree_.root, reference_to({&main_, main_.fields}));
      }
    }
    script_ = &main_;
    for (const auto& member : OwnFields(graph_, main_.fields, &main_).members)
      find_listed(member.second);
    fill({&main_, main_.fields}, tree_.root);
    fill_pending();
    if (!contents_.is_prefab) add_unreached();
    if (contents_.guid.empty() && names_root_) graph_.add_anchor(tree_.root, root_reference());
    return tree_;
  }

 private:
  /// An object that pointers can name: a script, or an object that a script manages.
  struct Shared {
    const Script* script = nullptr;
    ValueId fields = 0;
    const std::pair<const std::string, ManagedObject>* managed = nullptr;
  };

  Reference root_reference() const {
    return {contents_.guid.empty() ? contents_.path : contents_.guid, stem_of(contents_.path)};
  }

  Reference reference_to(const Shared& shared) const {
    const std::string id = std::to_string(shared.script->id);
    const std::string target = root_reference().target + ":" + id;
    // Each use has a copy of the name.
    const auto cut = [](const std::string& name) { return std::string(truncate_utf8(name, 256)); };
    if (shared.managed != nullptr) {
      return {target + ":" + shared.managed->first, cut(shared.managed->second.class_name)};
    }
    const std::string& name = text_at(graph_, shared.fields, "m_Name");
    return {target, name.empty() ? id : cut(name)};
  }

  /// The id in a `{rid: 1}`. A variant that adds such a field gives only the id, which is long.
  const std::string* managed_id(ValueId raw) const {
    if (script_->managed_key.empty()) return nullptr;
    const ValueGraph::Value& value = graph_[raw];
    if (value.text.size() > 12 && script_->managed.contains(value.text)) return &value.text;
    const auto id = value.parts.size() == 2 ? graph_.find(raw, script_->managed_key) : std::nullopt;
    return id && parse_whole(graph_[*id].text) ? &graph_[*id].text : nullptr;
  }

  std::optional<Shared> shared_at(ValueId raw) const {
    if (const std::string* id = managed_id(raw)) {
      const auto found = script_->managed.find(*id);
      if (found == script_->managed.end() || found->second.class_name.empty()) return std::nullopt;
      return Shared{script_, found->second.fields, &*found};
    }
    const auto pointer = as_pointer(graph_, raw);
    if (!pointer || pointer->id == 0 || !pointer->guid.empty()) return std::nullopt;
    const auto found = scripts_.find(pointer->id);
    if (found == scripts_.end()) return std::nullopt;
    return Shared{found->second, found->second->fields};
  }

  /// What the main script has in a list is written there, and is a reference anywhere else.
  void find_listed(ValueId raw) {
    for (const ValueId part : graph_[raw].parts) {
      const auto shared = graph_[raw].kind == NodeKind::list ? shared_at(part) : std::nullopt;
      if (shared) listed_.insert(shared->fields);
      find_listed(part);
    }
  }

  /// Objects are filled from a queue, since a chain of pointers may be of any length.
  ValueId object_for(const Shared& shared) {
    const auto known = objects_.try_emplace(shared.fields);
    if (known.second) {
      const TextSpan span =
          shared.managed != nullptr ? graph_[shared.fields].span : shared.script->header;
      known.first->second = graph_.add(NodeKind::object, "", span);
      graph_.add_anchor(known.first->second, reference_to(shared));
      pending_.emplace_back(shared, known.first->second);
    }
    return known.first->second;
  }

  void fill_pending() {
    for (; !pending_.empty(); pending_.pop_front())
      fill(pending_.front().first, pending_.front().second);
  }

  void add_unreached() {
    const ValueId list = graph_.add(NodeKind::list, "", main_.header);
    for (const Script& script : contents_.scripts) {
      if (&script == &main_ || objects_.contains(script.fields)) continue;
      listed_.insert(script.fields);
      graph_.append(list, object_for({&script, script.fields}));
    }
    if (graph_[list].parts.empty()) return;
    graph_[list].span = graph_[graph_[list].parts[0]].span;
    graph_.add_member(tree_.root, "subAssets", graph_[list].span, list);
    fill_pending();
  }

  void fill(const Shared& shared, ValueId object) {
    script_ = shared.script;
    is_in_main_ = object == tree_.root;
    const bool is_script = shared.managed == nullptr;
    OwnFields fields(graph_, shared.fields, is_script ? script_ : nullptr);
    const auto name = graph_.find(shared.fields, "m_Name");
    if (is_script && !is_in_main_ && name && !graph_[*name].text.empty() &&
        std::ranges::none_of(fields.names, [](const auto& key) { return fold(key) == "name"; })) {
      graph_.add_member(object, "name", graph_[*name].span, *name);
    }
    if (const auto odin = graph_.find(shared.fields, "serializationData")) {
      tree_.has_odin_data |= !items_at(graph_, *odin, "SerializationNodes").empty() ||
                             !text_at(graph_, *odin, "SerializedBytes").empty();
    }
    add_members(object, fields);
  }

  void add_members(ValueId object, OwnFields& fields) {
    for (std::size_t i = 0; i < fields.members.size(); ++i) {
      const auto [key, raw] = fields.members[i];
      const bool is_guid = graph_[raw].text.size() == 32 && names_guid(fields.names[i]);
      const ValueId value = is_guid ? raw : convert(as_list_of_one(fields.names[i], raw), false);
      graph_[key].text = std::move(fields.names[i]);
      graph_.append(object, key);
      graph_.append(object, value);
    }
  }

  static bool names_guid(const std::string& key) {
    const std::string folded = fold(key);
    return folded.ends_with("guid") || folded.ends_with("hash");
  }

  /// `[100]` is written as 64000000, which only the field's name tells from that number.
  ValueId as_list_of_one(const std::string& name, ValueId raw) {
    const std::string& text = graph_[raw].text;
    const std::string folded = fold(name);
    const bool is_plural =
        folded.ends_with('s') || folded.ends_with("list") || folded.ends_with("perlevel");
    return is_plural && text.size() == 8 && text.ends_with("0000") ? unpacked(raw) : raw;
  }

  ValueId convert(ValueId raw, bool is_item) {
    const TextSpan span = graph_[raw].span;
    if (const auto shared = shared_at(raw)) {
      if (shared->fields == main_.fields) {
        names_root_ = true;
        return graph_.add_reference(root_reference(), span);
      }
      const bool is_elsewhere = listed_.contains(shared->fields) && !(is_in_main_ && is_item);
      return is_elsewhere ? graph_.add_reference(reference_to(*shared), span) : object_for(*shared);
    }
    if (const std::string* id = managed_id(raw)) {
      if (id->starts_with('-') || script_->managed.contains(*id)) return null_at(span);
      return graph_.add_reference({root_reference().target + "::" + *id, *id}, span);
    }
    if (const auto pointer = as_pointer(graph_, raw)) return convert_pointer(*pointer, span);
    if (graph_[raw].kind == NodeKind::text) return convert_scalar(raw);
    const ValueId value = graph_.add(graph_[raw].kind, "", span);
    if (graph_[raw].kind == NodeKind::list) {
      for (const ValueId part : graph_[raw].parts) {
        const bool is_pointer = graph_[part].kind == NodeKind::object;
        const ValueId item = convert(part, true);
        if (!is_pointer || graph_[item].kind != NodeKind::null) graph_.append(value, item);
      }
    } else if (OwnFields fields(graph_, raw, nullptr); !add_dictionary(value, fields)) {
      add_members(value, fields);
    }
    return value;
  }

  ValueId null_at(TextSpan span) { return graph_.add(NodeKind::null, "", span); }

  ValueId convert_pointer(const Pointer& pointer, TextSpan span) {
    if (pointer.guid.empty()) {
      if (pointer.id == 0 || contents_.is_prefab || contents_.ids.contains(pointer.id))
        return null_at(span);
      // It names a sub-asset that was deleted.
      const std::string id = std::to_string(pointer.id);
      return graph_.add_reference({root_reference().target + ":" + id, id}, span);
    }
    auto target = project_.target_of(pointer);
    if (!target) return null_at(span);
    tree_.names_other_files = true;
    return graph_.add_reference({std::move(*target), pointer.guid}, span);
  }

  ValueId convert_scalar(ValueId raw) {
    ValueGraph::Value& value = graph_[raw];
    if (value.text.empty()) {
      value.kind = NodeKind::null;
    } else if (looks_packed(value.text)) {
      return unpacked(raw);
    } else if (auto number = as_decimal(value.text)) {
      value.kind = NodeKind::number;
      value.text = std::move(*number);
    }
    return raw;
  }

  /// The list that a run of hex digits stands for; otherwise the value itself.
  ValueId unpacked(ValueId raw) {
    const ValueGraph::Value& value = graph_[raw];
    const auto numbers = value.kind == NodeKind::text ? unpack(value.text) : std::nullopt;
    if (!numbers) return raw;
    const ValueId list = graph_.add(NodeKind::list, "", value.span);
    const bool is_verbatim = value.span.length == value.text.size();
    for (std::size_t i = 0; i < numbers->size(); ++i) {
      const TextSpan span = is_verbatim ? TextSpan{value.span.offset + 8 * i, 8} : value.span;
      graph_.append(list, graph_.add(NodeKind::number, std::to_string((*numbers)[i]), span));
    }
    return list;
  }

  /// Unity cannot save a dictionary, so scripts keep one as a list of keys and a list of values.
  bool add_dictionary(ValueId object, const OwnFields& fields) {
    if (fields.names.size() != 2 || fold(fields.names[0]) != "keys" ||
        fold(fields.names[1]) != "values") {
      return false;
    }
    const ValueGraph::Value& keys = graph_[unpacked(fields.members[0].second)];
    const ValueGraph::Value& values = graph_[unpacked(fields.members[1].second)];
    const auto is_name = [&](ValueId key) { return !graph_[key].text.empty(); };
    if (keys.kind != NodeKind::list || values.kind != NodeKind::list ||
        keys.parts.size() != values.parts.size() || !std::ranges::all_of(keys.parts, is_name)) {
      return false;
    }
    for (std::size_t i = 0; i < keys.parts.size(); ++i) {
      const ValueId value = values.parts[i];
      const ValueGraph::Value& key = graph_[keys.parts[i]];
      graph_.add_member(object, key.text, key.span,
                        graph_[value].kind == NodeKind::number ? value : convert(value, true));
    }
    return true;
  }

  const Contents& contents_;
  const Project& project_;
  ValueGraph& graph_;
  const Script& main_;
  std::map<FileId, const Script*> scripts_;
  std::map<ValueId, ValueId> objects_;  ///< by the fields that they are made from
  std::set<ValueId> listed_;
  std::deque<std::pair<Shared, ValueId>> pending_;
  const Script* script_ = nullptr;  ///< whose values are being converted
  bool is_in_main_ = false;
  bool names_root_ = false;
  Tree tree_;
};

}  // namespace

std::vector<std::string> field_names(const ValueGraph& graph, const Script& script) {
  return OwnFields(graph, script.fields, &script).names;
}

Tree build_tree(const Contents& contents, const Project& project, ValueGraph& graph) {
  return TreeBuilder(contents, project, graph).build();
}

}  // namespace perksim::unity
