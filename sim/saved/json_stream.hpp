#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "sim/base/json_value.hpp"

namespace perksim {

using TextSink = std::function<void(std::string_view)>;

/// Writes an object with one long list in it, an item at a time, to the bytes that `to_json` and a
/// line end would give. Small documents reach the sink in one piece, at the end.
class JsonStream {
 public:
  /// The last member of `head` is the list, still empty. `open_depth` is at least 2.
  JsonStream(const JsonValue& head, int open_depth, TextSink sink);

  /// An object.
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
