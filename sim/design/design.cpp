#include "sim/design/design.hpp"

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim {

EntryIndex find_entry(const Design& design, std::string_view id) {
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
    if (design.entries[entry].id == id) return entry;
  }
  return none;
}

std::vector<std::string> entry_ids(const Design& design) {
  std::vector<std::string> ids;
  ids.reserve(design.entries.size());
  for (const auto& entry : design.entries) ids.push_back(entry.id);
  return ids;
}

std::string policy_name(const Design& design, Policy policy) {
  switch (policy.kind) {
    case Policy::Kind::random: return "random";
    case Policy::Kind::synergy: return "synergy";
    case Policy::Kind::greedy: return "greedy";
    case Policy::Kind::build: break;
  }
  return "build:" + design.builds[policy.build].id;
}

Policy policy_named(const Design& design, std::string_view name) {
  std::vector<Policy> policies{
      {Policy::Kind::random}, {Policy::Kind::synergy}, {Policy::Kind::greedy}};
  for (BuildIndex build{0}; build < design.builds.size(); ++build) {
    policies.push_back({Policy::Kind::build, build});
  }
  std::vector<std::string> names;
  for (const Policy policy : policies) {
    names.push_back(policy_name(design, policy));
    const bool has_id = policy.kind == Policy::Kind::build;  // ids are exact
    if (names.back() == (has_id ? std::string(name) : fold(name))) return policy;
  }
  throw Error("there is no policy " + in_quotes(name), suggest(name, names));
}

}  // namespace perksim
