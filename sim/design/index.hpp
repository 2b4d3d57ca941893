#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

// Positions in a Design's lists. Each list has an index type of its own, so that passing a tag
// where an entry is meant does not compile. An index converts to a plain number by itself, which
// lets it subscript any array. The other way has to be spelled out: `EntryIndex{3}`.

namespace perksim {

enum EntryIndex : std::uint32_t {};
enum NameIndex : std::uint32_t {};
enum TagIndex : std::uint32_t {};
enum RarityIndex : std::uint32_t {};
enum SourceIndex : std::uint32_t {};
enum SlotIndex : std::uint32_t {};
enum BranchIndex : std::uint32_t {};
enum BuildIndex : std::uint32_t {};
enum PlayerIndex : std::uint32_t {};

/// Any of the index types: an unscoped enum of 32 bits.
template <class T>
concept IndexType = std::is_enum_v<T> && std::same_as<std::underlying_type_t<T>, std::uint32_t> &&
    std::convertible_to<T, std::uint32_t>;

template <IndexType Index>
constexpr Index& operator++(Index& index) {
  return index = Index{index + 1};
}

template <IndexType Index>
constexpr Index& operator--(Index& index) {
  return index = Index{index - 1};
}

/// The type of `none`, which fits every kind of index.
struct NoIndex {
  static constexpr std::uint32_t number = std::numeric_limits<std::uint32_t>::max();

  constexpr operator std::uint32_t() const { return number; }
  template <IndexType Index>
  constexpr operator Index() const {
    return Index{number};
  }
  template <IndexType Index>
  constexpr bool operator==(Index index) const {
    return index == number;
  }
};

/// The index of nothing: no slot, no branch, a fallback's rarity.
inline constexpr NoIndex none;

/// A vector that refuses to be subscripted with another list's kind of index.
template <IndexType Index, class Item>
class IndexedVector : public std::vector<Item> {
 public:
  using std::vector<Item>::vector;
  using std::vector<Item>::operator=;
  using std::vector<Item>::operator[];

  template <IndexType Other>
  requires(!std::same_as<Other, Index>) void operator[](Other) const = delete;

  /// The index after the last item, which the next one to be added will have.
  Index end_index() const { return static_cast<Index>(this->size()); }
};

}  // namespace perksim
