#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "sim/design/entry.hpp"

namespace perksim {

/// The cards on offer in one choice, in order. Its storage is fixed, so dealing never allocates.
class Hand {
 public:
  /// Loops over a hand are compiled a second time for this size, and unrolled.
  static constexpr std::size_t usual_size = 3;

  void add(Card card) { cards_[size_++] = card; }
  /// For a loop that keeps the count in a register: `put` each card, then `resize`.
  void put(std::size_t position, Card card) { cards_[position] = card; }
  void resize(std::size_t size) { size_ = size; }
  /// Keeps the cards for which `keep(position)` is true, in their order.
  template <class Keep>
  void keep_only(Keep keep) {
    std::size_t kept = 0;
    for (std::size_t position = 0; position < size_; ++position) {
      if (keep(position)) cards_[kept++] = cards_[position];
    }
    size_ = kept;
  }
  void clear() { size_ = 0; }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const Card& operator[](std::size_t position) const { return cards_[position]; }
  const Card* begin() const { return cards_.data(); }
  const Card* end() const { return cards_.data() + size_; }

  template <class Visit>
  void for_each(Visit visit) const {
    if (size_ == usual_size) {
#pragma GCC unroll 3
      for (std::size_t position = 0; position < usual_size; ++position) visit(cards_[position]);
    } else {
      for (const Card card : *this) visit(card);
    }
  }

  /// The first position that holds the upgrade; `size()` if none does.
  std::size_t position_of(EntryIndex upgrade) const {
    const auto is_it = [&](const Card& card) { return card.upgrade == upgrade; };
    return static_cast<std::size_t>(std::find_if(begin(), end(), is_it) - begin());
  }
  bool holds(EntryIndex upgrade) const { return position_of(upgrade) < size_; }

  /// Copies only the cards that are there.
  void assign(const Hand& other) {
    std::copy(other.begin(), other.end(), cards_.begin());
    size_ = other.size_;
  }

 private:
  std::array<Card, limits::offer_size> cards_;
  std::size_t size_ = 0;
};

}  // namespace perksim
