#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "cli/app/audit/log_files.hpp"
#include "cli/app/audit/players_file.hpp"
#include "cli/app/load.hpp"
#include "cli/app/progress.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/audit/audit_view.hpp"
#include "sim/audit/follow/auditor.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/lint.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/read/formats/formats.hpp"

namespace perksim::cli {
namespace {

constexpr Option unordered_option{"--unordered", "",
                                  "the log does not keep the order in which cards were drawn"};
constexpr Option learn_option{"--learn", "NAME",
                              "fit a player to the logged picks, and write it to --output"};
constexpr Option audit_strict{"--strict", "",
                              "also exit 1 if some hands were checked only in part"};

/// With --learn, --output names the file of players, and the audit goes to standard output. Returns
/// the Output for that file.
Output take_output_for_players(Invocation& invocation) {
  const std::string path = invocation.arguments.value(output_option).value_or("-");
  Arguments rest = invocation.arguments;
  std::erase_if(rest.given, [](const auto& given) { return given.first == output_option.name; });
  const std::string extension = extension_of(path);
  const bool is_of_other_format =
      extension != ".json" &&
      (has_known_extension(path) || std::ranges::any_of(all_formats, [&](const FormatInfo& format) {
         return !extension.empty() && std::ranges::count(format.extensions, extension) > 0;
       }));
  if (path == "-" || is_of_other_format) {
    throw Error(path == "-" ? "--learn needs a file to write the player to"
                            : "with --learn, --output names the player's file, which is JSON",
                "write --output players.json; the audit itself goes to standard output, in the "
                "--format that you choose");
  }
  return std::exchange(invocation.output, Output(invocation.command, rest));
}

/// The design for a log's `variant`, with the tricks of --scenario.
AuditedDesign variant_to_audit(const Invocation& invocation, const Draft& draft, const Design& base,
                               const std::string& name) {
  const bool is_known = std::ranges::count(base.variants, name) > 0;
  if (!is_known && name != "none") {
    throw Error("the design has no variant " + in_quotes(name),
                base.variants.empty()
                    ? "if the log means something else by that, add --log-field variant="
                    : suggest(name, base.variants));
  }
  const LintOptions options{is_known ? std::optional(name) : std::nullopt,
                            invocation.options.overrides};
  Resolution resolved = resolve(draft, options.variant, options.overrides);
  print_errors_or_stop(stopping_errors(draft, resolved, options));
  const LoadedDesign loaded{
      .resolved_variants = {
          {std::make_shared<Design>(std::move(resolved.design)), options.variant}}};
  const Setup setup = only_scenario(invocation, load_scenarios(invocation, loaded)).setup;
  return {setup.design, setup.tricks};
}

AuditReport follow_logs(const Invocation& invocation, LogFiles logs, const Design& design,
                        Auditor& auditor) {
  constexpr std::uint64_t rows_between_updates = 256;
  const std::vector<LogField> fields = log_fields(invocation.arguments);
  ProgressBar progress;
  std::uint64_t rows = 0;
  for (const std::string& path : logs.paths) {
    const std::uint64_t earlier_rows = rows;
    try {
      const auto notes = read_log(
          path, fields,
          [&](const LogRow& row) {
            if (++rows % rows_between_updates == 0) progress.count(rows, "row");
            auditor.add(row);
          },
          &design);
      logs.notes.insert(logs.notes.end(), notes.begin(), notes.end());
    } catch (const Error& error) {
      // --log takes every name that follows it, so a file of the design easily ends up here.
      if (rows > earlier_rows || path == logs.paths.front() ||
          DiskStorage().kind_of(path) != PathKind::file)
        throw;
      throw Error(error.what(),
                  error.hint() + "\nif this file belongs to the design, name it before --log");
    }
  }
  AuditReport report = auditor.finish();
  for (LogNote& note : logs.notes)
    report.notes.push_back({std::move(note.message), std::move(note.hint)});
  if (report.hands == 0 && report.purchases == 0 && !report.is_another_game) {
    throw Error("the log has no hand and no purchase, so there is nothing to audit",
                R"(a row looks like {"run": 1, "level": 1, "hand": ["a", "b", "c"], "pick": "a"})"
                "\nif yours has other names, add --log-field hand=COLUMN");
  }
  return report;
}

/// The demo cannot be joined with another file, so it is saved first.
std::vector<std::string> commands_to_play_as(const Invocation& invocation,
                                             const Learning& learning) {
  std::vector<std::string> commands;
  Arguments arguments = invocation.arguments;
  if (arguments.operands.front() == demo_operand) {
    std::string copy = "demo.json";
    for (int number = 2; copy == learning.file || DiskStorage().kind_of(copy) != PathKind::missing;
         ++number)
      copy = fmt::format("demo-{}.json", number);
    commands.push_back("perksim show :demo --output " + copy);
    arguments.operands = {copy};
  }
  arguments.operands.push_back(learning.file);
  std::vector<std::string> words = design_words(arguments);
  words.insert(words.begin(), "run");
  for (std::string& word : arguments.words({&one_variant_option, 1}))
    words.push_back(std::move(word));
  add_option(words, policy_option.name, policy_name(Policy::Kind::taste, learning.name));
  commands.push_back(shell_command(words));
  return commands;
}

/// The steps of --learn: those that can fail come before the log is read.
class PlayerLearner {
 public:
  PlayerLearner(Invocation& invocation, std::string name)
      : file_(take_output_for_players(invocation)),
        learning_{std::move(name), invocation.arguments.value(output_option).value_or("")} {
    invocation.output.protect({&learning_.file, 1});  // an HTML page must not show its folder
  }

  void prepare(const Draft& draft, const LogFiles& logs, const Design& design) {
    file_.protect(draft.files);
    file_.protect(logs.paths);
    check_player_name(learning_.name, design);
    earlier_ = players_saved_in(learning_.file);
  }

  void add(const LoggedPick& pick) { picks_.add(pick); }

  /// Writes the file. Empty if there is nothing to learn from.
  std::optional<Learning> finish(const Invocation& invocation, const AuditResult& audit) {
    if (audit.report.is_another_game || picks_.picks() == picks_.skips()) return {};
    learning_.player = learn_player(picks_);
    for (const auto& player : earlier_) {
      if (player.first != learning_.name) learning_.kept_players.push_back(player.first);
    }
    learning_.replaces_player = learning_.kept_players.size() < earlier_.size();
    learning_.commands = commands_to_play_as(invocation, learning_);
    file_.write_text(joined_players_text(
        earlier_, players_json(learning_.player, audit.design, learning_.name)));
    file_.finish();
    return learning_;
  }

 private:
  Output file_;
  Learning learning_;
  JsonValue::Object earlier_;
  PickCounts picks_;
};

ExitCode run_audit(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  check_design_and_logs(invocation);
  std::optional<PlayerLearner> learner;
  if (const auto name = arguments.value(learn_option)) learner.emplace(invocation, *name);
  const Draft draft = load_draft(invocation);
  const LogFiles logs = find_logs(arguments, draft.files);
  invocation.output.protect(logs.paths);
  const Setup base =
      only_scenario(invocation, load_scenarios(invocation, load_design(invocation, draft))).setup;

  AuditOptions options{.is_unordered = arguments.has(unordered_option)};
  if (learner) {
    learner->prepare(draft, logs, *base.design);
    options.on_pick = [&](const LoggedPick& pick) { learner->add(pick); };
  }
  Auditor auditor(
      [&](const std::string& variant) {
        return variant.empty() ? AuditedDesign{base.design, base.tricks}
                               : variant_to_audit(invocation, draft, *base.design, variant);
      },
      std::move(options));
  AuditResult audit{.design = *base.design,
                    .tricks = base.tricks,
                    .logs = logs.paths,
                    .report = follow_logs(invocation, logs, *base.design, auditor),
                    .lists_all = arguments.has(all_option)};
  if (learner) audit.learning = learner->finish(invocation, audit);
  write_audit(invocation.output, audit);

  const AuditReport& report = audit.report;
  if (learner && !audit.learning && !report.is_another_game) {
    throw Error("the log has no picks to learn from, so no player was written",
                R"(log the card taken as "pick", or name its column with --log-field pick=COLUMN)");
  }
  const bool is_in_doubt = arguments.has(audit_strict) && report.hands_checked_in_part > 0;
  return report.findings.empty() && !is_in_doubt ? ExitCode::success : ExitCode::problems_found;
}

}  // namespace

Command audit_command() {
  return {
      .name = "audit",
      .summary = "hold a real game's log to its design, and learn what players pick",
      .description =
          "Follows each logged run through the design's rules. It finds hands that the design "
          "cannot deal and odds that are off, and says what to look for in the game's code. Where "
          "it finds nothing, it says how large an error this much log could hide.\n"
          "A log has a row for each hand, in JSON Lines, JSON, CSV or .xlsx:\n"
          R"({"run": 1, "level": 1, "hand": ["ember", "discs", "echo"], "pick": "discs"})"
          "\nExits 1 if there is a finding.",
      .operands = {.usage = "FILE... --log LOG...", .least = 0},
      .options = std::vector{log_option, unordered_option, log_column_option, learn_option,
                             one_variant_option.with_help("the variant for rows that name none"),
                             one_scenario_option,
                             all_option.with_help("list every finding, note, card and source"),
                             audit_strict} +
                 design_options(),
      .formats = {Format::table, Format::json, Format::markdown, Format::html, Format::github},
      .examples = {{"perksim audit game.json --log log.jsonl", "is the game what the design says?"},
                   {"perksim audit game.json --log logs/ --output audit.html",
                    "a folder of logs, as a page with charts"},
                   {"perksim audit game.json --log hands.csv --log-field hand=choices --unordered",
                    "a table with names of its own, whose hands are sorted"},
                   {"perksim audit game.json --log log.jsonl --learn testers --output players.json",
                    "a simulated player who picks as people did"}},
      .run = run_audit,
  };
}

}  // namespace perksim::cli
