#include "sim/lint/context.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/lint/codes.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

bool damages_a_rule(const Finding& finding) {
  return finding.severity == Severity::error && finding.id.empty() &&
         finding.code != &codes::unknown_reference;
}

}  // namespace

LintContext::LintContext(const Design& design, std::span<const Finding> read_findings,
                         OtherVariants other_variants)
    : model_(design, std::ranges::any_of(read_findings, damages_a_rule)),
      graph_(model_),
      findings_(read_findings.begin(), read_findings.end()),
      other_variants_(std::move(other_variants)) {}

const SearchBounds& LintContext::search_bounds() {
  if (!search_bounds_) search_bounds_.emplace(model_, graph_);
  return *search_bounds_;
}

const RuleBounds& LintContext::rule_bounds() const {
  if (!rule_bounds_) rule_bounds_.emplace(model_);
  return *rule_bounds_;
}

OfferGate LintContext::gate_at_start() const {
  if (!has_gated_offers(model_)) return {};
  OfferGate gate(model_, rule_bounds());
  for (const SourceIndex source : barred_sources_) gate.set_barred(source, true);
  for (const auto& barred : barred_upgrades_) gate.switch_off(barred.first);
  return gate;
}

Place LintContext::place_of_rule(const std::string& key) const {
  const auto found = rule_places_.find(key);
  return found == rule_places_.end() ? Place{} : found->second;
}

std::string LintContext::key(Defect defect, GoalIndex goal, const Requirement* part) const {
  std::string text{static_cast<char>(defect), model_.is_build(goal) ? 'b' : 'e'};
  text += model_.id(goal);
  if (part != nullptr) text += '\0' + describe(*part);
  return text;
}

bool LintContext::is_in_other_variants(const std::string& defect) {
  if (!other_variants_) return true;
  if (!defects_of_other_variants_) defects_of_other_variants_ = other_variants_();
  return defects_of_other_variants_->contains(defect);
}

bool LintContext::record_and_confirm(Defect defect, GoalIndex goal, const Requirement* part) {
  return is_in_other_variants(*defects_.insert(key(defect, goal, part)).first);
}

bool LintContext::record_and_confirm(Defect defect, std::string_view subject) {
  std::string text{static_cast<char>(defect), 'r'};
  text += subject;
  return is_in_other_variants(*defects_.insert(std::move(text)).first);
}

void LintContext::record_unreached(Defect defect, const Reachability& reach) {
  for (GoalIndex goal = 0; goal < model_.goal_count(); ++goal) {
    if (reach.is_reached(goal) || model_.starting_rank(goal) > 0) continue;
    defects_.insert(key(defect, goal, nullptr));
  }
}

bool LintContext::is_confirmed(Defect defect, GoalIndex goal) {
  const std::string text = key(defect, goal, nullptr);
  return defects_.contains(text) && is_in_other_variants(text);
}

Finding& LintContext::report(const Code& code, const Place& place, std::string message,
                             std::string hint) {
  Finding finding{&code, place.known() ? place : design().place, {}, std::move(message)};
  if (!hint.empty()) finding.hints.push_back(std::move(hint));
  findings_.push_back(std::move(finding));
  return findings_.back();
}

Finding& LintContext::report(const Code& code, GoalIndex goal, const Place& place,
                             std::string message, std::string hint) {
  const Place& shown = place.known() ? place : model_.place(goal);
  Finding& finding = report(code, shown, std::move(message), std::move(hint));
  finding.id = model_.id(goal);
  finding.culprits = {goal};
  return finding;
}

Finding& LintContext::report(const Code& code, GoalIndex goal, const Place& place,
                             Diagnosis diagnosis) {
  return report(code, goal, place, label_of(model_, goal) + " " + diagnosis.problem,
                std::move(diagnosis.hint));
}

void LintContext::report_cut_short(std::string_view what, std::vector<GoalIndex> goals) {
  if (goals.empty()) return;
  std::ranges::sort(goals);
  goals.erase(std::unique(goals.begin(), goals.end()), goals.end());
  report(codes::search_cut_short, goals.front(), {},
         fmt::format("the search for {} was cut short at {}", what, labels_of(model_, goals)),
         "lint assumed that nothing is wrong there, so it may have missed a problem");
}

}  // namespace perksim
