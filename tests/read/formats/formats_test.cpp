#include "sim/read/formats/formats.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/read/formats/json.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "tests/read/reading.hpp"

namespace perksim {
namespace {

std::string parsed_as(const std::string& path, const std::string& bytes) {
  const ParsedFile file = parse_file(path, bytes);
  if (file.tree) return "a tree";
  return file.has_sheets ? "sheets" : "a table";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_formats)

BOOST_AUTO_TEST_CASE(the_signature_decides_then_the_extension_then_the_content) {
  BOOST_TEST(parsed_as("a.json", workbook_of({{"S", ""}})) == "sheets");
  BOOST_TEST(parsed_as("a.JSONC", "1") == "a tree");
  BOOST_TEST(parsed_as("a.csv", "[1]") == "a table");
  BOOST_TEST(parsed_as("-", " // a list\n[1]") == "a tree");
  BOOST_TEST(parsed_as("a.xlsx", "id\na") == "a table");
}

BOOST_AUTO_TEST_CASE(a_format_with_no_parser_is_refused_with_the_way_to_export_it) {
  BOOST_TEST(refusal_of([] {
               parse_file("a.ods", workbook_of({{"S", ""}}));
             }) == "a.ods:1: perksim does not read .ods files | save it as .xlsx or CSV");
  for (const std::string extension : {".uasset", ".res", ".cs"}) {
    BOOST_TEST(refusal_of([&] {
                 parse_file("a" + extension, "id\na");
               }).starts_with(fmt::format("a{0}:1: perksim does not read {0}", extension)));
  }
}

BOOST_AUTO_TEST_CASE(json_is_json_under_the_name_of_a_script_or_an_asset) {
  for (const char* path : {"a.js", "a.gd", "a.asset", "a.prefab"}) {
    BOOST_TEST(outcome_of(path, R"([{"id": "a"}])") == "a{}", path);
  }
}

BOOST_AUTO_TEST_CASE(a_git_lfs_pointer_is_named_whatever_it_stands_for) {
  const std::string pointer =
      "version https://git-lfs.github.com/spec/v1\noid sha256:00ff\nsize 9\n";
  const std::string said =
      ":1: this is only a Git LFS pointer, and the file itself was not downloaded | install";
  for (const std::string name : {"a.xlsx", "a.json", "a.csv", "a.ods"}) {
    BOOST_TEST(refusal_of([&] { parse_file(name, pointer); }).starts_with(name + said), name);
  }
  BOOST_TEST(refusal_of([&] { read_json("r.json", pointer); }).starts_with("r.json" + said));
}

BOOST_AUTO_TEST_CASE(the_note_on_another_encoding_shows_a_word_as_it_was_read) {
  const std::string start = "read as Windows-1252, as it is not UTF-8; if ";
  BOOST_TEST(parse_file("a.csv", "id,name\na,big \xEC\xE5\xF7,x").notes.at(0) ==
             start + R"("ìå÷" on line 2 is wrong, save the file as "CSV UTF-8")");
  BOOST_TEST(parse_file("a.json", "[\"f\xEAte\"]").notes.at(0) ==
             start + R"("fête" on line 1 is wrong, save the file as UTF-8)");
  BOOST_TEST(parse_file("a.csv", "id\nfête").notes.empty());
}

BOOST_AUTO_TEST_CASE(the_manual_has_every_format) {
  const std::string manual = read_file_bytes("docs/files.md");
  const std::size_t start = manual.find("| format |");
  const std::string table = manual.substr(start, manual.find("\n\n", start) - start);
  for (const FileFormat& format : file_formats()) {
    BOOST_TEST(table.find(format.name) != std::string::npos, format.name);
  }
}

BOOST_AUTO_TEST_CASE(the_caller_rates_the_separators_of_a_csv_file) {
  const auto first_cell = [](const ParseOptions& options) {
    return Node(parse_file("a.csv", "a,b,c;d", options).tables.at(0).document).text();
  };
  const auto wants_d = [](const Document& table) {
    const auto is_d = [](Node cell) { return cell.text() == "d"; };
    return ParseOptions::Score(cells_of(table, 0).count_if(is_d), 0);
  };
  BOOST_TEST(first_cell({}) == "a");
  BOOST_TEST(first_cell({.rate_table = wants_d}) == "a,b,c");
}

BOOST_AUTO_TEST_CASE(the_caller_limits_rows_and_tables) {
  const auto is_too_many = [](const ParseError& error) {
    return error.cause() == ParseError::Cause::too_many_rows;
  };
  const std::string book = workbook_of({{"A", sheet_rows({"a", "b"})}, {"B", ""}});
  BOOST_CHECK_NO_THROW(parse_file("a.csv", "a\n\nb\n", {.max_rows = 2}));
  BOOST_CHECK_NO_THROW(parse_file("a.xlsx", book, {.max_rows = 2, .max_tables = 2}));
  BOOST_CHECK_EXCEPTION(parse_file("a.csv", "a\nb\n", {.max_rows = 1}), ParseError, is_too_many);
  BOOST_CHECK_EXCEPTION(parse_file("a.xlsx", book, {.max_rows = 1}), ParseError, is_too_many);
  BOOST_CHECK_EXCEPTION(parse_file("a.xlsx", book, {.max_tables = 1}), ParseError, is_too_many);
}

BOOST_AUTO_TEST_CASE(a_merge_conflict_is_named_in_every_text_format) {
  const std::string conflict =
      "2:1 error[syntax] the file has a merge conflict that is not resolved";
  for (const std::string extension :
       {"csv", "json", "yaml", "toml", "xml", "tres", "asset", "js", "gd", "lua", "txt"}) {
    for (const char* text : {"id\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n",
                             "id\r\n<<<<<<< HEAD\r\na\r\n=======\r\nb\r\n"}) {
      BOOST_TEST(outcome_of("tree." + extension, text) == conflict, extension);
    }
  }
  BOOST_TEST(outcome_of("tree.xml", "<r>\n>>>>>>> main\n</r>") == conflict);
  BOOST_TEST(outcome_of("cards.csv", "id\n>>>>>>> fire <<<<<<<\n") == ">>>>>>> fire <<<<<<<{}");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
