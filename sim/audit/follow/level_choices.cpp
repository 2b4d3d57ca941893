#include "sim/audit/follow/level_choices.hpp"

#include <algorithm>

namespace perksim {
namespace {

/// The chance that a source which has given so many choices gives another.
double chance_of_another(const Source& source, int given) {
  if (source.choices.empty()) return given == 0 ? 1 : 0;
  double as_many = 0;
  double more = 0;
  for (const ChoiceCount& outcome : source.choices) {
    as_many += outcome.count >= given ? outcome.odds : 0;
    more += outcome.count > given ? outcome.odds : 0;
  }
  return more > 0 ? more / as_many : 0;
}

}  // namespace

void LevelChoices::begin(Rulebook& book, const Holdings& holdings) {
  latest_ = none;
  given_ = 0;
  if (const OfferRules* only_choice = book.schedule().only_choice_at(holdings.level())) {
    sources_.assign(1, {only_choice->source, 1});
  } else {
    sources_ = level_sources(book.schedule(), holdings);
  }
}

/// Returns the chance that is left for no further choice.
template <class ChanceOfOffer>
double LevelChoices::list(const Design& design, ChanceOfOffer chance_of_offer,
                          std::vector<Option>& options) const {
  // Adds the source with its share of `chance`, and returns the rest.
  const auto pass = [&](SourceIndex source, int given, double chance) {
    const double goes_on = chance_of_another(design.sources[source], given);
    const double opens = chance * goes_on > 0 ? chance_of_offer(source) : 0;
    if (opens > 0) options.push_back({source, chance * goes_on, given + 1});
    return chance * (1 - goes_on * opens);
  };
  double left = latest_ == none ? 0 : pass(latest_, given_, 1);
  for (const LevelSource& each : sources_) {
    if (latest_ == none && !design.sources[each.source].extra) {
      left += pass(each.source, 0, each.chance);
    }
  }
  const bool is_among_extras = latest_ != none && design.sources[latest_].extra;
  for (const LevelSource& each : sources_) {
    if (!design.sources[each.source].extra || (is_among_extras && each.source <= latest_)) continue;
    left = left * (1 - each.chance) + pass(each.source, 0, left * each.chance);
  }
  return left;
}

std::vector<LevelChoices::Option> LevelChoices::options(Rulebook& book) const {
  // With nothing to come after it, an empty source is ruled out by the hand anyway.
  const bool has_extras = std::ranges::any_of(
      sources_, [&](const LevelSource& each) { return book.design().sources[each.source].extra; });
  std::vector<Option> options;
  list(
      book.design(),
      [&](SourceIndex source) { return has_extras ? book.chance_of_offer(source) : 1; }, options);
  return options;
}

std::vector<LevelChoices::Option> LevelChoices::options_with_empty_ones(
    const Design& design) const {
  std::vector<Option> options;
  list(
      design, [](SourceIndex /*source*/) { return 1; }, options);
  return options;
}

std::vector<LevelChoices::Option> LevelChoices::any_source(bool closed_ones_too) const {
  constexpr double chance_if_closed = 0.01;
  std::vector<Option> options;
  for (const LevelSource& each : sources_) {
    if (each.chance == 0 && !closed_ones_too) continue;
    options.push_back({each.source, each.chance > 0 ? each.chance : chance_if_closed});
  }
  return options;
}

double LevelChoices::chance_of_end(Rulebook& book) const {
  std::vector<Option> options;
  return list(
      book.design(), [&](SourceIndex source) { return book.chance_of_offer(source); }, options);
}

bool LevelChoices::was_open(SourceIndex source) const {
  const auto found = std::ranges::find(sources_, source, &LevelSource::source);
  return found != sources_.end() && found->closed_by != ClosedBy::requirement &&
         found->closed_by != ClosedBy::slot;
}

void LevelChoices::take(const Option& option) {
  latest_ = option.source;
  given_ = option.given;
}

bool LevelChoices::operator==(const LevelChoices& other) const {
  const auto are_equal = [](const LevelSource& left, const LevelSource& right) {
    return left.source == right.source && left.chance == right.chance &&
           left.closed_by == right.closed_by;
  };
  return latest_ == other.latest_ && given_ == other.given_ &&
         std::ranges::equal(sources_, other.sources_, are_equal);
}

}  // namespace perksim
