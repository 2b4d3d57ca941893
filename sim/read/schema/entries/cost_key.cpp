// A skill's field `cost`: one price for all ranks, or a list that also gives the number of ranks.

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/schema/entries/entry_keys.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// In a cell `1,2,4` is three costs and `1,000` is one, but `100,200` could be either.
std::vector<LocatedValue> cost_items(Resolver& in, const Entry& entry, const LocatedValue& given) {
  // A hole in a list would shift the later ranks' costs.
  if (std::ranges::any_of(given.parts, &LocatedValue::is_empty) && given.is_list())
    return given.parts;
  std::vector<LocatedValue> items = items_of(given);
  const auto number = parse_number(given.text, in.decimal_mark);
  if (!number || items.size() < 2) return items;
  const auto has_leading_zero = [](const LocatedValue& item) {
    return item.text.size() > 1 && item.text[0] == '0';
  };
  if (std::ranges::any_of(items, has_leading_zero)) return {given};
  const bool is_stated = entry.max_rank_place.known();
  if (is_stated && entry.max_rank == std::ssize(items)) return items;
  const bool has_decimal_comma = number->implied_mark == DecimalMark::comma;
  if (has_decimal_comma && in.decimal_mark != DecimalMark::comma && items[1].text != "0") {
    return items;
  }
  if (is_stated || has_decimal_comma) return {given};
  in.report(codes::bad_value, given.place,
            fmt::format("cost of {} is {}, which could be one number or a list",
                        in_quotes(entry.id), describe_value(given)),
            "write one number without commas, or a list with a space after each comma");
  return {};
}

void read_costs(Resolver& in, Entry& entry, const LocatedValue& given, const KeyInfo& key) {
  std::vector<Points> costs;
  for (const LocatedValue& item : cost_items(in, entry, given)) {
    costs.push_back(static_cast<Points>(in.number(item, key, key.shape.item[0]).value_or(1)));
  }
  if (costs.empty()) return;
  const auto listed = static_cast<Rank>(costs.size());
  if (!entry.max_rank_place.known()) {
    entry.max_rank = listed;
  } else if (entry.max_rank > listed && (listed > 1 || given.is_list())) {
    in.report(
        codes::bad_value, given.place,
        fmt::format("{} has {} but lists {}", in_quotes(entry.id),
                    entry.max_rank == no_limit ? "no rank limit" : count_of(entry.max_rank, "rank"),
                    count_of(listed, "cost")),
        "list a cost for each rank, or give one number for all of them");
    costs.erase(costs.begin() + 1, costs.end());
  }
  costs.resize(std::min<std::size_t>(costs.size(), entry.max_rank));
  if (entry.max_rank > limits::free_ranks && std::ranges::min(costs) <= 0) {
    in.report(codes::bad_value, given.place,
              fmt::format("{} has a free rank, so its max_rank must be at most {}",
                          in_quotes(entry.id), with_commas(limits::free_ranks)),
              "lower its max_rank, or give it a cost");
    return;
  }
  entry.costs = std::move(costs);
}

JsonValue write_costs(const Design& /*design*/, const Entry& entry) {
  return entry.costs.size() == 1 ? JsonValue(entry.costs[0]) : JsonValue::list(entry.costs);
}

}  // namespace

Key<Entry> cost_key() {
  return custom_key<Entry>(
      "cost", Shape::list(Shape::whole(-limits::points, limits::points)),
      "the points that a rank costs; a list prices each in turn; below 0 it pays", read_costs,
      write_costs);
}

}  // namespace perksim
