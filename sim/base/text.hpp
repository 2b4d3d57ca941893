#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Helpers for UTF-8 text: comparing names, suggesting one for a typo, and putting a user's text
// into a message safely.

namespace perksim {

/// Folds case and drops separators, so that `offerSize`, `offer_size` and `Offer Size` are equal.
std::string fold(std::string_view text);

std::string_view trim(std::string_view text);
/// The trimmed pieces between separators, empty ones too.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(std::span<const std::string> pieces, std::string_view separator);
/// Joins as in "a, b and c".
std::string join_with_and(std::span<const std::string> pieces);

/// In the pattern, `*` matches any text and `?` one byte.
bool glob_matches(std::string_view pattern, std::string_view text);

/// Counts insertions, deletions, substitutions and swaps of neighbouring bytes (the optimal string
/// alignment distance). Any distance above `limit` is returned as `limit + 1`.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit);
/// The known name that `typed` is most likely a typo of, if any is close.
std::optional<std::string> nearest(std::string_view typed, std::span<const std::string> known);
/// A hint for an unknown name: `did you mean "x"?`, or failing that the first few known names.
std::string suggest(std::string_view typed, std::span<const std::string> known);

/// Whether a byte of UTF-8 belongs to the character before it, so that text must not be cut there.
inline bool is_continuation_byte(char byte) { return (byte & 0xC0) == 0x80; }
/// The longest start of a text that has at most `max_bytes` and ends with a whole character.
std::string_view truncate_utf8(std::string_view text, std::size_t max_bytes);

/// The width in terminal columns: two for a wide character, none for a combining one.
std::size_t display_width(std::string_view text);
/// Escapes control characters, direction overrides and invalid UTF-8, as in `\n` and `\u001b`.
std::string printable(std::string_view text);
/// A user's text for use in a message: printable, in double quotes, and cut short if very long.
std::string in_quotes(std::string_view text);
/// Lists as in `"a", "b" and "c"`. A long list is cut short, and says how many more there are.
std::string quoted_list(const std::vector<std::string>& names);
/// Whether the text is not empty, and has only ASCII letters, digits and characters from `marks`.
bool is_plain_word(std::string_view text, std::string_view marks);
/// One word of a suggested command line, quoted if the system's shell would read anything into it.
std::string shell_word(std::string_view text);

/// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);
/// "1 skill", "4 skills"; `plural` is for nouns that do not just add an s.
std::string count_of(std::uint64_t count, std::string_view noun, std::string_view plural = {});

}  // namespace perksim
