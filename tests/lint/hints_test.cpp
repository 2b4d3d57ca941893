#include <algorithm>
#include <regex>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/lint/lint.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/game_files.hpp"
#include "tests/support/memory_storage.hpp"

// Types what each hint says to type, and checks that the finding is then gone.

namespace perksim {
namespace {

/// Files, and a command line that lints them.
struct LintCommand {
  std::map<std::string, std::string> files;
  std::vector<std::string> paths;
  ReadOptions read;
  LintOptions options;

  std::vector<Finding> findings() const {
    return lint(read_files(MemoryStorage(files), paths, read), options).findings;
  }
};

LintCommand bare(std::map<std::string, std::string> files) {
  LintCommand command{std::move(files)};
  for (const auto& file : command.files) command.paths.push_back(file.first);
  return command;
}

LintCommand imported(std::map<std::string, std::string> files, const std::string& kind,
                     int format) {
  files["design.json"] = fmt::format(R"({{{}"{}": {{"from": "{}"}}}})",
                                     format > 0 ? fmt::format(R"("format": {}, )", format) : "",
                                     kind, files.begin()->first);
  return {std::move(files), {"design.json"}};
}

void add_option(LintCommand& command, const std::string& name, const std::string& value) {
  if (name == "--field") command.read.fields.push_back(value);
  if (name == "--at") command.read.at = value;
  if (name == "--as") command.read.as = value;
  if (name == "--ignore") command.options.ignore.push_back(value);
  if (name == "--set") {
    const std::size_t equals = value.find('=');
    command.options.overrides.push_back({value.substr(0, equals), value.substr(equals + 1)});
  }
}

/// The commands that a hint asks for; none if it only gives advice.
std::vector<LintCommand> following(const LintCommand& command, const std::string& hint) {
  static const std::regex option(R"((--[a-z]+) (?:'([^']*)'|([^ ;]*[^ ;,])))");
  static const std::regex import_key(R"(give the import (".*[\]}"])(;.*)?$)");
  LintCommand changed = command;
  std::smatch found;
  if (std::regex_search(hint, found, import_key)) {
    std::string& design = changed.files["design.json"];
    design.insert(design.find("\"from\""), found[1].str() + ", ");
    return {changed};
  }
  if (hint.ends_with(R"(write "format": 2)")) {
    std::string& design = changed.files[changed.paths[0]];
    design[design.find('1', design.find("\"format\""))] = '2';
    return {changed};
  }
  const bool lists_choices = hint.starts_with("read one at a time");
  if (!lists_choices && hint.find("add --") == std::string::npos) return {};
  std::vector<LintCommand> choices;
  for (std::sregex_iterator at(hint.begin(), hint.end(), option); at != std::sregex_iterator();
       ++at) {
    add_option(changed, (*at)[1], (*at)[2].str() + (*at)[3].str());
    if (lists_choices) choices.push_back(changed);
  }
  return lists_choices ? choices : std::vector{changed};
}

/// Returns the number of hints that it followed.
std::size_t check_hints(const LintCommand& command) {
  const std::vector<Finding> before = command.findings();
  const auto is_new_error = [&](const Finding& finding) {
    return finding.severity == Severity::error &&
           std::ranges::count(before, finding.code, &Finding::code) == 0;
  };
  std::size_t followed = 0;
  for (const Finding& finding : before) {
    for (const std::string& hint : finding.hints) {
      for (const LintCommand& changed : following(command, hint)) {
        const std::vector<Finding> after = changed.findings();
        BOOST_TEST_INFO_SCOPE(command.files.rbegin()->second << "\n"
                                                             << hint << "\n"
                                                             << listing_of(after));
        BOOST_TEST(std::ranges::count(after, finding.message, &Finding::message) == 0);
        // A hint that shows up true faults says so.
        const bool warns = hint.ends_with("is then an error") || hint.ends_with("what that blocks");
        BOOST_TEST((warns || std::ranges::none_of(after, is_new_error)));
        ++followed;
      }
    }
  }
  return followed;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(lint_hints)

BOOST_AUTO_TEST_CASE(every_hint_about_a_random_game_cures_what_it_names) {
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    Random random(seed);
    const GameTree tree = random_game_tree(random);
    const auto shape = static_cast<LinkShape>(random.below(link_shape_count));
    const auto files = game_files(tree, shape, static_cast<Layout>(random.below(layout_count)),
                                  static_cast<Spelling>(random.below(spelling_count)), random);
    BOOST_TEST_CONTEXT("seed " << seed) {
      BOOST_TEST((check_hints(bare(files)) > 0) == (shape == LinkShape::foreign));
      // A design that states its format guesses nothing, and so has much to hint at.
      check_hints(imported(files, "skills", 2));
    }
  }
}

BOOST_AUTO_TEST_CASE(every_kind_of_doubt_has_a_hint_that_works) {
  const std::vector<std::pair<std::string, std::string>> games{
      {"tree.json",
       R"([{"id": "a", "cost": {"wood": 9, "ore": 1}}, {"id": "b", "cost": {"wood": 5}}])"},
      {"tree.json",
       R"([{"id": "a", "gold_cost": 9, "gem_cost": 1}, {"id": "b", "gold_cost": 3, "gem_cost": 2}])"},
      {"tree.json",
       R"([{"id": "a"}, {"id": "b", "parents": ["a", "c"]}, {"id": "c", "parents": ["a", "b"]}])"},
      {"tree.json", R"([{"id": "a", "connects": "b"}, {"id": "b", "connects": "c"}, {"id": "c"}])"},
      {"tree.json", R"([{"id": "a", "rival": "b"}, {"id": "b", "rival": "a"}, {"id": "root"}])"},
      {"tree.json", R"([{"id": "b", "unlock": "a"}, {"id": "a"}])"},
      {"tree.json",
       R"([{"id": "aa", "unlocks": "bb"}, {"id": "bb", "unlocks": "x"}, {"id": "cc", "unlocks": "y"}])"},
      {"tree.json", R"([{"id": "a", "unlock_at": 0, "max_rank": 5}, {"id": "b", "unlock_at": 3}])"},
      {"tree.json", R"([{"id": "a"}, {"id": "b"}, {"id": "c", "requires": [["a", "b"]]}])"},
      {"tree.json",
       R"([{"id": "a", "cost": 1, "rarity": "rare"}, {"id": "b", "cost": 2, "requires": "a"}])"},
      {"tree.json",
       R"({"monk": [{"id": 1, "cost": 1}, {"id": 2}], "bard": [{"id": 1, "cost": 1}, {"id": 2}]})"},
      {"tree.json",
       R"({"nodes": [{"id": "a", "cost": 1}, {"id": "b", "cost": 2}], "edges": [{"from": "b", "to": "a"}]})"},
      {"tree.json", R"({"nodes": [{"id": "a"}, {"id": "b"}], "combos": [["a", "b"]]})"},
      {"tree.csv", "id,cost,after1,after2\na,1,,\nb,1,a,\nc,1,b,a\n"},
      {"game.json",
       R"({"melee": [{"id": "a", "reach": 1}], "foes": [{"id": "b", "hp": 2}, {"id": "c", "hp": 2}]})"},
      {"game.json", R"({"skills": [{"id": "a", "rarity": "rare"}]})"},
      {"loot.csv", "id,min_level,max_level\na,1,5\nb,3,9\n"},
      {"loot.csv", "id,rarity\na,100\nb,20\n"},
      {"loot.csv", "id,chance\na,0.9\nb,0.5\n"},
      {"loot.csv", "id,weight\na,4\nb,\n"},
      {"loot.csv", "id,tier\na,1\nb,2\n"},
      {"loot.csv", "id,seltenheit\na,common\nb,rare\n"},
      {"loot.csv", "id,min_wave\na,1\nb,4\n"},
      {"d.json",
       R"({"format": 1, "skills": [{"id": "a", "unlocks": "b"}, {"id": "b", "until_level": 4}]})"},
      {"d.json",
       R"({"format": 2, "skills": [{"id": "a"}, {"id": "b"}], "edges": [{"from": "a", "to": "b"}]})"},
  };
  for (const auto& game : games) BOOST_TEST(check_hints(bare({game})) > 0U, game.second);
}

BOOST_AUTO_TEST_CASE(a_fault_that_only_all_parents_cause_comes_with_the_other_reading) {
  LintCommand command = bare({{"tree.json", R"([{"id": "a", "cost": 3}, {"id": "b", "cost": 3},
                                                {"id": "c", "cost": 1, "parents": ["a", "b"]}])"}});
  const auto doubts = [&] { return listing_of(command.findings()).find("ambiguous-reading"); };
  BOOST_TEST(doubts() == std::string::npos);
  command.options.overrides = {{"levels", "5"}};
  BOOST_TEST(doubts() != std::string::npos);
  BOOST_TEST(check_hints(command) == 2U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
