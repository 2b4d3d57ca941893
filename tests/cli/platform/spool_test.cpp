#include "cli/platform/spool.hpp"

#include <boost/test/unit_test.hpp>

#include "tests/support/program.hpp"

namespace perksim {

BOOST_FIXTURE_TEST_SUITE(spools, Scratch)

BOOST_AUTO_TEST_CASE(a_spool_gives_back_what_it_got_with_or_without_a_scratch_file) {
  std::string piece;
  for (int number = 0; piece.size() < 700'000; ++number) piece += std::to_string(number);
  const std::string result = (path() / "result.txt").string();
  for (const std::string& beside : {result, (path() / "no folder" / "result.txt").string()}) {
    cli::Spool spool(beside);
    std::string whole;
    while (whole.size() < 6 * cli::Spool::block_bytes) {
      spool.append(piece);
      whole += piece;
    }
    BOOST_TEST(spool.size() == whole.size());
    for (std::size_t offset = 0; offset < whole.size(); offset += 999'983)
      BOOST_TEST((spool.read(offset, 1'100'000) == whole.substr(offset, 1'100'000)), offset);
    BOOST_TEST(spool.read(whole.size(), 1).empty());
    cli::replace_file(result, spool);
    BOOST_TEST((read("result.txt") == whole));
    BOOST_TEST(files() == std::vector<std::string>{"result.txt"});
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
