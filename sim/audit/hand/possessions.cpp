#include "sim/audit/hand/possessions.hpp"

#include <algorithm>

namespace perksim {
namespace {

template <class Item>
void insert_once(std::vector<Item>& items, Item item) {
  const auto at = std::ranges::lower_bound(items, item);
  if (at == items.end() || *at != item) items.insert(at, item);
}

template <class Item>
void keep_those_in(std::vector<Item>& items, const std::vector<Item>& others) {
  std::erase_if(items, [&](Item item) { return !std::ranges::binary_search(others, item); });
}

}  // namespace

void Possessions::gain(EntryIndex entry) {
  auto at = std::ranges::lower_bound(gains, entry, {}, &Gain::entry);
  if (at == gains.end() || at->entry != entry) at = gains.insert(at, {entry, 0});
  ++at->ranks;
}

void Possessions::banish(EntryIndex upgrade) { insert_once(banished, upgrade); }
void Possessions::take_place(SourceIndex source) { insert_once(places, source); }

void Possessions::keep_common(const Possessions& other) {
  for (Gain& own : gains) {
    const auto at = std::ranges::lower_bound(other.gains, own.entry, {}, &Gain::entry);
    const bool is_shared = at != other.gains.end() && at->entry == own.entry;
    own.ranks = is_shared ? std::min(own.ranks, at->ranks) : 0;
  }
  std::erase_if(gains, [](const Gain& own) { return own.ranks == 0; });
  keep_those_in(banished, other.banished);
  keep_those_in(places, other.places);
}

bool Possessions::includes(const Possessions& other) const {
  auto own = gains.begin();
  for (const Gain& theirs : other.gains) {
    while (own != gains.end() && own->entry < theirs.entry) ++own;
    if (own == gains.end() || own->entry != theirs.entry || own->ranks < theirs.ranks) return false;
  }
  return std::ranges::includes(banished, other.banished) &&
         std::ranges::includes(places, other.places);
}

void Possessions::clear() {
  gains.clear();
  banished.clear();
  places.clear();
}

}  // namespace perksim
