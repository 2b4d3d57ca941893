#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// The multinomial logit: an option is chosen in proportion to its appeal. Only + - * / and sqrt are
// used, so every platform fits the same numbers.

namespace perksim {

/// Choices among options that are numbered from 0, where the last number stands for skipping.
struct LogitChoices {
  struct Choice {
    std::uint32_t begin = 0;  ///< its options in `options`, ascending; one may be there twice
    std::uint32_t end = 0;
    std::uint32_t chosen = 0;
  };

  std::uint32_t skip = 0;  ///< the number of skipping, and so the count of the cards
  std::vector<std::uint32_t> options;
  std::vector<Choice> choices;

  std::span<const std::uint32_t> options_of(const Choice& choice) const {
    return std::span(options).subspan(choice.begin, choice.end - choice.begin);
  }
};

/// The likeliest appeal of each option, given that choice i was made `times[i]` times.
///
/// Each option also counts as having won `logit_prior_picks` choices against a card of appeal 1,
/// and lost as many. That pulls it toward 1 where choices are few, keeps it finite if it always won
/// or lost, and fixes the scale, which the choices alone leave open.
std::vector<double> fit_logit(const LogitChoices& data, std::span<const double> times);

inline constexpr double logit_prior_picks = 1;

}  // namespace perksim
