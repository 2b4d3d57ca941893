#include "cli/app/help.hpp"

#include <array>

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

constexpr std::array<Example, 7> first_steps{{
    {"perksim demo", "see what the five tricks do to a small game"},
    {"perksim lint .", "in your game's folder: look for faults in its own files"},
    {"perksim run .", "simulate your game"},
    {"perksim tune . --target rare_offer_rate=30%", "find the number to change"},
    {"perksim check . --expect 'empty_rate <= 1%'", "hold the game to what you expect of it"},
    {"perksim audit . --log hands.jsonl", "see whether the real game deals as designed"},
    {"perksim run --help", "read about one command"},
}};

void add_examples(Page& page, std::span<const Example> examples) {
  Preformatted block;
  for (const auto& example : examples) {
    if (!example.purpose.empty()) {
      block.lines.push_back(faint(fmt::format("# {}", example.purpose)));
    }
    block.lines.push_back(code(example.line));
  }
  page.heading("Examples:");
  page.add(block);
}

std::string option_help(const Command& command, const Option& option) {
  std::string help(option.help);
  const auto choices = choices_of(command, option);
  if (!choices.empty()) help += ": " + join(choices, ", ");
  // A LIST can be repeated too, but its name already says that it takes several.
  if (option.repeatable && option.value != "LIST") help += " (repeatable)";
  return help;
}

}  // namespace

Page program_help(std::span<const CommandGroup> groups) {
  Page page;
  page.paragraph(
      strong("perksim") +
      " simulates a game's level-up choices and finds the faults in its upgrades and skill tree.");
  page.paragraph("Usage: " + code("perksim COMMAND FILE... [options]"));
  for (const auto& group : groups) {
    if (group.commands.empty()) continue;
    Table block{{{}, {}}};
    for (const auto& command : group.commands) {
      // Padded, so that the summaries of all groups line up.
      block.rows.push_back({code(fmt::format("{:6}", command.name)), command.summary});
    }
    page.heading(fmt::format("{}:", group.title));
    page.add(block);
  }
  page.heading("Options:");
  page.add(Table{{{}, {}},
                 {{code("--help"), "show this page; after a command, show that command's page"},
                  {code("--version"), "show the version"}}});
  add_examples(page, first_steps);
  return page;
}

Page command_help(const Command& command) {
  Page page;
  page.paragraph(strong(fmt::format("perksim {}", command.name)) + ": " + Text(command.summary));
  const auto usage = fmt::format("perksim {} {}", command.name, command.operands.usage);
  page.paragraph("Usage: " + code(fmt::format("{} [options]", trim(usage))));
  for (const auto& paragraph : split(command.description, '\n')) {
    if (!paragraph.empty()) page.paragraph(paragraph);
  }
  Table table{{{}, {}}};
  if (command.operands.most > 0) {
    // An option that the usage names, as it is required, has a row of its own.
    const std::string_view operands = command.operands.usage;
    table.rows.push_back({code(operands.substr(0, operands.find(" --"))), command.operands.help});
  }
  for (const auto& option : options_of(command)) {
    table.rows.push_back({code(trim(fmt::format("{} {}", option.name, option.value))),
                          option_help(command, option)});
  }
  table.rows.push_back({code("--help"), "show this page"});
  page.heading("Options:");
  page.add(table);
  add_examples(page, command.examples);
  return page;
}

}  // namespace perksim::cli
