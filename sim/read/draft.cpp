#include "sim/read/draft.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "sim/read/content.hpp"
#include "sim/read/fault.hpp"
#include "sim/read/json.hpp"
#include "sim/read/shape.hpp"

namespace perksim {
namespace {

DraftEntry plain_entry(const Datum& written, bool is_skill) {
  DraftEntry entry{.place = written.place, .is_skill = is_skill};
  for (Datum field : written.parts) {
    const KeyInfo* key = find_key(entry_shape().keys, field.key);
    if (key == nullptr || !key->applies_to(is_skill) || field.is_empty()) continue;
    field.key = key->name;
    if (key->name == "id") {
      entry.id = field.text;
      entry.place = field.place;
    } else {
      entry.fields.push_back(field);
    }
  }
  return entry;
}

}  // namespace

Draft read_bytes(const std::string& name, std::string bytes, const ReadOptions& /*options*/) {
  const auto content = std::make_shared<DraftContent>();
  content->name = std::filesystem::path(name).stem().string();
  content->place.file = std::make_shared<SourceFile>(name, std::move(bytes));
  try {
    const Document document = parse_json(content->place.file);
    for (Datum& member : to_datum(Node(document)).parts) {
      if (member.key == "variants") content->variants = member.parts;
      if (member.key == "upgrades" || member.key == "skills") {
        for (const Datum& entry : member.parts) {
          content->entries.push_back(plain_entry(entry, member.key == "skills"));
        }
      } else if (const KeyInfo* key = find_key(rules_shape().keys, member.key)) {
        member.key = key->name;
        content->rules.push_back(member);
      }
    }
    std::ranges::stable_sort(content->entries, {}, &DraftEntry::is_skill);
    content->variant_findings = check_variants(*content);
  } catch (const Fault& fault) {
    content->findings.push_back(fault.finding());
    content->is_complete = false;
  }
  return {content};
}

Draft read_files(std::span<const std::string> paths, const ReadOptions& options) {
  std::ifstream file(paths[0], std::ios::binary);
  if (!file) throw Error("cannot open " + paths[0]);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return read_bytes(paths[0], bytes.str(), options);
}

}  // namespace perksim
