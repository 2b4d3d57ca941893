#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace perksim {

/// The program's JSON as an independent, strict parser reads it. Whatever is malformed, absent or
/// of another type throws.
class ParsedJson {
 public:
  explicit ParsedJson(std::string_view text);

  ParsedJson operator[](const std::string& key) const;
  ParsedJson operator[](std::size_t index) const;
  bool has(const std::string& key) const;
  std::size_t size() const;
  /// Sorted.
  std::vector<std::string> keys() const;
  std::vector<ParsedJson> items() const;

  /// "null", "boolean", "number", "string", "array" or "object".
  std::string type_name() const;
  double number() const;
  bool truth() const;
  std::string text() const;
  /// Compact JSON with sorted keys, for comparing a whole value.
  std::string dump() const;

 private:
  struct Node;
  explicit ParsedJson(std::shared_ptr<const Node> node);

  std::shared_ptr<const Node> node_;
};

}  // namespace perksim
