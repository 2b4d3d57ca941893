#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"
#include "tests/support/workbook.hpp"

namespace perksim {
namespace {

constexpr const char* tree_with_high_rank = R"({"skills": [
  {"id": "jab", "max_rank": 2},
  {"id": "hook", "requires": ["jab:3"]},
  {"id": "cross", "requires": ["hook"]}
]}
)";

constexpr const char* tree_too_expensive = R"({"levels": 2, "skills": [{"id": "a", "cost": 3}]})";

Ran lint_file(const std::string& name, std::string_view text,
              std::vector<std::string> options = {}) {
  const Scratch scratch;
  scratch.write(name, text);
  options.insert(options.begin(), {"lint", name});
  return scratch.run(options);
}

/// What stands above the first caret and its tildes, by terminal columns.
std::string underlined_in(const std::string& output) {
  const std::vector<std::string> lines = lines_of(output);
  const std::size_t first = lines.at(2).find('^');
  const std::size_t end = lines.at(2).find_last_of("^~") + 1;
  std::string text;
  const std::string& source = lines.at(1);
  for (std::size_t at = 0, next = 0; at < source.size(); at = next) {
    next = at + 1;
    while (next < source.size() && (source[next] & 0xC0) == 0x80) ++next;
    const std::size_t column = display_width(source.substr(0, at));
    if (column >= first && column < end) text += source.substr(at, next - at);
  }
  return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(lint_command_line)

BOOST_AUTO_TEST_CASE(a_finding_shows_its_line_a_caret_and_the_fix) {
  const Ran ran = lint_file("t.json", tree_with_high_rank);
  BOOST_TEST(ran.exit_code == 1);
  BOOST_TEST(
      ran.out ==
      R"(t.json:3:31: error[impossible-rank]: "hook" needs rank 3 of "jab", which stops at rank 2
    3 |   {"id": "hook", "requires": ["jab:3"]},
      |                               ^~~~~~~
  = this also blocks 1 skill: "cross"
  = ask for "jab:2", or raise its max_rank (t.json:2)

1 error in 3 skills and 2 links. --explain impossible-rank says more. --notes shows 1 note.
)");
}

BOOST_AUTO_TEST_CASE(the_caret_survives_tabs_wide_characters_and_long_lines) {
  const std::string long_field = R"("_x": ")" + std::string(5000, 'x') + R"(",)";
  const auto tree = [&](const std::string& fields) {
    return R"({"skills": [{"id": "火", )" + fields + R"("requires": ["火"],)" + long_field + "}]}";
  };
  for (const std::string& json : {tree("\t\"name\":\t\"剣の舞\",\t"),
                                  tree(R"("name": ")" + std::string(900, 'y') + R"(",)")}) {
    const Ran ran = lint_file("t.json", json);
    BOOST_TEST(underlined_in(ran.out) == "\"火\"");
    BOOST_TEST(display_width(lines_of(ran.out).at(1)) <= 100);
  }
}

BOOST_AUTO_TEST_CASE(a_finding_in_a_table_names_its_cell) {
  const Ran ran = lint_file("skills.csv", "id,cost,requires\njab,1,\nhook,1,jab:2\n");
  BOOST_TEST(ran.out.starts_with("skills.csv:3:3: error[impossible-rank]"), ran.out);
  BOOST_TEST(underlined_in(ran.out) == "jab:2");
  BOOST_TEST(contains(ran.out, "~ cell C3\n"));
}

BOOST_AUTO_TEST_CASE(a_warning_fails_only_with_strict) {
  BOOST_TEST(lint_file("t.json", tree_too_expensive).exit_code == 0);
  BOOST_TEST(lint_file("t.json", tree_too_expensive, {"--strict"}).exit_code == 1);
  for (const char* item :
       {"out-of-budget:a", "lonely-tag,out-of-budget", "cycle:b,out-of-budget:a"}) {
    BOOST_TEST(
        lint_file("t.json", tree_too_expensive, {"--strict", "--ignore", item}).exit_code == 0,
        item);
  }
  BOOST_TEST(lint_file("t.json", tree_too_expensive, {"--strict", "--set", "levels=3"}).exit_code ==
             0);
}

BOOST_AUTO_TEST_CASE(notes_are_counted_until_asked_for) {
  const char* sound = R"({"skills": [{"id": "a"}]})";
  BOOST_TEST(lint_file("t.json", sound).out ==
             "No errors or warnings in 1 skill and 0 links. --notes shows 1 note.\n");
  BOOST_TEST(contains(lint_file("t.json", sound, {"--notes"}).out, "note[tree-budget]"));
}

BOOST_AUTO_TEST_CASE(json_always_holds_the_notes) {
  const ParsedJson json(lint_file("t.json", tree_with_high_rank, {"--format", "json"}).out);
  BOOST_TEST(json["kind"].text() == "lint");
  BOOST_TEST(json["skills"].number() == 3);
  BOOST_TEST(json["findings"][0]["level"].text() == "note");
  const ParsedJson error = json["findings"][1];
  BOOST_TEST(error["code"].text() == "impossible-rank");
  BOOST_TEST(error["id"].text() == "hook");
  BOOST_TEST(error["file"].text() == "t.json");
  BOOST_TEST(error["path"].text() == "t.json");
  BOOST_TEST(error["sheet"].text() == "");
  BOOST_TEST(error["line"].number() == 3);
  BOOST_TEST(error["column"].number() == 31);
}

BOOST_AUTO_TEST_CASE(an_annotation_stays_one_command_whatever_the_names) {
  const Ran ran =
      lint_file("a,b%.json", R"({"levels": 1, "skills": [{"id": "5%0A\n::error::x", "cost": 2}]})",
                {"--format", "github"});
  BOOST_TEST(ran.out ==
             "::warning file=a%2Cb%25.json,line=1,col=33,title=out-of-budget::a,b%25.json:1:33: "
             R"("5%250A\n::error::x" takes at least 2 points by its cheapest path, but a run of )"
             "1 level has 1%0Amake the path cheaper, or raise levels to 2\n");
}

BOOST_AUTO_TEST_CASE(a_finding_in_a_workbook_names_the_real_file_and_the_sheet) {
  const std::string rows = sheet_rows({"id,weight,requires", "a,1,", "b,1,nothing"});
  const NamedTexts one{{"Cards", rows}};
  const NamedTexts two{{"Cards", rows}, {"Notes", sheet_rows({"hello"})}};
  for (const NamedTexts& sheets : {one, two}) {
    const std::string book = workbook_of(sheets);
    const std::string annotation = lint_file("b[1].xlsx", book, {"--format", "github"}).out;
    BOOST_TEST(annotation.starts_with("::error file=b[1].xlsx,title=unknown-reference::"
                                      "b[1].xlsx, sheet \"Cards\", cell C3: "),
               annotation);
    const ParsedJson finding =
        ParsedJson(lint_file("b[1].xlsx", book, {"--format", "json"}).out)["findings"][0];
    BOOST_TEST(finding["file"].text() == (sheets.size() == 1 ? "b[1].xlsx" : "b[1].xlsx[Cards]"));
    BOOST_TEST(finding["path"].text() == "b[1].xlsx");
    BOOST_TEST(finding["sheet"].text() == "Cards");
    BOOST_TEST(finding["row"].number() == 3);
  }
}

BOOST_AUTO_TEST_CASE(an_annotation_names_a_cell_of_a_csv_and_takes_no_option_for_a_file) {
  const std::string cell =
      lint_file("c.csv", "id,weight,requires\na,1,\nb,1,nothing\n", {"--format", "github"}).out;
  BOOST_TEST(
      cell.starts_with("::error file=c.csv,line=3,col=3,title=unknown-reference::c.csv, cell C3: "),
      cell);
  const std::string option = lint_file("t.json", R"({"skills": [{"id": "a"}]})",
                                       {"--format", "github", "--set", "skills.a.requires=a"})
                                 .out;
  BOOST_TEST(option.starts_with("::error title=cycle::--set "), option);
}

BOOST_AUTO_TEST_CASE(an_id_is_no_markup_and_no_escape_sequence) {
  const char* tree = R"({"levels": 1, "skills": [{"id": "<b>|\u001b[2J", "cost": 2}]})";
  const std::string markdown = lint_file("t.json", tree, {"--format", "markdown"}).out;
  BOOST_TEST(contains(markdown, "| warning | `out-of-budget` |"), markdown);
  BOOST_TEST(!contains(markdown, "\"<b>"), markdown);
  BOOST_TEST(!contains(markdown + lint_file("t.json", tree).out, "\x1b"));
}

BOOST_AUTO_TEST_CASE(explain_needs_no_file_and_corrects_a_typo) {
  const Scratch scratch;
  const Ran known = scratch.run({"lint", "--explain", "cycle"});
  BOOST_TEST(known.exit_code == 0);
  BOOST_TEST(contains(known.out, "error[cycle]: entries require each other in a loop"));
  BOOST_TEST(contains(scratch.run({"lint", "--explain", "all"}).out, "tree-budget"));
  const Ran typo = scratch.run({"lint", "--explain", "cylce"});
  BOOST_TEST(typo.exit_code == 2);
  BOOST_TEST(contains(typo.err, "did you mean \"cycle\"?"));
  BOOST_TEST(scratch.run({"lint"}).exit_code == 2);
}

BOOST_AUTO_TEST_CASE(the_broken_trees_show_what_their_comments_say) {
  const auto codes_in = [](const std::string& name) {
    const Ran ran =
        Scratch().run({"lint", project_file("data/broken/" + name), "--format", "json"});
    std::string codes;
    for (const ParsedJson& finding : ParsedJson(ran.out)["findings"].items()) {
      if (finding["level"].text() != "note") codes += finding["code"].text() + " ";
    }
    return codes;
  };
  BOOST_TEST(codes_in("loop.json") == "cycle ");
  BOOST_TEST(codes_in("slips.json") == "unknown-reference impossible-rank ");
  BOOST_TEST(codes_in("dead-ends.json") == "exclusion-conflict unreachable out-of-budget ");
}

BOOST_AUTO_TEST_CASE(each_variant_is_linted_and_a_fault_of_only_some_names_them) {
  const char* design = R"({"levels": 2, "upgrades": [{"id": "a", "max_rank": 2, "wieght": 1}],
    "variants": {"short": {"levels": 1}, "long": {"levels": 9}}})";
  BOOST_TEST(!contains(lint_file("d.json", design).out, "pool-runs-dry"));
  const std::string out = lint_file("d.json", design, {"--variant", "each"}).out;
  BOOST_TEST(contains(out, "warning[pool-runs-dry]"));
  BOOST_TEST(contains(out, "  = only in the variant \"long\"\n"));
  BOOST_TEST(contains(out, "\n2 warnings in 1 upgrade."), out);
  BOOST_TEST(contains(lint_file("d.json", "{", {"--variant", "long"}).out, "error[syntax]"));
}

BOOST_AUTO_TEST_CASE(a_pair_of_entries_is_one_link_however_often_it_is_written) {
  const char* design = R"({"skills": [{"id": "a", "max_rank": 2}, {"id": "b", "requires": "a|c"},
    {"id": "c", "requires": ["b", "a", "a:2|c"]}]})";
  BOOST_TEST(contains(lint_file("t.json", design).out, " in 3 skills and 3 links."));
  BOOST_TEST(contains(lint_file("t.json", design, {"--format", "json"}).out, R"("links": 3,)"));
}

BOOST_AUTO_TEST_CASE(five_unknown_references_are_shown_as_one_with_a_line_that_accepts_them) {
  const Scratch scratch;
  const auto findings_in = [&](const std::string& options) {
    return scratch.shell("perksim lint t.json " + options + " | grep -c '.unknown-reference[]\"]'")
        .out;
  };
  scratch.write("t.json", R"({"skills": [{"id": "a", "requires": ["act_1", "act_2", "act_3"]},
    {"id": "b", "requires": ["act_4", "town"]}]})");
  BOOST_TEST(findings_in("") == "1\n");
  BOOST_TEST(findings_in("--format json") == "5\n");
  BOOST_TEST(findings_in("--set external=town") == "4\n");
  BOOST_TEST(contains(scratch.run({"lint", "t.json"}).out, "add --set 'external=act_*,town'\n"));
  BOOST_TEST(contains(scratch.run({"run", "t.json"}).err, "add --set 'external=act_*,town'\n"));
  BOOST_TEST(scratch.run({"lint", "t.json", "--set", "external=act_*,town"}).exit_code == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
