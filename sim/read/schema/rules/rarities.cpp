#include "sim/read/schema/rules/rarities.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/usual_rarities.hpp"
#include "sim/read/schema/rules/rarity_labels.hpp"
#include "sim/read/values/codes.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

constexpr std::array<double, 3> conventional_odds{60, 37, 3};
constexpr double no_odds = -1;  ///< a rarity's weight until it is given one

const Keys<Rarity>& rarity_keys() {
  static const Keys<Rarity> keys{
      plain_key("id", &Rarity::id, {}, "the rarity's name"),
      plain_key("weight", &Rarity::weight, Shape::number(0, limits::weight),
                "its odds, relative to the other rarities"),
      plain_key("from", &Rarity::from, Shape::whole(1, limits::levels),
                "the first level at which it has odds"),
      plain_key("per_level", &Rarity::per_level, Shape::number(-limits::weight, limits::weight),
                "added to its odds with each level after `from`"),
      plain_key("min", &Rarity::min, Shape::number(0, limits::weight),
                "the least that its odds can fall to"),
      plain_key("max", &Rarity::max, Shape::number(0, limits::weight),
                "the most that its odds can grow to"),
  };
  return keys;
}

const KeyInfo& rarities_info() { return *find_key(rules_shape().keys, "rarities"); }

std::size_t usual_position(const Rarity& rarity) { return usual_position_of(rarity.id); }

bool are_among_first(const std::vector<Rarity>& rarities, std::size_t usual_count) {
  return std::ranges::all_of(
      rarities, [&](const Rarity& rarity) { return usual_position(rarity) < usual_count; });
}

void sort_if_usual(std::vector<Rarity>& rarities) {
  if (are_among_first(rarities, usual_rarity_names.size())) {
    std::ranges::stable_sort(rarities, {}, usual_position);
  }
}

Rarity* find_rarity(std::vector<Rarity>& rarities, std::string_view id) {
  const std::string folded = fold(id);
  const auto found =
      std::ranges::find_if(rarities, [&](const Rarity& each) { return fold(each.id) == folded; });
  return found == rarities.end() ? nullptr : &*found;
}

bool lacks_odds(const Rarity& rarity) { return rarity.weight == no_odds; }

/// `given` is the rarity's odds, or an object of its keys.
void read_rarity(Resolver& in, Rarity& rarity, const LocatedValue& given) {
  const KeyInfo& key = rarities_info();
  const std::size_t findings = in.findings.size();
  if (given.is_object()) {
    read_record(in, rarity_keys(), rarity, given, key, key.shape.item[0]);
  } else {
    const KeyInfo& weight = rarity_keys()[1].info;
    const KeyInfo odds{"the odds of " + in_quotes(rarity.id), weight.shape, weight.help};
    rarity.weight = in.number(given, odds, odds.shape).value_or(rarity.weight);
  }
  if (lacks_odds(rarity) && rarity.per_level != 0) rarity.weight = 0;
  if (lacks_odds(rarity) && in.findings.size() > findings &&
      in.findings.back().severity == Severity::error) {
    rarity.weight = 1;  // so that one mistake gives one finding
  }
}

std::vector<Rarity> read_rarity_list(Resolver& in, const LocatedValue& given) {
  const bool is_list = given.is_list();
  std::vector<Rarity> rarities;
  for (const LocatedValue& item : is_list ? items_of(given) : in.members(given, rarities_info())) {
    Rarity rarity{
        .id = is_list ? item.text : item.key, .weight = no_odds, .place = item.key_place()};
    if (!is_list || item.is_object()) read_rarity(in, rarity, item);
    if (rarity.id.empty()) {
      in.report(codes::bad_value, item.place, "this rarity has no id",
                R"(write it like {"id": "rare", "weight": 5})");
    } else if (const Rarity* first = find_rarity(rarities, rarity.id)) {
      in.report(is_list ? codes::duplicate_id : codes::duplicate_key, rarity.place,
                fmt::format("the rarity {} is given twice", in_quotes(rarity.id)),
                "keep either this one or the one at " + file_and_line(first->place));
    } else {
      rarities.push_back(std::move(rarity));
    }
    if (rarities.size() > limits::rarities) break;
  }
  if (!is_list) sort_if_usual(rarities);
  return rarities;
}

/// Infers odds for a design that states none, though it may have listed its rarities' names.
void infer_rarities(Resolver& in) {
  Design& design = in.design;
  const bool states_tiers = in.draft.rule("draw") != nullptr && design.draw == DrawRule::tiers;
  const RaritySurvey survey = survey_upgrades(in.draft);
  const bool is_unlabelled = survey.labels.empty() && design.rarities.empty();
  if (design.rarities.empty()) {
    design.rarities = rarities_from_labels(in, survey, states_tiers);
    for (Rarity& rarity : design.rarities) rarity.weight = no_odds;
  }

  const bool wants_tiers = states_tiers && design.rarities.size() > 1;
  if (survey.drawn > 0 && survey.weighted == survey.drawn && !wants_tiers) {
    design.odds_origin = OddsOrigin::by_weight;
    design.draw = DrawRule::weights;
    for (Rarity& rarity : design.rarities) rarity.weight = 1;
  } else if (is_unlabelled) {
    design.odds_origin = OddsOrigin::single;
    design.rarities[0].weight = 1;
  } else if (are_among_first(design.rarities, conventional_odds.size())) {
    design.odds_origin = OddsOrigin::conventional;
    design.pity = Pity{};
    design.rarities.clear();
    for (std::size_t i = 0; i < conventional_odds.size(); ++i) {
      design.rarities.push_back({std::string(usual_rarity_names[i]), conventional_odds[i]});
    }
  } else {
    design.odds_origin = OddsOrigin::missing;
  }
}

/// A design's own rarities keep their order, and those that the change leaves out get odds of 0.
void replace_odds(Resolver& in, const LocatedValue& change, bool has_own_order) {
  std::vector<Rarity> given = read_rarity_list(in, change);
  auto& rarities = in.design.rarities;
  if (!has_own_order) {
    rarities = std::move(given);
    return;
  }
  const bool was_usual = std::ranges::is_sorted(rarities, {}, usual_position);
  for (Rarity& rarity : rarities) rarity = {.id = rarity.id, .place = change.place};
  for (Rarity& rarity : given) {
    if (Rarity* known = find_rarity(rarities, rarity.id)) {
      rarity.id = known->id;
      *known = std::move(rarity);
    } else {
      rarities.push_back(std::move(rarity));
    }
  }
  if (was_usual) sort_if_usual(rarities);
}

/// The change's key is `rare` or `rare.per_level`.
void change_one_rarity(Resolver& in, const LocatedValue& change) {
  auto& rarities = in.design.rarities;
  const std::size_t dot = change.key.rfind('.');
  if (Rarity* whole = find_rarity(rarities, change.key)) {
    read_rarity(in, *whole, change);
  } else if (Rarity* rarity = find_rarity(rarities, change.key.substr(0, dot))) {
    LocatedValue keys{.kind = NodeKind::object, .place = change.place, .parts = {change}};
    keys.parts[0].key = change.key.substr(dot + 1);
    read_rarity(in, *rarity, keys);
  } else {
    std::vector<std::string> ids;
    ids.reserve(rarities.size());
    for (const Rarity& each : rarities) ids.push_back(each.id);
    const bool ends_with_key =
        find_key(rarities_info().shape.item[0].keys, change.key.substr(dot + 1)) != nullptr;
    const std::string name = ends_with_key ? change.key.substr(0, dot) : change.key;
    in.report(codes::unknown_rarity, change.key_place(), "there is no rarity " + in_quotes(name),
              suggest(name, ids));
  }
}

void resolve_odds(Resolver& in) {
  Design& design = in.design;
  const auto& changes = in.draft.rarity_changes();
  const auto is_whole = [](const LocatedValue& change) { return change.key.empty(); };
  bool has_own_order = !design.rarities.empty();
  design.odds_origin = OddsOrigin::stated;
  if (std::ranges::all_of(design.rarities, lacks_odds) &&
      (changes.empty() || !is_whole(changes.front()))) {
    infer_rarities(in);
  }
  for (const LocatedValue& change : changes) {
    if (is_whole(change)) replace_odds(in, change, std::exchange(has_own_order, true));
    if (!is_whole(change)) change_one_rarity(in, change);
  }
  const auto lacking = std::ranges::find_if(design.rarities, lacks_odds);
  if (lacking == design.rarities.end()) {
    if (!changes.empty()) design.odds_origin = OddsOrigin::stated;
  } else if (design.odds_origin == OddsOrigin::stated) {
    in.report(codes::bad_value, lacking->place,
              fmt::format("the rarity {} has no odds", in_quotes(lacking->id)),
              R"(give it a "weight"; 0 keeps its upgrades out of play)");
    design.odds_origin = OddsOrigin::missing;
  }
  for (Rarity& rarity : design.rarities) rarity.weight = std::max(rarity.weight, 0.0);
}

JsonValue write_rarities(const Design& design, const Design& /*same*/) {
  const bool is_steady = std::ranges::all_of(design.rarities, [](const Rarity& rarity) {
    return rarity.from == 1 && rarity.per_level == 0 && !rarity.min && !rarity.max &&
           !is_comment_key(rarity.id);
  });
  // An object of the usual names would be put in the usual order.
  const bool keeps_order = !are_among_first(design.rarities, usual_rarity_names.size()) ||
                           std::ranges::is_sorted(design.rarities, {}, usual_position);
  if (is_steady && keeps_order) {
    JsonValue odds = JsonValue::object();
    for (const Rarity& rarity : design.rarities) odds.add(rarity.id, rarity.weight);
    return odds;
  }
  const Rarity defaults{.weight = no_odds};
  return list_or_null(design.rarities, [&](const Rarity& rarity) {
    return write_record(design, rarity_keys(), rarity, &defaults);
  });
}

}  // namespace

Key<Design> rarities_key() {
  const Shape record = record_of(rarity_keys());
  return custom_key<Design>(
      "rarities",
      Shape::list(record.or_else({})).or_else(Shape::map(record.keys[1].shape.or_else(record))),
      "each rarity's odds, commonest first",
      [](Resolver& in, Design& design, const LocatedValue& given, const KeyInfo& /*key*/) {
        design.rarities = read_rarity_list(in, given);
      },
      write_rarities);
}

JsonValue describe_rarity(const Design& design, const Rarity& rarity) {
  return write_record(design, rarity_keys(), rarity);
}

void resolve_rarities(Resolver& in) {
  Design& design = in.design;
  resolve_odds(in);
  if (design.rarities.size() > limits::rarities) {
    in.findings.push_back(too_many_rarities(design.rarities.back().place).finding());
    design.rarities.clear();
  }
  for (const Rarity& rarity : design.rarities) {
    in.rarities.append(rarity.id);
    if (!rarity.min || !rarity.max || *rarity.min <= *rarity.max) continue;
    in.report(codes::bad_value, rarity.place,
              fmt::format("the rarity {} has a min of {} and a max of {}", in_quotes(rarity.id),
                          *rarity.min, *rarity.max),
              R"(make "min" no more than "max")");
  }
  if (design.rarities.empty()) {
    design.rarities.push_back({.id = "common"});
    design.odds_origin = OddsOrigin::missing;
  }
  const RarityIndex rare = in.rarities.find("rare");
  const auto last = static_cast<RarityIndex>(design.rarities.size() - 1);
  if (last > 0) design.rare_tier = rare != none && rare > 0 ? rare : last;
}

}  // namespace perksim
