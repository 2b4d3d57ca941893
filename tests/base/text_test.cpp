#include "sim/base/text.hpp"

#include <boost/test/unit_test.hpp>

#include "sim/base/random.hpp"

namespace perksim {
namespace {

std::size_t distance_by_recursion(std::string_view a, std::string_view b) {
  if (a.empty() || b.empty()) return a.size() + b.size();
  std::size_t best = std::min({distance_by_recursion(a.substr(1), b) + 1,
                               distance_by_recursion(a, b.substr(1)) + 1,
                               distance_by_recursion(a.substr(1), b.substr(1)) + (a[0] != b[0])});
  if (a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0]) {
    best = std::min(best, distance_by_recursion(a.substr(2), b.substr(2)) + 1);
  }
  return best;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(text)

BOOST_AUTO_TEST_CASE(folding_drops_case_and_separators) {
  BOOST_TEST(fold("offerSize") == fold("Offer Size"));
  BOOST_TEST(fold("offer_size") == "offersize");
  BOOST_TEST(fold("ÉPIQUE") == "épique");
  BOOST_TEST(fold("E\u0301pique") == "épique");
  BOOST_TEST(fold("ＲＡＲＥ") == "rare");
}

BOOST_AUTO_TEST_CASE(banded_edit_distance_equals_the_definition) {
  Random random(1);
  const auto word = [&] {
    std::string letters(random.below(7), 'a');
    for (char& letter : letters) letter = static_cast<char>('a' + random.below(3));
    return letters;
  };
  for (int trial = 0; trial < 1000; ++trial) {
    const std::string a = word();
    const std::string b = word();
    const std::size_t limit = random.below(4);
    BOOST_TEST(edit_distance(a, b, limit) == std::min(distance_by_recursion(a, b), limit + 1));
  }
}

BOOST_AUTO_TEST_CASE(a_typo_gets_the_nearest_name_and_anything_else_the_list) {
  const std::vector<std::string> known{"sewing", "saddle"};
  BOOST_TEST(suggest("sewnig", known) == "did you mean \"sewing\"?");
  BOOST_TEST(suggest("zebra", known) == "choose from sewing, saddle");
}

BOOST_AUTO_TEST_CASE(a_star_matches_any_text) {
  BOOST_TEST(glob_matches("upgrade.*.share", "upgrade.a.b.share"));
  BOOST_TEST(glob_matches("level.?.*", "level.1."));
  BOOST_TEST(!glob_matches("*_rate", "rare_streak.max"));
}

BOOST_AUTO_TEST_CASE(text_cannot_command_a_terminal_or_a_shell) {
  BOOST_TEST(printable("a\x1b[2J\n\xff") == "a\\u001b[2J\\n\\xff");
  BOOST_TEST(shell_word("pity.step=2") == "pity.step=2");
  BOOST_TEST(shell_word("it's $(x)") == "'it'\\''s $(x)'");
}

BOOST_AUTO_TEST_CASE(wide_characters_take_two_columns) { BOOST_TEST(display_width("a火é") == 4); }

BOOST_AUTO_TEST_CASE(counts_read_as_english) {
  BOOST_TEST(count_of(1, "skill") == "1 skill");
  BOOST_TEST(count_of(1234567, "rarity", "rarities") == "1,234,567 rarities");
}

BOOST_AUTO_TEST_CASE(text_is_truncated_between_characters) {
  BOOST_TEST(truncate_utf8("a火b", 3) == "a");
  BOOST_TEST(truncate_utf8("a火b", 4) == "a火");
  BOOST_TEST(truncate_utf8("a火b", 9) == "a火b");
  BOOST_TEST(truncate_utf8("火", 2) == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
