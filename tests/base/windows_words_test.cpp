#include "sim/base/windows_words.hpp"

#include <boost/test/unit_test.hpp>

namespace perksim {

BOOST_AUTO_TEST_SUITE(windows_words)

BOOST_AUTO_TEST_CASE(backslashes_are_doubled_only_before_a_quote) {
  BOOST_TEST(windows_argument("") == "\"\"");
  BOOST_TEST(windows_argument(R"(a\b c)") == R"("a\b c")");
  BOOST_TEST(windows_argument(R"(my data\)") == R"("my data\\")");
  BOOST_TEST(windows_argument(R"(a\"b)") == R"("a\\\"b")");
}

BOOST_AUTO_TEST_CASE(usual_words_stay_readable) {
  BOOST_TEST(windows_shell_word(R"(C:\game\rules.json)") == R"(C:\game\rules.json)");
  BOOST_TEST(windows_shell_word("a,b") == R"("a,b")");
  BOOST_TEST(windows_shell_word("rate <= 20%") == R"("rate <= 20%")");
}

BOOST_AUTO_TEST_CASE(neither_shell_finds_anything_to_expand) {
  BOOST_TEST(windows_shell_word("$x`n") == R"("<U+0024>x<U+0060>n")");
  BOOST_TEST(windows_shell_word("%OS%") == R"("<U+0025>OS<U+0025>")");
  BOOST_TEST(windows_shell_word("a\" & b\u201D") == R"("a<U+0022> & b<U+201D>")");
}

BOOST_AUTO_TEST_CASE(the_program_gets_the_text_back) {
  for (const std::string text : {R"(tags=["a b"])", "%a%$", "<U+0024>", "<U+003C>U+", "<<U+$"}) {
    const std::string word = windows_shell_word(text);
    BOOST_TEST(with_marks_restored(word.substr(1, word.size() - 2)) == text);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
