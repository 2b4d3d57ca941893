#include "sim/run/first_missing.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_set>

#include "sim/run/simulator.hpp"

namespace perksim {
namespace {

class MissingStepFinder {
 public:
  explicit MissingStepFinder(const Holdings& holdings)
      : holdings_(holdings), design_(holdings.design()) {}

  std::vector<const Requirement*> find(const Requirement& goal) && {
    // A list in place of recursion, since a chain of requirements can be very long.
    std::vector<const Requirement*> open{&goal};
    for (std::size_t next = 0; next < open.size(); ++next) {
      const Requirement& requirement = *open[next];
      if (holdings_.holds(requirement)) continue;
      if (requirement.kind == Requirement::Kind::group && !requirement.is_any_of()) {
        for (const Requirement& part : requirement.parts) open.push_back(&part);
        continue;
      }
      const std::span<const EntryIndex> holders = holders_of(requirement);
      if (holders.size() != 1 || is_within_reach(holders[0])) {
        found_.push_back(nearest_step(requirement));
      } else if (followed_.insert(holders[0]).second) {
        open.push_back(&design_.entries[holders[0]].requirement);
      }
    }
    return std::move(found_);
  }

 private:
  std::span<const EntryIndex> holders_of(const Requirement& leaf) const {
    if (leaf.kind == Requirement::Kind::name) return design_.names[leaf.name()].holders;
    if (leaf.kind == Requirement::Kind::tag) return design_.tags[leaf.tag()].holders;
    return {};
  }

  bool is_within_reach(EntryIndex entry) const {
    return holdings_.rank(entry) > 0 || holdings_.holds(design_.entries[entry].requirement);
  }

  /// Searches back from an unmet requirement, breadth first. It is its own answer if one of its
  /// alternatives can be taken as it is.
  const Requirement* nearest_step(const Requirement& start) const {
    std::vector<const Requirement*> leaves;
    const auto add_unmet = [&](const auto& self, const Requirement& requirement) -> void {
      if (holdings_.holds(requirement)) return;
      if (requirement.kind != Requirement::Kind::group) leaves.push_back(&requirement);
      for (const Requirement& part : requirement.parts) self(self, part);
    };
    add_unmet(add_unmet, start);
    const std::size_t own_leaves = leaves.size();
    std::unordered_set<std::uint32_t> visited;
    for (std::size_t next = 0; next < leaves.size(); ++next) {
      const Requirement& leaf = *leaves[next];
      for (const EntryIndex holder : holders_of(leaf)) {
        if (leaf.kind == Requirement::Kind::tag && holdings_.rank(holder) > 0) continue;
        if (is_within_reach(holder)) return next < own_leaves ? &start : &leaf;
        if (visited.insert(holder).second)
          add_unmet(add_unmet, design_.entries[holder].requirement);
      }
    }
    return &start;
  }

  const Holdings& holdings_;
  const Design& design_;
  std::unordered_set<std::uint32_t> followed_;
  std::vector<const Requirement*> found_;
};

/// Counts the runs in which each thing was first missing, for one build.
class HoldupCount {
 public:
  /// So many give a share to within a tenth.
  static constexpr std::uint64_t enough_failures = 300;

  bool has_enough() const { return failures_ == enough_failures; }

  void add_run(const Holdings& holdings, BuildIndex build) {
    if (has_enough() || holdings.done_at(build) > 0) return;
    ++failures_;
    // Several entries may ask for the same thing.
    std::map<std::string, const Requirement*> missing;
    for (const Requirement* step :
         first_missing(holdings, holdings.design().builds[build].requirement)) {
      missing.emplace(describe(*step), step);
    }
    for (const auto& [text, step] : missing)
      ++by_text_.try_emplace(text, Holdup{step}).first->second.runs;
  }

  std::optional<Holdup> worst() const {
    const auto found =
        std::ranges::max_element(by_text_, {}, [](const auto& item) { return item.second.runs; });
    if (found == by_text_.end()) return std::nullopt;
    return Holdup{found->second.missing, found->second.runs, failures_};
  }

 private:
  std::uint64_t failures_ = 0;
  std::map<std::string, Holdup> by_text_;
};

}  // namespace

std::vector<const Requirement*> first_missing(const Holdings& holdings, const Requirement& goal) {
  return MissingStepFinder(holdings).find(goal);
}

std::vector<std::optional<Holdup>> find_holdups(const Setup& setup,
                                                std::span<const BuildIndex> builds, RunRange runs) {
  // A large design gets fewer runs, so that this stays a small part of what the report took.
  constexpr std::uint64_t most_work = 20'000'000;
  constexpr std::uint64_t fewest_runs = 20;
  constexpr std::uint64_t most_runs = 3000;
  const std::uint64_t work_of_run =
      std::uint64_t{100} * setup.design->levels + builds.size() * setup.design->entry_count();
  const std::uint64_t count =
      std::min(runs.count, std::clamp(most_work / work_of_run, fewest_runs, most_runs));

  std::vector<HoldupCount> counts(builds.size());
  const std::unique_ptr<Simulator> simulator = make_simulator(setup);
  for (std::uint64_t run = 0; run < count && !std::ranges::all_of(counts, &HoldupCount::has_enough);
       ++run) {
    simulator->play({runs.seed, runs.first + run, 1});
    for (std::size_t i = 0; i < builds.size(); ++i)
      counts[i].add_run(simulator->holdings(), builds[i]);
  }
  std::vector<std::optional<Holdup>> holdups;
  holdups.reserve(counts.size());
  for (const HoldupCount& each : counts) holdups.push_back(each.worst());
  return holdups;
}

}  // namespace perksim
