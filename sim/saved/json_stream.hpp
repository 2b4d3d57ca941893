#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "sim/base/json_value.hpp"

namespace perksim {

using TextSink = std::function<void(std::string_view)>;

/// Writes a JSON object that has one long list in it, such as a sweep's report, an item at a time.
/// The bytes are those that `to_json` and a line end would give. Small documents reach the sink in
/// one piece, at the end.
class JsonStream {
 public:
  /// The last member of `head` is the list, still empty. `open_depth` is at least 2.
  JsonStream(const JsonValue& head, int open_depth, TextSink sink);

  /// Adds an item to the list. It must be an object.
  void add(const JsonValue& item);
  /// `tail` holds plain values that follow the list.
  void finish(const JsonValue::Object& tail = {});

 private:
  std::string text_;
  int open_depth_;
  TextSink sink_;
  bool has_items_ = false;
};

}  // namespace perksim
