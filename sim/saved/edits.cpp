#include "sim/saved/edits.hpp"

#include <map>
#include <optional>
#include <string_view>
#include <utility>

namespace perksim {
namespace {

using Members = std::vector<std::pair<std::string_view, const JsonValue*>>;

/// An object's members, or a list's items under their ids.
std::optional<Members> members_of(const JsonValue& value) {
  Members members;
  if (const auto* object = value.as<JsonValue::Object>()) {
    for (const auto& member : *object) members.emplace_back(member.first, &member.second);
    return members;
  }
  const auto* items = value.as<JsonValue::List>();
  if (items == nullptr) return std::nullopt;
  for (const auto& item : *items) {
    const JsonValue* id = item.find("id");
    if (id == nullptr || id->as<std::string>() == nullptr) return std::nullopt;
    members.emplace_back(*id->as<std::string>(), &item);
  }
  return members;
}

/// The keys of `members` that `other` has too, in order.
JsonValue shared_order(const Members& members,
                       const std::map<std::string_view, const JsonValue*>& other) {
  JsonValue order = JsonValue::list();
  for (const auto& member : members) {
    if (other.contains(member.first)) order.push(member.first);
  }
  return order;
}

void collect_edits(const JsonValue& before, const JsonValue& after, const std::string& path,
                   std::vector<Edit>& edits) {
  const auto old_members = members_of(before);
  const auto new_members = members_of(after);
  if (!old_members || !new_members) {
    // As text, so that the 2 of a file equals the 2.0 of a design in memory.
    if (to_json(before) != to_json(after)) edits.push_back({path, before, after});
    return;
  }
  const auto path_to = [&](std::string_view key) {
    return path + (path.empty() ? "" : ".") + std::string(key);
  };
  const std::map old_by_key(old_members->begin(), old_members->end());
  const std::map new_by_key(new_members->begin(), new_members->end());
  const JsonValue absent;
  for (const auto& member : *old_members) {
    const auto twin = new_by_key.find(member.first);
    collect_edits(*member.second, twin == new_by_key.end() ? absent : *twin->second,
                  path_to(member.first), edits);
  }
  for (const auto& member : *new_members) {
    if (old_by_key.contains(member.first)) continue;
    collect_edits(absent, *member.second, path_to(member.first), edits);
  }
  if (before.as<JsonValue::List>() == nullptr) return;
  const JsonValue old_order = shared_order(*old_members, new_by_key);
  const JsonValue new_order = shared_order(*new_members, old_by_key);
  if (old_order != new_order) edits.push_back({path + " (order)", old_order, new_order});
}

}  // namespace

std::vector<Edit> edits_between(const JsonValue& before, const JsonValue& after,
                                const std::string& path) {
  std::vector<Edit> edits;
  collect_edits(before, after, path, edits);
  return edits;
}

std::string brief(const JsonValue& value) {
  const auto* text = value.as<std::string>();
  return text != nullptr ? *text : to_json(value);
}

}  // namespace perksim
