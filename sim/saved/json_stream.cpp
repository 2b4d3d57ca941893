#include "sim/saved/json_stream.hpp"

#include <utility>

namespace perksim {

JsonStream::JsonStream(const JsonValue& head, int open_depth, TextSink sink)
    : text_(to_json(head, open_depth)), open_depth_(open_depth), sink_(std::move(sink)) {
  text_.erase(text_.rfind(']'));
}

void JsonStream::add(const JsonValue& item) {
  constexpr std::size_t most_held_back = std::size_t{4} << 20;
  constexpr std::string_view new_line = "\n    ";
  if (std::exchange(has_items_, true)) text_ += ',';
  text_ += new_line;
  const std::string json = to_json(item, open_depth_ - 2);
  std::size_t start = 0;
  for (std::size_t end = 0; (end = json.find('\n', start)) != std::string::npos; start = end + 1) {
    text_.append(json, start, end - start).append(new_line);
  }
  text_.append(json, start);
  if (text_.size() < most_held_back) return;
  sink_(text_);
  text_.clear();
}

void JsonStream::finish(const JsonValue::Object& tail) {
  text_ += has_items_ ? "\n  ]" : "]";
  for (const auto& member : tail) {
    text_ += ",\n  " + to_json(member.first) + ": " + to_json(member.second);
  }
  sink_(text_ + "\n}\n");
}

}  // namespace perksim
