#include <algorithm>
#include <functional>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/lint/codes.hpp"
#include "tests/support/linted.hpp"

// A search that is quadratic in these shapes runs out of steps at this size, and says so. So the
// tests need no clock: they ask that nothing was cut short.

namespace perksim {
namespace {

constexpr int many_skills = 6000;

/// Skills s0, s1 and so on, each with the fields that `fields_of` gives it.
Resolution lint_many(const std::function<std::string(int)>& fields_of,
                     std::string_view rules = {}) {
  std::string skills;
  for (int i = 0; i < many_skills; ++i)
    skills += fmt::format(R"({{"id": "s{}", {}}},)", i, fields_of(i));
  Resolution result = linted(tree_of(skills, rules));
  BOOST_TEST(std::ranges::count(result.findings, &codes::search_cut_short, &Finding::code) == 0);
  return result;
}

std::string needing(int skill) {
  return skill < 0 ? R"("requires": [])" : fmt::format(R"("requires": "s{}")", skill);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(large_designs)

BOOST_AUTO_TEST_CASE(a_long_chain_is_one_finding_where_its_slot_or_its_budget_ends) {
  const Resolution result = lint_many([](int i) { return needing(i - 1) + R"(, "slot": "s")"; },
                                      R"("levels": 4000, "slots": {"s": 5000})");
  BOOST_TEST(problems_in(result) == "out-of-budget:s4000 exclusion-conflict:s5000");
}

BOOST_AUTO_TEST_CASE(a_long_ladder_of_either_or_choices_is_valid) {
  const Resolution result = lint_many([](int i) {
    const int below = i / 2 * 2 - 2;
    const std::string rival = fmt::format(R"("excludes": "s{}")", i ^ 1);
    return below < 0 ? rival : fmt::format(R"({}, "requires": "s{}|s{}")", rival, below, below + 1);
  });
  BOOST_TEST(problems_in(result) == "");
}

BOOST_AUTO_TEST_CASE(many_skills_may_share_a_slot_a_tag_or_a_name) {
  for (const char* fields : {R"("slot": "s")", R"("provides": "n", "excludes": "n")"}) {
    BOOST_TEST(problems_in(lint_many([&](int) { return fields; }, R"("levels": 9)")) == "");
  }
  const Resolution counted = lint_many(
      [](int i) {
        return i == 0 ? R"("tags": "t")" : fmt::format(R"("tags": "t", "requires": "#t:{}")", i);
      },
      R"("levels": 10000)");
  BOOST_TEST(problems_in(counted) == "");
}

BOOST_AUTO_TEST_CASE(a_huge_loop_is_one_finding_of_readable_length) {
  const Resolution result = lint_many([](int i) { return needing((i + 1) % many_skills); });
  BOOST_TEST(problems_in(result) == "cycle:s0");
  BOOST_TEST(result.findings.back().message.find("s499 -> (5,001 more) -> s5501") !=
             std::string::npos);
}

BOOST_AUTO_TEST_CASE(every_one_of_many_conflicts_is_reported) {
  const Resolution result = lint_many([](int i) {
    if (i % 2 == 0) return needing(i - 2);
    return fmt::format(R"({}, "excludes": "s{}")", needing(i - 1), i - 1);
  });
  BOOST_TEST(std::ranges::count(result.findings, &codes::exclusion_conflict, &Finding::code) ==
             many_skills / 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
