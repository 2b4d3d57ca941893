#include "sim/read/import/cell_flaws.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

constexpr const char* recalculation_hint =
    "open the workbook in a spreadsheet program, recalculate it (in LibreOffice, Ctrl+Shift+F9) "
    "and save it";
constexpr const char* more_formulas_hint = "the same goes for other formulas of this sheet";

/// Looks only at the latest findings, so that a sheet full of errors cannot cost quadratic time.
Finding* earlier_formula_finding(ValueReader& reader, const Place& place) {
  constexpr std::size_t latest = 100;
  const auto findings = std::span(reader.findings).last(std::min(latest, reader.findings.size()));
  const auto found = std::ranges::find_if(findings, [&](const Finding& finding) {
    return finding.place.file == place.file && !finding.hints.empty() &&
           finding.hints.back() == recalculation_hint;
  });
  return found == findings.end() ? nullptr : &*found;
}

void report_uncalculated(ValueReader& reader, Node cell, const std::string& subject) {
  if (Finding* earlier = earlier_formula_finding(reader, cell.place())) {
    if (earlier->place.offset == cell.place().offset) return;
    earlier->hints = {more_formulas_hint, recalculation_hint};
    return;
  }
  // It gets no id, since ignoring it for one entry must not hide it for the others.
  reader.report(codes::bad_value, cell.place(),
                fmt::format("{} is the formula {}, which was never worked out", subject,
                            in_quotes(cell.text())),
                recalculation_hint);
}

}  // namespace

bool report_flaw(ValueReader& reader, Node cell, const KeyInfo& key, const std::string& id) {
  const CellFlaw flaw = cell.flaw();
  const bool is_id = key.name == "id";
  if (flaw == CellFlaw::none || !(is_id || key.decides_results)) return false;
  std::string subject = is_id ? "the id" : key.name;
  if (!is_id && !id.empty()) subject += " of " + in_quotes(id);
  const auto report = [&](const char* what, const char* hint) {
    const std::string message = fmt::format("{} is {} {}", subject, what, in_quotes(cell.text()));
    reader.report(codes::bad_value, cell.place(), message, hint).id = id;
  };
  if (flaw == CellFlaw::uncalculated) {
    report_uncalculated(reader, cell, subject);
  } else if (flaw == CellFlaw::error) {
    report("the spreadsheet error",
           "fix the formula that gives it, or type the value in its place");
  } else if (flaw == CellFlaw::date) {
    report("the date",
           "a spreadsheet turns 1/5 or 1-2 into a date; format the cell as text and type the value "
           "again");
  } else {
    report("the time",
           "a spreadsheet turns 1:3 into a time; format the cell as text and type the value again");
  }
  return true;
}

}  // namespace perksim
