#include <filesystem>

#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "sim/read/formats/json.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"
#include "tests/support/workbook.hpp"

namespace perksim {
namespace {

/// Debian's python3-jsonschema, which also checks the schema itself. It prints a line for each
/// fault, with the path of the value.
Ran validate_with(const Scratch& scratch, const std::string& kind, const NamedTexts& files) {
  scratch.write("schema.json", scratch.run({"schema", kind}).out);
  std::string command = "/usr/bin/python3 -W ignore -m jsonschema -F '{error.json_path}\n'";
  for (const auto& file : files) {
    // The validator knows no comments.
    scratch.write(file.first, to_json(read_json(file.first, file.second)));
    command += " -i " + shell_word(file.first);
  }
  return scratch.shell(command + " schema.json");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(schema_command)

BOOST_AUTO_TEST_CASE(the_copies_in_data_are_current) {
  for (const std::string kind : {"design", "report"}) {
    const std::string name = "data/schema/" + kind + ".schema.json";
    BOOST_TEST((Scratch().run({"schema", kind}).out == contents_of(project_file(name))),
               "run: perksim schema " << kind << " --output " << name);
  }
}

BOOST_AUTO_TEST_CASE(every_example_and_what_show_writes_fit_the_design_schema) {
  const Scratch scratch;
  const std::string every_key = project_file("tests/fixtures/format-1/design.json");
  NamedTexts files{{"demo.json", contents_of(project_file("data/demo.json"))},
                   {"every-key.json", contents_of(every_key)},
                   {"shown.json", scratch.run({"show", every_key, "--format", "json"}).out}};
  const std::string later_keys = project_file("tests/fixtures/format-2/design.json");
  files.emplace_back("later-keys.json", contents_of(later_keys));
  files.emplace_back("later-shown.json", scratch.run({"show", later_keys, "--format", "json"}).out);
  files.emplace_back("short-forms.json", R"({"hand": {"owned": 1, "new": 2},
      "sources": [{"id": "a", "hand": "any", "choices": 0, "requires": "b"}], "upgrades": [{"id": "b"},
      {"id": "c", "replaces": "b", "changes": {"offer_size": -1, "rarities.common": "* 1e-3", "rerolls": null}}]})");
  BOOST_TEST(scratch.run({"show", "-"}, files.back().second).exit_code == 0);
  for (const char* folder : {"data/examples", "data/starters"}) {
    for (const auto& file : std::filesystem::directory_iterator(project_file(folder))) {
      files.emplace_back(file.path().filename().string(), contents_of(file.path()));
    }
  }
  BOOST_TEST(files.size() >= 12U);
  const Ran ran = validate_with(scratch, "design", files);
  BOOST_TEST(ran.exit_code == 0, ran.err);
}

BOOST_AUTO_TEST_CASE(the_design_schema_refuses_what_the_reader_does) {
  const Ran ran =
      validate_with(Scratch(), "design",
                    {{"a.json", R"({"offer_size": 0})"},
                     {"b.json", R"({"levles": 3})"},
                     {"c.json", R"({"upgrades": [{"id": "a", "weight": -1}]})"},
                     {"d.json", R"({"skills": [{"cost": 1}]})"},
                     {"f.json", R"({"upgrades": [{"id": "a", "changes": {"offer_size": 1}}]})"},
                     {"g.json", R"({"upgrades": [{"id": "a", "changes": {"rerolls": "x2"}}]})"},
                     {"h.json", R"({"sources": [{"chance": 2}]})"},
                     {"e.json", R"({"_mine": 1, "skills": [{"id": 1, "icon": "x"}]})"}});
  BOOST_TEST(ran.err ==
             "$.offer_size\n$\n$.upgrades\n$.skills\n$.upgrades\n$.upgrades\n$.sources\n");
}

BOOST_AUTO_TEST_CASE(a_real_report_fits_the_report_schema_and_each_key_has_help) {
  const Scratch scratch;
  const std::string report = scratch.run({"demo", "--runs", "20", "--format", "json"}).out;
  const Ran ran = validate_with(scratch, "report", {{"report.json", report}});
  BOOST_TEST(ran.exit_code == 0, ran.err);
  BOOST_TEST(validate_with(scratch, "report", {{"empty.json", "{}"}}).exit_code == 1);

  const ParsedJson schema(scratch.read("schema.json"));
  for (const std::string& key : ParsedJson(report).keys()) {
    BOOST_TEST(schema["properties"][key].has("description"));
  }
  for (const std::string& key : ParsedJson(report)["scenarios"][0].keys()) {
    BOOST_TEST(schema["definitions"]["scenario"]["properties"][key].has("description"));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
