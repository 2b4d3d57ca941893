#include "sim/tune/design_numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <set>

#include "sim/read/schema/entries/entry_keys.hpp"
#include "sim/read/schema/overrides.hpp"
#include "sim/read/schema/rules/rarities.hpp"
#include "sim/read/schema/rules/rule_keys.hpp"
#include "sim/read/schema/rules/sources.hpp"
#include "sim/tune/target_search.hpp"

namespace perksim {
namespace {

/// A weight is multiplied or divided by this at most.
constexpr double widest_factor = 100;
constexpr double percentage_points = 100;
/// The keys, other than weights, for which 0 switches the thing off.
constexpr std::array<std::string_view, 5> off_at_zero{"slots", "choices", "points_per_level",
                                                      "chance", "changes"};

std::optional<double> number_in(const JsonValue* value) {
  if (value == nullptr) return std::nullopt;
  if (const auto* whole = value->as<std::int64_t>()) return static_cast<double>(*whole);
  const auto* number = value->as<double>();
  return number != nullptr ? std::optional(*number) : std::nullopt;
}

double tidy(double number) { return roundest(number, std::abs(number) / 50, false); }

/// The shape of the members, if the key can be an object of numbers.
const Shape* member_shape(const Shape& shape) {
  if (shape.type == Shape::Type::map && shape.item[0].is_numeric()) return shape.item.data();
  for (const Shape& form : shape.other_forms) {
    if (const Shape* member = member_shape(form)) return member;
  }
  return nullptr;
}

/// What the range of a number depends on, besides its own key.
struct Surroundings {
  double total_weight = 1;  ///< of the things that it competes with, itself included
  double own_weight = 1;    ///< of the rarity that it belongs to
  double offer_size = 0;    ///< this and `picks` are those of the hands that it belongs to
  double picks = 0;
};

class NumberLister {
 public:
  explicit NumberLister(const Design& design)
      : design_(design),
        around_{.offer_size = static_cast<double>(design.offer_size),
                .picks = static_cast<double>(design.picks)} {}

  std::vector<TunableRule> of_rules() && {
    for (const auto& key : rule_keys()) {
      if (key.info.decides_results) rules_.add(key.info.name, key.write(design_, design_));
    }
    for (const KeyInfo& key : rules_shape().keys) {
      const JsonValue* value = rules_.find(key.name);
      if (value == nullptr) continue;
      if (key.name == "rarities") {
        add_rarities(key.shape.item[0]);
      } else if (key.name == "sources") {
        add_sources(key.shape.item[0]);
      } else if (key.name == "pity") {
        add_pity(key.shape, *value);
      } else {
        add_value(key.name, key, *value);
      }
    }
    return std::move(found_);
  }

  std::vector<TunableRule> of_entry(const Entry& entry, const std::string& name) && {
    const std::string start = (entry.is_skill ? "skills." : "upgrades.") + name + ".";
    around_.total_weight = widest_factor;  // so that a weight of 0 is measured against the usual 1
    for (const auto& key : entry_keys()) {
      const Shape& shape = key.info.shape;
      const bool is_list = shape.type == Shape::Type::list;
      if (key.info.applies_to(entry.is_skill) && (is_list ? shape.item[0] : shape).is_numeric())
        add_value(start + key.info.name, key.info, key.write(design_, entry));
    }
    for (const RuleChange& change : entry.changes) {
      const std::string path = start + "changes." + change.path;
      const double amount = change.factor != 1 ? change.factor : change.addition;
      add(path, "changes",
          is_whole_setting(path) ? Shape::whole(0, limits::offer_size)
                                 : Shape::number(0, limits::weight),
          amount);
    }
    return std::move(found_);
  }

  /// A player's tastes are no rules of the game, so they are only varied by name.
  std::vector<TunableRule> of_players() && {
    const auto key =
        std::ranges::find(rule_keys(), "players", [](const auto& each) { return each.info.name; });
    const JsonValue players = key->write(design_, design_);
    if (const auto* members = players.as<JsonValue::Object>()) {
      for (const auto& player : *members)
        add_value("players." + player.first, {"players", key->info.shape.item[0]}, player.second);
    }
    return std::move(found_);
  }

 private:
  void add_value(const std::string& path, const KeyInfo& key, const JsonValue& value) {
    const Shape& shape = key.shape.type == Shape::Type::list ? key.shape.item[0] : key.shape;
    const auto* members = value.as<JsonValue::Object>();
    if (const auto number = number_in(&value); number && shape.is_numeric()) {
      add(path, key.name, shape, *number);
    } else if (members != nullptr && shape.type == Shape::Type::record) {
      add_record(path, shape, value);
    } else if (const Shape* inner = members != nullptr ? member_shape(key.shape) : nullptr) {
      around_.total_weight = 0;
      for (const auto& member : *members)
        around_.total_weight += number_in(&member.second).value_or(0);
      for (const auto& member : *members) {
        if (const auto each = number_in(&member.second))
          add(path + "." + member.first, key.name, *inner, *each);
      }
    }
  }

  void add_record(const std::string& path, const Shape& record, const JsonValue& object) {
    for (const KeyInfo& key : record.keys) {
      if (const JsonValue* value = object.find(key.name))
        add_value(path + "." + key.name, key, *value);
    }
  }

  void add_rarities(const Shape& record) {
    if (design_.rarities.size() < 2) return;
    around_.total_weight = 0;
    for (const Rarity& rarity : design_.rarities) around_.total_weight += rarity.weight;
    for (const Rarity& rarity : design_.rarities) {
      const std::string path = "rarities." + rarity.id;
      const std::size_t first = found_.size();
      around_.own_weight = rarity.weight;
      add_record(path, record, describe_rarity(design_, rarity));
      for (TunableRule& rule : std::span(found_).subspan(first)) {
        if (rule.path == path + ".weight") rule.path = path;
      }
    }
  }

  void add_sources(const Shape& record) {
    const Surroundings outside = around_;
    double total_weight = 0;
    for (const Source& source : design_.sources) total_weight += source.weight.value_or(0);
    for (const Source& source : std::span(design_.sources).subspan(1)) {
      const JsonValue stated = describe_source(design_, source);
      for (const KeyInfo& key : record.keys) {
        around_ = {
            .total_weight = total_weight,
            .offer_size = static_cast<double>(source.offer_size.value_or(design_.offer_size)),
            .picks = static_cast<double>(source.picks.value_or(design_.picks))};
        const std::string path = "sources." + source.id + "." + key.name;
        const JsonValue* value = stated.find(key.name);
        // A number that a source leaves out is the design's rule of the same name.
        if (value == nullptr && key.shape.is_numeric()) value = rules_.find(key.name);
        if (value != nullptr) add_value(path, key, *value);
        if (value == nullptr && key.name == "chance" && source.extra)
          add(path, key.name, key.shape, 1);
      }
    }
    around_ = outside;
  }

  /// No pity is like a step of 0, and no guarantee like one as long as the run.
  void add_pity(const Shape& record, const JsonValue& pity) {
    if (design_.rare_tier == none) return;
    add_record("pity", record, pity);
    for (const auto& unstated : {std::pair("step", 0.0), {"guarantee", design_.levels + 1}}) {
      const KeyInfo& key = *find_key(record.keys, unstated.first);
      if (pity.find(key.name) != nullptr) continue;
      add("pity." + key.name, key.name, key.shape, unstated.second);
      found_.back().is_stated = false;
    }
  }

  void add(const std::string& path, std::string_view key, const Shape& shape, double present) {
    // --set ends a path at its first "=", and a number outside its shape is a code such as -1.
    if (path.find('=') != std::string::npos || present < shape.low) return;
    TunableRule rule{path, present, shape.low, shape.high, shape.type == Shape::Type::whole};
    if (rule.is_whole) {
      limit_whole(rule, key);
    } else if (shape.high == 1) {
      rule.unit = 0.1;
    } else if (shape.low >= 0) {
      limit_weight(rule);
    } else {
      limit_signed(rule, key);
    }
    if (rule.low == 0 && std::ranges::count(off_at_zero, key) > 0)
      rule.low = rule.is_whole ? 1 : rule.unit / 10;
    rule.low = std::min(std::max(rule.low, shape.low), present);
    rule.high = std::max(std::min(rule.high, shape.high), present);
    found_.push_back(std::move(rule));
  }

  void limit_whole(TunableRule& rule, std::string_view key) const {
    // A number that may count levels goes up to the end of the run.
    const bool may_count_levels = rule.high >= limits::levels && rule.high != limits::rerolls;
    rule.high = std::max({4 * rule.present, rule.present + 10,
                          may_count_levels ? static_cast<double>(design_.levels) : 0});
    rule.low = std::max(rule.low, 0.0);
    if (key == "levels") rule.low = std::ceil(rule.present / 2);
    if (key == "offer_size") rule.low = around_.picks + 1;
    if (key == "picks") rule.high = around_.offer_size - 1;
  }

  void limit_weight(TunableRule& rule) const {
    const double total = around_.total_weight > 0 ? around_.total_weight : 1;
    rule.unit = tidy((rule.present > 0 ? rule.present : total) / widest_factor);
    rule.low = rule.unit;
    rule.high = tidy(rule.present > 0 ? rule.present * widest_factor : total);
  }

  void limit_signed(TunableRule& rule, std::string_view key) const {
    rule.low = 0;
    if (key == "per_level") {
      // This much doubles the odds over a run, or takes them down to almost nothing.
      const double weight =
          around_.own_weight > 0 ? around_.own_weight : around_.total_weight / widest_factor;
      rule.unit = weight > 0 ? tidy(weight / design_.levels) : 1;
      rule.low = around_.own_weight > 0 ? -rule.unit : 0;
    }
    rule.high = tidy(widest_factor * std::max(std::abs(rule.present), rule.unit));
    if (rule.path.starts_with("pity.")) rule.high = percentage_points;
    if (rule.path == "pity.start") rule.low = -percentage_points;
  }

  const Design& design_;
  JsonValue rules_ = JsonValue::object();
  Surroundings around_;
  std::vector<TunableRule> found_;
};

std::vector<TunableRule> all_numbers(const Design& design) {
  std::vector<TunableRule> numbers = numbers_of_rules(design);
  std::ranges::move(NumberLister(design).of_players(), std::back_inserter(numbers));
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry)
    std::ranges::move(numbers_of_entry(design, entry), std::back_inserter(numbers));
  return numbers;
}

std::set<std::string> paths_with_value(const Design& design, double value) {
  std::set<std::string> paths;
  for (const TunableRule& rule : all_numbers(design)) {
    if (rule.present == value) paths.insert(rule.path);
  }
  return paths;
}

}  // namespace

std::vector<TunableRule> numbers_of_rules(const Design& design) {
  return NumberLister(design).of_rules();
}

std::vector<TunableRule> numbers_of_entry(const Design& design, EntryIndex index) {
  return NumberLister(design).of_entry(design.entries[index], design.entries[index].id);
}

std::optional<TunableRule> weight_of_tag(const Design& design, TagIndex tag) {
  std::vector<EntryIndex> upgrades = design.tags[tag].holders;
  std::erase_if(upgrades, [&](EntryIndex holder) { return design.entries[holder].is_skill; });
  const auto weight_of = [&](EntryIndex upgrade) { return design.entries[upgrade].weight; };
  if (upgrades.size() < 2 || !std::ranges::all_of(upgrades, [&](EntryIndex upgrade) {
        return weight_of(upgrade) == weight_of(upgrades.front());
      })) {
    return std::nullopt;
  }
  const std::string name = "#" + design.tags[tag].text;
  for (TunableRule& rule : NumberLister(design).of_entry(design.entries[upgrades.front()], name)) {
    if (rule.path == "upgrades." + name + ".weight") return std::move(rule);
  }
  return std::nullopt;
}

std::optional<TunableRule> edited_number(const Design& design, const Design& one, double one_value,
                                         const Design& other, double other_value) {
  const auto in_one = paths_with_value(one, one_value);
  const auto in_other = paths_with_value(other, other_value);
  std::optional<TunableRule> first;
  for (const TunableRule& rule : all_numbers(design)) {
    if (!in_one.contains(rule.path) || !in_other.contains(rule.path)) continue;
    if (!first) first = rule;
    if (rule.present != first->present) first->is_stated = false;
  }
  return first;
}

}  // namespace perksim
