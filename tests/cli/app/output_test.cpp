#include <boost/test/unit_test.hpp>

#include "tests/support/program.hpp"

namespace perksim {
namespace {

const std::string quick_demo = "perksim demo --runs 5 ";
/// Would take days, so a test that ends has not waited for it.
const std::string endless_demo = "perksim demo --runs 1e12 --threads 1 ";

/// With a pseudo-terminal for all three streams.
std::string on_a_terminal(const std::string& command) {
  return "TERM=xterm SHELL=/bin/sh script -qec '" + command + "' /dev/null";
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(output, Scratch)

BOOST_AUTO_TEST_CASE(the_extension_implies_the_format_unless_one_is_named) {
  BOOST_TEST(shell(quick_demo + "--output a.JSON").out == "");
  BOOST_TEST(read("a.JSON") == shell(quick_demo + "--format json").out);
  shell(quick_demo + "--output b.md;" + quick_demo + "--output c.json --format csv;" + quick_demo +
        "--output d.log");
  BOOST_TEST(read("b.md").starts_with("## demo"));
  BOOST_TEST(read("c.json").starts_with("scenario,"));
  BOOST_TEST(read("d.log").starts_with("demo: "));
}

BOOST_AUTO_TEST_CASE(an_impossible_output_is_refused_before_the_work) {
  BOOST_TEST(shell(endless_demo + "--output a.xlsx")
                 .err.starts_with("error: demo cannot write a .xlsx file\n"));
  BOOST_TEST(shell(endless_demo + "--output absent/a.json").err ==
             "error: cannot write \"absent/a.json\": No such file or directory\n"
             "  create its folder first\n");
  BOOST_TEST(shell(endless_demo + "--output .").exit_code == 2);
  BOOST_TEST(files().empty());
}

BOOST_AUTO_TEST_CASE(an_input_is_never_overwritten_under_any_name) {
  const std::string design = R"({"upgrades": {"from": "cards.json"}})";
  const std::string cards = R"([{"id": "a"}])";
  write("game.json", design);
  write("cards.json", cards);
  shell("ln -s game.json link.json");
  for (const std::string line :
       {"game.json --output ./game.json", "game.json --output link.json",
        "game.json --output cards.json", "- --output game.json < game.json"}) {
    const Ran ran = shell("perksim run " + line);
    BOOST_TEST(ran.exit_code == 2);
    BOOST_TEST(contains(ran.err, "would overwrite a file that this command reads"), line);
  }
  BOOST_TEST(read("game.json") == design);
  BOOST_TEST(read("cards.json") == cards);
}

BOOST_AUTO_TEST_CASE(a_write_that_fails_halfway_leaves_the_old_file_and_nothing_else) {
  write("report.json", "old");
  const Ran ran = shell("ulimit -f 4;" + quick_demo + "--output report.json");
  BOOST_TEST(ran.exit_code == 2);
  BOOST_TEST(ran.err == "error: cannot write \"report.json\": File too large\n");
  BOOST_TEST(read("report.json") == "old");
  BOOST_TEST(files() == std::vector<std::string>{"report.json"});
}

BOOST_AUTO_TEST_CASE(a_full_disk_behind_standard_output_is_an_error) {
  const Ran ran = shell(quick_demo + "> /dev/full");
  BOOST_TEST(ran.exit_code == 2);
  BOOST_TEST(ran.err.starts_with("error: cannot write the output: No space left on device\n"));
}

BOOST_AUTO_TEST_CASE(an_interrupt_is_quiet_and_leaves_the_old_file) {
  write("report.json", "old");
  const Ran ran =
      shell("timeout --preserve-status -s INT 0.3 " + endless_demo + "--output report.json");
  BOOST_TEST(ran.exit_code == 130);
  BOOST_TEST(ran.out + ran.err == "");
  BOOST_TEST(read("report.json") == "old");
  BOOST_TEST(files() == std::vector<std::string>{"report.json"});
}

BOOST_AUTO_TEST_CASE(a_closed_pipe_is_quiet_even_if_the_caller_ignores_the_signal) {
  const Ran ran =
      shell("trap '' PIPE;" + quick_demo + "--set levels=300 --format json | head -c 1");
  BOOST_TEST(ran.out == "{");
  BOOST_TEST(ran.err == "");
}

BOOST_AUTO_TEST_CASE(a_link_stays_a_link_and_a_file_keeps_its_permissions) {
  write("kept/report.csv", "old");
  shell("chmod 640 kept/report.csv; ln -s kept/report.csv a.csv; ln -s kept/new.csv b.csv;" +
        quick_demo + "--output a.csv;" + quick_demo + "--output b.csv");
  BOOST_TEST(std::filesystem::is_symlink(path() / "a.csv"));
  BOOST_TEST(read("kept/report.csv").starts_with("scenario,"));
  BOOST_TEST(read("kept/new.csv") == read("kept/report.csv"));
  BOOST_TEST(shell("stat -c %a kept/report.csv").out == "640\n");
}

BOOST_AUTO_TEST_CASE(an_open_stream_or_a_pipe_is_written_to_and_not_replaced) {
  const std::string table = shell(quick_demo).out;
  BOOST_TEST(shell("echo before;" + quick_demo + "--output /dev/stdout; echo after").out ==
             "before\n" + table + "after\n");
  BOOST_TEST(shell(quick_demo + "--output -").out == table);
  BOOST_TEST(shell("mkfifo pipe; cat pipe &" + quick_demo + "--output pipe; wait").out == table);
}

BOOST_AUTO_TEST_CASE(colour_appears_only_on_a_terminal_and_respects_no_color) {
  BOOST_TEST(contains(shell("unset NO_COLOR;" + on_a_terminal(quick_demo)).out, "\x1b[1m"));
  BOOST_TEST(!contains(shell("NO_COLOR=1 " + on_a_terminal(quick_demo)).out, "\x1b[1m"));
  shell("unset NO_COLOR;" + on_a_terminal(quick_demo + "--output a.txt;" + quick_demo + "> b.txt"));
  BOOST_TEST(!contains(read("a.txt") + read("b.txt"), "\x1b"));
}

BOOST_AUTO_TEST_CASE(long_work_shows_a_progress_bar_that_an_interrupt_erases) {
  // The interrupt waits for the bar, however slow the machine; timeout passes it on.
  write("work.sh", "echo $$ > pid; exec timeout --foreground 600 " + endless_demo);
  shell("(until [ -e over ] || grep -qs % seen; do sleep 0.1; done; kill -INT $(cat pid)) &\n" +
        on_a_terminal("exec sh work.sh") + " > seen; touch over; wait");
  const std::string seen = read("seen");
  BOOST_TEST(contains(seen, "░   0%"));
  BOOST_TEST(seen.ends_with("\r\x1b[K"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
