#include "sim/read/formats/unity/overrides.hpp"

#include <algorithm>
#include <utility>

#include "sim/read/files/size_limits.hpp"
#include "sim/read/formats/scalars.hpp"
#include "sim/read/formats/unity/spelling.hpp"

namespace perksim::unity {
namespace {

/// Removes a start like `data[3]` from a path, and gives what is between the brackets.
std::optional<std::string_view> take_index(std::string_view& path, std::string_view opening) {
  if (!path.starts_with(opening)) return std::nullopt;
  const std::size_t end = path.find(']');
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view index = path.substr(opening.size(), end - opening.size());
  path.remove_prefix(std::min(end + 2, path.size()));
  return index;
}

/// One change, with a path like `levels.Array.data[2].cost` or `levels.Array.size`.
class PropertyChange {
 public:
  PropertyChange(ValueGraph& graph, ValueId item, bool is_known)
      : graph_(graph), item_(item), span_(graph[item].span), is_known_(is_known) {
    if (const auto path = graph.find(item, "propertyPath")) span_ = graph[*path].span;
  }

  bool apply(Script& script) {
    std::string_view path = text_at(graph_, item_, "propertyPath");
    if (path.empty() || std::cmp_greater(std::ranges::count(path, '.'), limits::nesting))
      return false;
    const auto id = take_index(path, "managedReferences[");
    if (!id) return set(script.fields, path);
    if (script.managed_key.empty()) script.managed_key = "rid";
    const auto known = script.managed.try_emplace(std::string(*id));
    ManagedObject& managed = known.first->second;
    if (known.second) managed = {std::string(*id), graph_.add(NodeKind::object, "", span_)};
    if (!path.empty()) return set(managed.fields, path);
    // The value is like `Assembly Namespace.Class`.
    const std::string& type = text_at(graph_, item_, "value");
    managed.class_name = type.substr(type.find_last_of(" .") + 1);
    return true;
  }

 private:
  ValueId blank() { return graph_.add(NodeKind::text, "", span_); }

  bool set(ValueId at, std::string_view path) {
    while (!path.empty()) {
      if (path == "Array.size") return resize(at, parse_whole(text_at(graph_, item_, "value")));
      if (const auto written = take_index(path, "Array.data[")) {
        const auto index = parse_whole(*written);
        if (!index || *index < 0 || !make_list(at)) return false;
        if (std::cmp_greater_equal(*index, graph_[at].parts.size())) {
          // Unity keeps the changes to items that a list no longer has.
          if (is_known_) return true;
          if (!resize(at, index)) return false;
          graph_.append(at, blank());
        }
        at = graph_[at].parts[*index];
        continue;
      }
      const std::string key(path.substr(0, path.find('.')));
      path.remove_prefix(std::min(key.size() + 1, path.size()));
      if (graph_[at].kind == NodeKind::list || !graph_[at].text.empty()) return false;
      graph_[at].kind = NodeKind::object;
      const auto member = graph_.find(at, key);
      const ValueId next = member ? *member : blank();
      if (!member) graph_.add_member(at, key, span_, next);
      at = next;
    }
    return assign(at);
  }

  bool assign(ValueId at) {
    const bool is_pointer =
        pointer_at(graph_, item_, "objectReference").id != 0 || as_pointer(graph_, at);
    const auto value = graph_.find(item_, is_pointer ? "objectReference" : "value");
    if (const auto id = graph_.find(at, "rid")) at = *id;
    const bool is_whole = graph_[at].kind == NodeKind::text || as_pointer(graph_, at);
    if (!value || !is_whole) return false;
    graph_[at] = graph_[*value];
    return true;
  }

  bool make_list(ValueId at) {
    ValueGraph::Value& value = graph_[at];
    if (value.kind != NodeKind::text) return value.kind == NodeKind::list;
    const auto numbers = unpack(value.text);
    if (!numbers) return false;
    value = {.kind = NodeKind::list, .span = value.span};
    for (const std::int32_t number : *numbers) {
      graph_.append(at, graph_.add(NodeKind::text, std::to_string(number), value.span));
    }
    return true;
  }

  bool resize(ValueId at, std::optional<FileId> size) {
    if (!size || *size < 0 || !make_list(at)) return false;
    while (std::cmp_less(graph_[at].parts.size(), *size)) graph_.append(at, blank());
    graph_[at].parts.resize(*size);
    return true;
  }

  ValueGraph& graph_;
  ValueId item_;
  TextSpan span_;
  bool is_known_;
};

}  // namespace

bool apply_overrides(ValueGraph& graph, std::vector<ValueId> overrides, Script& script,
                     bool is_known) {
  // Sizes come first, and that of a list before those of the lists in it.
  std::ranges::stable_sort(overrides, {}, [&](ValueId item) {
    const std::string& path = text_at(graph, item, "propertyPath");
    return path.ends_with(".Array.size") ? path.size() : std::string::npos;
  });
  bool is_complete = true;
  for (const ValueId item : overrides)
    is_complete &= PropertyChange(graph, item, is_known).apply(script);
  return is_complete;
}

}  // namespace perksim::unity
