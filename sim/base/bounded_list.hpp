#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace perksim {

/// A vector of fixed capacity for hot loops: adding an item needs no allocation and no branch. The
/// caller must not exceed the capacity, which is not checked.
template <class Item>
class BoundedList {
 public:
  explicit BoundedList(std::size_t capacity = 0) : items_(capacity + 1) {}

  void push(const Item& item) { items_[size_++] = item; }
  /// Adds the item only if the condition holds, without a branch that could be mispredicted. It
  /// always writes, which is why the storage has one spare item.
  void push_if(bool condition, const Item& item) {
    items_[size_] = item;
    size_ += condition ? 1 : 0;
  }
  /// Grows the capacity, if need be, so that so many more items fit.
  void make_room_for(std::size_t more) {
    if (size_ + more >= items_.size()) items_.resize(2 * (size_ + more) + 1);
  }
  void shrink_to(std::size_t size) { size_ = size; }
  void clear() { size_ = 0; }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Item& operator[](std::size_t index) { return items_[index]; }
  const Item& operator[](std::size_t index) const { return items_[index]; }
  const Item* begin() const { return items_.data(); }
  const Item* end() const { return items_.data() + size_; }
  std::span<const Item> items() const { return {items_.data(), size_}; }

 private:
  std::vector<Item> items_;
  std::size_t size_ = 0;
};

}  // namespace perksim
