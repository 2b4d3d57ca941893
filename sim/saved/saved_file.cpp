#include "sim/saved/saved_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/formats/json.hpp"

namespace perksim {
namespace {

constexpr std::array<std::string_view, 8> own_kinds{"report", "shard", "lint", "check",
                                                    "diff",   "tune",  "odds", "audit"};

std::string how_to_make(std::string_view kind) {
  return kind == "shard" ? "run and sweep write one when given --shard I/N"
                         : "run and sweep write one when given --format json";
}

JsonValue parse_saved(const std::string& name, std::string_view bytes, std::string_view kind) {
  try {
    return read_json(name, std::string(bytes));
  } catch (const Error& error) {
    // A few bytes may be too few to claim a kind.
    const bool was_ours = claimed_kind(bytes) || (bytes.size() < 40 && bytes.starts_with('{'));
    if (was_ours || trim(bytes).empty()) {
      const char* fault = trim(bytes).empty() ? "empty" : "cut off or damaged";
      throw Error(fmt::format("{} is {}", in_quotes(name), fault), "make it again");
    }
    throw Error(fmt::format("{} is not a perksim {}: {}", in_quotes(name), kind, error.what()),
                how_to_make(kind));
  }
}

}  // namespace

std::optional<std::string> claimed_kind(std::string_view bytes) {
  // Drop blanks, and the zero bytes of the UTF-16 that PowerShell's > writes.
  std::string start(bytes.substr(0, 400));
  std::erase_if(start, [](char letter) { return static_cast<unsigned char>(letter) <= ' '; });
  const std::size_t top_level_end = start.find_first_of("{[", start.find('{') + 1);
  for (const auto kind : own_kinds) {
    if (start.find(fmt::format(R"("kind":"{}")", kind)) < top_level_end) return std::string(kind);
  }
  return std::nullopt;
}

JsonValue open_saved(const std::string& name, std::string_view bytes, std::string_view kind,
                     int known_format) {
  JsonValue json = parse_saved(name, bytes, kind);
  const JsonValue* stated = json.find("kind");
  if (stated == nullptr || *stated != JsonValue(kind)) {
    const bool is_shard = stated != nullptr && *stated == JsonValue("shard");
    const bool is_report = stated != nullptr && *stated == JsonValue("report");
    throw Error(is_shard || is_report
                    ? fmt::format("{} is a {}, not a {}", in_quotes(name),
                                  is_shard ? "shard" : "report", kind)
                    : fmt::format("{} is not a perksim {}", in_quotes(name), kind),
                is_shard ? "join the shards first: perksim merge SHARD... --output report.json"
                         : how_to_make(kind));
  }
  const auto format = SavedValue(json, name)["format"].whole(1, std::numeric_limits<int>::max());
  if (format > static_cast<std::uint64_t>(known_format)) {
    throw Error(
        fmt::format("{} is a {} of format {}, newer than the format {} that this perksim reads",
                    in_quotes(name), kind, format, known_format),
        "use a newer perksim, or make the file again with this one");
  }
  return json;
}

template <class Type>
const Type& SavedValue::as(std::string_view wanted) const {
  const Type* content = value_->as<Type>();
  if (content == nullptr) throw damaged(fmt::format("is not {}", wanted));
  return *content;
}

std::string SavedValue::path_to(std::string_view key) const {
  return fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key);
}

bool SavedValue::has(std::string_view key) const {
  const JsonValue* member = value_->find(key);
  return member != nullptr && *member != JsonValue();
}

SavedValue SavedValue::operator[](std::string_view key) const {
  const JsonValue* member = value_->find(key);
  if (member == nullptr) throw SavedValue(*value_, file_, path_to(key)).damaged("is missing");
  return {*member, file_, path_to(key)};
}

std::vector<SavedValue> SavedValue::items() const {
  std::vector<SavedValue> found;
  for (const auto& item : list()) {
    found.emplace_back(item, file_, fmt::format("{}[{}]", path_, found.size()));
  }
  return found;
}

std::vector<std::pair<std::string, SavedValue>> SavedValue::members() const {
  std::vector<std::pair<std::string, SavedValue>> found;
  for (const auto& member : object()) {
    found.emplace_back(member.first, SavedValue(member.second, file_, path_to(member.first)));
  }
  return found;
}

const JsonValue::List& SavedValue::list() const { return as<JsonValue::List>("a list"); }
const JsonValue::Object& SavedValue::object() const { return as<JsonValue::Object>("an object"); }
const std::string& SavedValue::text() const { return as<std::string>("text"); }
bool SavedValue::truth() const { return as<bool>("true or false"); }

std::vector<std::string> SavedValue::texts() const {
  std::vector<std::string> found;
  for (const auto& item : items()) found.push_back(item.text());
  return found;
}

double SavedValue::number() const {
  const auto* whole_number = value_->as<std::int64_t>();
  return whole_number != nullptr ? static_cast<double>(*whole_number) : as<double>("a number");
}

std::uint64_t SavedValue::whole(std::uint64_t least, std::uint64_t most) const {
  const auto number = static_cast<std::uint64_t>(as<std::int64_t>("a whole number"));
  if (number < least || number > most) throw damaged("is out of range");
  return number;
}

std::uint64_t SavedValue::whole_text() const {
  const std::string& digits = text();
  std::uint64_t number = 0;
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (read.ec != std::errc{} || read.ptr != digits.data() + digits.size()) {
    throw damaged("is not a whole number");
  }
  return number;
}

Error SavedValue::damaged(std::string_view fault) const {
  return Error(fmt::format("{} is damaged: {} {}", in_quotes(file_), printable(path_), fault),
               "make it again");
}

}  // namespace perksim
