#include "sim/sampling/alias_table.hpp"

#include <algorithm>
#include <bit>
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
    : ends_(4 * first_step_for(all.size()) + 1, past_the_list),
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

/// A column takes a light ball whole and fills up from a heavy one. There are at least as many full
/// columns left as balls, so a heavy one is always at hand. The last column, which the total may
/// cut short, goes first and takes no light ball.
void LargeUrn::build_table() {
  if (first_balls_.empty()) return;
  column_bits_ = static_cast<int>(std::bit_width(first_mass_ / (first_balls_.size() + 1))) - 1;
  const Mass width = Mass{1} << column_bits_;
  columns_.resize((first_mass_ - 1) / width + 1);

  std::vector<Ball> light;
  std::vector<Ball> heavy;
  for (const Ball& ball : first_balls_) (ball.mass < width ? light : heavy).push_back(ball);
  for (std::size_t index = columns_.size(); index-- > 0;) {
    Column& column = columns_[index];
    column.split = index * width;
    Mass room = std::min(width, first_mass_ - column.split);
    if (room == width && !light.empty()) {
      column.upgrades[0] = light.back().upgrade;
      column.split += light.back().mass;
      room -= light.back().mass;
      light.pop_back();
    }
    Ball& donor = heavy.back();
    column.upgrades[1] = donor.upgrade;
    donor.mass -= room;
    if (donor.mass >= width) continue;
    if (donor.mass > 0) light.push_back(donor);
    heavy.pop_back();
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
