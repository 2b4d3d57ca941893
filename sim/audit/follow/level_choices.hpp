#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/audit/hand/rulebook.hpp"
#include "sim/odds/level_sources.hpp"

namespace perksim {

/// How far a level has got with its choices, and so which source may give the next one. The game
/// rolls the sources and their numbers of choices as the level begins; here each roll is left open
/// until a hand tells something about it.
class LevelChoices {
 public:
  /// One way for the level to go on.
  struct Option {
    SourceIndex source = level_up_source;
    double chance = 1;
    int given = 1;  ///< how many choices the source has then given
  };

  /// Takes the chances from what is owned as the level begins.
  void begin(Rulebook& book, const Holdings& holdings);

  /// The sources that the next choice may come from. `book` must have the run's holdings.
  std::vector<Option> options(Rulebook& book) const;
  /// The same if no choice were dropped for having nothing to offer.
  std::vector<Option> options_with_empty_ones(const Design& design) const;
  /// Every source that the level may have, for when the log has lost count of its choices.
  std::vector<Option> any_source(bool closed_ones_too) const;
  /// The chance that no further hand comes.
  double chance_of_end(Rulebook& book) const;
  /// Whether a source was open as the level began. It must be one that covers the level.
  bool was_open(SourceIndex source) const;
  std::size_t source_count() const { return sources_.size(); }

  void take(const Option& option);
  bool operator==(const LevelChoices& other) const;

 private:
  template <class ChanceOfOffer>
  double list(const Design& design, ChanceOfOffer chance_of_offer,
              std::vector<Option>& options) const;

  std::vector<LevelSource> sources_;
  SourceIndex latest_ = none;
  int given_ = 0;
};

}  // namespace perksim
