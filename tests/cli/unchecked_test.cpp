// What a game's files hold and perksim does not read is named, also once a design pins the reading.
#include <boost/test/unit_test.hpp>

#include "tests/support/program.hpp"

namespace perksim {
namespace {

constexpr const char* ship_header = "Name,Rarity,Max Level,Requires";
constexpr const char* ship_rows =
    "\nOar,Common,5,\nSail,Common,3,\nMast,Rare,2,Sail\nKeel,Common,4,\nRam,Rare,1,Keel\n"
    "Flag,Common,2,Mast\n";

std::string ship_cards(const std::string& more = "") {
  return std::string(ship_header) + ship_rows + more;
}

std::string ship_extras() { return std::string(ship_header) + "\nAnchor,Rare,1,Chain\n"; }

BOOST_AUTO_TEST_SUITE(unchecked)

BOOST_AUTO_TEST_CASE(a_row_wider_than_the_header_is_a_warning_that_pinning_keeps) {
  const Scratch scratch;
  scratch.write("cards.csv", ship_cards("Fleet,Rare,1,Oar,Tar\nCrew,Rare,1,Oar,Ram,Sail\n"));
  BOOST_TEST(scratch.run({"init", "--from", "cards.csv"}).exit_code == 0);
  for (const char* path : {"cards.csv", "design.json"}) {
    const Ran ran = scratch.run({"lint", path, "--strict"});
    BOOST_TEST(ran.exit_code == 1);
    BOOST_TEST(
        contains(ran.out, R"([unread-field]: row 8 has more cells than the header, so "Tar")"));
    BOOST_TEST(contains(ran.out, "1 more row: E9"));
    BOOST_TEST(contains(ran.out, "1 warning in 8 upgrades"));
  }
  scratch.write("cards.csv", ship_cards("Fleet,Rare,1,\"Oar,Ram\"\n"));
  BOOST_TEST(scratch.run({"lint", "design.json", "--strict"}).exit_code == 0);
}

BOOST_AUTO_TEST_CASE(remarks_beside_a_table_are_no_warning_and_hide_no_later_cut) {
  const Scratch scratch;
  scratch.write("cards.csv",
                ship_cards("Fleet,Rare,1,Oar,# too strong, maybe\nCrew,Rare,1,Oar,,\n"));
  BOOST_TEST(scratch.run({"lint", "cards.csv", "--strict"}).exit_code == 0);
  const std::string padded = std::string(ship_header) + "," + ship_rows;
  scratch.write("cards.csv", padded + "Fleet,Rare,1,Oar,too strong\n");
  BOOST_TEST(scratch.run({"lint", "cards.csv", "--strict"}).exit_code == 0);
  BOOST_TEST(scratch.run({"init", "--from", "cards.csv"}).exit_code == 0);
  scratch.write("cards.csv", padded + "Fleet,Rare,1,Oar,Tar,\n");
  BOOST_TEST(contains(scratch.run({"lint", "design.json"}).out, "row 8 has more cells"));
}

BOOST_AUTO_TEST_CASE(a_table_of_links_may_be_cut_too) {
  const Scratch scratch;
  scratch.write("skills.csv", "id,cost\nrow,1\nsteer,1\nram,2\n");
  scratch.write("edges.tsv", "from\tto\nrow\tsteer\tram\nsteer\tram\n");
  const Ran ran = scratch.run({"lint", "skills.csv", "edges.tsv"});
  BOOST_TEST(contains(ran.out, R"(row 2 has more cells than the header, so "ram")"));
}

BOOST_AUTO_TEST_CASE(a_file_that_joins_a_pinned_folder_is_named) {
  const Scratch scratch;
  scratch.write("cards.csv", ship_cards());
  BOOST_TEST(scratch.run({"init", "--from", "."}).exit_code == 0);
  scratch.write("enemies.csv", "Name,Rarity,Health,Speed\nShark,Rare,9,2\nCrab,Common,2,1\n");
  scratch.write("cards copy.csv", ship_cards());
  scratch.write("tests/more.csv", ship_extras());
  const Ran quiet = scratch.run({"lint", ".", "--notes"});
  BOOST_TEST(!contains(quiet.out + quiet.err, "not import"));

  scratch.write("dlc.csv", ship_extras());
  BOOST_TEST(contains(scratch.run({"lint", "."}).err, R"(does not import "dlc.csv", which)"));
  const Ran ran = scratch.run({"lint", ".", "--notes"});
  BOOST_TEST(contains(ran.out, R"(note[ambiguous-reading]: "dlc.csv" looks like "cards.csv")"));
  BOOST_TEST(contains(ran.out, R"("ignore": ["ambiguous-reading:dlc.csv"])"));

  scratch.write("design.json", R"({"upgrades": {"from": "cards.csv"}})");
  BOOST_TEST(contains(scratch.run({"lint", "."}).out, R"(warning[ambiguous-reading]: "dlc.csv")"));
  scratch.write("design.json", R"({"upgrades": [{"from": "cards.csv"}, {"from": "dlc.csv"}]})");
  const Ran both = scratch.run({"lint", "."});
  BOOST_TEST(contains(both.out, "error[unknown-reference]"));
  BOOST_TEST(!contains(both.out + both.err, "not import"));
}

BOOST_AUTO_TEST_CASE(a_file_that_pinning_left_out_is_not_named_again) {
  const Scratch scratch;
  scratch.write("game/cards.csv", ship_cards());
  scratch.write("game/dlc.csv", ship_extras());
  BOOST_TEST(scratch.run({"init", "--from", "game", "game/design.json"}).exit_code == 0);
  BOOST_TEST(contains(scratch.read("game/design.json"), "ambiguous-reading:dlc.csv"));
  const Ran ran = scratch.run({"lint", "game", "--notes"});
  BOOST_TEST(!contains(ran.out + ran.err, "dlc.csv"));
}

BOOST_AUTO_TEST_CASE(a_misspelt_rarity_is_shown_before_odds_are_asked_for) {
  const Scratch scratch;
  scratch.write("cards.csv", ship_cards("Fleet,Raer,1,\n"));
  const Ran ran = scratch.run({"run", "cards.csv"});
  BOOST_TEST(ran.exit_code == 2);
  BOOST_TEST(contains(ran.err, R"(did you mean "rare"?)"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace perksim
