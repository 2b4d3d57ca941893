#include <algorithm>
#include <queue>

#include <fmt/core.h>

#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/effort.hpp"

namespace perksim {
namespace {

/// A part of a requirement that leaves no choice: this entry, at this rank.
struct Demand {
  EntryIndex entry;
  Rank rank;
  const Requirement* leaf;
};

void collect_demands(const Facts& facts, const Requirement& part, std::vector<Demand>& demands) {
  if (part.kind == Requirement::Kind::name) {
    const std::vector<EntryIndex>& holders = facts.design().names[part.target].holders;
    if (holders.size() != 1 || facts.design().entries[holders[0]].damaged) return;
    const Rank rank = facts.rank_meeting(part, holders[0]);
    if (rank > 0) demands.push_back({holders[0], rank, &part});
  } else if (!part.is_any_of()) {
    for (const Requirement& inner : part.parts) collect_demands(facts, inner, demands);
  }
}

class RedundancyCheck {
 public:
  RedundancyCheck(Inquiry& inquiry, const Flow& mended)
      : inquiry_(inquiry),
        facts_(inquiry.facts()),
        mended_(mended),
        effort_(inquiry.network()),
        demands_(facts_.design().entries.size()),
        marks_(facts_.design().entries.size()) {
    for (EntryIndex entry = 0; entry < demands_.size(); ++entry) {
      collect_demands(facts_, facts_.requirement(entry), demands_[entry]);
    }
  }

  void run() {
    std::vector<Subject> cut_short;
    for (EntryIndex entry = 0; entry < demands_.size(); ++entry) {
      if (demands_[entry].size() < 2 || !mended_.holds(entry)) continue;
      if (!check(entry)) cut_short.push_back(entry);
    }
    inquiry_.report_cut_short("redundant requirements", cut_short);
  }

 private:
  /// The highest rank of an entry that the present asker is known to need, and through what.
  struct Mark {
    EntryIndex asker = none;
    Rank rank = 0;
    const Requirement* through = nullptr;
  };

  /// What an entry needs opens before it. So going from the latest to the earliest, an entry's mark
  /// is final when its turn comes, and the walk ends with the asker's earliest demand.
  bool check(EntryIndex asker) {
    std::vector<Demand> own = demands_[asker];
    std::ranges::stable_sort(own, [&](const Demand& a, const Demand& b) {
      return std::pair(turn(a.entry), a.rank) > std::pair(turn(b.entry), b.rank);
    });
    frontier_ = {};
    const std::int64_t allowance = effort_.allowance();
    std::int64_t steps = 0;
    for (const Demand& demand : own) {
      while (!is_implied(asker, demand) && !frontier_.empty() &&
             frontier_.top().first > turn(demand.entry) && steps < allowance) {
        steps += expand(asker, allowance - steps);
      }
      if (is_implied(asker, demand)) report(asker, demand);
      mark(asker, demand, demand.leaf);
    }
    effort_.spend(steps);
    return steps < allowance;
  }

  std::uint32_t turn(EntryIndex entry) const { return mended_.turn(entry); }

  bool is_implied(EntryIndex asker, const Demand& demand) const {
    return marks_[demand.entry].asker == asker && marks_[demand.entry].rank >= demand.rank;
  }

  void mark(EntryIndex asker, const Demand& demand, const Requirement* through) {
    if (is_implied(asker, demand)) return;
    const bool was_bought = is_implied(asker, {demand.entry, facts_.start(demand.entry) + 1});
    marks_[demand.entry] = {asker, demand.rank, through};
    // A starting rank implies nothing, and nor does an entry that was only forced open.
    const bool implies_more =
        demand.rank > facts_.start(demand.entry) &&
        mended_.turn(inquiry_.network().root(demand.entry)) < turn(demand.entry) &&
        turn(demand.entry) < turn(asker);
    if (implies_more && !was_bought) frontier_.emplace(turn(demand.entry), demand.entry);
  }

  std::int64_t expand(EntryIndex asker, std::int64_t most_steps) {
    const EntryIndex entry = frontier_.top().second;
    frontier_.pop();
    const std::int64_t count = std::min(std::ssize(demands_[entry]), most_steps);
    for (const Demand& demand : std::span(demands_[entry]).first(count)) {
      mark(asker, demand, marks_[entry].through);
    }
    return count + 1;
  }

  void report(EntryIndex asker, const Demand& demand) {
    inquiry_.report(codes::redundant_requirement, asker, demand.leaf->place,
                    fmt::format("{} needs {}, which {} already implies", facts_.label(asker),
                                quote(*demand.leaf), quote(*marks_[demand.entry].through)),
                    "it can go without changing play");
  }

  Inquiry& inquiry_;
  const Facts& facts_;
  const Flow& mended_;
  Effort effort_;
  std::vector<std::vector<Demand>> demands_;
  std::vector<Mark> marks_;
  std::priority_queue<std::pair<std::uint32_t, EntryIndex>> frontier_;  ///< by turn
};

}  // namespace

void check_redundancy(Inquiry& inquiry, const Flow& mended) {
  RedundancyCheck(inquiry, mended).run();
}

}  // namespace perksim
