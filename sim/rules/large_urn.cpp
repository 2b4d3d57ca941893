#include "sim/rules/large_urn.hpp"

#include <algorithm>
#include <limits>

namespace perksim {
namespace {

constexpr Mass past_the_list = std::numeric_limits<Mass>::max();

/// The first step of a search by fours over so many places. Never below 4, so that short lists all
/// take two steps and the processor can predict the loop.
std::size_t first_step_for(std::size_t places) {
  std::size_t step = 4;
  while (4 * step < places) step *= 4;
  return step;
}

}  // namespace

LargeUrn::LargeUrn(std::span<const Ball> all, std::span<const Ball> open)
    : column_count_(open.size()),
      ends_(4 * first_step_for(all.size()) + 1, past_the_list),
      list_(all.size() + 1),
      first_balls_(open.begin(), open.end()) {
  for (const Ball& ball : open) first_mass_ += ball.mass;
  build_table();
  refill();
}

void LargeUrn::add(Ball ball) {
  list_[listed_] = ball;
  ends_[listed_] = total_ += ball.mass;
  if (++listed_ > 4 * first_step_) first_step_ *= 4;
}

/// A sweep costs a few cycles a ball, and closed mass a rejection in its share of all later draws.
Mass LargeUrn::mass_worth_a_sweep() const {
  constexpr std::size_t balls_worth_all_rejections = 128;
  const std::size_t price = std::min(size(), balls_worth_all_rejections / 2);
  return total_ / balls_worth_all_rejections * price;
}

void LargeUrn::build_table() {
  const std::size_t count = first_balls_.size();
  const UnsignedWide column_mass = first_mass_;
  std::vector<UnsignedWide> left(count);  // scaled by the count, so that all stays exact
  std::vector<std::size_t> light;
  std::vector<std::size_t> heavy;
  for (std::size_t at = 0; at < count; ++at) {
    columns_.push_back({0, {first_balls_[at].upgrade, first_balls_[at].upgrade}});
    left[at] = UnsignedWide{first_balls_[at].mass} * count;
    (left[at] < column_mass ? light : heavy).push_back(at);
  }
  while (!light.empty()) {
    const std::size_t at = light.back();
    const std::size_t donor = heavy.back();
    light.pop_back();
    columns_[at].split = static_cast<std::uint64_t>((left[at] << 64) / column_mass);
    columns_[at].upgrades[1] = first_balls_[donor].upgrade;
    left[donor] -= column_mass - left[at];
    if (left[donor] < column_mass) {
      heavy.pop_back();
      light.push_back(donor);
    }
  }
}

void LargeUrn::refill() {
  table_mass_ = first_mass_;
  closed_mass_ = 0;
  end_list(0, first_mass_);
  changed_ = false;
}

void LargeUrn::end_list(std::size_t length, Mass total) {
  for (std::size_t at = length; at <= std::max(length, listed_); ++at) ends_[at] = past_the_list;
  listed_ = length;
  total_ = total;
  first_step_ = first_step_for(length);
}

}  // namespace perksim
