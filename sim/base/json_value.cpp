#include "sim/base/json_value.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "sim/base/utf8.hpp"

namespace perksim {
namespace {

class JsonWriter {
 public:
  explicit JsonWriter(int open_depth) : open_depth_(open_depth) {}

  void write(const JsonValue& value, int depth) {
    if (const auto* truth = value.as<bool>()) {
      out_ += *truth ? "true" : "false";
    } else if (const auto* whole = value.as<std::int64_t>()) {
      out_ += std::to_string(*whole);
    } else if (const auto* number = value.as<double>(); number && std::isfinite(*number)) {
      out_ += fmt::format("{}", *number + 0.0);  // adding 0 turns -0 into 0
    } else if (const auto* text = value.as<std::string>()) {
      write_text(*text);
    } else if (const auto* items = value.as<JsonValue::List>()) {
      const bool open = depth < open_depth_ && std::ranges::any_of(*items, is_container);
      write_members("[]", *items, open, depth,
                    [&](const JsonValue& item) { write(item, depth + 1); });
    } else if (const auto* members = value.as<JsonValue::Object>()) {
      write_members("{}", *members, depth < open_depth_, depth, [&](const auto& member) {
        write_text(member.first);
        out_ += ": ";
        write(member.second, depth + 1);
      });
    } else {
      out_ += "null";
    }
  }

  std::string take() { return std::move(out_); }

 private:
  static bool is_container(const JsonValue& value) {
    return value.as<JsonValue::List>() != nullptr || value.as<JsonValue::Object>() != nullptr;
  }

  template <class Members, class WriteMember>
  void write_members(std::string_view brackets, const Members& members, bool open, int depth,
                     WriteMember write_member) {
    out_ += brackets[0];
    for (const auto& member : members) {
      if (&member != members.data()) out_ += open ? "," : ", ";
      if (open) start_line(depth + 1);
      write_member(member);
    }
    if (open && !members.empty()) start_line(depth);
    out_ += brackets[1];
  }

  void start_line(std::size_t depth) {
    out_ += '\n';
    out_.append(2 * depth, ' ');
  }

  void write_text(std::string_view text) {
    out_ += '"';
    for_each_character(text, [&](std::int32_t code, std::string_view bytes) {
      if (code < 0) {
        out_ += "\\ufffd";
      } else if (code == '"' || code == '\\') {
        out_ += {'\\', bytes[0]};
      } else if (code == '\n') {
        out_ += "\\n";
      } else if (code < 0x20 || (code >= 0x7F && code < 0xA0)) {
        out_ += fmt::format("\\u{:04x}", code);
      } else {
        out_ += bytes;
      }
    });
    out_ += '"';
  }

  int open_depth_;
  std::string out_;
};

}  // namespace

void JsonValue::add(std::string key, JsonValue value) {
  std::get<Object>(data_).emplace_back(std::move(key), std::move(value));
}

void JsonValue::push(JsonValue value) { std::get<List>(data_).push_back(std::move(value)); }

const JsonValue* JsonValue::find(std::string_view key) const {
  if (const auto* members = as<Object>()) {
    for (const auto& member : *members) {
      if (member.first == key) return &member.second;
    }
  }
  return nullptr;
}

bool JsonValue::operator==(const JsonValue& other) const { return data_ == other.data_; }

std::string to_json(const JsonValue& value, int open_depth) {
  JsonWriter writer(open_depth);
  writer.write(value, 0);
  return writer.take();
}

}  // namespace perksim
