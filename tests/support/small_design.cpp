#include "tests/support/small_design.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim {
namespace {

class SmallDesignGenerator {
 public:
  SmallDesignGenerator(Random& random, double risk_factor)
      : random_(random), risk_factor_(risk_factor) {}

  SmallDesign make() {
    count_ = between(3, 7);
    upgrade_count_ = between(0, count_);
    design_.levels = between(2, 7);
    for (int index = 0; index < count_; ++index) design_.ids.push_back(fmt::format("e{}", index));
    design_.changes_rules = maybe(0.6);
    has_sources_ = maybe(design_.changes_rules ? 0.6 : 0.4);
    if (has_sources_) sources_ = design_.changes_rules ? whole_rewards() : sources();
    for (int index = 0; index < count_; ++index) {
      (index < upgrade_count_ ? design_.upgrades : design_.skills).push_back(entry(index));
    }
    if (design_.changes_rules) {
      add_changes(design_.upgrades);
      add_changes(design_.skills);
    }
    add_rules();
    return design_;
  }

 private:
  int between(int low, int high) { return low + static_cast<int>(random_.below(high - low + 1)); }
  bool maybe(double chance) { return random_.unit() < chance; }
  bool risk(double chance) { return maybe(chance * risk_factor_); }
  std::string any_id() { return design_.ids[between(0, count_ - 1)]; }
  std::string one_of(const std::vector<std::string>& texts) {
    return texts[random_.below(texts.size())];
  }

  /// Mostly names an earlier entry, or else nearly all designs would be one loop.
  std::string leaf(int asker) {
    if (risk(0.02)) return R"("nowhere")";
    if (maybe(0.03)) return R"("outside")";
    std::string name = asker == 0 || risk(0.15) ? any_id() : design_.ids[between(0, asker - 1)];
    if (!shared_.empty() && maybe(0.35)) name = one_of(shared_);
    const std::string rank = risk(0.4) ? one_of({":2", ":2", ":2", ":3", ":max"}) : "";
    return fmt::format(R"("{}{}")", name, name[0] == '#' && rank == ":max" ? "" : rank);
  }

  std::string parts(int asker, int count, int depth) {
    std::vector<std::string> items;
    while (std::ssize(items) < count) items.push_back(requirement(asker, depth));
    return "[" + join(items, ", ") + "]";
  }

  std::string requirement(int asker, int depth) {
    if (depth == 2 || !maybe(0.3)) return leaf(asker);
    const int count = between(2, 3);
    const std::string list = parts(asker, count, depth + 1);
    if (maybe(0.2)) return fmt::format(R"({{"all": {}}})", list);
    return fmt::format(R"({{"any": {}, "count": {}}})", list, between(1, count - 1));
  }

  void add_upgrade_fields(int index, std::vector<std::string>& fields) {
    if (maybe(0.85)) fields.push_back(fmt::format(R"("max_rank": {})", between(1, 3)));
    const bool is_fallback = maybe(0.08);
    if (is_fallback) {
      fields.emplace_back(R"("fallback": true)");
    } else {
      fields.push_back(R"("rarity": )" +
                       one_of({R"("common")", R"("common")", R"("rare")", R"("any")"}));
    }
    const bool is_off = risk(design_.changes_rules ? 0.2 : 0.12);
    if (is_off) fields.emplace_back(R"("weight": 0)");
    if (!is_fallback) paths_.push_back(fmt::format("upgrades.e{}.weight", index));
    if (!is_fallback && is_off) paths_.insert(paths_.end(), 4, paths_.back());
    if (has_sources_ && risk(0.4)) {
      fields.push_back(R"("sources": )" + one_of({R"("cave")", R"("peak")", R"("level-up")"}));
    }
  }

  void add_skill_fields(std::vector<std::string>& fields) {
    const bool pays = design_.changes_rules && maybe(0.2);
    if (maybe(0.2)) {
      const int first = between(0, 2);
      fields.push_back(fmt::format(R"("cost": [{}, {}])", first, between(1, 3) * (pays ? -1 : 1)));
    } else {
      fields.push_back(fmt::format(R"("max_rank": {})", between(1, 3)));
      fields.push_back(R"("cost": )" +
                       (pays ? one_of({"-1", "-2"}) : one_of({"0", "1", "1", "1", "2", "3"})));
    }
    if (maybe(0.6)) fields.push_back(R"("branch": )" + one_of({R"("war")", R"("art")"}));
    if (risk(0.3)) fields.push_back(fmt::format(R"("min_spent": {})", between(1, 4)));
  }

  std::string entry(int index) {
    std::vector<std::string> fields{fmt::format(R"("id": "e{}")", index)};
    index < upgrade_count_ ? add_upgrade_fields(index, fields) : add_skill_fields(fields);
    if (maybe(0.45)) {
      shared_.push_back(one_of({"#sun", "#moon"}));
      fields.push_back(fmt::format(R"("tags": ["{}"])", shared_.back().substr(1)));
    }
    if (maybe(0.25)) {
      shared_.emplace_back("ward");
      fields.emplace_back(R"("provides": ["ward"])");
    }
    if (index > 0 ? maybe(0.65) : risk(0.15)) {
      fields.push_back(R"("requires": )" + parts(index, between(1, 2), 0));
    }
    const std::string rival = shared_.empty() || shared_.back() != "ward" ? any_id() : "ward";
    if (rival != design_.ids[index] && risk(0.25)) {
      fields.push_back(fmt::format(R"("excludes": ["{}"])", rival));
    }
    if (design_.changes_rules && index > 0 && maybe(0.25)) fields.push_back(replaces(index));
    if (risk(design_.changes_rules ? 0.55 : 0.3))
      fields.push_back(R"("slot": )" + one_of({R"("hand")", R"("hand")", R"("head")"}));
    if (risk(0.15)) fields.push_back(fmt::format(R"("min_level": {})", between(2, 6)));
    if (risk(0.15)) fields.push_back(fmt::format(R"("until_level": {})", between(1, 6)));
    return "{" + join(fields, ", ") + "}";
  }

  std::string replaces(int index) {
    const int first = between(0, index - 1);
    const int second = between(0, index - 1);
    return second != first && maybe(0.4)
               ? fmt::format(R"("replaces": ["e{}", "e{}"])", first, second)
               : fmt::format(R"("replaces": ["e{}"])", first);
  }

  std::string change() {
    if (maybe(0.45))
      return one_of({R"("slots.hand": "+1")", R"("points": "+1")", R"("points": "+2")"});
    const std::string path = one_of(paths_);
    return fmt::format(R"("{}": "{}")", path, risk(0.2) ? one_of({"*0", "-1"}) : "+1");
  }

  /// It comes last, so that an entry can change the weight of a later one.
  void add_changes(std::vector<std::string>& entries) {
    for (std::string& entry : entries) {
      if (maybe(0.35))
        entry.insert(entry.size() - 1, fmt::format(R"(, "changes": {{{}}})", change()));
    }
  }

  std::string whole_reward(const std::string& id, const std::string& levels) {
    std::vector<std::string> keys{fmt::format(R"("id": "{}")", id), levels};
    const bool is_extra = maybe(0.5);
    if (is_extra) keys.emplace_back(R"("extra": true)");
    if (maybe(0.35)) {
      const char* const key = is_extra ? "chance" : "weight";
      keys.push_back(fmt::format(R"("{}": {})", key, risk(0.4) ? 0 : 0.5));
      paths_.insert(paths_.end(), 3, fmt::format("sources.{}.{}", id, key));
    }
    if (maybe(0.25)) {
      keys.emplace_back(R"("rarities": {"rare": 1})");
      paths_.push_back(fmt::format("sources.{}.rarities.common", id));
    }
    if (maybe(0.25))
      keys.push_back(R"("choices": )" + (risk(0.3) ? "0" : one_of({"2", R"({"0": 1, "2": 1})"})));
    if (maybe(0.12)) keys.emplace_back(R"("picks": 2)");
    if (risk(0.2)) keys.push_back(fmt::format(R"("requires": ["{}"])", any_id()));
    if (risk(0.1)) keys.emplace_back(R"("slot": "hand")");
    return "{" + join(keys, ", ") + "}";
  }

  std::string whole_rewards() {
    const std::string cave = whole_reward("cave", fmt::format(R"("every": {})", between(2, 3)));
    const std::string peak = whole_reward("peak", fmt::format(R"("from": {})", between(2, 6)));
    return fmt::format(R"("sources": [{}, {}])", cave, peak);
  }

  void add_rules_of_hands() {
    std::vector<std::string>& rules = design_.rules;
    if (maybe(0.08)) rules.emplace_back(R"("picks": 2)");
    if (maybe(0.05)) rules.emplace_back(R"("once": true)");
    const bool has_sun = std::ranges::any_of(design_.upgrades, [](const std::string& upgrade) {
      return upgrade.find(R"("tags": ["sun"])") != std::string::npos;
    });
    if (has_sun && risk(0.15))
      rules.push_back(R"("hand": )" + one_of({R"(["#sun"])", R"(["#sun", "new"])"}));
  }

  std::string sources() {
    const std::string weight = maybe(0.3) ? R"(, "weight": 1)" : "";
    const std::string cave =
        fmt::format(R"({{"id": "cave", "every": {}{}}})", between(2, 3), weight);
    const std::string odds = maybe(0.5) ? R"(, "rarities": {"rare": 1})" : "";
    return fmt::format(R"("sources": [{}, {{"id": "peak", "from": {}{}{}}}])", cave, between(2, 6),
                       odds, weight);
  }

  std::string variant() {
    const std::string id = any_id();
    if (maybe(0.5)) return fmt::format(R"({{"start": ["{}"]}})", id);
    if (maybe(0.4) || upgrade_count_ == 0) return fmt::format(R"({{"levels": {}}})", between(2, 8));
    const std::string change = one_of({R"(weight": 1)", R"(weight": 0)", R"(max_rank": 3)"});
    return fmt::format(R"({{"upgrades.e{}.{}}})", between(0, upgrade_count_ - 1), change);
  }

  void add_rules() {
    std::vector<std::string>& rules = design_.rules;
    if (design_.changes_rules) rules.emplace_back(R"("format": 2)");
    rules.emplace_back(R"("external": ["outside"])");
    rules.push_back(fmt::format(R"("points_per_level": {})", between(1, 2)));
    rules.push_back(fmt::format(R"("slots": {{"hand": {}}})", between(1, 2)));
    const std::string rare = risk(0.3) ? one_of({"0", R"(1, "from": 4)"}) : "1";
    rules.push_back(fmt::format(
        R"("rarities": [{{"id": "common", "weight": 9}}, {{"id": "rare", "weight": {}}}])", rare));
    if (has_sources_) rules.push_back(sources_);
    if (design_.changes_rules) add_rules_of_hands();
    if (maybe(0.05)) rules.emplace_back(R"("tricks": {"rarity-weights": false})");
    if (maybe(0.3)) rules.push_back(fmt::format(R"("start": ["{}"])", any_id()));
    if (maybe(0.4))
      rules.push_back(fmt::format(R"("builds": {{"aim": {}}})", parts(count_, between(1, 3), 0)));
    if (risk(0.25)) {
      const std::string first = variant();
      rules.push_back(fmt::format(R"("variants": {{"v": {}, "w": {}}})", first, variant()));
    }
  }

  Random& random_;
  double risk_factor_;
  SmallDesign design_;
  int count_ = 0;
  int upgrade_count_ = 0;
  bool has_sources_ = false;
  std::string sources_;
  /// What a change can name. One that stands at 0 is listed several times, to be chosen more often.
  std::vector<std::string> paths_{"rarities.rare", "rarities.rare", "offer_size"};
  std::vector<std::string> shared_;  ///< the tags and provided names in use so far
};

}  // namespace

std::string SmallDesign::json() const {
  return fmt::format("{{\"levels\": {},\n{},\n\"upgrades\": [\n{}],\n\"skills\": [\n{}]}}\n",
                     levels, join(rules, ",\n"), join(upgrades, ",\n"), join(skills, ",\n"));
}

SmallDesign small_design(Random& random, double risk_factor) {
  return SmallDesignGenerator(random, risk_factor).make();
}

}  // namespace perksim
