#include "sim/saved/saved_value.hpp"

#include <charconv>

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim {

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
