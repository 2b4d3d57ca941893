#include "tests/read/reading.hpp"

#include "sim/base/text.hpp"
#include "sim/read/describe.hpp"
#include "tests/support/memory_storage.hpp"

namespace perksim {
namespace {

std::string compact_json(const JsonValue& value) {
  std::string text = to_json(value);
  std::erase(text, ' ');
  return text;
}

}  // namespace

Draft draft_of(const NamedTexts& files, const ReadOptions& options, std::size_t named) {
  std::vector<std::string> paths;
  for (std::size_t i = 0; i < named; ++i) paths.push_back(files[i].first);
  return read_files(MemoryStorage({files.begin(), files.end()}), paths, options);
}

std::string outcome_of(const Draft& draft, const std::vector<Override>& overrides) {
  Resolution resolution = resolve(draft, {}, overrides);
  for (Finding& finding : resolution.findings) finding.hints.clear();
  if (!resolution.findings.empty()) return std::string(trim(listing_of(resolution.findings)));
  std::vector<std::string> entries;
  const JsonValue described = describe_entries(resolution.design);
  for (const auto& entry : *described.as<JsonValue::Object>()) {
    entries.push_back(entry.first + compact_json(entry.second));
  }
  return join(entries, " ");
}

std::string outcome_of(const std::string& name, const std::string& bytes,
                       const ReadOptions& options) {
  return outcome_of(draft_of({{name, bytes}}, options));
}

std::string links_of(const Draft& draft, const std::vector<Override>& overrides) {
  const Resolution resolution = resolve(draft, {}, overrides);
  std::vector<std::string> words;
  for (const Finding& finding : resolution.findings) {
    if (finding.severity != Severity::note)
      words.push_back(std::string("[") + finding.code->name + "]");
  }
  for (const Entry& entry : resolution.design.entries) {
    const std::string needed = entry.is_unlinked ? "never" : describe(entry.requirement);
    words.push_back(entry.id + (entry.requirement.is_empty() ? "" : "<" + needed));
  }
  return join(words, " ");
}

std::string links_of(const std::string& json, const ReadOptions& options) {
  return links_of(draft_of({{"tree.json", json}}, options));
}

std::string findings_of(const std::string& json) {
  return listing_of(resolution_of(json).findings);
}

std::string rule_of(const Design& design, const std::string& key) {
  const JsonValue rules = describe_rules(design);
  return rules.find(key) == nullptr ? "" : compact_json(*rules.find(key));
}

}  // namespace perksim
