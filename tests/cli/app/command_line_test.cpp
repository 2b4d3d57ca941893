#include <boost/test/unit_test.hpp>

#include "cli/app/options.hpp"
#include "cli/app/parse.hpp"
#include "cli/app/version.hpp"
#include "cli/commands/commands.hpp"
#include "sim/base/text.hpp"
#include "tests/support/program.hpp"

namespace perksim::cli {
namespace {

/// Standard error, for a command line that must fail and write nothing else.
std::string error_from(const std::vector<std::string>& words) {
  const Ran ran = Scratch().run(words);
  BOOST_TEST(ran.exit_code == 2);
  BOOST_TEST(ran.out == "");
  return ran.err;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(usage)

BOOST_AUTO_TEST_CASE(whole_numbers_are_read_exactly_or_not_at_all) {
  BOOST_TEST(parse_whole_number("1e6").value() == 1'000'000U);
  BOOST_TEST(parse_whole_number("1_000_000").value() == 1'000'000U);
  BOOST_TEST(parse_whole_number("2.5E+3").value() == 2500U);
  BOOST_TEST(parse_whole_number("010").value() == 10U);
  BOOST_TEST(parse_whole_number("1.8446744073709551615e19").value() == ~std::uint64_t{0});
  for (const char* text : {"",     "-1",     "+1",    " 1",    "1 ",
                           "1.5",  "1.000",  "1,000", "1e",    "e3",
                           "1e-1", "1.25e1", "1e20",  "1e999", "18446744073709551616",
                           "0x10", "1__0",   "_1",    "10k",   "nan"}) {
    BOOST_TEST(!parse_whole_number(text), text);
  }
}

BOOST_AUTO_TEST_CASE(options_may_stand_anywhere_among_the_files) {
  const std::vector<std::string> words{"--set",     "a=[1,2]", "x.json", "--all",
                                       "--set=b=2", "-",       "--",     "--y"};
  const Arguments arguments = parse_arguments(run_command(), words);
  BOOST_TEST(join(arguments.operands, " ") == "x.json - --y");
  BOOST_TEST(join(arguments.values(set_option), " ") == "a=[1,2] b=2");
  BOOST_TEST(arguments.has(all_option));
}

BOOST_AUTO_TEST_CASE(a_typo_gets_the_nearest_name) {
  BOOST_TEST(error_from({"rnu"}) ==
             "error: there is no command \"rnu\"\n  did you mean \"run\"?\n");
  BOOST_TEST(error_from({"demo", "--sede", "3"}) ==
             "error: demo has no option \"--sede\"\n  did you mean \"--seed\"?\n");
  BOOST_TEST(error_from({"demo", "--format", "jsno"}) ==
             "error: --format of demo cannot be \"jsno\"\n  did you mean \"json\"?\n");
  BOOST_TEST(error_from({"demo", "--scenario", "without:synergi"}) ==
             "error: there is no trick \"synergi\"\n  did you mean \"synergy\"?\n");
  BOOST_TEST(contains(error_from({"demo", "--policy", "gredy"}), "did you mean \"greedy\"?"));
  BOOST_TEST(contains(error_from({"demo", "--runs", "9", "--metric", "rare_ofer_rate"}),
                      "did you mean \"rare_offer_rate\"?"));
  BOOST_TEST(contains(error_from({"demo", "--runs", "9", "--metric", "upgrades.*.share"}),
                      "did you mean \"upgrade.*.share\"?"));
}

BOOST_AUTO_TEST_CASE(a_malformed_command_line_names_the_option_and_the_fix) {
  BOOST_TEST(error_from({"demo", "--runs", "0"}) ==
             "error: --runs cannot be \"0\"\n"
             "  give a whole number from 1 to 1,000,000,000,000, without commas\n");
  BOOST_TEST(error_from({"demo", "--set", "levels"}) ==
             "error: --set cannot be \"levels\"\n"
             "  write --set PATH=VALUE, with no space around the =\n");
  BOOST_TEST(error_from({"demo", "--seed", "1", "--seed", "2"}) ==
             "error: --seed is given twice\n  keep one of them\n");
  BOOST_TEST(error_from({"game.json"}) ==
             "error: there is no command \"game.json\"\n"
             "  to simulate that file: perksim run game.json\n");
  BOOST_TEST(error_from({"demo", "--seed", "-1"}).starts_with("error: --seed cannot be"));
  BOOST_TEST(error_from({"demo", "--runs"}).starts_with("error: --runs needs a value"));
  BOOST_TEST(
      error_from({"demo", "--output", "--all"}).starts_with("error: --output needs a value"));
  BOOST_TEST(error_from({"demo", "--all=no"}).starts_with("error: --all takes no value"));
  BOOST_TEST(error_from({"demo", "x.json"})
                 .starts_with("error: demo does not take the argument \"x.json\""));
  BOOST_TEST(error_from({"run"}).starts_with("error: run needs FILE..."));
  BOOST_TEST(contains(error_from({"run", "absent.json"}), "absent.json"));
  BOOST_TEST(contains(error_from({}), "Usage: "));
}

BOOST_AUTO_TEST_CASE(every_help_fits_the_page_and_ends_with_examples) {
  const Scratch scratch;
  const std::string overview = scratch.run({"--help"}).out;
  BOOST_TEST(contains(lines_of(overview).back(), "perksim "));
  for (const auto& group : all_commands()) {
    for (const auto& command : group.commands) {
      BOOST_TEST(contains(overview, command.summary));
      const Ran help = scratch.run({std::string(command.name), "--help"});
      BOOST_TEST(help.exit_code == 0);
      BOOST_TEST_REQUIRE(!command.examples.empty());
      BOOST_TEST(help.out.ends_with(std::string(command.examples.back().line) + "\n"));
      for (const auto& line : lines_of(help.out)) BOOST_TEST(display_width(line) <= 100, line);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_version_is_one_line) {
  BOOST_TEST(Scratch().run({"--version"}).out ==
             "perksim " + std::string(program_version()) + "\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
