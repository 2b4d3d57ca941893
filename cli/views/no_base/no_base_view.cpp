#include "cli/views/no_base/no_base_view.hpp"

#include <fmt/format.h>

#include "cli/views/diff/diff_view.hpp"

namespace perksim::cli {
namespace {

std::string why_not_compared(const NoBase& base) {
  if (base.reason == NoBase::Reason::missing)
    return fmt::format("The base has no design: there is no {}.", base.name);
  return fmt::format("The base's design, {}, cannot be played: {}", base.name, base.problem);
}

JsonValue no_base_json(const NoBase& base) {
  const std::string_view reason = base.reason == NoBase::Reason::missing ? "missing" : "broken";
  return JsonValue::object(
      {{"base", base.name}, {"reason", reason}, {"message", why_not_compared(base)}});
}

}  // namespace

void write_no_base(Output& output, const NoBase& base) {
  const std::string headline = "Nothing was compared";
  if (output.format() == Format::csv) print_note(headline + ". " + why_not_compared(base));
  if (!output.is_page()) return write_empty_diff(output, {{"not_compared", no_base_json(base)}});
  Page page{.verbosity = output.verbosity()};
  page.frame = {.kind = "perksim diff", .title = headline, .summary = {why_not_compared(base)}};
  page.heading(headline);
  if (output.format() != Format::html) page.paragraph(why_not_compared(base));
  output.write_page(std::move(page));
}

}  // namespace perksim::cli
