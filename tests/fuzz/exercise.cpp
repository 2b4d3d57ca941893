#include "tests/fuzz/exercise.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "sim/base/error.hpp"
#include "sim/read/describe.hpp"
#include "sim/read/pin.hpp"
#include "tests/support/memory_storage.hpp"

namespace perksim {
namespace {

void require(bool holds, const std::string& what) {
  if (holds) return;
  std::fprintf(stderr, "check failed: %s\n", what.c_str());
  std::abort();
}

void check_requirement(const Design& design, const Requirement& requirement) {
  for_each_leaf(requirement, [&](const Requirement& leaf) {
    require(leaf.kind != Requirement::Kind::name || leaf.target < design.names.size(), "name");
    require(leaf.kind != Requirement::Kind::tag || leaf.target < design.tags.size(), "tag");
  });
}

void check_indices(const Design& design) {
  require(!design.rarities.empty() && design.rarities.size() <= limits::rarities, "rarities");
  require(!design.pity || design.rare_tier < design.rarities.size(), "rare tier");
  for (const Entry& entry : design.entries) {
    check_requirement(design, entry.requirement);
    require(entry.max_rank > 0, "max_rank");
    require(entry.costs.size() == 1 || std::ssize(entry.costs) == entry.max_rank, "costs");
    require(entry.rarities.empty() == (entry.is_skill || entry.fallback), "has a rarity");
    require(entry.rarities.empty() || entry.rarities.back() < design.rarities.size(), "rarity");
    require(entry.sources.empty() || entry.sources.back() < design.sources.size(), "source");
    require(entry.slot == none || entry.slot < design.slots.size(), "slot");
  }
  for (const Build& build : design.builds) check_requirement(design, build.requirement);
}

/// Checks its places and indices, and returns whether it is free of errors.
bool check_resolution(const Resolution& resolution) {
  for (const Finding& finding : resolution.findings) {
    const Place& place = finding.place;
    require(place.known() && place.offset + place.length <= place.file->text().size(),
            "a place for " + finding.message);
    require(!finding.hints.empty(), "a hint for " + finding.message);
  }
  check_indices(resolution.design);
  return std::ranges::count(resolution.findings, Severity::error, &Finding::severity) == 0;
}

void check_round_trip(const Design& design) {
  const std::string text = to_json(design_file(design));
  const std::string path = "shown.json";
  const std::map<std::string, std::string> files{{path, text}};
  const Resolution again = resolve(read_files(MemoryStorage(files), {&path, 1}));
  require(check_resolution(again), "no error in " + text);
  const std::string text_again = to_json(design_file(again.design));
  require(design_digest(again.design) == design_digest(design), text + "\nread as " + text_again);
}

}  // namespace

std::vector<std::string> pieces_of_input(const std::uint8_t* data, std::size_t size,
                                         std::size_t count) {
  std::vector<std::string> pieces(1);
  for (std::size_t i = 0; i < size; ++i) {
    if (data[i] == '\f' && pieces.size() < count) {
      pieces.emplace_back();
    } else {
      pieces.back() += static_cast<char>(data[i]);
    }
  }
  pieces.resize(count);
  return pieces;
}

void exercise_reader(std::map<std::string, std::string> files, const std::string& path,
                     const std::vector<Override>& overrides) {
  Resolution resolution;
  try {
    resolution = resolve(read_files(MemoryStorage(std::move(files)), {&path, 1}), {}, overrides);
  } catch (const Error&) {
    return;  // a missing import, or an override that does not fit
  }
  if (check_resolution(resolution)) check_round_trip(resolution.design);
}

void exercise_pinning(std::map<std::string, std::string> files, const std::string& path) {
  const std::string design = "pinned.json";
  try {
    files[design] = pin_reading(MemoryStorage(files), {&path, 1}, {}, design).text;
  } catch (const Error&) {
    return;  // the file is a design already, or no import can say how it was read
  }
  exercise_reader(std::move(files), design);
}

}  // namespace perksim
