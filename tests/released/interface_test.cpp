#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <set>

#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

// A script that was written against a release keeps working. Each tests/fixtures/release-* holds a
// transcript, interface.txt, and the files that its commands read. Together the commands use every
// flag and format of that release, and under each stand the facts that a script could rely on:
//
//     $ perksim lint broken.csv --format json
//     exit 1
//     findings[].line: number
//     findings[].code = "cycle"
//
// Every fact must still hold. New fields, and new columns after the old ones, are allowed. Figures
// that depend on luck are not recorded, since a release may draw other random numbers.
//
// To freeze a release, write a transcript with only its commands and run this test once with
// PERKSIM_RECORD=1. It fills in the transcripts that have no facts yet, and never changes the
// others. Then delete the facts that the release does not promise, such as the sums inside a shard.
// A sweep's columns that only a later point or variant brings have no fixed place, since a new
// metric comes before them: write those as "some column is NAME".

namespace perksim {
namespace {

struct RecordedCommand {
  std::string line;
  std::vector<std::string> facts;
};

std::vector<RecordedCommand> read_transcript(const std::filesystem::path& path) {
  std::vector<RecordedCommand> commands;
  for (const std::string& line : lines_of(contents_of(path))) {
    if (line.starts_with("$ ")) {
      commands.push_back({line.substr(2)});
    } else if (!line.empty()) {
      commands.back().facts.push_back(line);
    }
  }
  return commands;
}

/// Whether a field's value is held too: those that scripts branch on, or that show a flag's effect.
bool is_value_held(const std::string& path) {
  static const std::set<std::string> top_keys{"kind", "seed", "runs", "levels", "offer_size"};
  static const std::set<std::string> keys{"id",      "policy", "variant", "scenario",  "code",
                                          "verdict", "reason", "outcome", "offer_size"};
  const bool is_luck = path.starts_with("levels[]") || path.starts_with("events[]");
  return top_keys.contains(path) || path.starts_with("findings[].level") ||
         (!is_luck && keys.contains(path.substr(path.rfind('.') + 1)));
}

void add_json_facts(const ParsedJson& json, const std::string& path, std::set<std::string>& facts) {
  const std::string type = json.type_name();
  if (type == "object" && json.size() > 0) {
    for (const std::string& key : json.keys()) {
      add_json_facts(json[key], path.empty() ? key : join({{path, key}}, "."), facts);
    }
  } else if (type == "array" && json.size() > 0) {
    for (const ParsedJson& item : json.items()) add_json_facts(item, path + "[]", facts);
  } else if (is_value_held(path)) {
    facts.insert(path + " = " + json.dump());
  }
  if (!path.empty()) facts.insert(path + ": " + type);
}

std::set<std::string> facts_of(const std::string& command, const Ran& ran) {
  std::set<std::string> facts{"exit " + std::to_string(ran.exit_code)};
  if (ran.out.empty()) return facts;
  facts.insert("prints a result");
  const auto lines = lines_of(ran.out);
  if (lines[0] == "{" || lines[0] == "[") {
    add_json_facts(ParsedJson(ran.out), "", facts);
  } else if (lines[0].starts_with('{')) {
    for (const std::string& line : lines) add_json_facts(ParsedJson(line), "", facts);
  } else if (contains(command, "--format csv")) {
    const auto columns = split(lines[0], ',');
    for (std::size_t i = 0; i < columns.size(); ++i) {
      facts.insert("column " + std::to_string(i + 1) + " is " + columns[i]);
      facts.insert("some column is " + columns[i]);
    }
  }
  return facts;
}

/// To keep a transcript short, a field's type is recorded only once for each command name.
void record(const std::vector<RecordedCommand>& commands, const Scratch& folder,
            const std::filesystem::path& path) {
  std::ofstream transcript(path);
  std::map<std::string, std::set<std::string>> known_types;
  for (const RecordedCommand& command : commands) {
    transcript << "$ " << command.line << "\n";
    auto& known = known_types[split(command.line, ' ').at(1)];
    for (const std::string& fact : facts_of(command.line, folder.shell(command.line))) {
      const bool is_container = fact.ends_with(": object") || fact.ends_with(": array");
      if (fact.starts_with("some column")) continue;
      if (is_container && std::ranges::count(fact, '.') > 1) continue;
      if (!contains(fact, ": ") || known.insert(fact).second) transcript << fact << "\n";
    }
    transcript << "\n";
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(released_interface)

BOOST_AUTO_TEST_CASE(the_commands_of_each_release_keep_their_flags_exit_codes_and_fields) {
  const bool is_recording = std::getenv("PERKSIM_RECORD") != nullptr;
  std::size_t checked = 0;
  for (const auto& release : std::filesystem::directory_iterator("tests/fixtures")) {
    if (!release.path().filename().string().starts_with("release-")) continue;
    const Scratch folder;
    std::filesystem::copy(release.path(), folder.path());
    const auto commands = read_transcript(release.path() / "interface.txt");
    if (is_recording && commands.at(0).facts.empty()) {
      record(commands, folder, release.path() / "interface.txt");
      continue;
    }
    for (const RecordedCommand& command : commands) {
      const Ran ran = folder.shell(command.line);
      const std::set<std::string> facts = facts_of(command.line, ran);
      BOOST_TEST(!command.facts.empty(), command.line << ": nothing is recorded");
      std::vector<std::string> broken = command.facts;
      std::erase_if(broken, [&](const std::string& fact) { return facts.contains(fact); });
      BOOST_TEST(broken.empty(), command.line << "\n  broke: " << join(broken, "; ") << "\n"
                                              << ran.err);
      checked += command.facts.size();
    }
  }
  BOOST_TEST((checked > 1000U || is_recording));
}

BOOST_AUTO_TEST_CASE(a_changed_exit_code_field_type_or_column_is_noticed) {
  const auto facts = [](const char* out, int exit_code = 0) {
    return facts_of("perksim --format csv", {exit_code, out});
  };
  BOOST_TEST(!std::ranges::includes(facts("", 1), facts("")));
  BOOST_TEST(!std::ranges::includes(facts(R"({"a": [{"c": 1}]})"), facts(R"({"a": [{"b": 1}]})")));
  BOOST_TEST(!std::ranges::includes(facts(R"({"a": "1"})"), facts(R"({"a": 1})")));
  BOOST_TEST(!std::ranges::includes(facts("b,a"), facts("a,b")));
  BOOST_TEST(std::ranges::includes(facts("a,b,c"), facts("a,b")));
  BOOST_TEST(std::ranges::includes(facts(R"({"a": 2, "b": 1})"), facts(R"({"a": 1})")));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
