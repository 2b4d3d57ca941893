// tests/fixtures/edits has a design and, for each key that affects play, an edit of that key.
// `given` are changes to both sides that let the edit show. scripts/check-statistics uses them too.
#include <set>

#include <boost/test/unit_test.hpp>

#include "sim/base/invariant.hpp"
#include "sim/base/text.hpp"
#include "sim/read/values/shape.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// The innermost keys that affect play, as in `pity.step` and `sources.every`.
void add_keys_of_play(const Shape& record, const std::string& prefix, std::set<std::string>& keys) {
  for (const KeyInfo& key : record.keys) {
    if (!key.decides_results) continue;
    const Shape& inner = key.shape.item.empty() ? key.shape : key.shape.item[0];
    if (inner.type == Shape::Type::record) {
      add_keys_of_play(inner, prefix + key.name + ".", keys);
    } else {
      keys.insert(prefix + key.name);
    }
  }
}

std::vector<ParsedJson> edits_of_keys() {
  return ParsedJson(contents_of(project_file("tests/fixtures/edits/edits.json"))).items();
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(edits_of_every_key, Scratch)

BOOST_AUTO_TEST_CASE(every_key_that_affects_play_has_an_edit) {
  std::set<std::string> keys;
  add_keys_of_play(rules_shape(), "", keys);
  add_keys_of_play(entry_shape(), "entry.", keys);
  BOOST_TEST(keys.size() > 60U);
  for (const ParsedJson& edit : edits_of_keys()) {
    BOOST_TEST(keys.erase(edit["key"].text()) == 1U, edit["key"].text() << " is no such key");
  }
  BOOST_TEST(keys.empty(), "add edits for " << quoted_list({keys.begin(), keys.end()}));
}

BOOST_AUTO_TEST_CASE(diff_catches_each_edit_with_no_flags) {
  for (const ParsedJson& edit : edits_of_keys()) {
    BOOST_TEST_INFO_SCOPE(edit["key"].text());
    std::vector<std::string> show{"show", project_file("tests/fixtures/edits/design.json"),
                                  "--format", "json"};
    for (const auto& [changes, file] :
         {std::pair("given", "old.json"), std::pair("edit", "new.json")}) {
      for (const ParsedJson& change :
           edit.has(changes) ? edit[changes].items() : std::vector<ParsedJson>()) {
        show.insert(show.end(), {"--set", change.text()});
      }
      const Ran shown = run(show);
      BOOST_REQUIRE_MESSAGE(shown.exit_code == 0, shown.err);
      write(file, shown.out);
    }
    // The build with sanitizers is too slow for the whole budget, and a smaller one is only harder.
    const Ran ran = checks_invariants ? run({"diff", "old.json", "new.json", "--max-runs", "12000"})
                                      : run({"diff", "old.json", "new.json"});
    BOOST_TEST(ran.exit_code == 1, ran.out << ran.err);
    BOOST_TEST(contains(lines_of(ran.out).at(0), " changed "));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
