#pragma once

#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "sim/audit/hand/fault.hpp"

namespace perksim {

/// Gathers faults into findings: one for each code and id, worded after its first fault.
class FindingList {
 public:
  /// Where a fault happened.
  struct Scene {
    const Design& design;
    const LogPlace& place;
    std::uint64_t row = 0;  ///< counted over all files
    SourceIndex source = level_up_source;
    Level level = 0;
  };

  void add(const Fault& fault, const Scene& scene);
  void add_all(const FindingList& other);
  std::size_t unknown_ids() const { return unknown_ids_; }

  /// In the order of their codes, and the most frequent first. Where pity gave several cards of a
  /// rarity no chance, the fault is pity's and they make one finding, except for the cards whose
  /// odds are found wrong in `by_statistics`.
  std::vector<AuditFinding> findings(std::span<const AuditFinding> by_statistics) const;

 private:
  struct Item {
    AuditFinding finding;
    std::uint64_t row = 0;
  };
  /// A code's name, an id, and what keeps two findings for those apart: the rarity that pity gave
  /// no chance, or whether a hand was too long.
  using Key = std::tuple<std::string_view, std::string, std::string>;

  static void join(std::map<Key, Item>& items, const Key& key, const Item& item);

  std::map<Key, Item> items_;
  std::size_t unknown_ids_ = 0;
};

}  // namespace perksim
