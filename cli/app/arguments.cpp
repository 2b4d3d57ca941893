#include "cli/app/arguments.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

template <class Number>
std::optional<Number> read_all_of(std::string_view text) {
  Number number{};
  const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
  if (read.ec != std::errc() || read.ptr != text.data() + text.size()) return {};
  return number;
}

/// Digits, with single underscores between them.
std::optional<std::string> digits_of(std::string_view text) {
  std::string digits;
  for (const auto& group : split(text, '_')) {
    if (group.empty()) return {};
    digits += group;
  }
  if (text.find_first_not_of("0123456789_") != std::string_view::npos) return {};
  return digits;
}

bool is_joined_option(std::string_view word, std::string_view name) {
  return word.starts_with(name) && word.substr(name.size()).starts_with('=');
}

}  // namespace

std::optional<std::uint64_t> parse_whole_number(std::string_view text) {
  const std::size_t e = text.find_first_of("eE");
  const std::string_view mantissa = text.substr(0, e);
  const std::size_t point = mantissa.find('.');
  const auto whole = digits_of(mantissa.substr(0, point));
  if (!whole) return {};
  if (e == std::string_view::npos) {
    return point == std::string_view::npos ? read_all_of<std::uint64_t>(*whole) : std::nullopt;
  }
  // Moving the point within the digits keeps all 64 bits exact, which a double would not.
  auto decimals = point == std::string_view::npos ? "" : digits_of(mantissa.substr(point + 1));
  const auto exponent =
      read_all_of<std::uint8_t>(text.substr(text.substr(e + 1).starts_with('+') ? e + 2 : e + 1));
  if (!decimals || !exponent || decimals->find_first_not_of('0', *exponent) != std::string::npos) {
    return {};
  }
  decimals->resize(*exponent, '0');
  return read_all_of<std::uint64_t>(*whole + *decimals);
}

std::optional<std::string> Arguments::value(const Option& option) const {
  const auto all = values(option);
  return all.empty() ? std::nullopt : std::optional(all.back());
}

std::vector<std::string> Arguments::values(const Option& option) const {
  std::vector<std::string> found;
  for (const auto& pair : given) {
    if (pair.first == option.name) found.push_back(pair.second);
  }
  return found;
}

std::vector<std::string> Arguments::list(const Option& option) const {
  std::vector<std::string> items;
  for (const auto& text : values(option)) {
    for (auto& item : split(text, ',')) {
      if (item.empty()) {
        throw Error(fmt::format("{} {} has an empty item", option.name, in_quotes(text)),
                    "write the items with one comma and no space between them");
      }
      items.push_back(std::move(item));
    }
  }
  return items;
}

std::optional<std::uint64_t> Arguments::whole(const Option& option, std::uint64_t least,
                                              std::uint64_t most) const {
  const auto text = value(option);
  if (!text) return {};
  const auto number = parse_whole_number(*text);
  if (number && *number >= least && *number <= most) return number;
  throw Error(fmt::format("{} cannot be {}", option.name, in_quotes(*text)),
              fmt::format("give a whole number from {} to {}, without commas", with_commas(least),
                          with_commas(most)));
}

std::optional<double> Arguments::fraction(const Option& option) const {
  const auto text = value(option);
  if (!text) return {};
  const bool percent = text->ends_with('%');
  const double whole_of_it = percent ? 100 : 1;
  const auto number = read_all_of<double>(text->substr(0, text->size() - (percent ? 1 : 0)));
  if (number && *number >= 0 && *number <= whole_of_it) return *number / whole_of_it;
  throw Error(fmt::format("{} cannot be {}", option.name, in_quotes(*text)),
              "give a share from 0 to 1, such as 0.02 or 2%");
}

std::vector<std::string> Arguments::words(std::span<const Option> options) const {
  std::vector<std::string> found;
  for (const auto& pair : given) {
    const auto option = std::ranges::find(options, pair.first, &Option::name);
    if (option == options.end()) continue;
    if (option->value.empty()) {
      found.emplace_back(pair.first);
    } else {
      add_option(found, pair.first, pair.second);
    }
  }
  return found;
}

void add_list_option(std::vector<std::string>& words, std::string_view name,
                     std::span<const std::string> items) {
  const auto has_comma = [](const std::string& item) {
    return item.find(',') != std::string::npos;
  };
  if (std::ranges::none_of(items, has_comma)) return add_option(words, name, join(items, ","));
  for (const std::string& item : items) add_option(words, name, item);
}

bool has_option(std::span<const std::string> words, std::string_view name) {
  return std::ranges::any_of(
      words, [&](const std::string& word) { return word == name || is_joined_option(word, name); });
}

void erase_option(std::vector<std::string>& words, std::string_view name) {
  std::vector<std::string> kept;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == name) {
      ++i;
    } else if (!is_joined_option(words[i], name)) {
      kept.push_back(std::move(words[i]));
    }
  }
  words = std::move(kept);
}

std::string shell_command(std::span<const std::string> words) {
  std::string line = "perksim";
  for (const auto& word : words) line += " " + shell_word(word);
  return line;
}

}  // namespace perksim::cli
