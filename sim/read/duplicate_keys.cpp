#include "sim/read/duplicate_keys.hpp"

#include <optional>
#include <string>
#include <unordered_map>

namespace perksim {

void warn_of_duplicate_keys(Node node, ValueReader& reader) {
  std::unordered_map<std::string, std::optional<Node>> seen;
  for (const Node item : node.items()) {
    if (!item.is_scalar()) warn_of_duplicate_keys(item, reader);
  }
  for (const Member member : node.members()) {
    const auto first = seen.emplace(member.key.text(), member.key);
    if (!first.second && first.first->second) {
      reader.report_duplicate_key({.place = member.key.place(), .key = first.first->first},
                                  first.first->second->place());
      reader.findings.back().severity = Severity::warning;
      first.first->second.reset();
    }
    if (!member.value.is_scalar()) warn_of_duplicate_keys(member.value, reader);
  }
}

}  // namespace perksim
