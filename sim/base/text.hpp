#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace perksim {

/// Lower case without separators, so that `offerSize`, `offer_size` and `Offer Size` are equal.
std::string fold(std::string_view text);

std::string_view trim(std::string_view text);
/// The trimmed pieces between separators, empty ones too.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(std::span<const std::string> pieces, std::string_view separator);
/// "a, b and c".
std::string join_with_and(std::span<const std::string> pieces);

/// `*` matches any text and `?` one byte.
bool glob_matches(std::string_view pattern, std::string_view text);

/// Insertions, deletions, changes and swaps of neighbours; `limit + 1` for anything further.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit);
/// The known name that `typed` is most likely a slip for, if any is close.
std::optional<std::string> nearest(std::string_view typed, std::span<const std::string> known);
/// `did you mean "x"?`, or failing that the first few known names.
std::string suggest(std::string_view typed, std::span<const std::string> known);

/// Terminal columns: two for a wide character, none for a combining one.
std::size_t display_width(std::string_view text);
/// With control characters, direction overrides and broken UTF-8 spelled out (`\n`, `\u001b`).
std::string printable(std::string_view text);
/// Printable, in double quotes and cut short if very long: a user's text inside a message.
std::string in_quotes(std::string_view text);
/// `"a", "b" and "c"`; of a long list, the start and how many more there are.
std::string quoted_list(const std::vector<std::string>& names);
/// Not empty, and only of ASCII letters, digits and the given marks.
bool is_plain_word(std::string_view text, std::string_view marks);
/// One word of a suggested command line, quoted if the system's shell would read anything into it.
std::string shell_word(std::string_view text);

/// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);
/// "1 skill", "4 skills"; `plural` is for nouns that do not just add an s.
std::string count_of(std::uint64_t count, std::string_view noun, std::string_view plural = {});

}  // namespace perksim
