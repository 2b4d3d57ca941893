#include "sim/players/build_player.hpp"

#include <algorithm>
#include <vector>

#include "sim/players/build_advice.hpp"

namespace perksim {
namespace {

/// Bands of appeal; a score within a band never reaches the next.
namespace band {
constexpr double width = 1e12;
constexpr double wanted = 4 * width;
constexpr double hedge = 2 * width;  ///< a skill off the cheapest path that opens another option
constexpr double harmless = 0;
constexpr double narrowing = -1;
constexpr double delaying = -2;
}  // namespace band

/// Follows the cheapest path with its points, and takes any card that brings an open option nearer,
/// the scarcest first.
class BuildTaste final : public Strategy {
 public:
  BuildTaste(const Holdings& holdings, Tricks tricks, BuildIndex build)
      : holdings_(holdings),
        design_(holdings.design()),
        may_skip_(tricks.pick_three),
        build_(build),
        target_(holdings, tricks, design_.builds[build].requirement),
        adviser_(target_) {}

  void restart() override {
    advice_ = nullptr;
    owned_seen_ = 0;
    owned_members_.clear();
    progress_ = {};
  }

  void update(Points budget) override {
    if (holdings_.done_at(build_) != 0) {
      advice_ = nullptr;
      return;
    }
    if (advice_ != nullptr && !target_.involves_cards) return;  // the first plan cannot be upset
    const Progress progress = present_progress(budget);
    if (advice_ != nullptr && progress == progress_) return;
    progress_ = progress;
    position_.read(target_.graph, holdings_, holdings_.level(), budget);
    advice_ = &adviser_.advise(position_);
  }

  bool wants(Card card) const override { return appeal(card) >= band::wanted - band::width; }

  std::optional<double> appeal(Card card) const override {
    if (advice_ == nullptr) return band::harmless;
    return card.upgrade < design_.upgrade_count ? card_appeal(card.upgrade)
                                                : skill_appeal(card.upgrade);
  }

  bool can_spare(EntryIndex upgrade) const override { return !is_helpful(upgrade); }

  std::span<const EntryIndex> may_want() const override {
    return advice_ == nullptr ? std::span<const EntryIndex>() : target_.drawn_members;
  }

 private:
  /// Changes whenever the position does, and is much quicker to find. A banish does not count,
  /// because only what is no help is banished.
  struct Progress {
    std::int64_t member_ranks = 0;
    std::size_t rivals = 0;
    std::size_t chances_gone = 0;
    Points budget = 0;

    bool operator==(const Progress&) const = default;
  };

  Progress present_progress(Points budget) {
    const PlanGraph& graph = target_.graph;
    Progress progress{0, progress_.rivals, progress_.chances_gone, graph.has_skills ? budget : 0};
    for (const EntryIndex entry : holdings_.owned().subspan(owned_seen_)) {
      if (graph.member_of[entry] != none) owned_members_.push_back(entry);
      if (target_.is_contested(entry)) ++progress.rivals;
    }
    owned_seen_ = holdings_.owned().size();
    for (const EntryIndex entry : owned_members_) progress.member_ranks += holdings_.rank(entry);
    while (progress.chances_gone < target_.last_chances.size() &&
           target_.last_chances[progress.chances_gone] < holdings_.level()) {
      ++progress.chances_gone;
    }
    return progress;
  }

  const BuildAdvice::Use& use_of(EntryIndex entry) const {
    return advice_->use(target_.graph.member_of[entry]);
  }

  bool is_helpful(EntryIndex entry) const {
    return advice_ != nullptr && target_.graph.member_of[entry] != none &&
           holdings_.rank(entry) < use_of(entry).helpful;
  }

  Harm harm_of_owning(EntryIndex entry) const {
    const bool may_harm = target_.is_contested(entry) && holdings_.rank(entry) == 0;
    return may_harm ? advice_->harm(entry) : Harm::no;
  }

  double less_detour(double score, EntryIndex entry) const {
    return score - std::min(static_cast<double>(use_of(entry).detour), band::width / 2);
  }

  std::optional<double> card_appeal(EntryIndex upgrade) const {
    const Harm harm = harm_of_owning(upgrade);
    if (harm == Harm::ruins) return std::nullopt;
    const bool is_too_late = advice_->planned_picks() > design_.levels - holdings_.level() + 1;
    if (is_helpful(upgrade) && (harm != Harm::delays || is_too_late)) {
      const auto scarcity = target_.graph.members[target_.graph.member_of[upgrade]].pick_price;
      return less_detour(band::wanted + static_cast<double>(scarcity), upgrade);
    }
    if (harm == Harm::no) return band::harmless;
    if (may_skip_) return std::nullopt;
    return harm == Harm::narrows ? band::narrowing : band::delaying;
  }

  std::optional<double> skill_appeal(EntryIndex skill) const {
    if (!is_helpful(skill)) {
      // Points are kept for as long as any option might need them.
      const bool may_spend = !advice_->needs_points() || advice_->is_lost();
      if (may_spend && harm_of_owning(skill) == Harm::no) return band::harmless;
      return std::nullopt;
    }
    const BuildAdvice::Use& use = use_of(skill);
    if (holdings_.rank(skill) < use.planned) return band::wanted - use.step;
    if (!advice_->needs_luck() || advice_->harm(skill) > Harm::narrows) return std::nullopt;
    return less_detour(band::hedge, skill);
  }

  const Holdings& holdings_;
  const Design& design_;
  bool may_skip_;
  BuildIndex build_;
  BuildTarget target_;
  BuildAdviser adviser_;
  PlanPosition position_;
  BuildAdvice* advice_ = nullptr;  ///< null once the build is done
  Progress progress_;
  std::size_t owned_seen_ = 0;
  std::vector<EntryIndex> owned_members_;
};

}  // namespace

std::unique_ptr<Strategy> make_build_strategy(const Holdings& holdings, Tricks tricks,
                                              BuildIndex build) {
  return std::make_unique<BuildTaste>(holdings, tricks, build);
}

}  // namespace perksim
