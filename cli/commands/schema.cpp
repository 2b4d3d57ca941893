#include "cli/app/invocation.hpp"
#include "cli/commands/commands.hpp"
#include "cli/platform/embedded.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/json_schema.hpp"

namespace perksim::cli {
namespace {

ExitCode run_schema(Invocation& invocation) {
  const auto& operands = invocation.arguments.operands;
  const std::string kind = operands.empty() ? "design" : fold(operands[0]);
  if (kind == "design") {
    invocation.output.write_json(design_schema(), 4);
  } else if (kind == "report") {
    invocation.output.write_text(embedded_file("data/schema/report.schema.json"));
  } else {
    const std::vector<std::string> kinds{"design", "report"};
    throw Error("there is no schema " + in_quotes(operands[0]), suggest(kind, kinds));
  }
  return ExitCode::success;
}

}  // namespace

Command schema_command() {
  return {
      .name = "schema",
      .summary = "describe designs or reports to an editor, as JSON Schema",
      .description =
          "Save the design schema beside your design and add \"$schema\": \"design.schema.json\" "
          "to it. Editors then complete keys and explain them on hover.",
      .operands = {"[design|report]", "which schema (design)", 0, 1},
      .formats = {Format::json},
      .examples = {{"perksim schema --output design.schema.json", "for your editor"},
                   {"perksim schema report", "for a program that reads reports"}},
      .run = run_schema,
  };
}

}  // namespace perksim::cli
