#include "sim/read/schema/edited_draft.hpp"

#include <algorithm>

namespace perksim {

const LocatedValue* EditedDraft::rule(std::string_view key) const {
  const auto changed = rules_.find(key);
  const auto written = std::ranges::find(content.rules, key, &LocatedValue::key);
  if (changed == rules_.end() && written == content.rules.end()) return nullptr;
  const LocatedValue& given = changed != rules_.end() ? changed->second : *written;
  return given.kind == NodeKind::null ? nullptr : &given;
}

const DraftEntry& EditedDraft::entry(std::size_t index) const {
  const auto changed = entries_.find(index);
  return changed != entries_.end() ? changed->second : content.entries[index];
}

LocatedValue& EditedDraft::rule_to_change(const std::string& key) {
  if (const auto changed = rules_.find(key); changed != rules_.end()) return changed->second;
  const LocatedValue* written = rule(key);
  return rules_[key] = written != nullptr ? *written : LocatedValue{};
}

DraftEntry& EditedDraft::entry_to_change(std::size_t index) {
  return entries_.try_emplace(index, content.entries[index]).first->second;
}

const EditedDraft::PositionsById& EditedDraft::entries_by_id() {
  if (entries_by_id_.empty()) {
    for (std::size_t i = 0; i < content.entries.size(); ++i) {
      entries_by_id_.emplace(content.entries[i].id, i);
    }
  }
  return entries_by_id_;
}

}  // namespace perksim
