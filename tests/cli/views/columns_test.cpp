#include <algorithm>
#include <array>
#include <set>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

constexpr std::array commands_with_tables{
    "run :demo --runs 50",
    "sweep :demo --runs 50 --vary pity.step=0,4",
    "sweep :demo --runs 5 --vary levels=1,2 --vary pity.step=1..40",
    "tune :demo --runs 50 --vary pity.step=0..1 --target rare_offer_rate=90%",
    "check :demo --runs 50 --max-runs 50",
    "odds :demo --why ember",
    "replay :demo --run 1 --set levels=4",
    "show :demo",
    "lint --explain all",
    "diff old.json new.json --runs 50 --max-runs 50",
};

/// The words that are numbers, such as "24.4%" or "1,846".
std::set<std::string> figures_in(const std::string& text) {
  std::set<std::string> figures;
  for (const std::string& word : split(unwrapped(text), ' ')) {
    if (word.find_first_not_of("0123456789.,%<>+-") == std::string::npos) figures.insert(word);
  }
  return figures;
}

std::size_t widest_line(const std::string& text) {
  std::size_t widest = 0;
  for (const std::string& line : lines_of(text)) {
    const bool is_to_paste = trim(line).starts_with("perksim ") || trim(line).starts_with("# ");
    if (!is_to_paste) widest = std::max(widest, display_width(line));
  }
  return widest;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(columns_variable, Scratch)

BOOST_AUTO_TEST_CASE(a_narrow_page_fits_and_loses_no_figure) {
  shell(
      "perksim show :demo --output old.json; perksim show :demo --set pity=false --output "
      "new.json");
  for (const char* command : commands_with_tables) {
    const std::string usual = shell(fmt::format("perksim {}", command)).out;
    BOOST_TEST(widest_line(usual) > 60U, command);
    for (const std::size_t columns : {60, 24}) {
      const std::string narrow = shell(fmt::format("COLUMNS={} perksim {}", columns, command)).out;
      BOOST_TEST(widest_line(narrow) <= columns, narrow);
      const std::set<std::string> kept = figures_in(narrow);
      for (const std::string& figure : figures_in(usual)) {
        BOOST_TEST(kept.contains(figure), figure << " is not in\n" << narrow);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_sweep_that_continues_below_repeats_each_varied_rule) {
  const std::string out =
      shell(
          "COLUMNS=40 perksim sweep :demo --runs 2 --vary levels=1 --vary offer_size=2 "
          "--set expect=null --metric empty_rate,dead_pick_rate")
          .out;
  BOOST_TEST(
      contains(unwrapped(out),
               "levels offer_size empty_rate 1 2 0% levels offer_size dead_pick_rate 1 2 0%"),
      out);
}

BOOST_AUTO_TEST_CASE(help_and_notes_fit_too) {
  BOOST_TEST(widest_line(shell("COLUMNS=50 perksim --help; COLUMNS=50 perksim run --help").out) <=
             50U);
  const std::string note =
      shell("COLUMNS=50 perksim sweep :demo --runs 2 --vary starting_rerolls=0,1 --format csv").err;
  BOOST_TEST(note.starts_with("note: "));
  BOOST_TEST(widest_line(note) <= 50U);
}

BOOST_AUTO_TEST_CASE(a_wide_page_is_used) {
  const std::string line = "perksim sweep :demo --runs 300 --vary pity.step=0,4";
  BOOST_TEST(contains(shell(line).out, "Also moving"));
  const std::string wide = shell("COLUMNS=400 " + line).out;
  BOOST_TEST(!contains(wide, "Also moving"));
  BOOST_TEST(widest_line(wide) > 100U);
}

BOOST_AUTO_TEST_CASE(nonsense_is_ignored_and_a_file_never_depends_on_it) {
  const std::string line = " perksim sweep :demo --runs 20 --vary pity.step=0,9";
  const std::string usual = shell(line).out;
  for (const char* nonsense : {"", "0", "-5", "wide", "60x", "7.5", "99999999999999999999999"}) {
    BOOST_TEST(shell(fmt::format("COLUMNS='{}'{}", nonsense, line)).out == usual, nonsense);
  }
  BOOST_TEST(shell("COLUMNS=1" + line).out == shell("COLUMNS=20" + line).out);
  BOOST_TEST(shell("COLUMNS=40" + line + " --output out.txt; cat out.txt").out == usual);
  BOOST_TEST(shell("COLUMNS=400" + line + " --format markdown").out ==
             shell(line + " --format markdown").out);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
