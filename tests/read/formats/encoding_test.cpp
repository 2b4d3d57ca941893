#include "sim/read/formats/encoding.hpp"

#include <boost/test/unit_test.hpp>

BOOST_AUTO_TEST_SUITE(reading_encoding)

using namespace perksim;
using namespace std::string_literals;

BOOST_AUTO_TEST_CASE(every_encoding_gives_the_same_text) {
  for (const std::string& bytes :
       {"id,é€"s, "\xEF\xBB\xBFid,é€"s, "id,\xE9\x80"s, "\xFF\xFEi\0d\0,\0\xE9\0\xAC\x20"s,
        "\xFE\xFF\0i\0d\0,\0\xE9\x20\xAC"s, "i\0d\0,\0\xE9\0\xAC\x20"s}) {
    BOOST_TEST(decode_text(bytes).text == "id,é€");
  }
  BOOST_TEST(decode_text("\xFF\xFE\x3D\xD8\x25\xDD"s).text == "🔥");
}

BOOST_AUTO_TEST_CASE(utf_32_is_read_in_either_byte_order_and_with_surrogate_pairs) {
  BOOST_TEST(decode_text("\xFF\xFE\0\0x\0\0\0\x25\xF5\x01\0"s).text == "x🔥");
  BOOST_TEST(decode_text("\0\0\xFE\xFF\0\0\0x\0\x01\xF5\x25"s).text == "x🔥");
  BOOST_TEST(decode_text("\xFF\xFE\0\0\x3D\xD8\0\0\x25\xDD\0\0"s).text == "🔥");
}

BOOST_AUTO_TEST_CASE(an_invalid_unit_is_replaced_and_the_next_character_is_kept) {
  BOOST_TEST(decode_text("\xFF\xFE\x3D\xD8,\0\x25\xDD,\0\x3D\xD8"s).text == "\uFFFD,\uFFFD,\uFFFD");
  BOOST_TEST(decode_text("\xFF\xFE\0\0\0\0\x11\0,\0\0\0"s).text == "\uFFFD,");
}

BOOST_AUTO_TEST_CASE(half_a_unit_at_the_end_is_dropped) {
  BOOST_TEST(decode_text("\xFF\xFEx\0y"s).text == "x");
}

BOOST_AUTO_TEST_CASE(bytes_that_windows_1252_leaves_undefined_keep_their_value) {
  const DecodedText decoded = decode_text("\x81\x9D\x9F");
  BOOST_TEST(decoded.text == "\xC2\x81\xC2\x9DŸ");
  BOOST_TEST(decoded.is_windows_1252);
}

BOOST_AUTO_TEST_SUITE_END()
