#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>

#include "cli/app/load.hpp"
#include "cli/app/play/actions.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/play/action_report.hpp"
#include "cli/views/play/play_view.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/read/formats/encoding.hpp"

namespace perksim::cli {
namespace {

constexpr Option rolls_option{
    "--rolls", "FILE", "draw with these numbers, one a line from 0 to 1, in place of a seed"};

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::vector<double> read_rolls(const std::string& path) {
  std::string bytes = read_file_bytes(path);
  if (bytes.size() > limits::file_bytes) {
    throw Error(fmt::format("{} is larger than {} MiB", in_quotes(path), limits::file_bytes >> 20),
                "keep only the numbers that this script needs");
  }
  auto lines = split(decode_text(std::move(bytes)).text, '\n');
  if (lines.back().empty()) lines.pop_back();
  std::vector<double> rolls;
  std::vector<std::size_t> unreadable;
  for (const auto& line : lines) {
    char* end = nullptr;
    const double number = std::strtod(line.c_str(), &end);
    const bool readable = !line.empty() && end == line.c_str() + line.size() && !std::isnan(number);
    rolls.push_back(readable ? number : 0);
    if (!readable) unreadable.push_back(rolls.size());
  }
  if (!unreadable.empty()) {
    print_note(fmt::format("{} has {} with no number, read as 0; the first is line {}", path,
                           count_of(unreadable.size(), "line"), unreadable.front()));
  }
  return rolls;
}

RandomSource random_source_of(const Invocation& invocation) {
  const auto path = invocation.arguments.value(rolls_option);
  if (path == "-" || std::ranges::count(invocation.arguments.operands, "-") > 0) {
    throw Error("play reads its actions from standard input, so nothing else can come from there",
                "name a file in place of -");
  }
  if (!path) return invocation.options.seed;
  invocation.output.protect({&*path, 1});
  return read_rolls(*path);
}

Page actions_page() {
  Table table{{{}, {}}};
  for (const auto& action : all_actions()) {
    table.rows.push_back(
        {code(trim(fmt::format("{} {}", action.name, action.object))), action.help});
  }
  table.rows.push_back({code("quit"), "stop; so does Ctrl-D"});
  return {{Heading{"Actions"}, table}};
}

/// One game, and the answers to what is typed.
class PlaySession {
 public:
  PlaySession(const Setup& setup, RandomSource random, Output& output)
      : design_(*setup.design),
        tricks_(setup.tricks),
        game_(design_, tricks_, std::move(random)),
        output_(output) {}

  void answer_in_json(std::string_view line) {
    const auto error = perform_action(design_, game_, line).error;
    output_.write_json(game_json(design_, tricks_, game_, error), 0);
  }

  void answer_in_words(std::string_view line) {
    output_.write_page(line == "help" || line == "?" ? actions_page() : outcome_of(line));
    output_.write_text("\n");
  }

  /// At a keyboard, Enter moves on and a bare number picks.
  std::string spell_out(std::string_view line) const {
    if (parse_whole_number(line)) return fmt::format("pick #{}", line);
    if (!line.empty()) return std::string(line);
    if (game_.phase() == Phase::choosing) return "state";
    return game_.phase() == Phase::waiting ? "open" : "level";
  }

 private:
  Page outcome_of(std::string_view line) {
    const GameBefore before(game_);
    const ActionResult result = perform_action(design_, game_, line);
    if (!result.error) return action_page(tricks_, before, result, game_);
    return {{Paragraph{Text("Refused: ", Style::warning) + result.error->message}}};
  }

  const Design& design_;
  Tricks tricks_;
  Game game_;
  Output& output_;
};

ExitCode run_play(Invocation& invocation) {
  RandomSource random = random_source_of(invocation);
  const Scenario scenario = load_one_scenario(invocation);
  PlaySession session(scenario.setup, std::move(random), invocation.output);
  const bool in_words = invocation.output.format() == Format::table;
  const bool prompts =
      in_words && is_terminal(Stream::in) && !invocation.arguments.has(output_option);
  if (prompts) {
    print_message({{Paragraph{strong(scenario.design().name) +
                              ": Enter gains a level and a number picks a card. " + code("help") +
                              " lists the rest."}}});
  }
  while (true) {
    if (prompts) write_stream(Stream::err, "> ");
    const auto typed = read_line();
    if (!typed) break;
    std::string line(trim(without_byte_order_mark(*typed)));
    if (prompts) line = session.spell_out(line);
    if (line == "quit" || line == "exit") return ExitCode::success;
    if (line.empty() || line.starts_with('#')) continue;
    if (!in_words) {
      session.answer_in_json(line);
      continue;
    }
    if (!prompts) invocation.output.write_text("> " + printable(line) + "\n");
    session.answer_in_words(line);
  }
  if (prompts) write_stream(Stream::err, "\n");
  return ExitCode::success;
}

}  // namespace

Command play_command() {
  return {
      .name = "play",
      .summary = "pick the cards and buy the skills yourself, or from a script",
      .description =
          "Each line that you type is an action. For the cards: level, open, pick ID, skip, "
          "reroll and banish ID. For the tree: buy ID, refund ID and reset. state shows where you "
          "stand, and quit ends the game. If the rules forbid an action, you get the reason and "
          "the game stays as it was.\n"
          "With --format json each action is answered by one line of JSON. With --rolls as well, "
          "your game's own code can be compared with the design card for card.",
      .options = std::vector{seed_option, rolls_option, one_scenario_option, one_variant_option} +
                 design_options(),
      .formats = {Format::table, Format::json},
      .examples = {{"perksim play :demo", "try the built-in game"},
                   {"perksim play game.json --scenario plain", "feel it without the tricks"},
                   {"perksim play game.json --rolls rolls.txt --format json < actions.txt",
                    "the states that your game must reach with the same numbers"}},
      .run = run_play,
  };
}

}  // namespace perksim::cli
