#include "sim/saved/shard.hpp"

#include <algorithm>

#include <boost/test/unit_test.hpp>

#include "tests/support/refusal.hpp"

namespace perksim {

BOOST_AUTO_TEST_SUITE(shards)

BOOST_AUTO_TEST_CASE(the_shares_of_all_shards_hold_each_run_of_each_point_once) {
  for (const std::size_t points : {1, 2, 31, 32, 33, 200}) {
    for (const std::uint64_t runs : {1, 2, 7, 100}) {
      for (const std::size_t count : {1, 2, 3, 11}) {
        const Job job{.runs = runs, .axes = {{"x", std::vector<std::string>(points)}}};
        std::vector<int> played(points * runs);
        for (std::size_t index = 1; index <= count; ++index) {
          const WorkShare share = share_of(job, {index, count});
          for (std::size_t nth = 0; nth < share.points_among(points); ++nth) {
            const std::size_t start =
                (share.first_point + nth * share.stride) * runs + share.runs.first;
            for (std::size_t run = 0; run < share.runs.count; ++run) ++played.at(start + run);
          }
        }
        BOOST_TEST(std::ranges::count(played, 1) == std::ssize(played));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_most_runs_over_the_most_shards_do_not_overflow) {
  const RunRange last = share_of({.runs = limits::runs}, {most_shards, most_shards}).runs;
  BOOST_TEST(last.first + last.count == limits::runs);
  BOOST_TEST(last.count == limits::runs / most_shards);
}

BOOST_AUTO_TEST_CASE(streamed_json_has_the_bytes_of_the_whole_value) {
  const JsonValue item =
      JsonValue::object({{"text", std::string(1 << 20, 'x') + "\n]"},
                         {"inner", JsonValue::object({{"a", JsonValue::object({{"b", 1}})}})}});
  for (const std::size_t count : {0, 1, 6}) {
    std::string streamed;
    JsonStream stream(
        JsonValue::object({{"head", JsonValue::List{1, 2}}, {"items", JsonValue::list()}}), 4,
        [&](std::string_view text) { streamed += text; });
    for (std::size_t i = 0; i < count; ++i) stream.add(item);
    stream.finish({{"tail", "t"}});
    const JsonValue whole = JsonValue::object(
        {{"head", JsonValue::List{1, 2}}, {"items", JsonValue::List(count, item)}, {"tail", "t"}});
    BOOST_TEST((streamed == to_json(whole, 4) + "\n"));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
