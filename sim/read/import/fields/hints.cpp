#include "sim/read/import/fields/hints.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/schema/draft_content.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {

namespace {

/// The name that stands for a column and its numbered siblings, such as `needs` for `needs1`.
std::string list_of(const Collection& collection, const std::string& name) {
  const std::string list = list_name_of(name);
  const auto is_sibling = [&](const Column& column) { return list_name_of(column.name) == list; };
  const auto is_plain = [&](const Column& column) { return fold(column.name) == list; };
  const bool has_siblings = !list.empty() &&
                            std::ranges::count_if(collection.columns, is_sibling) > 1 &&
                            std::ranges::none_of(collection.columns, is_plain);
  return has_siblings ? list : name;
}

}  // namespace

std::string way_to_read(const Collection& collection, std::string_view field,
                        const std::string& name) {
  std::vector<std::string> names;
  const KeyInfo* key = entry_key(field);
  const bool adds_up =
      key != nullptr && (key->names_entries || key->name == "max_rank" || key->name == "changes");
  for (const Column* column : collection.columns_read_as(field)) {
    if (adds_up && !name.empty() && column->name != name) names.push_back(column->name);
  }
  if (!name.empty())
    names.insert(field == "max_rank" ? names.begin() : names.end(),
                 key != nullptr && key->names_entries ? list_of(collection, name) : name);
  if (collection.import.is_from_options) {
    // In an option a comma separates names, and ? matches it.
    for (std::string& each : names) std::ranges::replace(each, ',', '?');
    return "add --field " +
           shell_word(fmt::format("{}={}", field, names.empty() ? "null" : join(names, ",")));
  }
  JsonValue value = names.size() == 1 ? JsonValue(names[0]) : JsonValue::list(names);
  if (names.empty()) value = {};
  const std::string pair = fmt::format("{}: {}", in_quotes(field), printable(to_json(value)));
  return "give the import " + (field == "edges" ? pair : "\"fields\": {" + pair + "}");
}

std::string way_to_ignore(const Collection& collection, const std::string& name) {
  if (!collection.import.is_from_options) {
    return fmt::format("give the import \"ignored\": [{}]", in_quotes(name));
  }
  if (collection.strictness.is_design) return "start its name with _";
  return "add " + ignore_option(codes::unread_field, name);
}

std::string way_to_ignore(const Collection& collection, const Column& column) {
  return way_to_ignore(collection, collection.import.is_from_options
                                       ? column.name
                                       : list_of(collection, column.name));
}

void report_doubt(const Collection& collection, const Column& column, WordedReading used,
                  WordedReading other, ValueReader& reader) {
  reader.findings.push_back(
      {&codes::ambiguous_reading,
       column.cells[0].key.place(),
       column.name,
       fmt::format("{} was read as {}, but it may be {}", in_quotes(column.name), used.words,
                   other.words),
       {fmt::format("if it is {}, {}", other.words,
                    way_to_read(collection, other.field, column.name)),
        "if it was read right, " + way_to_read(collection, used.field, column.name)},
       severity_of_doubt(collection.strictness.format)});
}

}  // namespace perksim
