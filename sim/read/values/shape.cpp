#include "sim/read/values/shape.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/types.hpp"

namespace perksim {
namespace {

std::string bound_in_words(double bound) {
  if (std::abs(bound) > 1e15) return fmt::format("{}", bound);
  return (bound < 0 ? "-" : "") + with_commas(static_cast<std::uint64_t>(std::abs(bound)));
}

std::string range_in_words(const Shape& shape) {
  if (shape.low > 0 && shape.low < 1) return "above 0 and at most " + bound_in_words(shape.high);
  return fmt::format("from {} to {}", bound_in_words(shape.low), bound_in_words(shape.high));
}

}  // namespace

Shape Shape::whole(double low, double high) { return {Type::whole, low, high}; }
Shape Shape::number(double low, double high) { return {Type::number, low, high}; }
Shape Shape::of(Type type) { return {type}; }
Shape Shape::choice(std::vector<std::string> choices) {
  return {.type = Type::choice, .choices = std::move(choices)};
}
Shape Shape::list(Shape item) { return {.type = Type::list, .item = {std::move(item)}}; }
Shape Shape::map(Shape item) { return {.type = Type::map, .item = {std::move(item)}}; }
Shape Shape::record(std::vector<KeyInfo> keys) {
  return {.type = Type::record, .keys = std::move(keys)};
}

Shape Shape::or_else(Shape form) const {
  Shape either = *this;
  either.other_forms.push_back(std::move(form));
  return either;
}

std::string Shape::in_words() const {
  switch (type) {
    case Type::whole: return "a whole number " + range_in_words(*this);
    case Type::number: return "a number " + range_in_words(*this);
    case Type::flag: return "true or false";
    case Type::text: return "text";
    case Type::choice: return join(choices, " or ");
    case Type::requirement: return R"(an id, "id:2", "#tag" or "a|b")";
    case Type::change: return R"("+N", "-N" or "*N")";
    case Type::list: return "a list";
    default: return "an object";
  }
}

const KeyInfo* find_key(std::span<const KeyInfo> keys, std::string_view name) {
  for (const KeyInfo& key : keys) {
    if (key.name == name) return &key;
  }
  const std::string folded = fold(name);
  for (const KeyInfo& key : keys) {
    if (fold(key.name) == folded) return &key;
  }
  return nullptr;
}

std::vector<std::string> key_names(std::span<const KeyInfo> keys) {
  std::vector<std::string> names;
  for (const KeyInfo& key : keys) names.push_back(key.name);
  return names;
}

bool is_typo_of(std::string_view typed, std::string_view key) {
  static constexpr std::array<std::string_view, 13> real_words{
      "cast",  "coat", "coast", "const",  "shot",    "spot",   "slow",
      "valve", "tabs", "star",  "values", "charges", "chances"};
  const std::string folded = fold(typed);
  const std::string folded_key = fold(key);
  if (folded_key.size() < 4 || edit_distance(folded, folded_key, 1) != 1) return false;
  // Another first letter makes another word: height, game, host.
  return folded.substr(1) != folded_key.substr(1) && std::ranges::count(real_words, folded) == 0;
}

}  // namespace perksim
