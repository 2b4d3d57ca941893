#include <algorithm>

#include "cli/app/load.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/show/show_view.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/describe.hpp"
#include "sim/read/schema/draft_content.hpp"

namespace perksim::cli {
namespace {

bool applies_to(const WrittenExpectation& expectation, const std::string& variant,
                const Design& design) {
  const auto means_it = [&](const std::string& name) {
    try {
      return std::ranges::count(variants_named({&name, 1}, design), variant) > 0;
    } catch (const Error&) {
      return false;  // it is for `check` to report a variant that does not exist
    }
  };
  return expectation.variant.empty() || means_it(expectation.variant) ||
         std::ranges::any_of(split(expectation.variant, ','), means_it);
}

/// A design file for one variant. It leaves out the other variants, which would be applied on top
/// of this one, and the expectations that are only about them.
JsonValue file_of_variant(Design design, const std::string& variant) {
  std::erase_if(design.expect, [&](const WrittenExpectation& expectation) {
    return !applies_to(expectation, variant, design);
  });
  for (WrittenExpectation& expectation : design.expect) expectation.variant.clear();
  return design_file(design);
}

ExitCode run_show(Invocation& invocation) {
  const Draft draft = load_draft(invocation);
  const bool is_json = invocation.output.format() == Format::json;
  const LoadedDesign loaded =
      is_json ? lint_design(invocation, draft) : load_design(invocation, draft);
  // The JSON of a design with errors shows how it was read, if it could be read at all.
  const bool shows_errors_last =
      is_json && draft.content->is_complete && loaded.resolved_variants.size() == 1;
  if (is_json && !shows_errors_last) print_errors_or_stop(loaded.findings);
  if (loaded.resolved_variants.size() > 1) {
    throw Error("show takes one variant", "give --variant one name, or leave it out");
  }
  const Design& design = *loaded.design;
  const auto& variant = loaded.resolved_variants[0].variant;
  const JsonValue file = variant ? file_of_variant(design, *variant) : design_file(design, draft);
  if (is_json) {
    invocation.output.write_json(file, 2);
    print_errors_or_stop(loaded.findings);
  } else {
    invocation.output.write_page(design_page(design, file));
  }
  return ExitCode::success;
}

}  // namespace

Command show_command() {
  return {
      .name = "show",
      .summary = "print the design as it was understood",
      .description =
          "Lists every rule, defaults included, and every upgrade and skill with the fields that "
          "were read. As JSON it is one design file that needs no other and gives the same "
          "results. JSON is printed even if the design has errors, but not saved with --output.",
      .options = std::vector{one_variant_option} + design_options(),
      .formats = {Format::table, Format::json, Format::markdown},
      .examples = {{"perksim show cards.csv", "see how a spreadsheet was read"},
                   {"perksim show rules.json cards.csv --output game.json", "join the files"}},
      .run = run_show,
  };
}

}  // namespace perksim::cli
