#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "cli/app/git/lfs.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/repository.hpp"
#include "tests/support/workbook.hpp"

namespace perksim {
namespace {

std::string importing(const std::string& from) {
  return R"({"levels": 8, "offer_size": 1, "upgrades": {"from": ")" + from + R"("}})";
}

std::string cards_weighing(int weight) { return fmt::format("id,weight\na,1\nb,{}\n", weight); }

std::string lfs_pointer_to(const std::string& bytes) {
  return fmt::format("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize {}\n",
                     std::string(64, 'a'), bytes.size());
}

}  // namespace

/// One commit, of `design.json` and the `cards.csv` that it imports.
class CommittedDesign : public ScratchRepository {
 public:
  CommittedDesign() {
    put("design.json", importing("cards.csv"));
    put("cards.csv", cards_weighing(1));
    commit();
  }

  /// `before` is a shell command to run first.
  Ran diff(const std::string& words, const std::string& before = ":") const {
    return in_game(before + " && perksim diff --runs 500 --max-runs 500 --format json --base " +
                   words);
  }
  /// The exit code, then "same", "edited", why nothing was compared, or the error.
  std::string outcome(const std::string& words, const std::string& before = ":") const {
    const Ran ran = diff(words, before);
    if (ran.out.empty()) return fmt::format("{} {}", ran.exit_code, ran.err);
    const ParsedJson json(ran.out);
    if (json.has("not_compared"))
      return fmt::format("{} {}", ran.exit_code, json["not_compared"]["reason"].text());
    return fmt::format("{} {}", ran.exit_code, json["edits"].size() > 0 ? "edited" : "same");
  }
  void refuses(const std::string& words, const std::string& cure,
               const std::string& before = ":") const {
    const Ran ran = diff(words, before);
    BOOST_TEST(ran.exit_code == 2, words << ": " << ran.err);
    BOOST_TEST(ran.out == "");
    BOOST_TEST(contains(ran.err, cure), ran.err);
  }
  void lose_object(const std::string& name) const {
    must("rm -f .git/objects/$(git rev-parse " + name + " | sed 's|..|&/|')");
  }
};

BOOST_FIXTURE_TEST_SUITE(comparing_with_a_commit, CommittedDesign)

BOOST_AUTO_TEST_CASE(it_gives_what_a_copy_of_the_commit_gives) {
  BOOST_TEST(outcome("HEAD design.json") == "0 same");
  must("cp -R . ../old");
  put("cards.csv", cards_weighing(9));
  const Ran ran = diff("HEAD design.json --set levels=5");
  BOOST_TEST(ran.exit_code == 1);
  const ParsedJson copied(in_game("perksim diff ../old/design.json design.json --runs 500 "
                                  "--max-runs 500 --set levels=5 --format json")
                              .out);
  for (const char* key : {"edits", "changed"})
    BOOST_TEST(ParsedJson(ran.out)[key].dump() == copied[key].dump());
  BOOST_TEST(contains(in_game("perksim diff --base main design.json").out, "main:design.json"));
}

BOOST_AUTO_TEST_CASE(it_writes_nothing_into_the_repository) {
  put("cards.csv", cards_weighing(9));
  const std::string state = "find . -type f -exec cksum {} + | sort; ls -ARl --full-time .";
  const std::string before = in_game("touch design.json; " + state).out;
  BOOST_TEST(outcome("HEAD .") == "1 edited");
  BOOST_TEST(contains(before, ".git/index"));
  BOOST_TEST(in_game(state).out == before);
}

BOOST_AUTO_TEST_CASE(it_works_from_any_folder) {
  put("règles du jeu/火.json", importing("../cards.csv"));
  commit();
  put("cards.csv", cards_weighing(9));
  BOOST_TEST(outcome("HEAD 火.json", "cd règles*") == "1 edited");
  BOOST_TEST(outcome("HEAD ../design.json", "mkdir new && cd new") == "1 edited");
  BOOST_TEST(outcome("HEAD 'game/règles du jeu/火.json'", "cd ..") == "1 edited");
  BOOST_TEST(outcome("HEAD \"$OLDPWD/design.json\"", "cd /") == "1 edited");
  BOOST_TEST(outcome("HEAD alias/design.json", "cd .. && ln -s game alias") == "1 edited");
  BOOST_TEST(outcome("HEAD règles*/火.json", "export GIT_DIR=$PWD/.git") == "1 edited");
  BOOST_TEST(outcome("HEAD design.json", "git worktree add -q ../second && cd ../second") ==
             "0 same");
}

BOOST_AUTO_TEST_CASE(globs_and_folders_hold_the_files_of_the_commit) {
  for (const char* from : {"cards/**/*.csv", "cards"}) {
    BOOST_TEST_INFO_SCOPE(from);
    put("design.json", importing(from));
    put("cards/one.csv", cards_weighing(1));
    put("cards/two.csv", "id,weight\nc,5\nd,5\n");
    commit();
    BOOST_TEST(outcome("HEAD design.json") == "0 same");
    BOOST_TEST(outcome("HEAD design.json", "rm cards/two.csv") == "1 edited");
    BOOST_TEST(outcome("HEAD cards --set offer_size=1") == "1 edited");
  }
}

BOOST_AUTO_TEST_CASE(a_named_file_may_be_new_or_deleted) {
  put("more.csv", "id,weight\nc,9\n");
  BOOST_TEST(outcome("HEAD cards.csv more.csv") == "1 edited");
  commit();
  BOOST_TEST(outcome("HEAD cards.csv more.csv --where weight=1") == "0 same");
  BOOST_TEST(outcome("HEAD cards.csv more.csv", "rm more.csv") == "1 edited");
  BOOST_TEST(diff("HEAD cards.csv more.csv").err.find("Deleted") == std::string::npos);
  BOOST_TEST(contains(diff("HEAD *.csv").err, "\"more.csv\""));
  refuses("HEAD more.csv", "there is no file");
  refuses("HEAD cards.csv typo.csv", "there is no file");
}

BOOST_AUTO_TEST_CASE(links_lead_where_they_led_in_the_commit) {
  put("sets/light/cards.csv", cards_weighing(1));
  put("sets/heavy/cards.csv", cards_weighing(9));
  put("design.json", importing("chosen/cards.csv"));
  must("ln -s sets/light chosen && ln -s chosen/../light/cards.csv link.csv && ln -s x.csv x.csv");
  commit();
  BOOST_TEST(outcome("HEAD link.csv") == "0 same");
  BOOST_TEST(outcome("HEAD design.json", "rm chosen && ln -s sets/heavy chosen") == "1 edited");
  BOOST_TEST(outcome("HEAD x.csv", "rm x.csv && cp cards.csv x.csv") == "0 broken");
}

BOOST_AUTO_TEST_CASE(an_import_from_outside_the_repository_is_warned_of) {
  write("outer.csv", cards_weighing(1));
  put("design.json", importing("../outer.csv"));
  commit();
  BOOST_TEST(outcome("HEAD design.json") == "0 same");
  BOOST_TEST(contains(diff("HEAD design.json").err, "\"../outer.csv\""));
  refuses("HEAD cards.csv ../outer.csv", "one repository");
}

BOOST_AUTO_TEST_CASE(a_submodule_is_read_at_the_commit_that_the_base_uses) {
  put("data/cards.csv", cards_weighing(1));
  put("design.json", importing("data/cards.csv"));
  must(
      "cd data && git init -q && git add . && git commit -qm one && cd .. && "
      "git submodule add -q ./data data && git submodule -q absorbgitdirs");
  commit();
  put("data/cards.csv", cards_weighing(9));
  must("git -C data commit -qam two");
  BOOST_TEST(outcome("HEAD design.json") == "1 edited");
  BOOST_TEST(outcome("HEAD data/cards.csv --set offer_size=1") == "1 edited");
  BOOST_TEST(outcome("HEAD cards.csv", "cd data") == "0 same");

  put("design.json", importing("cards.csv"));
  refuses("HEAD design.json", "submodule update", "rm -rf data && mkdir data");
  refuses("HEAD design.json", "no longer has", "rmdir data");
  refuses("HEAD design.json", "fetch origin", "git init -q data");
}

BOOST_AUTO_TEST_CASE(a_workbook_is_read_from_git_and_from_lfs) {
  const std::string book = workbook_of({{"Cards", sheet_rows({"id,weight", "a,1", "b,1"})}});
  const std::string edited = workbook_of({{"Cards", sheet_rows({"id,weight", "a,1", "b,9"})}});
  put("plain.xlsx", book);
  put("large.xlsx", lfs_pointer_to(book));
  commit();
  put("plain.xlsx", edited);
  BOOST_TEST(outcome("HEAD plain.xlsx --set offer_size=1") == "1 edited");

  put("large.xlsx", edited);
  refuses("HEAD large.xlsx", "git lfs fetch origin");
  refuses("HEAD .", "git lfs fetch origin");
  const std::string object = ".git/lfs/objects/" + cli::lfs_object_name({std::string(64, 'a')});
  put(object, book.substr(1));
  refuses("HEAD large.xlsx", "damaged");
  put(object, book);
  BOOST_TEST(outcome("HEAD large.xlsx --set offer_size=1") == "1 edited");
}

BOOST_AUTO_TEST_CASE(a_large_folder_takes_few_processes) {
  for (int i = 0; i < 600; ++i) {
    put(fmt::format("cards/{0}/card{0}.json", i),
        fmt::format(R"({{"id": "c{}", "weight": 1, "max_stacks": 2}})", i));
  }
  commit();
  BOOST_TEST(outcome("HEAD cards", "export GIT_TRACE=$HOME/trace") == "0 same");
  BOOST_TEST(contains(read("trace"), "cat-file"));
  BOOST_TEST(lines_of(read("trace")).size() < 30U);
}

BOOST_AUTO_TEST_CASE(a_base_without_a_design_is_said_in_every_format) {
  put("new.json", importing("cards.csv"));
  BOOST_TEST(outcome("HEAD new.json") == "0 missing");
  const ParsedJson empty(diff("HEAD new.json").out);
  const ParsedJson real(diff("HEAD design.json").out);
  for (const std::string& key : real.keys()) {
    BOOST_TEST_REQUIRE(empty.has(key), "no_base_view.cpp lacks the key " << key);
    BOOST_TEST(empty[key].type_name() == real[key].type_name());
    if (real[key].type_name() == "array") BOOST_TEST(empty[key].size() == 0U);
  }
  const std::string command = "perksim diff --runs 50 --base HEAD --format ";
  for (const char* format : {"table", "markdown", "html"}) {
    const Ran ran = in_game(command + format + " new.json");
    BOOST_TEST(ran.exit_code == 0);
    BOOST_TEST(contains(ran.out, "Nothing was compared"), format);
    BOOST_TEST(contains(ran.out, "HEAD:new.json"), format);
  }
  const Ran csv = in_game(command + "csv new.json");
  BOOST_TEST(csv.exit_code == 0);
  BOOST_TEST(lines_of(csv.out).size() == 1U);
  BOOST_TEST(in_game(command + "csv design.json").out.starts_with(csv.out));
  BOOST_TEST(contains(csv.err, "HEAD:new.json"));
}

BOOST_AUTO_TEST_CASE(a_broken_base_passes_and_a_broken_working_tree_fails) {
  for (const std::string& broken :
       {std::string("{\"upgrades\": ["), importing("gone.csv"),
        std::string(R"({"offer_size": 0, "upgrades": [{"id": "a"}]})"),
        std::string(R"({"upgrades": [{"id": "a", "rarity": "x"}, {"id": "b", "rarity": "y"}]})")}) {
    BOOST_TEST_INFO_SCOPE(broken);
    put("design.json", broken);
    commit();
    const int usual = in_game("perksim run design.json").exit_code;
    BOOST_TEST(usual != 0);
    BOOST_TEST(diff("HEAD design.json").exit_code == usual);
    BOOST_TEST(diff("HEAD design.json").out == "");
    put("design.json", importing("cards.csv"));
    BOOST_TEST(outcome("HEAD design.json") == "0 broken");
  }
}

BOOST_AUTO_TEST_CASE(an_option_may_fit_only_the_working_tree) {
  put("design.json", R"({"upgrades": [{"id": "new"}], "variants": {"hard": {"levels": 2}},
                         "builds": {"plan": ["new"]}})");
  for (const char* option :
       {"--variant hard", "--set upgrades.new.weight=2", "--policy build:plan"})
    BOOST_TEST(outcome(std::string("HEAD design.json ") + option) == "0 broken");
  refuses("HEAD design.json --variant easy", "easy");
}

BOOST_AUTO_TEST_CASE(what_git_has_lost_is_an_error) {
  put("cards/one.csv", "id,weight\ne,1\nf,2\n");
  put("cards/two.csv", "id,weight\nc,5\nd,5\n");
  commit();
  lose_object("HEAD:cards/two.csv");
  BOOST_TEST(outcome("HEAD cards.csv cards/one.csv") == "0 same");
  refuses("HEAD cards", "git fsck");
  refuses("HEAD design.json", "git fsck",
          "f=.git/objects/$(git rev-parse HEAD:cards.csv | sed 's|..|&/|') && chmod u+w $f && "
          "truncate -s -6 $f");
  lose_object("HEAD:cards");
  refuses("HEAD cards", "git fsck");
}

BOOST_AUTO_TEST_CASE(a_clone_that_lacks_the_base_says_how_to_get_it) {
  put("cards.csv", cards_weighing(9));
  commit();
  must(
      "git config uploadpack.allowFilter true && "
      "git clone -q --depth 1 \"file://$PWD\" ../shallow && "
      "git clone -q --filter=blob:none \"file://$PWD\" ../partial");
  refuses("HEAD~1 design.json", "git fetch --unshallow", "cd ../shallow");
  const std::string files = in_game("find ../partial | sort").out;
  refuses("HEAD~1 design.json", "git diff --stat", "cd ../partial");
  BOOST_TEST(in_game("find ../partial | sort").out == files);
  BOOST_TEST(outcome("HEAD~1 design.json",
                     "cd ../partial && unset GIT_NO_LAZY_FETCH && "
                     "git diff --stat HEAD~1 >&2") == "1 edited");
}

BOOST_AUTO_TEST_CASE(bad_command_lines_are_refused_with_the_cure) {
  refuses("nowhere design.json", "shallow");
  for (const char* ref : {"^HEAD", "HEAD..HEAD", "HEAD:cards.csv", "'$(touch x)'"})
    refuses(std::string(ref) + " design.json", "name a branch");
  BOOST_TEST(contains(in_game("perksim diff --base=-q design.json").err, "cannot be \"-q\""));
  refuses("HEAD :demo", "leave out --base");
  refuses("HEAD -", "leave out --base");
  refuses("HEAD design.json", "install git", "PATH=$(dirname \"$(command -v perksim)\")");
  refuses("HEAD design.json", "no git repository",
          "export GIT_CEILING_DIRECTORIES=$HOME && rm -rf .git");
  BOOST_TEST(in_game("perksim diff design.json").exit_code == 2);
  BOOST_TEST(in_game("perksim diff design.json design.json design.json").exit_code == 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
