#include "sim/read/schema/rules/percentages.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/schedule.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// A sum of numbers as they were written.
class PercentSum {
 public:
  /// `given` is null for a number that was left out.
  void add(const LocatedValue* given, DecimalMark mark = DecimalMark::likely_point) {
    const auto number = given != nullptr ? parse_number(given->text, mark) : std::nullopt;
    if (number && number->value == 0) return;
    if (!number || !number->is_percent) {
      has_other_ = true;
      return;
    }
    if (counts_.empty()) place_ = given->place;
    ++counts_[number->value];
    total_ += number->value;
  }

  bool is_in_percent() const { return !has_other_ && !counts_.empty(); }
  bool misses() const { return is_in_percent() && std::abs(total_ - 100) > rounding(); }
  double total() const { return total_; }
  const Place& place() const { return place_; }

 private:
  /// A fraction may have lost what follows its last digit. A whole number is taken as exact, unless
  /// it is one of several equal shares, such as 33 thrice.
  double rounding() const {
    constexpr double least = 0.001;
    constexpr double most = 5;
    double slack = least;
    for (const auto& [value, count] : counts_) {
      const std::string digits = fmt::format("{:.6f}", value);
      double unit = 1;
      for (auto at = digits.find('.'); at < digits.find_last_not_of('0'); ++at) unit /= 10;
      if (unit < 1) slack += unit * count;
      if (unit == 1 && count > 1 && std::fmod(value, 5) != 0) slack += unit * count / 2;
    }
    return std::min(slack, most);
  }

  std::map<double, int> counts_;
  double total_ = 0;
  bool has_other_ = false;
  Place place_;
};

void report_total(Resolver& in, const std::string& what, const PercentSum& sum) {
  in.report(codes::odds_total, in.place_to_warn(sum.place()),
            fmt::format("{} add up to {:.6g}%, not 100%", what, sum.total()),
            "each counts as its share of that sum; correct them, or leave out the % if they are "
            "only weights");
}

/// Odds in any of their forms: an object, a list of records, or text such as `common:70%,rare:30%`.
PercentSum sum_of_odds(const LocatedValue& odds) {
  PercentSum sum;
  for (const LocatedValue& item : odds.is_object() ? odds.parts : items_of(odds)) {
    if (odds.is_object() && is_comment_key(item.key)) continue;
    if (item.is_object()) {
      const LocatedValue* weight = item.find("weight");
      if (weight != nullptr || item.find("per_level") == nullptr) sum.add(weight);
    } else {
      const LocatedValue member = odds.is_object() ? item : as_member(item).value_or(item);
      sum.add(&member);
    }
  }
  return sum;
}

void check_rarity_percentages(Resolver& in) {
  const auto& changes = in.draft.rarity_changes();
  // After a change to one rarity, the others are meant to make room.
  if (!changes.empty() && !changes.back().key.empty()) return;
  const LocatedValue* odds = changes.empty() ? in.draft.rule("rarities") : &changes.back();
  if (odds == nullptr || in.design.odds_origin != OddsOrigin::stated) return;
  const PercentSum sum = sum_of_odds(*odds);
  // A rarity that joins at a later level may be left out of the 100.
  double at_first = 0;
  for (const double each : stated_odds(in.design, level_up_source, 1)) at_first += each;
  if (sum.misses() && (at_first >= sum.total() || std::abs(at_first - 100) > 0.5))
    report_total(in, "the odds of the rarities", sum);
}

void check_source_percentages(Resolver& in) {
  const LocatedValue* sources = in.draft.rule("sources");
  if (sources == nullptr) return;
  const bool is_alone = sources->is_object() && sources->find("id") != nullptr;
  SourceIndex index = level_up_source;
  for (const LocatedValue& source : is_alone ? std::span(sources, 1) : std::span(sources->parts)) {
    if (!source.is_object() || (!is_alone && is_comment_key(source.key))) continue;
    if (++index >= in.design.sources.size()) return;
    const LocatedValue* odds = source.find("rarities");
    if (odds == nullptr || in.design.sources[index].odds.empty()) continue;
    if (const PercentSum sum = sum_of_odds(*odds); sum.misses())
      report_total(in, "the odds of the source " + in_quotes(in.design.sources[index].id), sum);
  }
}

void check_weight_percentages(Resolver& in) {
  const Design& design = in.design;
  if (design.upgrade_count < 2 || !in.draft.content.dropped.empty()) return;
  PercentSum all;
  std::vector<PercentSum> by_rarity(design.rarities.size());
  std::map<std::vector<SourceIndex>, PercentSum> by_source;
  for (EntryIndex index{0}; index < design.upgrade_count; ++index) {
    const Entry& upgrade = design.entries[index];
    if (upgrade.damaged) return;
    if (!upgrade.is_drawn()) continue;
    const DraftEntry& written = in.draft.entry(index);
    const auto add_to = [&](PercentSum& sum) {
      sum.add(written.field("weight"), written.decimal_mark);
    };
    add_to(all);
    if (!all.is_in_percent()) return;
    for (const RarityIndex rarity : upgrade.rarities) add_to(by_rarity[rarity]);
    add_to(by_source[upgrade.sources]);
  }
  const auto source_misses = [](const auto& each) { return each.second.misses(); };
  if (!all.misses() || std::ranges::none_of(by_source, source_misses)) return;

  const auto is_whole = [](const PercentSum& sum) { return sum.is_in_percent() && !sum.misses(); };
  if (std::ranges::none_of(by_rarity, is_whole))
    return report_total(in, "the weights of the upgrades", all);
  for (RarityIndex rarity{0}; rarity < by_rarity.size(); ++rarity) {
    if (!by_rarity[rarity].misses()) continue;
    report_total(in, "the weights of the rarity " + in_quotes(design.rarities[rarity].id),
                 by_rarity[rarity]);
  }
}

}  // namespace

void check_percentages(Resolver& in) {
  check_rarity_percentages(in);
  check_source_percentages(in);
  check_weight_percentages(in);
}

}  // namespace perksim
