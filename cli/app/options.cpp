#include "cli/app/options.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "cli/app/output.hpp"
#include "cli/platform/platform.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/formats/scalars.hpp"
#include "sim/stats/metric_id.hpp"

namespace perksim::cli {
namespace {

constexpr unsigned most_threads = 1024;

std::vector<std::string> checked_assignments(const Arguments& arguments, const Option& option) {
  auto texts = arguments.values(option);
  for (const auto& text : texts) split_assignment(option, text);
  return texts;
}

/// In an entry's `changes` "+1" means one more, so a user may well expect that here.
void note_plus_sign(const Override& set) {
  const bool is_change = set.path.find("changes") != std::string::npos;
  if (is_change || !set.value.starts_with('+') || !parse_number(set.value.substr(1))) return;
  print_note(
      fmt::format("--set makes {} {}, and does not add to it; only an entry's \"changes\" add",
                  set.path, set.value.substr(1)));
}

std::vector<WrittenExpectation> expectations_in(const std::string& text) {
  if (!trim(text).starts_with('{')) return {{text}};
  const Resolution read =
      resolve(read_bytes("--expect", R"({"upgrades": [{"id": "x"}], "expect": [)" + text + "]}"));
  if (!read.findings.empty()) {
    const Finding& fault = read.findings.front();
    throw Error("--expect " + in_quotes(text) + ": " + fault.message, join(fault.hints, "\n"));
  }
  auto expectations = read.design.expect;
  for (auto& expectation : expectations) expectation.place = {};
  return expectations;
}

bool is_metric_name(const std::string& text) {
  return !MetricId::parse(text).definition().pattern.empty();
}

/// The `=` that ends the path of a --set. A path into a list of entries or sources has an id and a
/// field, so one that comes before those is part of the id.
std::size_t end_of_path(std::string_view text) {
  const std::size_t first = text.find('=');
  const std::size_t dot = text.find('.');
  const std::string list = fold(text.substr(0, dot));
  if (dot > first || (list != "upgrades" && list != "skills" && list != "sources")) return first;
  const std::size_t later = text.find('=', text.find('.', dot + 1));
  return later == std::string_view::npos ? first : later;
}

}  // namespace

std::vector<Option> design_options() {
  return {set_option, as_option, at_option, where_option, field_option};
}

std::vector<Option> simulation_options() {
  return {runs_option, seed_option, threads_option, scenario_option, policy_option, variant_option};
}

Override split_assignment(const Option& option, const std::string& text) {
  const std::size_t equals = option.name == set_option.name ? end_of_path(text) : text.find('=');
  const std::string name(trim(std::string_view(text).substr(0, equals)));
  if (equals == std::string::npos || name.empty()) {
    throw Error(fmt::format("{} cannot be {}", option.name, in_quotes(text)),
                fmt::format("write {} {}, with no space around the =", option.name, option.value));
  }
  return {name, text.substr(equals + 1)};
}

std::vector<std::string> metric_globs(const Arguments& arguments, const Option& option) {
  std::vector<std::string> globs;
  for (const std::string& text : arguments.values(option)) {
    const std::vector<std::string> pieces = split(text, ',');
    const auto stands_alone = [](const std::string& piece) {
      return is_metric_name(piece) || piece.find('*') != std::string::npos;
    };
    if (is_metric_name(text) && std::ranges::none_of(pieces, stands_alone)) {
      globs.push_back(text);
      continue;
    }
    const Arguments alone{.given = {{option.name, text}}};
    for (std::string& piece : alone.list(option)) globs.push_back(std::move(piece));
  }
  return globs;
}

std::vector<WrittenExpectation> typed_expectations(const Arguments& arguments) {
  std::vector<WrittenExpectation> expectations;
  for (const auto& text : arguments.values(expect_option)) {
    for (auto& expectation : expectations_in(text)) expectations.push_back(std::move(expectation));
  }
  return expectations;
}

SharedOptions shared_options(const Arguments& arguments) {
  SharedOptions options;
  options.runs = arguments.whole(runs_option, 1, limits::runs).value_or(options.runs);
  options.seed = arguments.whole(seed_option, 0, std::numeric_limits<std::uint64_t>::max())
                     .value_or(options.seed);
  options.threads = static_cast<unsigned>(
      arguments.whole(threads_option, 1, most_threads).value_or(available_cores()));
  options.scenarios = arguments.list(scenario_option);
  options.policies = arguments.values(policy_option);
  options.variants = arguments.values(variant_option);
  for (const auto& text : arguments.values(set_option)) {
    options.overrides.push_back(split_assignment(set_option, text));
    note_plus_sign(options.overrides.back());
  }
  options.metrics = metric_globs(arguments, metric_option);
  options.read.as = arguments.value(as_option).value_or("");
  options.read.at = arguments.value(at_option).value_or("");
  options.read.where = checked_assignments(arguments, where_option);
  options.read.fields = checked_assignments(arguments, field_option);
  return options;
}

}  // namespace perksim::cli
