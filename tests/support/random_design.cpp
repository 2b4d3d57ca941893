#include "tests/support/random_design.hpp"

#include <array>
#include <utility>
#include <vector>

#include "sim/base/json_value.hpp"

namespace perksim {
namespace {

class DesignDrafter {
 public:
  DesignDrafter(Random& random, int upgrades, int skills)
      : random_(random),
        upgrades_(upgrades),
        entries_(upgrades + skills),
        rarities_(between(1, 5)),
        sources_(between(0, 3)),
        tags_(chance(0.1) ? 90 : 4),
        extras_(one_of({0.0, 0.5, 1.0, 1.0})) {}

  JsonValue design() {
    JsonValue design = JsonValue::object({{"format", 2}});
    add_rules(design);
    add_odds(design);
    JsonValue upgrades = JsonValue::list();
    JsonValue skills = JsonValue::list();
    for (int index = 0; index < entries_; ++index) {
      (index < upgrades_ ? upgrades : skills).push(entry(index));
    }
    design.add("upgrades", std::move(upgrades));
    design.add("skills", std::move(skills));
    if (chance(0.3)) design.add("start", JsonValue::List{id(between(0, entries_ - 1))});
    design.add("builds", JsonValue::object(
                             {{"plan", JsonValue::List{requirement(entries_), leaf(entries_)}}}));
    design.add("players", JsonValue::object({{"fan", taste(random_)}}));
    return design;
  }

 private:
  bool chance(double share) { return random_.unit() < share; }
  /// For the rules that most designs do without, so that some have none of them.
  bool rarely(double share) { return chance(share * extras_); }
  int between(int low, int high) { return low + static_cast<int>(random_.below(high - low + 1)); }
  template <class Item>
  Item one_of(std::initializer_list<Item> items) {
    return items.begin()[random_.below(items.size())];
  }
  static std::string id(int index) { return "e" + std::to_string(index); }
  static std::string rarity(int index) { return "r" + std::to_string(index); }
  static std::string source(int index) { return "s" + std::to_string(index); }
  std::string tag_of(int index) const { return "t" + std::to_string(index % tags_); }
  static int max_rank_of(int index) { return 1 + index % 3; }

  void add_rules(JsonValue& design) {
    design.add("levels", between(4, 16));
    design.add("offer_size", between(1, 4));
    design.add("starting_rerolls", between(0, 3));
    design.add("starting_banishes", between(0, 3));
    design.add("points_per_level", between(0, 3));
    design.add("synergy_multiplier", one_of({0.25, 1.0, 2.0, 2.0, 7.5, 1000.0}));
    design.add("draw", one_of({"tiers", "tiers", "weights"}));
    design.add("empty_rarity", one_of({"reweigh", "downgrade"}));
    design.add("slots", JsonValue::object({{"hand", between(1, 3)}, {"gods", between(1, 2)}}));
    if (chance(0.3)) design.add("owned_chance", one_of({0.3, 1.0}));
    add_choice_rules(design, 0.15);
  }

  /// The rules that both a design and a source can have.
  void add_choice_rules(JsonValue& rules, double share) {
    if (rarely(share)) rules.add("picks", between(1, 3));
    if (rarely(share)) rules.add("free_rerolls", between(0, 2));
    if (rarely(share)) rules.add("once", chance(0.7));
    if (!rarely(2 * share)) return;
    JsonValue places = JsonValue::list();
    for (int left = between(1, 3); left > 0; --left) places.push(recipe_place());
    rules.add("hand", std::move(places));
  }

  JsonValue recipe_place() {
    const std::array<std::string, 5> filters{"any", "owned", "new", "#t0", "#t1"};
    const int first = between(0, upgrades_ > 2 ? 4 : 3);
    const std::string& other = filters[(first + between(1, 3)) % 4];
    if (chance(0.4)) return filters[first];
    if (chance(0.5)) return JsonValue::List{filters[first], other};
    return JsonValue::object({{filters[first], between(1, 9)}, {other, between(0, 9)}});
  }

  JsonValue guarantees() {
    JsonValue each = JsonValue::object();
    for (int named = between(1, rarities_ - 1); named < rarities_; named += between(1, 2)) {
      each.add(rarity(named), between(1, 6));
    }
    return each;
  }

  void add_odds(JsonValue& design) {
    JsonValue rarities = JsonValue::list();
    for (int index = 0; index < rarities_; ++index) {
      JsonValue odds =
          JsonValue::object({{"id", rarity(index)}, {"weight", between(1, 60) / (index + 1) + 1}});
      if (index > 0 && chance(0.25)) odds.add("from", between(2, 5));
      if (index > 0 && chance(0.25)) odds.add("per_level", between(-3, 5));
      if (index > 0 && rarely(0.2)) odds.add("min", 1);
      changeable_.push_back("rarities." + rarity(index));
      rarities.push(std::move(odds));
    }
    design.add("rarities", std::move(rarities));
    if (rarities_ > 1 && chance(0.7)) {
      JsonValue pity = JsonValue::object({{"rarity", rarity(between(1, rarities_ - 1))},
                                          {"step", one_of({0, 1, 5, 30})},
                                          {"start", one_of({0, 0, -10, 5})},
                                          {"after", between(0, 2)}});
      if (chance(0.6)) pity.add("guarantee", rarely(0.5) ? guarantees() : between(1, 5));
      design.add("pity", std::move(pity));
    }
    JsonValue sources = JsonValue::list();
    for (int index = 0; index < sources_; ++index) sources.push(source_rules(index));
    design.add("sources", std::move(sources));
  }

  JsonValue source_rules(int index) {
    JsonValue rules = JsonValue::object({{"id", source(index)}, {"every", between(1, 4)}});
    const auto add_changeable = [&](const char* key, JsonValue value) {
      rules.add(key, std::move(value));
      changeable_.push_back("sources." + (chance(0.2) ? "s*" : source(index)) + "." + key);
    };
    if (rarely(0.4)) {
      rules.add("extra", true);
      if (chance(0.6)) add_changeable("chance", one_of({0.0, 0.3, 0.8}));
    } else if (chance(0.5)) {
      add_changeable("weight", rarely(0.2) ? 0 : between(1, 3));
    }
    if (chance(0.3)) add_changeable("offer_size", between(1, 5));
    if (rarely(0.25)) rules.add("requires", JsonValue::List{leaf(entries_)});
    if (rarely(0.3)) rules.add("slot", one_of({"hand", "gods", "gods"}));
    if (rarely(0.2))
      rules.add("choices", between(0, 3));
    else if (rarely(0.2))
      rules.add("choices", JsonValue::object({{"0", 1}, {"1", 2}, {"3", 1}}));
    add_choice_rules(rules, 0.2);
    if (chance(0.3)) rules.add("pity", false);
    if (chance(0.5)) {
      JsonValue odds = JsonValue::object();
      for (int named = between(0, rarities_ - 1); named < rarities_; named += between(1, 2)) {
        odds.add(rarity(named), between(1, 50));
      }
      rules.add("rarities", std::move(odds));
      changeable_.push_back("sources." + source(index) + ".rarities." +
                            rarity(between(0, rarities_ - 1)));
    }
    return rules;
  }

  JsonValue entry(int index) {
    JsonValue entry = JsonValue::object({{"id", id(index)}});
    const bool is_skill = index >= upgrades_;
    if (is_skill || index % 7 != 6) entry.add("max_rank", max_rank_of(index));
    if (index % 2 == 0)
      entry.add("tags", JsonValue::List{tag_of(index / 2), tag_of(index / 2 + 1 + between(0, 1))});
    if (index % 5 == 0) entry.add("provides", "shield");
    if (index > 0 && chance(0.35)) entry.add("requires", JsonValue::List{requirement(index)});
    if (index > 0 && chance(0.1))
      entry.add("excludes", chance(0.2) ? "shield" : id(between(0, index - 1)));
    if (chance(0.25)) {
      entry.add("slot", "hand");
      in_slot_.push_back(index);
    }
    if (chance(0.15)) entry.add("min_level", between(2, 8));
    if (chance(0.15)) entry.add("until_level", between(1, 12));
    if (index > 0 && rarely(0.15)) entry.add("replaces", replaced(index));
    JsonValue value;
    if (chance(0.3))
      value = index % 3 > 0 && rarely(0.5) ? JsonValue::List{worth(), worth()} : worth();
    if (is_skill) {
      add_skill_fields(entry, index);
    } else if (index > 0 && chance(0.08)) {
      entry.add("fallback", true);
    } else {
      add_card_fields(entry, value);
      drawn_.push_back(index);
    }
    if (value != JsonValue()) entry.add("value", std::move(value));
    if (rarely(entries_ > 30 ? 0.1 : 0.3)) entry.add("changes", changes());
    return entry;
  }

  /// It draws from a copy of the generator, and so leaves the other designs of a seed as they are.
  JsonValue taste(Random random) const {
    const auto appeal = [&] { return std::array{0.0, 0.25, 1.0, 3.0, 20.0}[random.below(5)]; };
    JsonValue numbers = JsonValue::object({{"#t0", appeal()}});
    if (entries_ > 2) numbers.add("#t1", appeal());
    for (int index = 0; index < entries_; ++index) {
      if (random.below(4) == 0) numbers.add(id(index), appeal());
    }
    if (random.below(2) == 0) numbers.add("skip", 0.5);
    return numbers;
  }

  JsonValue worth() { return between(-4, 12) / 4.0; }

  /// One or two of the entries before `end`, by preference those in the slot.
  JsonValue replaced(int end) {
    const int first =
        !in_slot_.empty() && in_slot_[0] < end && chance(0.6) ? in_slot_[0] : between(0, end - 1);
    const int second = between(0, end - 1);
    return first != second && chance(0.2) ? JsonValue::List{id(first), id(second)}
                                          : JsonValue::List{id(first)};
  }

  JsonValue changes() {
    JsonValue all = JsonValue::object();
    const auto amount = [&] {
      return one_of({"+1", "+2.5", "-1", "-0.5", "*2", "*1.5", "*0.5", "*0"});
    };
    // Each value is drawn before its key, as compilers differ in the order of a call's arguments.
    if (chance(0.4)) {
      const char* value = amount();
      all.add(changeable_[random_.below(changeable_.size())], value);
    }
    if (chance(0.2)) all.add("offer_size", amount());
    if (chance(0.2)) all.add("slots.hand", "+1");
    if (chance(0.3)) {
      const char* value = one_of({"+1", "+2"});
      all.add(one_of({"rerolls", "banishes", "points"}), value);
    }
    if (chance(0.4) || all == JsonValue::object()) {
      const std::string one = id(drawn_[random_.below(drawn_.size())]);
      const char* value = chance(0.05) ? "*1e9" : amount();
      all.add("upgrades." + one_of<std::string>({one, one, "#t0", "e*"}) + ".weight", value);
    }
    return all;
  }

  void add_card_fields(JsonValue& upgrade, JsonValue& value) {
    const int first = between(0, rarities_ - 1);
    JsonValue rarities = JsonValue::List{rarity(first)};
    if (first + 1 < rarities_ && chance(0.2)) {
      const std::string second = rarity(between(first + 1, rarities_ - 1));
      rarities.push(second);
      if (rarely(0.5)) value = JsonValue::object({{rarity(first), worth()}, {second, worth()}});
    }
    upgrade.add("rarity", std::move(rarities));
    upgrade.add("weight", one_of({0.0, 0.3, 1.0, 1.0, 1.0, 2.0, 5.0, 5.0, 80.0}));
    if (chance(0.2)) upgrade.add("combo", true);
    if (sources_ > 0 && chance(0.2)) upgrade.add("sources", source(between(0, sources_ - 1)));
  }

  void add_skill_fields(JsonValue& skill, int index) {
    JsonValue costs = JsonValue::list();
    for (int rank = 0; rank < max_rank_of(index); ++rank)
      costs.push(rarely(0.1) ? -2 : one_of({0, 1, 1, 1, 2, 4}));
    skill.add("cost", std::move(costs));
    if (chance(0.5)) skill.add("branch", one_of({"left", "right"}));
    if (chance(0.25)) skill.add("min_spent", between(1, 4));
  }

  /// On the entries before `end`.
  std::string leaf(int end) {
    const int target = between(0, end - 1);
    if (chance(0.1)) return "shield";
    if (target % 2 == 0 && chance(0.4)) return "#" + tag_of(target / 2) + (target > 7 ? ":2" : "");
    return id(target) + ":" + std::to_string(between(1, max_rank_of(target)));
  }

  JsonValue requirement(int end) {
    if (chance(0.7)) return leaf(end);
    const JsonValue options = JsonValue::List{leaf(end), leaf(end), leaf(end)};
    return JsonValue::object({{"any", options}, {"count", between(1, 2)}});
  }

  Random& random_;
  int upgrades_;
  int entries_;
  int rarities_;
  int sources_;
  int tags_;
  double extras_;
  std::vector<std::string> changeable_;  ///< paths of rarities and sources that a change can name
  std::vector<int> drawn_;
  std::vector<int> in_slot_;
};

}  // namespace

std::string random_design_text(Random& random, int upgrades, int skills) {
  return to_json(DesignDrafter(random, upgrades, skills).design(), 2);
}

Tricks random_tricks(Random& random) {
  Tricks tricks;
  for (const Trick& trick : all_tricks) tricks.*trick.is_on = random.below(4) != 0;
  return tricks;
}

}  // namespace perksim
