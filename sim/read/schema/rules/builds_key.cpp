// The rule `builds`: named lists of requirements that a player may aim for.
#include <map>
#include <set>

#include "sim/read/schema/requirements.hpp"
#include "sim/read/schema/rules/rule_keys.hpp"

namespace perksim {
namespace {

Build read_build(Resolver& in, const LocatedValue& given, const KeyInfo& key) {
  Build build{.id = given.key, .requirement = {.place = given.place}, .place = given.key_place()};
  std::set<std::string> labels;
  for (const LocatedValue& item : items_of(given, in.name_test())) {
    std::string label =
        item.is_text_or_number() ? item.text : std::to_string(build.labels.size() + 1);
    const bool is_repeat = !labels.insert(label).second;
    if (is_repeat && item.is_text_or_number()) continue;
    build.requirement.parts.push_back(read_requirement(in, item, key));
    build.labels.push_back(is_repeat ? label + "'" : std::move(label));
  }
  build.requirement.count = static_cast<std::int32_t>(build.labels.size());
  return build;
}

void read_builds(Resolver& in, Design& design, const LocatedValue& given, const KeyInfo& key) {
  std::map<std::string, Place> seen;
  for (const LocatedValue& member :
       given.is_object() ? in.members(given, key) : std::vector<LocatedValue>{}) {
    in.current_id = member.key;
    if (const auto first = seen.emplace(member.key, member.key_place()); !first.second) {
      in.report_duplicate_key(member, first.first->second);
    } else if (!member.is_empty()) {
      design.builds.push_back(read_build(in, member, key));
    }
  }
  in.current_id.clear();
  if (!given.is_object())
    in.report_bad_value(given, key, R"(an object like {"pyro": ["ember:max"]})");
}

/// A part's label is in the name of a metric and must read back the same, so text stays text and an
/// object stays an object.
JsonValue write_build_part(const Design& design, const Build& build, std::size_t index) {
  const Requirement& part = build.requirement.parts[index];
  const std::string& label = build.labels[index];
  const bool was_object = label.starts_with(std::to_string(index + 1)) &&
                          label.size() <= std::to_string(index + 1).size() + 1 &&
                          label != describe(part);
  if (!was_object) return label;
  JsonValue written = write_requirement(design, part);
  if (written.as<std::string>() == nullptr) return written;
  return JsonValue::object({{"all", JsonValue::List{written}}});
}

JsonValue write_builds(const Design& design, const Design& /*same*/) {
  JsonValue builds = JsonValue::object();
  for (const Build& build : design.builds) {
    JsonValue parts = JsonValue::list();
    for (std::size_t i = 0; i < build.labels.size(); ++i) {
      parts.push(write_build_part(design, build, i));
    }
    builds.add(build.id, std::move(parts));
  }
  return design.builds.empty() ? JsonValue() : builds;
}

}  // namespace

Key<Design> builds_key() {
  return custom_key<Design>("builds", Shape::map(Shape::of(Shape::Type::requirement)),
                            "named lists of requirements that a player may aim for", read_builds,
                            write_builds)
      .naming_entries();
}

}  // namespace perksim
