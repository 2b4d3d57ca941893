#include "tests/support/random_builds.hpp"

#include <map>
#include <vector>

#include <fmt/format.h>

#include "sim/base/json_value.hpp"
#include "sim/base/random.hpp"

namespace perksim {
namespace {

class BuildGenerator {
 public:
  BuildGenerator(std::uint64_t seed, int upgrades, int skills, bool has_windows, bool has_enablers)
      : random_(seed), upgrades_(upgrades), has_windows_(has_windows), has_enablers_(has_enablers) {
    for (int entry = 0; entry < upgrades + skills; ++entry) max_ranks_.push_back(between(1, 3));
  }

  JsonValue design() {
    JsonValue upgrades = JsonValue::list();
    JsonValue skills = JsonValue::list();
    for (int index = 0; index < count(); ++index) {
      (index < upgrades_ ? upgrades : skills).push(entry(index));
    }
    JsonValue goal = JsonValue::list();
    for (int part = has_enablers_ ? between(2, 3) : between(1, 2); part > 0; --part)
      goal.push(requirement(2));
    JsonValue json = JsonValue::object({{"upgrades", upgrades}, {"skills", skills}});
    json.add("levels", has_enablers_ ? between(3, 7) : between(6, 14));
    if (has_enablers_) json.add("format", 2);
    json.add("offer_size", between(2, 3));
    json.add("slots", JsonValue::object({{"hand", between(1, 2)}}));
    json.add("builds", JsonValue::object({{"goal", goal}}));
    if (one_in(5)) json.add("start", id(between(0, count() - 1)));
    if (has_windows_) {
      const JsonValue chest =
          JsonValue::object({{"id", "chest"}, {"every", between(2, 4)}, {"to", 8}});
      json.add("sources", JsonValue::List{chest});
    }
    return json;
  }

 private:
  int count() const { return static_cast<int>(max_ranks_.size()); }
  int between(int least, int most) {
    return least + static_cast<int>(random_.below(most - least + 1));
  }
  bool one_in(int cases) { return random_.below(cases) == 0; }
  static std::string id(int index) { return fmt::format("e{}", index); }

  JsonValue requirement(int depth) {
    if (depth > 0 && one_in(2)) {
      JsonValue parts = JsonValue::list();
      const int size = between(2, 3);
      for (int part = 0; part < size; ++part) parts.push(requirement(depth - 1));
      if (one_in(4)) return JsonValue::object({{"all", parts}});
      return JsonValue::object({{"any", parts}, {"count", size == 3 ? between(1, 2) : 1}});
    }
    if (one_in(8)) return fmt::format("#red:{}", between(1, 2));
    if (one_in(8)) return one_in(2) ? "key" : "key:max";
    const int target = between(0, count() - 1);
    return fmt::format("{}:{}", id(target), between(1, max_ranks_[target]));
  }

  void add_enabling_keys(int index, JsonValue& json) {
    if (index > 0 && one_in(3)) {
      JsonValue replaced = JsonValue::List{id(between(0, index - 1))};
      if (index > 2 && one_in(3))
        replaced = JsonValue::List{id(index - 1), id(between(0, index - 2))};
      json.add("replaces", replaced);
    }
    JsonValue changes = JsonValue::object({});
    if (one_in(5)) changes.add("slots.hand", "+1");
    if (one_in(4)) changes.add("points", fmt::format("+{}", between(1, 3)));
    if (upgrades_ > 0 && one_in(4)) changes.add("upgrades.e0.weight", "+1");
    json.add("changes", changes);
  }

  JsonValue entry(int index) {
    JsonValue json = JsonValue::object({{"id", id(index)}, {"max_rank", max_ranks_[index]}});
    if (index < 2 || one_in(3)) json.add("tags", "red");
    if (index == 1 || one_in(4)) json.add("provides", "key");
    if (one_in(has_enablers_ ? 5 : 2)) json.add("requires", JsonValue::List{requirement(1)});
    if (one_in(5)) json.add("excludes", one_in(4) ? "key" : id((index + between(1, 3)) % count()));
    if (has_enablers_ ? !one_in(3) : one_in(3)) json.add("slot", "hand");
    if (has_enablers_) add_enabling_keys(index, json);
    if (has_windows_ && one_in(3)) json.add("until_level", between(2, 9));
    if (index < upgrades_) {
      add_card_keys(index, json);
    } else {
      add_skill_keys(index, json);
    }
    return json;
  }

  void add_card_keys(int index, JsonValue& json) {
    if (has_windows_ && one_in(3)) json.add("sources", "chest");
    if (has_windows_ && one_in(4)) json.add("min_level", between(2, 6));
    json.add("weight", has_enablers_ && index == 0 ? between(0, 1) : between(1, 4));
  }

  void add_skill_keys(int index, JsonValue& json) {
    JsonValue costs = JsonValue::list();
    for (int rank = 0; rank < max_ranks_[index]; ++rank)
      costs.push(between(has_enablers_ ? -2 : 0, 3));
    json.add("cost", one_in(2) ? costs : JsonValue(between(1, 2)));
    if (!one_in(3)) json.add("branch", one_in(3) ? "left" : "right");
    if (one_in(3)) json.add("min_spent", between(1, 5));
    if (one_in(6)) json.add("min_level", between(2, 9));
  }

  Random random_;
  int upgrades_;
  bool has_windows_;
  bool has_enablers_;
  std::vector<int> max_ranks_;
};

}  // namespace

std::string random_build_json(std::uint64_t seed, int upgrades, int skills, bool has_windows,
                              bool has_enablers) {
  return to_json(BuildGenerator(seed, upgrades, skills, has_windows, has_enablers).design());
}

PathCost cheapest_by_brute_force(Holdings holdings, const Requirement& goal, Points points) {
  const Design& design = holdings.design();
  PathCost best = PathCost::never();
  std::map<std::vector<Rank>, PathCost> states{{holdings.ranks(), {}}};
  for (const auto& [ranks, cost] : states) {  // a state's successors sort after it
    if (cost >= best) continue;
    holdings.set_ranks(ranks, design.levels);
    if (holdings.holds(goal)) best = cost;
    for (EntryIndex index{0}; index < design.entry_count(); ++index) {
      if (holdings.blocks(index) != 0) continue;
      const Entry& entry = design.entries[index];
      std::vector<Rank> next = ranks;
      const Rank rank = ++next[index];
      const PathCost total =
          cost + (entry.is_skill ? PathCost{0, entry.cost_of(rank)} : PathCost{1, 0});
      if (total.points <= points) states.emplace(next, total);
    }
  }
  return best;
}

}  // namespace perksim
