#include <algorithm>

#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "tests/support/program.hpp"

namespace perksim {

class GraphScratch : public Scratch {
 public:
  /// The design's DOT, which the other members then read.
  Ran draw(const std::string& design, std::vector<std::string> options = {}) {
    write("game.json", design);
    options.insert(options.begin(), {"graph", "game.json"});
    Ran ran = run(options);
    dot_ = ran.out;
    return ran;
  }

  /// The line that starts so; empty if there is none.
  std::string statement(const std::string& start) const {
    for (const auto& line : lines_of(dot_)) {
      if (trim(line).starts_with(start)) return line;
    }
    return {};
  }
  std::string node(const std::string& id) const { return statement('"' + id + "\" ["); }
  std::string edge(const std::string& from, const std::string& to) const {
    return statement('"' + from + "\" -> \"" + to + '"');
  }
  /// The lines of a node's label, joined by " | ".
  std::string label(const std::string& id) const {
    std::vector<std::string> lines;
    for (const auto& piece : split(node(id), '>')) {
      if (piece.ends_with("</font") || piece.ends_with("</b"))
        lines.push_back(piece.substr(0, piece.find('<')));
    }
    std::erase(lines, "");
    return join(lines, " | ");
  }

 private:
  std::string dot_;
};

namespace {

bool is_red(const std::string& statement) { return contains(statement, "color=\"red\""); }

}  // namespace

BOOST_FIXTURE_TEST_SUITE(graph, GraphScratch)

BOOST_AUTO_TEST_CASE(shows_ranks_costs_options_and_each_exclusion_once) {
  const Ran ran = draw(R"({"skills": [
      {"id": "a", "name": "Axe", "max_rank": 3, "cost": 2}, {"id": "b", "cost": [1, 4]},
      {"id": "c", "requires": ["a:2"], "min_spent": 2, "excludes": ["d"]},
      {"id": "d", "requires_any": ["a", "b:max"], "excludes": ["c"]}]})");
  BOOST_TEST(ran.exit_code == 0);
  BOOST_TEST(label("a") == "Axe | a | 3 ranks, 2 points each");
  BOOST_TEST(label("b") == "b | 2 ranks, 1 + 4 points");
  BOOST_TEST(label("c") == "c | 1 point | after 2 points spent");
  BOOST_TEST(contains(edge("a", "c"), "rank 2"));
  BOOST_TEST(label("node 4") == "any of");
  BOOST_TEST(contains(edge("a", "node 4"), "dashed"));
  BOOST_TEST(contains(edge("b", "node 4"), "max rank"));
  BOOST_TEST(!edge("node 4", "d").empty());
  BOOST_TEST(contains(edge("c", "d"), "arrowhead=tee"));
  BOOST_TEST(edge("d", "c").empty());
  BOOST_TEST(!is_red(ran.out));
}

BOOST_AUTO_TEST_CASE(a_loop_is_red_and_what_it_blocks_says_so) {
  const Ran ran = draw(R"({"skills": [{"id": "root"}, {"id": "a", "requires": ["root", "b"]},
      {"id": "b", "requires": ["a"]}, {"id": "behind", "requires": ["b"]},
      {"id": "typo", "requires": ["rot"]}]})",
                       {"--runs", "10"});
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(contains(ran.err, "error[cycle]"));
  BOOST_TEST(
      contains(ran.err, "note: the graph was drawn despite 2 errors, but no run was played"));
  for (const auto& red : {node("a"), node("b"), edge("a", "b"), edge("b", "a"), node("typo")}) {
    BOOST_TEST(is_red(red), red);
  }
  for (const auto& plain : {node("root"), edge("root", "a"), node("behind")}) {
    BOOST_TEST((!plain.empty() && !is_red(plain)), plain);
  }
  BOOST_TEST(label("behind") == "behind | 1 point | blocked by an error");
  BOOST_TEST(label("node 5") == "rot | does not exist");
}

BOOST_AUTO_TEST_CASE(focus_keeps_the_ancestry_and_numbers_the_cheapest_path) {
  const Ran ran = draw(R"({"levels": 9, "skills": [{"id": "costly", "cost": 7},
      {"id": "cheap", "max_rank": 3}, {"id": "goal", "cost": 2, "requires_any": ["costly", "cheap:3"]},
      {"id": "after", "requires": ["goal"]}, {"id": "apart"}]})",
                       {"--focus", "goal"});
  BOOST_TEST(contains(ran.out, "The cheapest path has 2 steps and takes 5 of a run's 9 points."));
  BOOST_TEST(label("cheap") == "cheap | 3 ranks, 1 point each | step 1, up to rank 3");
  BOOST_TEST(label("goal") == "goal | 2 points | step 2");
  BOOST_TEST(label("costly") == "costly | 7 points");
  BOOST_TEST(node("after") + node("apart") == "");
}

BOOST_AUTO_TEST_CASE(focus_is_on_the_entry_and_not_on_a_cheaper_one_that_provides_its_name) {
  draw(R"({"skills": [{"id": "shield", "cost": 5}, {"id": "lid", "provides": ["shield"]}]})",
       {"--focus", "shield"});
  BOOST_TEST(label("shield") == "shield | 5 points | step 1");
  BOOST_TEST(node("lid") == "");
}

BOOST_AUTO_TEST_CASE(runs_add_how_often_each_entry_is_taken) {
  draw(R"({"levels": 2, "skills": [{"id": "a"}, {"id": "b", "cost": 5}]})", {"--runs", "50"});
  BOOST_TEST(contains(label("a"), "taken in 100% of runs"));
  BOOST_TEST(contains(label("b"), "taken in 0% of runs"));
}

BOOST_AUTO_TEST_CASE(upgrades_tied_to_nothing_are_counted_unless_all_are_asked_for) {
  const std::string pool =
      R"({"upgrades": [{"id": "a"}, {"id": "b", "requires": ["a"]}, {"id": "c"}]})";
  BOOST_TEST(contains(draw(pool).out, "Not drawn: 1 upgrade tied to no other entry."));
  BOOST_TEST(node("c") == "");
  draw(pool, {"--all"});
  BOOST_TEST(label("c") == "c | no rank limit");
}

BOOST_AUTO_TEST_CASE(names_stay_text_in_dot_and_mermaid) {
  const std::string design = R"({"skills": [{"id": "a\"<b>&\\N\n"}]})";
  draw(design);
  BOOST_TEST(label("node 0") == R"(a&quot;&lt;b&gt;&amp;\\N\\n | 1 point)");
  BOOST_TEST(contains(draw(design, {"--format", "mermaid"}).out,
                      R"(n0["<b>a#34;#60;b#62;#38;#92;N#92;n</b><br>1 point"])"));
}

BOOST_AUTO_TEST_CASE(bad_requests_name_the_fix) {
  BOOST_TEST(
      run({"graph", ":demo", "--focus", "exeute"}).err ==
      "error: there is no upgrade, skill or build \"exeute\"\n  did you mean \"execute\"?\n");
  BOOST_TEST(contains(run({"graph", ":demo", "--policy", "greedy"}).err, "add --runs 10000"));
  const Ran unreadable = draw("{");
  BOOST_TEST(unreadable.exit_code == 1);
  BOOST_TEST(unreadable.out == "");
}

BOOST_AUTO_TEST_CASE(svg_without_a_working_graphviz_says_so_and_writes_nothing) {
  const std::string line =
      R"sh(p=$(command -v perksim); PATH=$PWD "$p" graph :demo --output g.svg)sh";
  const Ran missing = shell(line);
  BOOST_TEST(missing.exit_code == 2);
  BOOST_TEST(contains(missing.err, "apt install graphviz"));
  write("dot", "#!/bin/sh\necho no fonts >&2\nexit 3\n");
  BOOST_TEST(contains(shell("chmod +x dot; " + line).err, "Graphviz failed: \"no fonts\""));
  BOOST_TEST(files() == std::vector<std::string>{"dot"});
}

BOOST_AUTO_TEST_CASE(draws_a_replacement_once_and_as_a_kind_of_its_own) {
  const std::string design =
      R"({"format": 2, "upgrades": [{"id": "spear", "max_rank": 2}, {"id": "axe"},
      {"id": "stick", "provides": "axe"},
      {"id": "halberd", "requires": "spear:max", "replaces": ["spear", "axe"]}]})";
  const Ran ran = draw(design);
  BOOST_TEST(contains(edge("spear", "halberd"), "arrowhead=normalnormal"));
  BOOST_TEST(contains(edge("spear", "halberd"), "max rank"));
  BOOST_TEST(contains(edge("axe", "halberd"), "arrowhead=normalnormal"));
  const auto is_edge = [](const std::string& line) { return contains(line, " -> "); };
  BOOST_TEST(std::ranges::count_if(lines_of(ran.out), is_edge) == 2);
  BOOST_TEST(contains(ran.out, "a thick arrow leads to what replaces it"));
  BOOST_TEST(contains(draw(design, {"--format", "mermaid"}).out, " ==>|\"max rank\"| "));
}

BOOST_AUTO_TEST_CASE(shows_changes_and_payouts_and_the_path_that_needs_them) {
  const Ran ran = draw(R"({"format": 2, "levels": 2, "builds": {"b": ["crown", "cap"]},
      "upgrades": [{"id": "belt", "max_rank": 1, "changes": {"slots.head": "+1", "offer_size": "*1.5"}}],
      "skills": [{"id": "flaw", "cost": -2}, {"id": "odd", "cost": [2, -1]},
                 {"id": "crown", "cost": 3, "slot": "head"}, {"id": "cap", "slot": "head"}]})",
                       {"--focus", "b"});
  BOOST_TEST(label("belt").starts_with("belt | slots.head +1 | offer_size *1.5 | step "));
  BOOST_TEST(label("flaw").starts_with("flaw | pays 2 points | step "));
  BOOST_TEST(node("odd").empty());
  BOOST_TEST(contains(ran.out, "has 4 steps"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
