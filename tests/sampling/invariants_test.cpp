#include <stdexcept>

#include <boost/test/unit_test.hpp>

#include "sim/sampling/alias_table.hpp"
#include "sim/sampling/candidate_pool.hpp"
#include "sim/sampling/prefix_sum_table.hpp"
#include "tests/support/designs.hpp"

// The sanitizer build runs these checks during every test that plays. Here they are shown to fail.

namespace perksim {

BOOST_AUTO_TEST_SUITE(invariants)

using WeightTables = std::tuple<PrefixSumTable, AliasTable>;

BOOST_AUTO_TEST_CASE(holdings_notice_a_rank_past_its_limit) {
  const Design design = design_from(R"({"upgrades": [{"id": "a", "max_rank": 1}]})");
  Holdings holdings(design);
  const auto gain_and_check = [&] {
    holdings.gain(find_entry(design, "a"));
    check_invariants(holdings);
  };
  BOOST_CHECK_NO_THROW(gain_and_check());
  BOOST_CHECK_THROW(gain_and_check(), std::logic_error);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_pool_notices_that_it_is_behind_the_holdings, WeightTable,
                              WeightTables) {
  const Design design = design_from(R"({"upgrades": [{"id": "a", "max_rank": 1, "weight": 3},
    {"id": "b", "requires": ["a"]}, {"id": "c", "weight": 7}]})");
  Holdings holdings(design);
  CandidatePool<WeightTable> pool(holdings, design.tricks, SourceMembers(design), {}, {}, {1000});
  Random random;
  BOOST_CHECK_NO_THROW(pool.check_invariants(holdings));
  holdings.gain(find_entry(design, "a"));
  BOOST_CHECK_THROW(pool.check_invariants(holdings), std::logic_error);
  pool.catch_up(holdings, random);
  BOOST_CHECK_NO_THROW(pool.check_invariants(holdings));
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_table_notices_a_weight_that_is_off_by_one, WeightTable,
                              WeightTables) {
  std::vector<WeightedItem> items{{EntryIndex{0}, 1000}, {EntryIndex{1}, 37}, {EntryIndex{2}, 512}};
  const WeightTable table(items, items);
  BOOST_CHECK_NO_THROW(table.check_invariants(items));
  --items[0].weight;
  ++items[1].weight;
  BOOST_CHECK_THROW(table.check_invariants(items), std::logic_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
