#include "sim/read/values/value_reader.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/types.hpp"
#include "sim/read/values/codes.hpp"
#include "sim/read/words/meanings.hpp"

namespace perksim {

Finding& ValueReader::report(const Code& code, const Place& place, std::string message,
                             std::string hint) {
  findings.push_back({&code, place, current_id, std::move(message), {std::move(hint)}});
  return findings.back();
}

std::string ValueReader::subject(const KeyInfo& key) const {
  return current_id.empty() ? key.name : fmt::format("{} of {}", key.name, in_quotes(current_id));
}

void ValueReader::report_bad_value(const LocatedValue& given, const KeyInfo& key,
                                   const std::string& wanted) {
  report(codes::bad_value, given.place,
         fmt::format("{} cannot be {}", subject(key), describe_value(given)), "write " + wanted)
      .hints.push_back(fmt::format("{}: {}", key.name, key.help));
}

void ValueReader::report_duplicate_key(const LocatedValue& second, const Place& first) {
  report(codes::duplicate_key, second.key_place(), in_quotes(second.key) + " is given twice",
         fmt::format("keep either this one or the one at {}", file_and_line(first)));
}

std::optional<double> ValueReader::number(const LocatedValue& given, const KeyInfo& key,
                                          const Shape& shape) {
  const bool is_whole = shape.type == Shape::Type::whole;
  const auto mark = given.kind == NodeKind::number ? DecimalMark::point : decimal_mark;
  auto read = given.is_text_or_number() ? parse_number(given.text, mark) : std::nullopt;
  if (read && read->is_ambiguous && !is_whole) {
    report(codes::bad_value, given.place,
           fmt::format("{} is {}, which could be {} or {}", subject(key), describe_value(given),
                       read->value, read->value / 1000),
           fmt::format("write {} with no separator, or give the fraction a fourth decimal",
                       read->value));
    return std::nullopt;
  }
  if (read && read->is_percent && shape.high == 1) read->value /= 100;
  if (!read || read->value < shape.low || read->value > shape.high ||
      (is_whole && read->value != std::floor(read->value)) ||
      (shape.high == limits::weight && read->value > 0 && read->value < 1 / limits::weight)) {
    report_bad_value(given, key, shape.in_words());
    return std::nullopt;
  }
  return read->value + 0.0;  // adding 0 turns -0 into 0
}

std::optional<bool> ValueReader::flag(const LocatedValue& given, const KeyInfo& key) {
  const auto truth = parse_flag(given.text);
  if (!truth) report_bad_value(given, key, "true or false");
  return truth;
}

std::optional<std::string> ValueReader::text(const LocatedValue& given, const KeyInfo& key) {
  if (given.is_text_or_number()) return given.text;
  report_bad_value(given, key, "text");
  return std::nullopt;
}

std::optional<std::size_t> ValueReader::choice(const LocatedValue& given, const KeyInfo& key) {
  const auto& choices = key.shape.choices;
  const auto found = std::ranges::find(choices, fold(given.text));
  if (found != choices.end()) return found - choices.begin();
  report_bad_value(given, key, key.shape.in_words());
  return std::nullopt;
}

std::vector<LocatedValue> ValueReader::names_in(
    const LocatedValue& given, const KeyInfo& key,
    const std::function<bool(const std::string&)>& is_name) {
  std::vector<LocatedValue> items = items_of(given, is_name);
  std::erase_if(items, [&](const LocatedValue& item) {
    if (!item.is_text_or_number()) report_bad_value(item, key, "a name, or a list of names");
    return !item.is_text_or_number();
  });
  return items;
}

std::vector<LocatedValue> ValueReader::members(const LocatedValue& given, const KeyInfo& key) {
  std::vector<LocatedValue> found;
  if (given.is_object()) {
    std::ranges::copy_if(given.parts, std::back_inserter(found),
                         [](const LocatedValue& part) { return !is_comment_key(part.key); });
    return found;
  }
  for (const LocatedValue& pair : given.is_list() ? std::vector{given} : items_of(given)) {
    auto member = as_member(pair);
    if (!member) {
      report_bad_value(pair, key,
                       R"(an object, {"name": value}, or on the command line name:value,...)");
      return {};
    }
    found.push_back(std::move(*member));
  }
  return found;
}

std::vector<LocatedValue> ValueReader::known_members(const LocatedValue& given, const KeyInfo& key,
                                                     std::span<const KeyInfo> keys) {
  std::vector<LocatedValue> known;
  for (LocatedValue& member : members(given, key)) {
    const KeyInfo* inner = find_key(keys, member.key);
    if (inner == nullptr) {
      const std::string usual = own_name_for(member.key);
      report(codes::unknown_field, member.key_place(),
             fmt::format("{} has no key {}", key.name, in_quotes(member.key)),
             suggest(find_key(keys, usual) != nullptr ? usual : member.key, key_names(keys)));
    } else if (const auto first = std::ranges::find(known, inner->name, &LocatedValue::key);
               first != known.end()) {
      report_duplicate_key(member, first->key_place());
    } else {
      member.key = inner->name;
      known.push_back(std::move(member));
    }
  }
  return known;
}

std::optional<std::string> ValueReader::did_you_mean(std::string_view typed,
                                                     std::span<const std::string> known) {
  constexpr std::size_t budget = 10'000'000;
  constexpr std::size_t cost_of_a_name = 20;
  if (compared_bytes_ > budget) return std::nullopt;
  for (const auto& name : known) compared_bytes_ += name.size() + cost_of_a_name;
  const auto name = nearest(typed, known);
  if (!name) return std::nullopt;
  return fmt::format("did you mean {}?", in_quotes(*name));
}

std::string ignore_option(const Code& code, const std::string& id) {
  return "--ignore " + shell_word(fmt::format("{}:{}", code.name, id));
}

}  // namespace perksim
