// An entry's field `value`: one worth for all its cards, or one for each rank or each rarity.

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/schema/entries/entry_keys.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

double default_value_of(std::size_t rarity) { return static_cast<double>(rarity + 1); }

void warn_of_rarities_left_out(Resolver& in, const Entry& entry, const LocatedValue& given,
                               const std::vector<Place>& stated) {
  for (const RarityIndex rarity : entry.rarities) {
    if (stated[rarity].known()) continue;
    const std::string id = in_quotes(in.design.rarities[rarity].id);
    in.report(codes::bad_value, given.place.is_override() ? entry.place : given.place,
              fmt::format("the value of {} leaves out its rarity {}, at which it is worth {}",
                          in_quotes(entry.id), id, default_value_of(rarity)),
              fmt::format("give {} a value too", id))
        .severity = Severity::warning;
    return;
  }
}

void read_values_by_rarity(Resolver& in, Entry& entry, const LocatedValue& given,
                           const KeyInfo& key) {
  if (entry.is_skill || entry.fallback) {
    in.report(codes::bad_value, given.place,
              fmt::format("{} is a {}, so it has no rarity to give a value by", in_quotes(entry.id),
                          entry.is_skill ? "skill" : "fallback"),
              "write one number, or a list with one for each rank");
    return;
  }
  const std::size_t findings = in.findings.size();
  std::vector<Place> stated(in.design.rarities.size());
  std::vector<double> values(stated.size());
  for (std::size_t rarity = 0; rarity < values.size(); ++rarity)
    values[rarity] = default_value_of(rarity);
  for (const LocatedValue& member : in.members_by_rarity(given, key)) {
    const RarityIndex rarity = in.rarity_named(member.key, member.key_place());
    if (member.kind == NodeKind::null) continue;
    const auto value = in.number(member, key, key.shape);
    if (rarity == none || !value) continue;
    if (stated[rarity].known()) in.report_duplicate_key(member, stated[rarity]);
    stated[rarity] = member.key_place();
    values[rarity] = *value;
  }
  if (in.findings.size() > findings) return;
  warn_of_rarities_left_out(in, entry, given, stated);
  entry.rarity_values = std::move(values);
}

void read_value(Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
  const bool is_text = given.kind == NodeKind::text && !parse_number(given.text, in.decimal_mark);
  const bool is_by_rarity =
      given.is_object() || (is_text && given.text.find(':') != std::string::npos);
  // A hole in a list would shift the later ranks' values, so it is read in order to be refused.
  const std::vector<LocatedValue> ranks = is_text ? items_of(given) : given.parts;
  if (!is_by_rarity && ranks.empty()) {
    if (const auto value = in.number(given, key, key.shape)) entry.values = {*value};
  } else if (in.draft.content.format == 1 && !given.place.is_override()) {
    in.report_bad_value(given, key, key.shape.in_words());
    if (!is_text)
      in.findings.back().hints.emplace_back(R"(for a value by rank or rarity, write "format": 2)");
  } else if (is_by_rarity) {
    read_values_by_rarity(in, entry, given, key);
  } else {
    for (const LocatedValue& rank : ranks) {
      const auto value = in.number(rank, key, key.shape);
      if (!value) return;
      entry.values.push_back(*value);
    }
  }
}

JsonValue write_value(const Design& design, const Entry& entry) {
  if (entry.values.size() == 1) return entry.values[0];
  if (entry.rarity_values.empty())
    return list_or_null(entry.values, [](double value) { return value; });
  JsonValue values = JsonValue::object();
  for (RarityIndex rarity{0}; rarity < entry.rarity_values.size(); ++rarity) {
    const double value = entry.rarity_values[rarity];
    if (value != default_value_of(rarity) || std::ranges::binary_search(entry.rarities, rarity))
      values.add(design.rarities[rarity].id, value);
  }
  return values;
}

}  // namespace

Key<Entry> value_key() {
  const Shape number = Shape::number(-limits::value, limits::value);
  return custom_key<Entry>("value", number.or_else(Shape::list(number)).or_else(Shape::map(number)),
                           "the worth of one rank, for the greedy player and value_per_run",
                           read_value, write_value)
      .read_late();
}

}  // namespace perksim
