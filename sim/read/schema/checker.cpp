#include "sim/read/schema/checker.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/design/types.hpp"
#include "sim/read/formats/encoding.hpp"
#include "sim/read/schema/codes.hpp"

namespace perksim {

Finding& Checker::report(const Code& code, const Place& place, std::string message,
                         std::string hint) {
  findings.push_back({&code, place, holder, std::move(message), {std::move(hint)}});
  return findings.back();
}

std::string Checker::subject(const KeyInfo& key) const {
  return holder.empty() ? key.name : fmt::format("{} of {}", key.name, in_quotes(holder));
}

void Checker::refuse(const Datum& given, const KeyInfo& key, const std::string& wanted) {
  report(codes::bad_value, given.place,
         fmt::format("{} cannot be {}", subject(key), mention(given)), "write " + wanted)
      .hints.push_back(fmt::format("{}: {}", key.name, key.help));
}

void Checker::report_repeat(const Datum& second, const Place& first) {
  report(codes::duplicate_key, second.key_place(), in_quotes(second.key) + " is given twice",
         fmt::format("keep either this one or the one at {}", file_and_line(first)));
}

std::optional<double> Checker::number(const Datum& given, const KeyInfo& key, const Shape& shape) {
  const bool is_whole = shape.type == Shape::Type::whole;
  const auto mark = given.kind == NodeKind::number ? DecimalMark::point : decimal_mark;
  auto read = given.is_word() ? parse_number(given.text, mark) : std::nullopt;
  if (read && read->in_doubt && !is_whole) {
    report(codes::bad_value, given.place,
           fmt::format("{} is {}, which could be {} or {}", subject(key), mention(given),
                       read->value, read->value / 1000),
           fmt::format("write {} with no separator, or give the fraction a fourth decimal",
                       read->value));
    return std::nullopt;
  }
  if (read && read->is_percent && shape.high == 1) read->value /= 100;
  if (!read || read->value < shape.low || read->value > shape.high ||
      (is_whole && read->value != std::floor(read->value)) ||
      (shape.high == limits::weight && read->value > 0 && read->value < 1 / limits::weight)) {
    refuse(given, key, shape.in_words());
    return std::nullopt;
  }
  return read->value + 0.0;  // adding 0 turns -0 into 0
}

std::optional<bool> Checker::flag(const Datum& given, const KeyInfo& key) {
  const auto truth = parse_flag(given.text);
  if (!truth) refuse(given, key, "true or false");
  return truth;
}

std::optional<std::string> Checker::text(const Datum& given, const KeyInfo& key) {
  if (given.is_word()) return given.text;
  refuse(given, key, "text");
  return std::nullopt;
}

std::optional<std::size_t> Checker::choice(const Datum& given, const KeyInfo& key) {
  const auto& choices = key.shape.choices;
  const auto found = std::ranges::find(choices, fold(given.text));
  if (found != choices.end()) return found - choices.begin();
  refuse(given, key, key.shape.in_words());
  return std::nullopt;
}

std::vector<Datum> Checker::words(const Datum& given, const KeyInfo& key,
                                  const std::function<bool(const std::string&)>& is_name) {
  std::vector<Datum> items = items_of(given, is_name);
  std::erase_if(items, [&](const Datum& item) {
    if (!item.is_word()) refuse(item, key, "a name, or a list of names");
    return !item.is_word();
  });
  return items;
}

std::vector<Datum> Checker::members(const Datum& given, const KeyInfo& key) {
  std::vector<Datum> found;
  if (given.is_object()) {
    std::ranges::copy_if(given.parts, std::back_inserter(found),
                         [](const Datum& part) { return !is_comment_key(part.key); });
    return found;
  }
  for (const Datum& pair : given.is_list() ? std::vector{given} : items_of(given)) {
    auto member = as_member(pair);
    if (!member) {
      refuse(pair, key, R"(an object, {"name": value}, or on the command line name:value,...)");
      return {};
    }
    found.push_back(std::move(*member));
  }
  return found;
}

std::vector<Datum> Checker::known_members(const Datum& given, const KeyInfo& key,
                                          std::span<const KeyInfo> keys) {
  std::vector<Datum> known;
  for (Datum& member : members(given, key)) {
    const KeyInfo* inner = find_key(keys, member.key);
    if (inner == nullptr) {
      report(codes::unknown_field, member.key_place(),
             fmt::format("{} has no key {}", key.name, in_quotes(member.key)),
             suggest(own_name_for(keys, member.key), key_names(keys)));
    } else if (const auto first = std::ranges::find(known, inner->name, &Datum::key);
               first != known.end()) {
      report_repeat(member, first->key_place());
    } else {
      member.key = inner->name;
      known.push_back(std::move(member));
    }
  }
  return known;
}

std::optional<std::string> Checker::did_you_mean(std::string_view typed,
                                                 std::span<const std::string> known) {
  constexpr std::size_t budget = 10'000'000;
  constexpr std::size_t cost_of_a_name = 20;
  if (compared_bytes_ > budget) return std::nullopt;
  for (const auto& name : known) compared_bytes_ += name.size() + cost_of_a_name;
  const auto name = nearest(typed, known);
  if (!name) return std::nullopt;
  return fmt::format("did you mean {}?", in_quotes(*name));
}

}  // namespace perksim
