#include "tests/toy_game/toy_game.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

#include "tests/toy_game/data.hpp"

namespace toy {
namespace {

/// PCG32 (O'Neill), in which each stream is a sequence of its own.
class Dice {
 public:
  Dice(std::uint64_t seed, std::uint64_t stream) : increment_(2 * stream + 1) {
    next();
    state_ += seed * 0x9E3779B97F4A7C15 + stream * 0xD1B54A32D192ED03;
    next();
  }

  double unit() { return next() / 4294967296.0; }
  bool chance(double share) { return unit() < share; }
  int below(std::size_t count) { return static_cast<int>(unit() * static_cast<double>(count)); }

  /// An index, in proportion to the weights, of which one must be above 0.
  template <class Weights>
  int weighted(const Weights& weights) {
    double left = unit() * std::accumulate(weights.begin(), weights.end(), 0.0);
    int last = 0;
    for (int i = 0; i < std::ssize(weights) && left >= 0; ++i) {
      if (weights[i] > 0) last = i;
      left -= weights[i];
    }
    return last;
  }

 private:
  std::uint32_t next() {
    const std::uint64_t old = state_;
    state_ = old * 6364136223846793005 + increment_;
    return std::rotr(static_cast<std::uint32_t>(((old >> 18) ^ old) >> 27),
                     static_cast<int>(old >> 59));
  }

  std::uint64_t state_ = 0;
  std::uint64_t increment_;
};

using Ids = std::vector<std::string_view>;

/// Writes the rows of one run. It has dice of its own, so the way of logging never changes the
/// play.
class Logger {
 public:
  Logger(const Session& session, int run)
      : logging_(session.logging), run_(run), dice_(~session.seed, run) {}

  void start_level(int level) {
    level_ = level;
    if (levels_to_miss_ > 0) {
      if (--levels_to_miss_ > 0) return;
      const bool has_gains = logging_.gaps == Logging::Gaps::with_gains;
      write(R"("gap": true)" + (has_gains ? R"(, "gain": )" + list(gained_) : ""));
    } else if (logging_.gaps != Logging::Gaps::no && dice_.chance(0.05)) {
      levels_to_miss_ = 1 + dice_.below(3);
      gained_.clear();
    }
  }

  void gained(std::string_view id) { gained_.push_back(id); }
  void bought(std::string_view id) { write(R"("buy": )" + text(id)); }

  /// `key` and `value` say what the player did with it.
  void hand(bool is_elite, Ids ids, std::string_view key, std::string_view value) {
    if (logging_.sorts_hands) std::ranges::sort(ids);
    const std::string source =
        logging_.omits_source ? "" : R"("source": )" + text(is_elite ? "elite" : "fight") + ", ";
    write(source + R"("hand": )" + list(ids) + ", " + text(key) + ": " + text(value));
  }

  std::vector<std::string> rows() && { return std::move(rows_); }

 private:
  static std::string text(std::string_view word) { return '"' + std::string(word) + '"'; }
  static std::string list(const Ids& ids) {
    std::string items;
    for (const std::string_view id : ids) items += (items.empty() ? "" : ", ") + text(id);
    return '[' + items + ']';
  }

  void write(const std::string& fields) {
    if (levels_to_miss_ > 0) return;
    rows_.push_back(R"({"run": )" + std::to_string(run_) + R"(, "level": )" +
                    std::to_string(level_) + ", " + fields + "}\n");
  }

  Logging logging_;
  int run_;
  Dice dice_;
  int level_ = 0;
  int levels_to_miss_ = 0;
  Ids gained_;
  std::vector<std::string> rows_;
};

class Run {
 public:
  Run(const Session& session, const Data& data, int number)
      : fault_(session.fault),
        data_(data),
        dice_(session.seed, number),
        log_(session, number),
        ranks_(data.items.size()),
        is_banished_(data.items.size()) {}

  std::vector<std::string> play() && {
    for (level_ = 1; level_ <= 20; ++level_) {
      log_.start_level(level_);
      ++points_;
      is_elite_ = dice_.chance(0.25);
      if (dice_.chance(0.4)) buy_skill();
      choose();
    }
    return std::move(log_).rows();
  }

 private:
  using Cards = std::vector<int>;

  // What the player owns.

  int rank_of(std::string_view id) const {
    return ranks_[std::ranges::find(data_.items, id, &Item::id) - data_.items.begin()];
  }

  bool would_help(int index) const {
    const Item& item = data_.items[index];
    const bool ignores_rank = fault_ == Fault::every_maxed_shown && item.cost == 0;
    if (ranks_[index] >= item.max_rank && !ignores_rank) return false;
    if (!item.needs.empty() && rank_of(item.needs) < item.needs_rank) return false;
    if (!item.clashes_with.empty() && rank_of(item.clashes_with) > 0) return false;
    const bool ignores_slot = fault_ == Fault::slot_ignored && item.id == "bow";
    if (item.is_weapon && ranks_[index] == 0 && weapons_ >= 2 && !ignores_slot) return false;
    return level_ >= item.min_level;
  }

  void gain(int index) {
    const Item& item = data_.items[index];
    if (ranks_[index]++ == 0 && item.is_weapon) ++weapons_;
    if (!item.tag.empty() && !owns_tag(item.tag)) tags_.push_back(item.tag);
    log_.gained(item.id);
  }

  bool owns_tag(std::string_view tag) const { return std::ranges::count(tags_, tag) > 0; }

  // Dealing.

  /// 0 for what cannot be drawn now.
  double weight_of(int index) const {
    const Item& item = data_.items[index];
    if (item.cost > 0 || is_banished_[index] || (item.is_elite_only && !is_elite_)) return 0;
    if (!would_help(index)) return 0;
    return item.weight * (owns_tag(item.tag) ? data_.numbers.synergy_multiplier : 1);
  }

  TierOdds odds_with_pity() const {
    const TierOdds& odds = data_.fight_odds;
    const double bonus =
        std::min(data_.pity_cap, data_.numbers.pity_start + data_.numbers.pity_step * misses_);
    const double rare_up = std::clamp(odds[rare] + bonus, 0.0, 100.0);
    const double uncommon_up = std::clamp(odds[uncommon] + odds[rare] + bonus, 0.0, 100.0);
    return {100 - uncommon_up, uncommon_up - rare_up, rare_up};
  }

  /// A card that is not one of `taken`, if any is left.
  std::optional<int> draw(const Cards& taken, bool owes_rare = false) {
    std::vector<double> weights = weights_;
    for (const int card : taken) weights[card] = 0;
    std::array<bool, 3> has_card{};
    for (std::size_t card = 0; card < weights.size(); ++card) {
      if (weights[card] > 0) has_card[data_.items[card].tier] = true;
    }
    TierOdds odds = is_elite_        ? data_.elite_odds
                    : has_card[rare] ? odds_with_pity()
                                     : data_.fight_odds;
    for (const Tier tier : {common, uncommon, rare}) {
      if (!has_card[tier]) odds[tier] = 0;
    }
    if (odds == TierOdds{}) return std::nullopt;

    const int tier = owes_rare && has_card[rare] ? int{rare} : dice_.weighted(odds);
    for (std::size_t card = 0; card < weights.size(); ++card) {
      if (data_.items[card].tier != tier) weights[card] = 0;
    }
    if (tier == rare) choices_without_rare_ = 0;
    if (!is_elite_ && tier == common) ++misses_;
    if (!is_elite_ && tier == rare && fault_ != Fault::pity_not_reset) misses_ = 0;
    return dice_.weighted(weights);
  }

  Cards deal(int size, Cards taken, bool owes_rare) {
    Cards hand;
    while (std::ssize(hand) < size) {
      const std::optional<int> card = draw(taken, owes_rare && hand.empty());
      if (!card) break;
      hand.push_back(*card);
      if (fault_ != Fault::duplicates) taken.push_back(*card);
    }
    return hand;
  }

  // What the player does.

  void buy_skill() {
    Cards open;
    for (int index = 0; index < std::ssize(data_.items); ++index) {
      const Item& item = data_.items[index];
      const bool is_on_credit = fault_ == Fault::buy_without_points && item.id == "pyromancy";
      if (item.cost > 0 && (item.cost <= points_ || is_on_credit) && would_help(index))
        open.push_back(index);
    }
    if (open.empty()) return;
    const int skill = open[dice_.below(open.size())];
    points_ = std::max(0, points_ - data_.items[skill].cost);
    gain(skill);
    log_.bought(data_.items[skill].id);
  }

  void choose() {
    weights_.clear();
    for (int index = 0; index < std::ssize(data_.items); ++index)
      weights_.push_back(weight_of(index));
    const bool owes_rare = ++choices_without_rare_ >= data_.guarantee && !is_elite_;
    int size = 3;
    if (fault_ == Fault::hand_short && dice_.chance(0.01)) size = 2;
    if (fault_ == Fault::hand_long && dice_.chance(0.01)) size = 4;
    hand_ = deal(size, {}, owes_rare);
    if (hand_.empty()) {  // a choice with no card to show is dropped, and does not count
      --choices_without_rare_;
      return;
    }
    while (try_reroll() || try_banish()) {
    }
    if (dice_.chance(0.08)) {
      ++rerolls_;
      return log_hand("action", "skip");
    }
    int card = hand_[dice_.below(hand_.size())];
    if (fault_ == Fault::pick_outside_hand && dice_.chance(0.01)) {
      card = static_cast<int>(std::ranges::find(data_.items, "apple", &Item::id) -
                              data_.items.begin());
    }
    log_hand("pick", data_.items[card].id);
    gain(card);
  }

  bool try_reroll() {
    if ((rerolls_ == 0 && fault_ != Fault::endless_rerolls) || !dice_.chance(0.15)) return false;
    Cards fresh = deal(3, fault_ == Fault::reroll_repeats ? Cards{} : hand_, false);
    if (fresh.empty()) return false;
    log_hand("action", "reroll");
    rerolls_ = std::max(0, rerolls_ - 1);
    // Where the pool has run dry, the first old cards stay.
    for (std::size_t old = 0; fresh.size() < std::min<std::size_t>(hand_.size(), 3); ++old) {
      fresh.push_back(hand_[old]);
    }
    hand_ = fresh;
    return true;
  }

  bool try_banish() {
    if ((banishes_ == 0 && fault_ != Fault::endless_banishes) || !dice_.chance(0.08)) return false;
    const int place = dice_.below(hand_.size());
    const int card = hand_[place];
    const std::optional<int> replacement = draw(hand_);
    if (!replacement) return false;
    log_hand("banish", data_.items[card].id);
    banishes_ = std::max(0, banishes_ - 1);
    weights_[card] = 0;
    if (fault_ != Fault::banish_forgotten) is_banished_[card] = true;
    hand_[place] = *replacement;
    return true;
  }

  void log_hand(std::string_view key, std::string_view value) {
    Ids ids;
    ids.reserve(hand_.size());
    for (const int card : hand_) ids.push_back(data_.items[card].id);
    log_.hand(is_elite_, std::move(ids), key, value);
  }

  Fault fault_;
  const Data& data_;
  Dice dice_;
  Logger log_;

  int level_ = 0;
  int points_ = 0;
  int rerolls_ = 2;
  int banishes_ = 2;
  std::vector<int> ranks_;
  std::vector<bool> is_banished_;
  Ids tags_;
  int weapons_ = 0;
  int misses_ = 0;
  int choices_without_rare_ = 0;  ///< with the one that is open

  bool is_elite_ = false;
  std::vector<double> weights_;  ///< of each item, in this choice
  Cards hand_;
};

}  // namespace

std::string play(const Session& session) {
  const Data data = data_for(session);
  const int at_once = session.logging.interleaves_runs ? 7 : 1;
  std::string log;
  for (int first = 1; first <= session.runs; first += at_once) {
    std::vector<std::vector<std::string>> runs;
    std::size_t longest = 0;
    for (int run = first; run < first + at_once && run <= session.runs; ++run) {
      runs.push_back(Run(session, data, run).play());
      longest = std::max(longest, runs.back().size());
    }
    for (std::size_t row = 0; row < longest; ++row) {
      for (const std::vector<std::string>& rows : runs) {
        if (row < rows.size()) log += rows[row];
      }
    }
  }
  return log;
}

}  // namespace toy
