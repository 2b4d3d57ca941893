#include "sim/study/expectation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/run/axis.hpp"
#include "sim/stats/absent_metrics.hpp"

namespace perksim {
namespace {

constexpr std::string_view comparison_signs = "<>=!";
constexpr std::array<std::pair<std::string_view, Relation>, 6> relation_names{{
    {"==", Relation::equal},
    {"=", Relation::equal},
    {"<", Relation::below},
    {"<=", Relation::at_most},
    {">", Relation::above},
    {">=", Relation::at_least},
}};

/// The relation is the last run of signs, since an id within the metric's name may hold one too.
Expectation parse_comparison(std::string_view text, const std::string& example) {
  const auto fault = [&](const std::string& problem) {
    return Error(fmt::format("{} {}", in_quotes(text), problem), example);
  };
  const auto last_sign = text.find_last_of(comparison_signs);
  if (last_sign == std::string_view::npos) throw fault("has no comparison");
  const auto first_sign = text.find_last_not_of(comparison_signs, last_sign) + 1;
  Expectation expectation{std::string(trim(text)), std::string(trim(text.substr(0, first_sign)))};
  if (expectation.pattern.empty()) throw fault("names no metric");

  const auto sign = text.substr(first_sign, last_sign + 1 - first_sign);
  const auto* named =
      std::ranges::find_if(relation_names, [&](const auto& name) { return name.first == sign; });
  if (named == relation_names.end()) throw fault("has the unknown comparison " + in_quotes(sign));
  expectation.relation = named->second;

  auto amount = trim(text.substr(last_sign + 1));
  expectation.is_percent = amount.ends_with('%');
  amount = trim(amount.substr(0, amount.size() - (expectation.is_percent ? 1 : 0)));
  const auto number = plain_number(amount);
  if (!number) throw fault("does not end in a number");
  // Moving the decimal point gives the double nearest to 7%, which dividing by 100 may not.
  expectation.number = expectation.is_percent
                           ? plain_number(std::string(amount) + "e-2").value_or(*number / 100)
                           : *number;
  return expectation;
}

bool holds(const Expectation& expectation, double value) {
  switch (expectation.relation) {
    case Relation::below: return value < expectation.number;
    case Relation::at_most: return value <= expectation.number;
    case Relation::above: return value > expectation.number;
    case Relation::at_least: return value >= expectation.number;
    case Relation::equal: break;
  }
  return value == expectation.number;
}

}  // namespace

std::string_view verdict_name(Verdict verdict) {
  constexpr std::array<std::string_view, 3> names{"pass", "fail", "unsure"};
  return names.at(static_cast<std::size_t>(verdict));
}

Expectation parse_expectation(std::string_view text) {
  Expectation expectation =
      parse_comparison(text,
                       "write a metric, one of == < <= > >= and a number, in quotes: "
                       "'rare_offer_rate >= 15%'");
  if (expectation.relation == Relation::equal && expectation.number != 0) {
    throw Error(fmt::format("{} asks for an exact value, which runs cannot confirm",
                            in_quotes(expectation.text)),
                "only 0 can be met exactly: give a bound with >= or <=, or one of each");
  }
  return expectation;
}

Expectation parse_target(std::string_view text) {
  const std::string example =
      "write a metric, one of = <= >= and a number, in quotes: --target 'rare_offer_rate>=20%'";
  Expectation expectation = parse_comparison(text, example);
  if (expectation.pattern.find('*') != std::string::npos) {
    throw Error(in_quotes(text) + " is a pattern, and a target is one metric", example);
  }
  return expectation;
}

void keep_to_one_unit(std::vector<const Metric*>& matches) {
  const auto has_own_unit = [](const Metric* metric) {
    const MetricDefinition& definition = metric->id.definition();
    return definition.first_revision > 1 &&
           (definition.unit == MetricUnit::value || definition.unit == MetricUnit::level);
  };
  if (!std::ranges::all_of(matches, has_own_unit)) std::erase_if(matches, has_own_unit);
}

void require_fit(const Expectation& expectation, const Metric& metric) {
  const auto fault = [&](std::string_view problem, std::string hint) {
    return Error(
        fmt::format("{}: {} {}", in_quotes(expectation.text), printable(metric.name()), problem),
        std::move(hint));
  };
  if (metric.kind() != MetricKind::rate) {
    if (expectation.is_percent) throw fault("is not a rate", "leave out the % sign");
  } else if (expectation.number < 0 || expectation.number > 1) {
    const bool forgot_sign =
        !expectation.is_percent && expectation.number > 1 && expectation.number <= 100;
    throw fault("is a rate, from 0 to 100%",
                forgot_sign ? fmt::format("did you mean {}%?", expectation.number)
                            : "write it as 20% or as 0.2");
  }
}

Error no_metric(std::string_view pattern, const Measurements& measured) {
  const std::string problem = "no metric matches " + in_quotes(pattern);
  if (std::string why = why_absent(MetricId::parse(pattern), measured); !why.empty())
    return Error(problem, std::move(why));
  if (std::ranges::any_of(metric_definitions(),
                          [&](const auto& known) { return known->pattern == pattern; })) {
    return Error(problem, "it has no meaning in this design; perksim run lists those that do");
  }
  // Each name is tried with the pattern's stars in place, so that a typo beside a star is found.
  const auto parts = split(pattern, '.');
  std::vector<std::string> names;
  for (const auto& metric : measured.metrics) {
    auto name = split(metric.name(), '.');
    for (std::size_t i = 0; i < parts.size() && name.size() == parts.size(); ++i) {
      if (parts[i] == "*") name[i] = "*";
    }
    names.push_back(join(name, "."));
  }
  return Error(problem, suggest(pattern, names));
}

bool is_judged_as_observed(const Expectation& expectation, const Metric& metric) {
  if (expectation.relation == Relation::equal || !metric.has_interval()) return true;
  if (metric.kind() == MetricKind::observed) return false;
  if (metric.kind() == MetricKind::rate) return expectation.number == 0 || expectation.number == 1;
  const bool can_be_negative = metric.id.definition().unit == MetricUnit::value;
  return expectation.number == 0 && !can_be_negative;
}

Verdict judge(const Expectation& expectation, double value, double margin) {
  return judge(expectation, {value - margin, value + margin});
}

Verdict judge(const Expectation& expectation, Bounds interval) {
  const bool at_low_end = holds(expectation, interval.least);
  if (at_low_end != holds(expectation, interval.most)) return Verdict::unsure;
  return at_low_end ? Verdict::pass : Verdict::fail;
}

Verdict judge(const Expectation& expectation, const Metric& metric, Bounds interval) {
  if (metric.means_never(interval.least)) return Verdict::fail;
  if (!metric.means_never(interval.most)) return judge(expectation, interval);
  const Verdict verdict = judge(expectation, {interval.least, HUGE_VAL});
  return verdict == Verdict::pass ? Verdict::unsure : verdict;
}

}  // namespace perksim
