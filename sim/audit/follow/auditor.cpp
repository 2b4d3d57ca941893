#include "sim/audit/follow/auditor.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "sim/audit/follow/player_actions.hpp"
#include "sim/audit/follow/run_follower.hpp"
#include "sim/audit/follow/summary.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

/// Whether the state of a run means the same in both.
bool have_same_parts(const Rulebook& left, const Rulebook& right) {
  const Design& one = left.design();
  const Design& other = right.design();
  return std::ranges::equal(one.entries, other.entries, {}, &Entry::id, &Entry::id) &&
         std::ranges::equal(one.sources, other.sources, {}, &Source::id, &Source::id) &&
         std::ranges::equal(one.rarities, other.rarities, {}, &Rarity::id, &Rarity::id) &&
         one.pity.has_value() == other.pity.has_value() &&
         (!one.pity || one.pity->guarantee.has_value() == other.pity->guarantee.has_value()) &&
         left.settled_pity().droughts.size() == right.settled_pity().droughts.size();
}

}  // namespace

class Auditor::State {
 public:
  State(DesignOf design_of, AuditOptions options)
      : design_of_(std::move(design_of)), options_(std::move(options)) {
    variant_named("");
  }

  /// The log of another game soon names a source that the design lacks, but that is not what to
  /// tell the user. So while most ids are unknown an error waits, and only the ids are counted.
  void add(const LogRow& row) {
    ++ledger_.rows;
    if (waiting_error_) return count_ids(row);
    const auto before = std::pair(ledger_.ids, ledger_.unknown_ids);
    try {
      follow(row);
    } catch (const Error& error) {
      std::tie(ledger_.ids, ledger_.unknown_ids) = before;
      count_ids(row);
      waiting_error_ = error.within(printable(row.place.text()));
      if (!ledger_.has_mostly_unknown_ids()) throw Error(*waiting_error_);
    }
  }

  AuditReport finish() {
    AuditReport report = summarize_audit(ledger_, variants_, options_.is_unordered);
    if (waiting_error_ && !report.is_another_game) throw Error(*waiting_error_);
    return report;
  }

 private:
  struct Run {
    RunState state;
    VariantLedger* variant = nullptr;
    std::uint32_t file = 0;  ///< that of its latest row
    Level first_level = 0;
  };

  void count_ids(const LogRow& row) {
    RunState no_run;
    const RowContext context{row, no_run, variants_[0], ledger_, options_};
    for (const auto* ids : {&row.hand, &row.buys, &row.gains}) {
      for (const std::string& id : *ids) {
        if (look_up_entry(context, id) == none) context.report({.name = id});
      }
    }
  }

  void follow(const LogRow& row) {
    if (row.place.file != file_ || row.place.sheet != sheet_) {
      file_ = row.place.file;
      sheet_ = row.place.sheet;
      ++files_;
    }
    Run& run = run_of(row);
    if (!row.variant.empty() && row.variant != run.variant->name) change_variant(run, row.variant);
    follower_.follow({row, run.state, *run.variant, ledger_, options_});
    if (run.first_level == 0) run.first_level = run.state.level;
  }

  VariantLedger& variant_named(const std::string& name) {
    const auto known = variant_of_name_.find(name);
    if (known != variant_of_name_.end()) return *known->second;
    VariantLedger& variant = variants_.emplace_back(name, design_of_(name));
    const Design& design = variant.book.design();
    const Rulebook& usual = variants_[0].book;
    for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
      const EntryIndex index = usual.entry_named(design.entries[upgrade].id);
      variant.usual_indices.push_back(
          index < usual.design().upgrade_count ? index : EntryIndex{NoIndex::number});
    }
    variant_of_name_[name] = &variant;
    return variant;
  }

  /// A name that comes again in another file is the same run only if its levels go on.
  Run& run_of(const LogRow& row) {
    Run& run = runs_[row.run];
    const bool goes_on = run.variant != nullptr && !row.run.empty() && row.level &&
                         *row.level >= run.state.level && *row.level > run.first_level;
    if (run.file != files_ && !goes_on) {
      run = {.variant = &variant_named(row.variant)};
      run.state.number = ledger_.counts.runs++;
      run.state.hypotheses.push_back({.guesses = pity_at_start(run.variant->book)});
    }
    run.file = files_;
    return run;
  }

  void change_variant(Run& run, const std::string& name) {
    VariantLedger& next = variant_named(name);
    if (!have_same_parts(run.variant->book, next.book)) {
      throw Error(fmt::format("this run changes to the variant {}, which has other entries, "
                              "sources, rarities or guarantees",
                              in_quotes(name)),
                  "name the \"variant\" in the run's first row, and keep it");
    }
    next.book.allow_level(run.state.level);
    run.variant = &next;
    // The chances of the level's sources were those of the old variant.
    run.state.uncounted_until = std::max(run.state.uncounted_until, run.state.level);
  }

  DesignOf design_of_;
  AuditOptions options_;
  std::deque<VariantLedger> variants_;
  std::unordered_map<std::string, VariantLedger*> variant_of_name_;
  std::unordered_map<std::string, Run> runs_;
  Ledger ledger_;
  RunFollower follower_;
  std::optional<Error> waiting_error_;
  std::string file_;
  std::string sheet_;
  std::uint32_t files_ = 1;
};

Auditor::Auditor(DesignOf design_of, AuditOptions options)
    : state_(std::make_unique<State>(std::move(design_of), std::move(options))) {}

Auditor::~Auditor() = default;

void Auditor::add(const LogRow& row) { state_->add(row); }

AuditReport Auditor::finish() { return state_->finish(); }

}  // namespace perksim
