#include "tests/audit/follow/audited.hpp"

#include <memory>

#include <fmt/format.h>

#include "sim/audit/follow/auditor.hpp"
#include "sim/base/text.hpp"
#include "sim/run/run_log.hpp"
#include "sim/run/trace.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/log_bytes.hpp"

namespace perksim {

AuditReport audit_of_rows(const Setup& setup, std::span<const LogRow> rows, AuditOptions options) {
  Auditor auditor(
      [&](const std::string& /*variant*/) {
        return AuditedDesign{setup.design, setup.tricks};
      },
      std::move(options));
  std::uint64_t line = 0;
  for (LogRow row : rows) {
    row.place = {"log.jsonl", "", ++line};
    auditor.add(row);
  }
  return auditor.finish();
}

AuditReport audit_of_text(std::string_view design, std::string_view log, AuditOptions options) {
  const auto design_of = [&](const std::string& variant) {
    const auto resolved = std::make_shared<const Design>(
        design_from(design, {}, variant.empty() ? std::nullopt : std::optional(variant)));
    return AuditedDesign{resolved, resolved->tricks};
  };
  Auditor auditor(design_of, std::move(options));
  read_log_bytes("log.jsonl", log, {}, [&](const LogRow& row) { auditor.add(row); });
  return auditor.finish();
}

std::vector<LogRow> replayed_rows(const Setup& setup, std::uint64_t seed, std::uint64_t runs) {
  std::vector<LogRow> rows;
  for (std::uint64_t run = 1; run <= runs; ++run) {
    for (LogRow& row : log_of_run(*setup.design, trace_run(setup, seed, run), run, std::nullopt)) {
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

std::string findings_in_brief(const AuditReport& report) {
  std::vector<std::string> lines;
  lines.reserve(report.findings.size());
  for (const AuditFinding& finding : report.findings) {
    lines.push_back(fmt::format("{} {} x{} @{}", finding.code->name, finding.id, finding.count,
                                finding.place.line));
  }
  return join(lines, "; ");
}

}  // namespace perksim
