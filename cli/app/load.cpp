#include "cli/app/load.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/app/findings.hpp"
#include "cli/app/outside_references.hpp"
#include "cli/platform/embedded.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/lint.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/read/values/codes.hpp"
#include "sim/saved/saved_file.hpp"

namespace perksim::cli {
namespace {

class DesignsOnDisk : public DiskStorage {
 public:
  std::string read(const std::string& path) const override {
    return unless_result(path, DiskStorage::read(path));
  }
};

Draft read_operands(std::span<const std::string> paths, const ReadOptions& options) {
  if (std::ranges::count(paths, demo_operand) == 0) {
    return read_files(DesignsOnDisk(), paths, options);
  }
  if (paths.size() > 1) {
    throw Error("the built-in demo cannot be joined with other files",
                "save it first: perksim show :demo --output demo.json");
  }
  return read_bytes("demo.json", std::string(embedded_file("data/demo.json")), options);
}

Draft finish_loading(const Invocation& invocation, Draft draft) {
  invocation.output.protect(draft.files);
  print_guesses(draft);
  return draft;
}

/// `rarities=common:N,epic:N`, or JSON where a name would not survive that.
std::string odds_to_fill_in(const Design& design) {
  const bool needs_json = std::ranges::any_of(design.rarities, [](const Rarity& rarity) {
    return rarity.id.find_first_of(",:{[\"") != std::string::npos ||
           printable(rarity.id) != rarity.id;
  });
  std::vector<std::string> pairs;
  for (const auto& rarity : design.rarities) {
    pairs.push_back((needs_json ? to_json(rarity.id) : rarity.id) + ":N");
  }
  return "rarities=" + (needs_json ? "{" + join(pairs, ",") + "}" : join(pairs, ","));
}

/// The operands, in a form that cannot be taken for options, then those of `options` that were
/// given.
std::vector<std::string> operands_and(const Arguments& arguments, std::span<const Option> options) {
  std::vector<std::string> words;
  words.reserve(arguments.operands.size());
  for (const auto& operand : arguments.operands) words.push_back(path_operand(operand));
  for (auto& word : arguments.words(options)) words.push_back(std::move(word));
  return words;
}

std::vector<std::optional<std::string>> chosen_variants(const Invocation& invocation,
                                                        const Draft& draft) {
  if (invocation.options.variants.empty()) return {std::nullopt};
  const Resolution bare = resolve(draft);
  // A file that cannot be parsed seems to have no variants; its fault says more than that.
  if (bare.design.variants.empty() && stops_simulation(bare.findings)) return {std::nullopt};
  return variants_named(invocation.options.variants, bare.design);
}

/// Among several variants, an option may suit only some, so its Error names the one at hand.
template <class Work>
auto with_variant_in_errors(const std::optional<std::string>& variant, std::size_t variant_count,
                            Work work) {
  try {
    return work();
  } catch (const Error& error) {
    if (!variant || variant_count < 2) throw;
    throw error.within("in the variant " + in_quotes(*variant));
  }
}

void stop_or_go_on(std::span<const Finding> errors) {
  if (errors.empty()) return;
  if (stops_simulation(errors)) {
    print_message(
        {{Paragraph{fmt::format("Stopped: the design has {}.", count_by_severity(errors))}}});
    throw ExitRequest{ExitCode::problems_found};
  }
  print_note(fmt::format("going on despite {}: the content in question just never comes up",
                         count_by_severity(errors)));
}

}  // namespace

std::string unless_result(const std::string& path, std::string bytes) {
  const auto kind = claimed_kind(bytes);
  // A game's own file may have such a kind too, but will hardly state a format before it.
  if (!kind || bytes.find("\"format\"") > bytes.find("\"kind\"")) return bytes;
  throw UnwantedFile(
      fmt::format("{} is a result of perksim (kind {}), not a design", in_quotes(path),
                  in_quotes(*kind)),
      "name the design that it was made from; diff reads reports, and merge reads shards");
}

void print_guesses(const Draft& draft) {
  for (const std::string& guess : draft.guesses) {
    const std::vector<std::string> lines = split(guess, '\n');
    print_note(lines[0], std::span(lines).subspan(1));
  }
}

Draft load_draft(const Invocation& invocation, std::span<const std::string> paths) {
  return finish_loading(invocation, read_operands(paths, invocation.options.read));
}

Draft load_draft(const Invocation& invocation, const std::string& path, std::string bytes) {
  return finish_loading(invocation, read_bytes(path, std::move(bytes), invocation.options.read));
}

Draft load_draft(const Invocation& invocation) {
  return load_draft(invocation, invocation.arguments.operands);
}

std::vector<Finding> print_errors(std::span<const Finding> findings) {
  std::vector<Finding> errors = findings_from(Severity::error, findings);
  write_stream(Stream::err, format_findings(errors, screen_of(Stream::err).colour));
  return errors;
}

void print_errors_or_stop(std::span<const Finding> findings) {
  stop_or_go_on(print_errors(findings));
}

void require_odds(const Invocation& invocation, const Design& design) {
  if (design.odds_origin != OddsOrigin::missing) return;
  std::vector<std::string> words = words_to_repeat(invocation, {});
  words.insert(words.end(), {std::string(set_option.name), odds_to_fill_in(design)});
  for (auto& word : invocation.arguments.words(options_of(invocation.command))) {
    words.push_back(std::move(word));
  }
  throw Error("the design does not give the odds of its rarities, and perksim does not guess them",
              "put your game's odds in place of each N (percentages or any weights), and the "
              "commonest first:\n" +
                  shell_command(words));
}

LoadedDesign lint_design(const Invocation& invocation, const Draft& draft,
                         const std::vector<std::string>& ignore) {
  const auto& overrides = invocation.options.overrides;
  LoadedDesign loaded;
  std::vector<LintedVariant> variants;
  const auto chosen = chosen_variants(invocation, draft);
  for (const auto& variant : chosen) {
    Resolution linted = with_variant_in_errors(variant, chosen.size(), [&] {
      return lint(draft, {variant, overrides, ignore});
    });
    variants.push_back({variant.value_or("none"), std::move(linted.findings)});
    loaded.resolved_variants.push_back(
        {std::make_shared<Design>(std::move(linted.design)), variant});
  }
  loaded.design = loaded.resolved_variants.size() == 1
                      ? loaded.resolved_variants.front().design
                      : std::make_shared<Design>(resolve(draft, {}, overrides).design);
  loaded.findings = join_findings(std::move(variants), *loaded.design);
  return loaded;
}

LoadedDesign load_design(const Invocation& invocation, const Draft& draft) {
  LoadedDesign loaded = lint_design(invocation, draft);
  print_errors(invocation.output.format() == Format::table
                   ? join_outside_references(invocation, draft, loaded)
                   : loaded.findings);
  stop_or_go_on(findings_from(Severity::error, loaded.findings));
  // Odds are about to be asked for, and a misspelt rarity should be fixed instead of given some.
  if (loaded.design->odds_origin == OddsOrigin::missing) {
    std::vector<Finding> slips;
    std::ranges::copy_if(loaded.findings, std::back_inserter(slips), [](const Finding& finding) {
      return finding.code == &codes::unknown_rarity && finding.severity == Severity::warning;
    });
    write_stream(Stream::err, format_findings(slips, screen_of(Stream::err).colour));
  }
  loaded.lint_faults = count_by_severity(findings_from(Severity::warning, loaded.findings));
  return loaded;
}

std::vector<Scenario> load_scenarios(const Invocation& invocation, const LoadedDesign& loaded) {
  std::vector<Scenario> scenarios;
  for (const auto& resolved_variant : loaded.resolved_variants) {
    require_odds(invocation, *resolved_variant.design);
    const auto more =
        with_variant_in_errors(resolved_variant.variant, loaded.resolved_variants.size(), [&] {
          return expand_scenarios(resolved_variant, invocation.options.scenarios,
                                  invocation.options.policies);
        });
    scenarios.insert(scenarios.end(), more.begin(), more.end());
  }
  return scenarios;
}

Scenario only_scenario(const Invocation& invocation, std::span<const Scenario> scenarios) {
  if (scenarios.size() == 1) return scenarios.front();
  throw Error(fmt::format("{} takes one scenario, and the options name {}", invocation.command.name,
                          scenarios.size()),
              "give each of --scenario, --policy and --variant one name at most");
}

Scenario load_one_scenario(const Invocation& invocation) {
  return only_scenario(invocation,
                       load_scenarios(invocation, load_design(invocation, load_draft(invocation))));
}

std::vector<std::string> words_to_repeat(const Invocation& invocation,
                                         std::span<const Option> options) {
  std::vector<std::string> words = operands_and(invocation.arguments, options);
  words.emplace(words.begin(), invocation.command.name);
  return words;
}

std::vector<std::string> design_words(const Arguments& arguments) {
  return operands_and(arguments, design_options());
}

}  // namespace perksim::cli
