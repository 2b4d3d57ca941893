#include "sim/saved/sums_json.hpp"

#include <tuple>

#include <fmt/format.h>

namespace perksim {
namespace {

// The numbers of one item of a series, in the order of the file.
auto numbers_of(Moments<Int128>& item) { return std::tie(item.x, item.xx, item.xy); }
auto numbers_of(Peak& item) { return std::tie(item.height, item.run); }
auto numbers_of(Frequency& item) { return std::tie(item.level, item.value, item.runs); }
auto numbers_of(Int128& item) { return std::tie(item); }
auto numbers_of(std::uint64_t& item) { return std::tie(item); }

template <class Item, class Visit>
void for_each_number(Item& item, Visit visit) {
  std::apply([&](auto&... number) { (visit(number), ...); }, numbers_of(item));
}

template <class Item>
JsonValue series_json(const std::vector<Item>& items) {
  JsonValue::List texts;
  for (Item item : items) {
    for_each_number(item, [&](auto number) { texts.emplace_back(fmt::format("{}", number)); });
  }
  return texts;
}

template <class Item>
void read_series(const SavedValue& saved, std::vector<Item>& items) {
  constexpr std::size_t width = std::tuple_size_v<decltype(numbers_of(items[0]))>;
  const std::vector<Int128> numbers = read_whole_numbers(saved);
  if (numbers.size() % width != 0) throw saved.damaged("has the wrong length");
  items.resize(numbers.size() / width);
  auto next = numbers.begin();
  for (Item& item : items) {
    for_each_number(item,
                    [&]<class Number>(Number& number) { number = static_cast<Number>(*next++); });
  }
}

}  // namespace

JsonValue sums_json(const Sums& sums) {
  JsonValue json = JsonValue::object();
  const auto write_kind = [&](const char* kind, const auto& all) {
    JsonValue by_name = JsonValue::object();
    for (const auto& series : all) by_name.add(series.first, series_json(series.second));
    json.add(kind, std::move(by_name));
  };
  for_each_series_kind(write_kind, sums);
  return json;
}

Sums read_sums(const SavedValue& saved) {
  Sums sums;
  const auto read_kind = [&](const char* kind, auto& all) {
    if (!saved.has(kind)) return;
    for (const auto& series : saved[kind].members()) read_series(series.second, all[series.first]);
  };
  for_each_series_kind(read_kind, sums);
  return sums;
}

std::vector<Int128> read_whole_numbers(const SavedValue& saved) {
  constexpr std::size_t most_digits = 38;  // as many as always fit in 127 bits
  std::vector<Int128> numbers;
  numbers.reserve(saved.list().size());
  for (const auto& item : saved.list()) {
    const auto* text = item.as<std::string>();
    std::string_view digits = text != nullptr ? std::string_view(*text) : "";
    const bool is_negative = digits.starts_with('-');
    digits.remove_prefix(is_negative ? 1 : 0);
    if (digits.empty() || digits.size() > most_digits ||
        digits.find_first_not_of("0123456789") != std::string_view::npos) {
      throw saved.damaged("holds something that is not a whole number");
    }
    Int128 number = 0;
    for (const char digit : digits) number = number * 10 + (digit - '0');
    numbers.push_back(is_negative ? -number : number);
  }
  return numbers;
}

}  // namespace perksim
