#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "sim/base/finding.hpp"
#include "sim/reach/facts.hpp"
#include "sim/reach/flow.hpp"
#include "sim/reach/network.hpp"

namespace perksim {

/// Something that a check has proved of a subject in one design.
enum class Verdict : std::uint8_t {
  looped,      ///< in or behind a loop
  unoffered,   ///< never offered, and not in `start`
  starved,     ///< in or behind an upgrade that is never offered or a `min_spent` that is too high
  conflicted,  ///< in or behind a conflict
  closed,      ///< never owned, whatever the cause
  lost,        ///< closed, or out of a run's budget
  dead_part,   ///< a part of its requirement never holds
};

/// Verdicts as text, so that those of different variants can be compared.
using Verdicts = std::unordered_set<std::string>;

/// What the checks share while they examine one design.
class Inquiry {
 public:
  /// What is true of all other variants. It is called only once a check has something to report.
  using Elsewhere = std::function<Verdicts()>;

  /// `read` are the reader's findings, which lint's are added to.
  Inquiry(const Design& design, std::span<const Finding> read, Elsewhere elsewhere = {});

  const Design& design() const { return facts_.design(); }
  const Facts& facts() const { return facts_; }
  const Network& network() const { return network_; }
  Flow::Admit on_offer() const {
    return [this](Subject subject) { return facts_.is_on_offer(subject); };
  }

  /// Records a verdict, and says whether it is true of every variant too, so may be reported.
  bool prove(Verdict verdict, Subject subject, const Requirement* part = nullptr);
  /// Records a verdict for each subject that a flow has left shut and the run does not start with.
  void record_shut(Verdict verdict, const Flow& flow);
  /// Whether a verdict has been recorded and is true of every variant too.
  bool is_proved(Verdict verdict, Subject subject);
  const Verdicts& verdicts() const { return verdicts_; }

  /// For a fault of the rules, which has no id.
  Finding& report(const Code& code, const Place& place, std::string message, std::string hint);
  Finding& report(const Code& code, Subject subject, const Place& place, std::string message,
                  std::string hint);
  /// One note for all the subjects on which a search for `what` gave up; none if there are none.
  void report_cut_short(std::string_view what, std::vector<Subject> subjects);
  std::vector<Finding>& findings() { return findings_; }

 private:
  std::string key(Verdict verdict, Subject subject, const Requirement* part) const;
  bool is_true_elsewhere(const std::string& verdict);

  Facts facts_;
  Network network_;
  std::vector<Finding> findings_;
  Verdicts verdicts_;
  Elsewhere elsewhere_;
  std::optional<Verdicts> verdicts_elsewhere_;
};

}  // namespace perksim
