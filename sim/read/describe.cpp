#include "sim/read/describe.hpp"

#include <fmt/format.h>

#include "sim/base/random.hpp"
#include "sim/read/schema/draft_content.hpp"
#include "sim/read/schema/entries/entry_keys.hpp"
#include "sim/read/schema/rules/rule_keys.hpp"

namespace perksim {
namespace {

enum class Detail : std::uint8_t { whole_file, what_decides_results };

/// Defaults are left out, except a skill's cost, and a weight that makes the design draw by weight.
JsonValue entry_fields(const Design& design, const Entry& entry, Detail detail) {
  static const Entry defaults;
  JsonValue fields = JsonValue::object();
  for (const auto& key : entry_keys()) {
    if (!key.info.applies_to(entry.is_skill)) continue;
    if (detail == Detail::what_decides_results && !key.info.decides_results) continue;
    JsonValue value = key.write(design, entry);
    const bool is_always_written =
        key.info.name == "cost" || (key.info.name == "weight" && detail == Detail::whole_file &&
                                    design.odds_origin == OddsOrigin::by_weight);
    if (is_always_written || value != key.write(design, defaults)) {
      fields.add(key.info.name, std::move(value));
    }
  }
  return fields;
}

JsonValue write_rule(const Design& design, const Key<Design>& key) {
  static const Design defaults;
  JsonValue value = key.write(design, design);
  const bool is_left_out = key.info.is_later_rule && value == key.write(defaults, defaults);
  return is_left_out ? JsonValue() : value;
}

/// A rule that nobody stated stays unstated where stating it would change the design.
JsonValue rule_for_file(const Design& design, const Key<Design>& key) {
  if (key.info.name == "levels" && !design.levels_stated) return {};
  if (key.info.name != "rarities" || design.odds_origin == OddsOrigin::stated) {
    return write_rule(design, key);
  }
  if (design.odds_origin == OddsOrigin::single) return {};
  return list_or_null(design.rarities, [](const Rarity& rarity) { return rarity.id; });
}

JsonValue file_with_variants(const Design& design, JsonValue variants) {
  JsonValue file = JsonValue::object();
  for (const auto& key : rule_keys()) {
    JsonValue value = rule_for_file(design, key);
    if (value != JsonValue()) file.add(key.info.name, std::move(value));
  }
  if (variants != JsonValue::object()) file.add("variants", std::move(variants));
  JsonValue upgrades = JsonValue::list();
  JsonValue skills = JsonValue::list();
  for (const Entry& entry : design.entries) {
    (entry.is_skill ? skills : upgrades).push(entry_fields(design, entry, Detail::whole_file));
  }
  file.add("upgrades", std::move(upgrades));
  file.add("skills", std::move(skills));
  return file;
}

}  // namespace

JsonValue design_file(const Design& design) {
  return file_with_variants(design, JsonValue::object());
}

JsonValue design_file(const Design& design, const Draft& draft) {
  return file_with_variants(design, describe_variants(draft));
}

JsonValue describe_variants(const Draft& draft) {
  return to_value(LocatedValue{.kind = NodeKind::object, .parts = draft.content->variants});
}

JsonValue describe_rules(const Design& design) {
  JsonValue rules = JsonValue::object();
  for (const auto& key : rule_keys()) {
    JsonValue value = key.info.decides_results ? write_rule(design, key) : JsonValue();
    if (value != JsonValue()) rules.add(key.info.name, std::move(value));
  }
  return rules;
}

JsonValue describe_entries(const Design& design) {
  JsonValue entries = JsonValue::object();
  for (const Entry& entry : design.entries) {
    entries.add(entry.id, entry_fields(design, entry, Detail::what_decides_results));
  }
  return entries;
}

std::string design_digest(const Design& design) {
  return digest_of_description(describe_rules(design), describe_entries(design));
}

std::string digest_of_description(const JsonValue& rules, const JsonValue& entries) {
  return digest_of(to_json(rules) + to_json(entries));
}

std::string digest_of(std::string_view text) {
  std::uint64_t digest = 0;
  for (const unsigned char byte : text) digest = mix(digest + byte + 1);
  return fmt::format("{:016x}", digest);
}

}  // namespace perksim
