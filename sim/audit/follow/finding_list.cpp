#include "sim/audit/follow/finding_list.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/audit/codes.hpp"
#include "sim/audit/hand/fault_wording.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

/// A log may have a new id in every row, such as that of a card's instance.
constexpr std::size_t most_unknown_ids = 1000;

/// Names a card that came more often than all the others together, as its rarity may be the cause.
std::string cards_without_chance(const std::string& rarity,
                                 std::span<const AuditFinding* const> cards) {
  const std::string opening = fmt::format(
      "{} different {} cards came while pity gave them no chance", cards.size(), printable(rarity));
  std::uint64_t total = 0;
  for (const AuditFinding* card : cards) total += card->count;
  const AuditFinding* const most = std::ranges::max(cards, {}, &AuditFinding::count);
  return 2 * most->count > total ? fmt::format("{}, mostly {}", opening, in_quotes(most->id))
                                 : opening;
}

}  // namespace

void FindingList::add(const Fault& fault, const Scene& scene) {
  const Code* code = code_of(fault);
  Key key{code->name, id_of(fault, scene.design, scene.source), ""};
  if (fault.kind == Fault::Kind::no_chance)
    std::get<2>(key) = scene.design.rarities[fault.rarity].id;
  if (fault.kind == Fault::Kind::long_hand) std::get<2>(key) = "long";
  const bool is_new_id = fault.kind == Fault::Kind::unknown_id && !items_.contains(key);
  const bool is_one_too_many = is_new_id && unknown_ids_ == most_unknown_ids;
  if (is_one_too_many) std::get<1>(key) = "...";
  if (is_new_id && !is_one_too_many) ++unknown_ids_;

  Item& item = items_[key];
  if (item.finding.count++ > 0) return;
  item.row = scene.row;
  item.finding.code = code;
  item.finding.id = std::get<1>(key);
  item.finding.place = scene.place;
  describe_fault(fault, scene.design, scene.source, scene.level, item.finding);
  if (is_one_too_many) item.finding.message = "still more ids are not in the design";
}

void FindingList::join(std::map<Key, Item>& items, const Key& key, const Item& item) {
  const auto [known, is_new] = items.try_emplace(key, item);
  if (is_new) return;
  const std::uint64_t count = known->second.finding.count + item.finding.count;
  if (item.row < known->second.row) known->second = item;
  known->second.finding.count = count;
}

void FindingList::add_all(const FindingList& other) {
  for (const auto& [key, item] : other.items_) join(items_, key, item);
}

std::vector<AuditFinding> FindingList::findings(std::span<const AuditFinding> by_statistics) const {
  const auto is_left_to_pity = [&](const Key& key) {
    const auto blames_card = [&](const AuditFinding& other) {
      return other.code == &audit_code::card_odds && other.id == std::get<1>(key);
    };
    return std::get<0>(key) == audit_code::impossible_card.name && !std::get<2>(key).empty() &&
           std::ranges::none_of(by_statistics, blames_card) &&
           !items_.contains({std::get<0>(key), std::get<1>(key), ""});
  };
  std::map<std::string, std::vector<const AuditFinding*>> cards_of_rarity;
  for (const auto& [key, item] : items_) {
    if (is_left_to_pity(key)) cards_of_rarity[std::get<2>(key)].push_back(&item.finding);
  }

  const bool doubts_rarities =
      std::ranges::any_of(by_statistics, &AuditFinding::suggests_other_rarity);
  std::map<Key, Item> joined;
  for (const auto& each : items_) {
    Key key = each.first;
    Item item = each.second;
    const std::string rarity = std::get<2>(key);
    if (is_left_to_pity(key) && cards_of_rarity[rarity].size() > 1) {
      std::get<1>(key) = item.finding.id = rarity;
      item.finding.message =
          fmt::format("{}. The first: {}", cards_without_chance(rarity, cards_of_rarity[rarity]),
                      item.finding.message);
      if (doubts_rarities)
        item.finding.hint =
            "A card at the wrong rarity puts pity out of step, so settle that first.";
    } else if (item.finding.code == &audit_code::impossible_card) {
      std::get<2>(key).clear();
    }
    join(joined, key, item);
  }

  std::vector<Item> items;
  items.reserve(joined.size());
  for (auto& [key, item] : joined) items.push_back(std::move(item));
  const auto order = [](const Item& item) {
    const auto* const code = std::ranges::find(audit_code::certain, item.finding.code);
    return std::tuple(code, ~item.finding.count, item.row);
  };
  std::ranges::stable_sort(items, {}, order);
  std::vector<AuditFinding> findings;
  findings.reserve(items.size());
  for (Item& item : items) findings.push_back(std::move(item.finding));
  return findings;
}

}  // namespace perksim
