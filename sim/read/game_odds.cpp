#include "sim/read/game_odds.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/types.hpp"
#include "sim/read/values/codes.hpp"
#include "sim/read/words/meanings.hpp"

namespace perksim {
namespace {

bool is_named_for_odds(const Member& member) {
  return !member.value.is_scalar() && meaning_as(meanings_of(member.key.text()), "odds") != nullptr;
}

double number_in(const LocatedValue& value) {
  const auto number = parse_number(value.text);
  return number ? number->value : -1;
}

bool has_odds_for_all(const LocatedValue& odds, const DraftContent& content) {
  const auto is_odds = [](const LocatedValue& part) { return number_in(part) >= 0; };
  if (!odds.is_object() || odds.parts.size() > limits::rarities ||
      !std::ranges::all_of(odds.parts, is_odds)) {
    return false;
  }
  return std::ranges::all_of(content.entries, [&](const DraftEntry& entry) {
    const LocatedValue* rarity = entry.field("rarity");
    return rarity == nullptr || odds.find(rarity->text) != nullptr;
  });
}

}  // namespace

std::vector<Member> find_game_odds(const std::vector<Member>& top) {
  std::vector<Member> tables;
  for (const Member& member : top) {
    if (is_named_for_odds(member)) {
      tables.push_back(member);
    } else if (has_word(member.key.text(), "config|setting|rule|meta|balance")) {
      for (const Member inner : member.value.members()) {
        if (is_named_for_odds(inner)) tables.push_back(inner);
      }
    }
  }
  return tables;
}

void keep_only_odds(LocatedValue& rarities) {
  for (LocatedValue& rarity : rarities.parts) {
    if (!rarity.is_object()) continue;
    const bool has_id = rarities.is_object() || rarity.find("id") != nullptr;
    for (LocatedValue& member : rarity.parts) {
      const Meaning* odds = meaning_as(meanings_of(member.key), "weight");
      if (odds != nullptr && rarity.find("weight") == nullptr) member.key = "weight";
      if (!has_id && fold(member.key) == "name") member.key = "id";
    }
    const auto& keys = find_key(rules_shape().keys, "rarities")->shape.item[0].keys;
    std::erase_if(rarity.parts, [&](const LocatedValue& member) {
      return find_key(keys, member.key) == nullptr;
    });
  }
}

void read_game_odds(const std::vector<Member>& tables, DraftContent& content, ValueReader& reader,
                    std::vector<std::string>& notes) {
  const auto has_rarity = [](const DraftEntry& entry) { return entry.field("rarity") != nullptr; };
  if (tables.empty() || std::ranges::count(content.rules, "rarities", &LocatedValue::key) > 0 ||
      std::ranges::none_of(content.entries, has_rarity)) {
    return;
  }
  const std::string name = tables[0].key.text();
  LocatedValue odds = to_located_value(tables[0]);
  if (tables.size() > 1 || !has_odds_for_all(odds, content)) {
    reader.findings.push_back(
        {&codes::unread_field,
         tables[0].key.place(),
         name,
         in_quotes(name) + " was not read, but it looks like the odds of the rarities",
         {R"(give the odds as "rarities" in a design; `perksim init --from FILE` starts one)",
          "if it means nothing here, add " + ignore_option(codes::unread_field, name)}});
    return;
  }
  std::ranges::stable_sort(odds.parts, std::greater{}, number_in);
  odds.key = "rarities";
  notes.push_back(fmt::format("{}: took the odds of the rarities from {}",
                              printable(odds.place.file->name()), in_quotes(name)));
  content.rules.push_back(std::move(odds));
}

}  // namespace perksim
