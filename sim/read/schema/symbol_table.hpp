#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/design/index.hpp"

namespace perksim {

/// How a SymbolTable compares names: letter for letter, or after `fold`.
enum class NameMatch : std::uint8_t { exact, folded };

/// Numbers names 0, 1, 2... in the order of their arrival, and looks them up.
template <class Index = std::uint32_t>
class SymbolTable {
 public:
  explicit SymbolTable(NameMatch match) : match_(match) {}

  /// The position of a name; `none` if it is not known.
  Index find(const std::string& name) const {
    const auto found =
        match_ == NameMatch::exact ? positions_.find(name) : positions_.find(fold(name));
    return found == positions_.end() ? none : found->second;
  }
  bool has(const std::string& name) const { return find(name) != none; }
  /// Takes the next position even for a known name, which keeps its first.
  Index append(const std::string& name) {
    const auto next = static_cast<Index>(names_.size());
    positions_.emplace(match_ == NameMatch::exact ? name : fold(name), next);
    names_.push_back(name);
    return next;
  }
  /// The position of a name, which is appended if it is new.
  Index intern(const std::string& name) {
    const Index known = find(name);
    return known != none ? known : append(name);
  }
  const std::vector<std::string>& all() const { return names_; }

 private:
  NameMatch match_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, Index> positions_;
};

}  // namespace perksim
