#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/pin.hpp"
#include "tests/read/reading.hpp"
#include "tests/support/game_files.hpp"
#include "tests/support/memory_storage.hpp"

namespace perksim {
namespace {

std::string line_for(const std::string& id, Points cost, Rank max_rank, Level min_level,
                     bool needs_any, const std::set<std::string>& needed) {
  return fmt::format("{}: costs {}, {} ranks, level {}, needs {} of [{}]\n", id, cost, max_rank,
                     min_level, needs_any && needed.size() > 1 ? "one" : "all",
                     join(std::vector(needed.begin(), needed.end()), ", "));
}

/// What the tree means, worked out without the reader.
std::string meaning_of(const GameTree& tree, bool is_web) {
  std::string lines;
  for (std::size_t i = 0; i < tree.size(); ++i) {
    std::set<std::string> needed;
    for (std::size_t other = 0; other < tree.size() && i > 0; ++other) {
      if (tree[i].parents.contains(other) || (is_web && tree[other].parents.contains(i))) {
        needed.insert(tree[other].id);
      }
    }
    lines +=
        line_for(tree[i].id, tree[i].cost, tree[i].max_rank, tree[i].min_level, is_web, needed);
  }
  return lines;
}

std::string meaning_of(const Draft& draft) {
  const Resolution resolved = resolve(draft);
  std::string lines = listing_of(resolved.findings);
  for (const Entry& entry : resolved.design.entries) {
    std::set<std::string> needed;
    std::size_t leaves = 0;
    for_each_leaf(entry.requirement, [&](const Requirement& leaf) {
      needed.insert(leaf.text);
      ++leaves;
    });
    if (leaves != needed.size() || !entry.is_skill) lines += "not a plain skill: ";
    const bool needs_any = leaves > 0 && entry.requirement.parts[0].is_any_of();
    lines += line_for(entry.id, entry.costs[0], entry.max_rank, entry.min_level, needs_any, needed);
  }
  return lines;
}

void check_reads_back(std::uint64_t seed, LinkShape shape, Layout layout, Spelling spelling) {
  Random random(seed);
  const GameTree tree = random_game_tree(random);
  auto files = game_files(tree, shape, layout, spelling, random);
  std::vector<std::string> paths;
  std::string shown;
  for (const auto& file : files) {
    paths.push_back(file.first);
    shown += file.second + "\n";
  }
  BOOST_TEST_CONTEXT("seed " << seed << "\n" << shown) {
    const std::string expected = meaning_of(tree, is_undirected(shape));
    BOOST_TEST_REQUIRE(meaning_of(read_files(MemoryStorage(files), paths)) == expected);

    const std::string design = "design.json";
    files[design] = pin_reading(MemoryStorage(files), paths, {}, design).text;
    const Draft pinned = read_files(MemoryStorage(files), {&design, 1});
    BOOST_TEST_REQUIRE(meaning_of(pinned) == expected, files[design]);
    BOOST_TEST(join(pinned.guesses, "\n") == "");
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(reading_every_shape)

BOOST_AUTO_TEST_CASE(a_tree_reads_back_from_every_shape_spelling_and_layout_and_once_pinned) {
  std::uint64_t seed = 0;
  for (std::size_t shape = 0; shape < link_shape_count; ++shape) {
    if (static_cast<LinkShape>(shape) == LinkShape::foreign) continue;
    for (std::size_t layout = 0; layout < layout_count; ++layout) {
      for (std::size_t spelling = 0; spelling < 2 * spelling_count; ++spelling) {
        check_reads_back(++seed, static_cast<LinkShape>(shape), static_cast<Layout>(layout),
                         static_cast<Spelling>(spelling % spelling_count));
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
