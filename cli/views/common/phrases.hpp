#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cli/formats/text.hpp"

// Small helpers for the sentences and lists that views write.

namespace perksim::cli {

/// The text with a capital letter and a full stop.
Text sentence(Text text);
/// A list with more items than this is cut short.
inline constexpr std::size_t short_list_length = 8;

/// "a, b and c". A long list ends in "and 12 more".
std::string short_list(std::vector<std::string> names);
/// The same with `separator` between all items, of which there are `most` at most.
std::string first_few(std::vector<std::string> items, std::string_view separator,
                      std::size_t most = short_list_length);
/// Joins options with a word for "or". A long list ends in "or 12 more".
std::string few_options(std::vector<std::string> options, std::string_view separator);
/// Appends the item unless the list has it already.
void add_if_new(std::vector<std::string>& items, const std::string& item);
/// "the random player", "the build:pyro player", and for `player:firebug` "the firebug player".
std::string the_player(std::string_view policy);
/// For any result that rests on runs in which the build player's search ran out of steps.
Text cut_short_warning();

}  // namespace perksim::cli
