#include "sim/saved/saved_report.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "sim/read/describe.hpp"
#include "sim/saved/report_json.hpp"

namespace perksim {
namespace {

/// What the first pass over a report keeps of a scenario.
struct ScenarioOutline {
  std::string header;             ///< JSON: the `header_keys`, and `metrics` as an empty object
  std::vector<bool> has_metrics;  ///< by index in the catalog
};

constexpr std::array<std::string_view, 7> header_keys{"id",     "policy",   "variant", "set",
                                                      "tricks", "revision", "metrics"};

ScenarioOutline outline_of(JsonCursor& cursor, MetricCatalog& catalog) {
  if (cursor.peek() != '{') return {std::string(cursor.value())};
  ScenarioOutline outline{"{"};
  const auto note_metrics = [&] {
    std::size_t likely = 0;
    cursor.for_each_member([&](std::string_view name) {
      const std::size_t index = catalog.find_or_add(name, likely);
      likely = index + 1;
      outline.has_metrics.resize(catalog.ids().size());
      outline.has_metrics[index] = true;
      cursor.value();
    });
    return std::string_view("{}");
  };
  cursor.for_each_member([&](std::string_view key) {
    const auto* kept = std::ranges::find(header_keys, key);
    const std::string_view value =
        key == "metrics" && cursor.peek() == '{' ? note_metrics() : cursor.value();
    if (kept != header_keys.end()) outline.header += fmt::format(R"("{}":{},)", *kept, value);
  });
  outline.header += '}';
  return outline;
}

JsonValue read_saved_design(const SavedValue& saved) {
  JsonValue design = JsonValue::object();
  for (const char* part : {"rules", "entries"}) design.add(part, saved[part].object());
  return design;
}

EntryLabels read_entry_labels(const SavedValue& design) {
  std::map<std::string, std::string> names;
  for (const auto& entry : design["entries"].object()) names.emplace(entry.first, "");
  if (design.has("names")) {
    for (const auto& name : design["names"].members()) names[name.first] = name.second.text();
  }
  return {names.begin(), names.end()};
}

SavedScenario read_scenario_header(const SavedValue& saved) {
  SavedScenario scenario{saved["id"].text(), saved["policy"].text()};
  if (saved.has("variant")) scenario.variant = saved["variant"].text();
  scenario.set = saved["set"].object();
  scenario.tricks = read_tricks(saved["tricks"]);
  scenario.revision =
      saved.has("revision") ? static_cast<int>(saved["revision"].whole(1, 1'000'000)) : 1;
  saved["metrics"].object();  // for its errors
  return scenario;
}

/// All scenarios of a variant share its design.
void add_variant_designs(const SavedValue& design, std::vector<SavedScenario>& scenarios) {
  std::map<std::string, std::shared_ptr<const JsonValue>> by_variant;
  for (SavedScenario& scenario : scenarios) {
    if (!scenario.variant) continue;
    auto& shared = by_variant[*scenario.variant];
    if (!shared) {
      const bool has_own = design.has("variants") && design["variants"].has(*scenario.variant);
      shared = std::make_shared<const JsonValue>(
          read_saved_design(has_own ? design["variants"][*scenario.variant] : design));
    }
    scenario.design = shared;
  }
}

}  // namespace

SavedReport read_report(SavedBytes bytes) {
  const auto catalog = std::make_shared<MetricCatalog>();
  std::vector<ScenarioOutline> outlines;
  SavedFile file = open_saved(std::move(bytes), "report", report_format,
                              [&](JsonCursor& cursor, std::size_t index) {
                                outlines.resize(index);
                                outlines.push_back(outline_of(cursor, *catalog));
                              });
  const auto list = std::make_shared<const ScenarioList>(std::move(file.scenarios));
  const SavedValue saved(file.head, list->file_name());
  SavedReport report{list->file_name(), saved["version"].text(),
                     read_saved_design(saved["design"])};
  const SavedValue design = saved["design"];
  report.is_rewritten = design.has("digest") &&
                        design["digest"].text() !=
                            digest_of_description(design["rules"].raw(), design["entries"].raw());
  report.entry_labels = read_entry_labels(design);
  report.seed = saved["seed"].whole_text();
  report.runs = saved["runs"].whole(1, limits::runs);
  saved["scenarios"].list();  // for its errors
  if (outlines.empty()) throw saved["scenarios"].damaged("is empty");
  report.scenarios.reserve(outlines.size());
  for (std::size_t index = 0; index < outlines.size(); ++index) {
    const JsonValue header = list->parse(std::move(outlines[index].header));
    report.scenarios.push_back(read_scenario_header(list->located(header, index)));
    report.scenarios.back().metrics = {
        catalog, std::move(outlines[index].has_metrics),
        [list, index, catalog] { return read_metrics(*list, index, *catalog); }};
  }
  add_variant_designs(design, report.scenarios);
  return report;
}

}  // namespace perksim
