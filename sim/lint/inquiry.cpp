#include "sim/lint/inquiry.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/lint/codes.hpp"
#include "sim/read/schema/codes.hpp"

namespace perksim {
namespace {

bool damages_a_rule(const Finding& finding) {
  return finding.severity == Severity::error && finding.id.empty() &&
         finding.code != &codes::unknown_reference;
}

}  // namespace

Inquiry::Inquiry(const Design& design, std::span<const Finding> read, Elsewhere elsewhere)
    : facts_(design, std::ranges::any_of(read, damages_a_rule)),
      network_(facts_),
      findings_(read.begin(), read.end()),
      elsewhere_(std::move(elsewhere)) {}

std::string Inquiry::key(Verdict verdict, Subject subject, const Requirement* part) const {
  std::string text{static_cast<char>(verdict), facts_.is_build(subject) ? 'b' : 'e'};
  text += facts_.id(subject);
  if (part != nullptr) text += '\0' + describe(*part);
  return text;
}

bool Inquiry::is_true_elsewhere(const std::string& verdict) {
  if (!elsewhere_) return true;
  if (!verdicts_elsewhere_) verdicts_elsewhere_ = elsewhere_();
  return verdicts_elsewhere_->contains(verdict);
}

bool Inquiry::prove(Verdict verdict, Subject subject, const Requirement* part) {
  return is_true_elsewhere(*verdicts_.insert(key(verdict, subject, part)).first);
}

void Inquiry::record_shut(Verdict verdict, const Flow& flow) {
  for (Subject subject = 0; subject < facts_.subject_count(); ++subject) {
    if (flow.holds(subject) || facts_.start(subject) > 0) continue;
    verdicts_.insert(key(verdict, subject, nullptr));
  }
}

bool Inquiry::is_proved(Verdict verdict, Subject subject) {
  const std::string text = key(verdict, subject, nullptr);
  return verdicts_.contains(text) && is_true_elsewhere(text);
}

Finding& Inquiry::report(const Code& code, const Place& place, std::string message,
                         std::string hint) {
  Finding finding{&code, place.known() ? place : design().place, {}, std::move(message)};
  if (!hint.empty()) finding.hints.push_back(std::move(hint));
  findings_.push_back(std::move(finding));
  return findings_.back();
}

Finding& Inquiry::report(const Code& code, Subject subject, const Place& place, std::string message,
                         std::string hint) {
  const Place& shown = place.known() ? place : facts_.place(subject);
  Finding& finding = report(code, shown, std::move(message), std::move(hint));
  finding.id = facts_.id(subject);
  finding.culprits = {subject};
  return finding;
}

void Inquiry::report_cut_short(std::string_view what, std::vector<Subject> subjects) {
  if (subjects.empty()) return;
  std::ranges::sort(subjects);
  subjects.erase(std::unique(subjects.begin(), subjects.end()), subjects.end());
  report(codes::search_cut_short, subjects.front(), {},
         fmt::format("the search for {} was cut short at {}", what, listed(facts_, subjects)),
         "lint assumed the best there, so it may have missed a fault");
}

}  // namespace perksim
