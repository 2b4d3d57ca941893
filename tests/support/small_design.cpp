#include "tests/support/small_design.hpp"

#include <fmt/core.h>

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
    has_sources_ = maybe(0.4);
    for (int index = 0; index < count_; ++index) design_.ids.push_back(fmt::format("e{}", index));
    for (int index = 0; index < count_; ++index) {
      (index < upgrade_count_ ? design_.upgrades : design_.skills).push_back(entry(index));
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

  void add_upgrade_fields(std::vector<std::string>& fields) {
    if (maybe(0.85)) fields.push_back(fmt::format(R"("max_rank": {})", between(1, 3)));
    if (maybe(0.08)) {
      fields.emplace_back(R"("fallback": true)");
    } else {
      fields.push_back(R"("rarity": )" +
                       one_of({R"("common")", R"("common")", R"("rare")", R"("any")"}));
    }
    if (risk(0.12)) fields.emplace_back(R"("weight": 0)");
    if (has_sources_ && risk(0.4)) {
      fields.push_back(R"("sources": )" + one_of({R"("cave")", R"("peak")", R"("level-up")"}));
    }
  }

  void add_skill_fields(std::vector<std::string>& fields) {
    if (maybe(0.2)) {
      const int first = between(0, 2);
      fields.push_back(fmt::format(R"("cost": [{}, {}])", first, between(1, 3)));
    } else {
      fields.push_back(fmt::format(R"("max_rank": {})", between(1, 3)));
      fields.push_back(R"("cost": )" + one_of({"0", "1", "1", "1", "2", "3"}));
    }
    if (maybe(0.6)) fields.push_back(R"("branch": )" + one_of({R"("war")", R"("art")"}));
    if (risk(0.3)) fields.push_back(fmt::format(R"("min_spent": {})", between(1, 4)));
  }

  std::string entry(int index) {
    std::vector<std::string> fields{fmt::format(R"("id": "e{}")", index)};
    index < upgrade_count_ ? add_upgrade_fields(fields) : add_skill_fields(fields);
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
    if (risk(0.3))
      fields.push_back(R"("slot": )" + one_of({R"("hand")", R"("hand")", R"("head")"}));
    if (risk(0.15)) fields.push_back(fmt::format(R"("min_level": {})", between(2, 6)));
    if (risk(0.15)) fields.push_back(fmt::format(R"("until_level": {})", between(1, 6)));
    return "{" + join(fields, ", ") + "}";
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
    rules.emplace_back(R"("external": ["outside"])");
    rules.push_back(fmt::format(R"("points_per_level": {})", between(1, 2)));
    rules.push_back(fmt::format(R"("slots": {{"hand": {}}})", between(1, 2)));
    const std::string rare = risk(0.3) ? one_of({"0", R"(1, "from": 4)"}) : "1";
    rules.push_back(fmt::format(
        R"("rarities": [{{"id": "common", "weight": 9}}, {{"id": "rare", "weight": {}}}])", rare));
    if (has_sources_) rules.push_back(sources());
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
