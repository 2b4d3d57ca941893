#include "sim/read/schema/rules/recipes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// In the order of `CardFilter::Kind`.
const std::vector<std::string>& filter_words() {
  static const std::vector<std::string> words{"any", "owned", "new"};
  return words;
}

std::string hint_for_filter(Resolver& in, const std::string& text) {
  if (in.tags.has(text)) return fmt::format("did you mean {}?", in_quotes("#" + text));
  if (in.names.has(text)) return R"(a place takes no id; give the upgrade a tag, and write "#tag")";
  if (text.find_first_of("|,;") != std::string::npos)
    return R"(for the first of several that has a card, write a list: ["#weapon", "owned"])";
  return in.did_you_mean(text, filter_words()).value_or(R"(write any, owned, new or "#tag")");
}

std::optional<CardFilter> read_filter(Resolver& in, const std::string& text, const Place& place) {
  const auto word = std::ranges::find(filter_words(), fold(text));
  if (word != filter_words().end())
    return CardFilter{static_cast<CardFilter::Kind>(word - filter_words().begin())};
  if (!text.starts_with('#') ||
      (!in.tags.has(text.substr(1)) && text.find_first_of("|,;") != std::string::npos)) {
    in.report(codes::bad_value, place, "a hand has no filter " + in_quotes(text),
              hint_for_filter(in, text));
    return std::nullopt;
  }
  const std::string name = text.substr(1);
  const TagIndex tag = in.tags.find(name);
  if (tag != none && in.design.tags[tag].holders[0] < in.design.upgrade_count)
    return CardFilter{CardFilter::Kind::tag, tag};
  const auto near = tag == none ? in.did_you_mean(name, in.tags.all()) : std::nullopt;
  in.report(codes::unknown_reference, place,
            fmt::format("a hand asks for the tag {}, which no upgrade has", in_quotes(name)),
            near.value_or(R"(add it to some upgrade's "tags")"));
  return std::nullopt;
}

void add_filter(Resolver& in, RecipePlace& place, const LocatedValue& given, const KeyInfo& key) {
  if (given.is_empty() && !given.is_list()) {
    in.report(codes::bad_value, given.place, "a place of the hand is empty",
              R"(write any, owned, new or "#tag"; in YAML a tag needs its quotes)");
  } else if (!given.is_text_or_number()) {
    in.report_bad_value(given, key, R"(any, owned, new or "#tag" here)");
  } else if (const auto filter = read_filter(in, given.text, given.place)) {
    if (std::ranges::count(place.filters, *filter) == 0) place.filters.push_back(*filter);
  }
}

RecipePlace read_place_with_odds(Resolver& in, const LocatedValue& given, const KeyInfo& key) {
  const std::size_t findings = in.findings.size();
  RecipePlace place;
  std::vector<Place> written_at;
  for (const LocatedValue& member : in.members(given, key)) {
    const KeyInfo info{"the odds of " + in_quotes(member.key), Shape::number(0, limits::weight),
                       "its chance of taking the place, against the other filters"};
    const auto filter = read_filter(in, member.key, member.key_place());
    const auto odds = filter ? in.number(member, info, info.shape) : std::nullopt;
    if (!filter || !odds) continue;
    if (const auto first = std::ranges::find(place.filters, *filter); first != place.filters.end())
      in.report_duplicate_key(member, written_at[first - place.filters.begin()]);
    place.filters.push_back(*filter);
    place.odds.push_back(*odds);
    written_at.push_back(member.key_place());
  }
  if (in.findings.size() == findings && are_all_zero(place.odds)) {
    in.report(codes::bad_value, given.place, "the odds of this place of the hand add up to 0",
              R"(give at least one filter odds above 0, as in {"owned": 1, "new": 2})");
  }
  return place;
}

RecipePlace read_recipe_place(Resolver& in, const LocatedValue& given, const KeyInfo& key) {
  if (given.is_object()) return read_place_with_odds(in, given, key);
  RecipePlace place;
  if (!given.is_list()) {
    add_filter(in, place, given, key);
  } else if (given.parts.empty()) {
    in.report(codes::bad_value, given.place, "a place of the hand lists no filter",
              R"(write "any", or a list like ["#weapon", "owned"])");
  }
  for (const LocatedValue& filter : given.parts) add_filter(in, place, filter, key);
  return place;
}

std::string filter_text(const Design& design, CardFilter filter) {
  if (filter.kind == CardFilter::Kind::tag) return "#" + design.tags[filter.tag].text;
  return filter_words()[static_cast<std::size_t>(filter.kind)];
}

JsonValue write_recipe_place(const Design& design, const RecipePlace& place) {
  const auto text_of = [&](CardFilter filter) { return filter_text(design, filter); };
  if (place.odds.empty()) {
    return place.filters.size() == 1 ? JsonValue(text_of(place.filters[0]))
                                     : list_or_null(place.filters, text_of);
  }
  JsonValue odds = JsonValue::object();
  for (std::size_t i = 0; i < place.filters.size(); ++i)
    odds.add(text_of(place.filters[i]), place.odds[i]);
  return odds;
}

}  // namespace

Shape recipe_shape() {
  return Shape::list(Shape::list({}).or_else(Shape::map(Shape::number(0, limits::weight))));
}

Recipe read_recipe(Resolver& in, const LocatedValue& given, const KeyInfo& key) {
  if (given.is_text_or_number() && means_nothing(given.text)) return {};
  const std::size_t findings = in.findings.size();
  Recipe recipe;
  for (const LocatedValue& place : given.is_list() ? given.parts : items_of(given)) {
    if (std::ssize(recipe) == limits::offer_size) {
      in.report(codes::bad_value, place.place,
                fmt::format("a hand has at most {} places", limits::offer_size),
                "leave out the rest; the last place stands for all further ones");
      break;
    }
    recipe.push_back(read_recipe_place(in, place, key));
  }
  return in.findings.size() == findings ? recipe : Recipe();
}

JsonValue write_recipe(const Design& design, const Recipe& recipe) {
  return list_or_null(recipe,
                      [&](const RecipePlace& place) { return write_recipe_place(design, place); });
}

}  // namespace perksim
