#include "sim/audit/hand/fault_wording.hpp"

#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/used_rules.hpp"
#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

using Wording = std::pair<std::string, std::string>;  // a message and its hint

class FaultWording {
 public:
  FaultWording(const Fault& fault, const Design& design, SourceIndex source, Level level)
      : fault_(fault), design_(design), source_(source), level_(level) {}

  Wording of_fault() const {
    using enum Fault::Kind;
    switch (fault_.kind) {
      case unknown_id: return of_unknown_id();
      case dead: return of_dead_card();
      case duplicate:
        return {card() + " was twice in one hand",
                "Look whether a drawn card is taken out of the pool before the next is drawn. If "
                "the game is meant to do this, switch off the trick pick-three."};
      case banished:
        return {
            card() + " was offered after it had left the pool",
            "Look whether every draw, in rerolls and from each source too, leaves out the "
            "banished cards, and whether that list lasts for the whole run." +
                std::string(uses_once(design_) ? " With \"once\", a card that was shown and not "
                                                 "picked leaves the pool too."
                                               : "")};
      case repeat:
        return {card() + " came back in a reroll while other cards were left",
                "Look whether a reroll keeps the old hand's cards out of the draw."};
      case short_hand:
        if (fault_.number == 0) {
          return {fmt::format("a hand{} was empty, though cards were left", from_source()),
                  "Look for a draw that gives up after some tries or on an empty rarity. If the "
                  "row is no hand at all, leave out its \"hand\"."};
        }
        return {fmt::format("a hand{} had {}, though there were enough for {}", from_source(),
                            count_of(fault_.number, "card"), fault_.due),
                "Look for a draw that gives up after some tries or on an empty rarity, or that "
                "drops a card without drawing another. If the size is meant, log \"offer_size\"."};
      case long_hand:
        return {fmt::format("a hand{} had {}, where the design gives {}", from_source(),
                            count_of(fault_.number, "card"), fault_.due),
                "Look for what adds a card, such as luck or a relic. If that is meant, log "
                "\"offer_size\", or give the design's entry a change of offer_size."};
      case missed_guarantee:
      case late_guarantee: return of_guarantee();
      case extra_choice:
        return {fmt::format("level {} had more choices than the design gives it", level_),
                "Look for a level-up that fires twice, or a row that is logged twice. If the hand "
                "came from somewhere else, log its \"source\"; if from a reroll, log that "
                "\"action\"."};
      case redrawn_hand:
        return {"a banish changed more of the hand than the banished card",
                "By the design the other cards stay. Look whether the game draws a whole new hand, "
                "and whether the row after a banish is the hand that followed it."};
      case refused: return of_refusal();
      default: return of_impossible_card();
    }
  }

 private:
  const Entry& entry() const { return design_.entries[fault_.entry]; }
  std::string card() const { return in_quotes(entry().id); }
  std::string rarity() const { return printable(design_.rarities[fault_.rarity].id); }
  std::string source() const { return in_quotes(design_.sources[source_].id); }
  std::string from_source() const { return design_.sources.size() > 1 ? " from " + source() : ""; }

  Wording of_unknown_id() const {
    // Any two ids of one or two letters are near each other.
    const auto meant =
        fault_.name.size() > 2 ? nearest(fault_.name, entry_ids(design_)) : std::nullopt;
    std::string hint =
        "Add it to the design, or make the log use the design's ids, which are exact.";
    for (const Entry& other : design_.entries) {
      if (other.name != fault_.name) continue;
      hint = fmt::format("That is the name of {}. Log ids, not names.", in_quotes(other.id));
    }
    return {fmt::format("{} is not in the design{}", in_quotes(fault_.name),
                        meant ? fmt::format(", which has {}", in_quotes(*meant)) : ""),
            hint};
  }

  Wording of_dead_card() const {
    const std::string shown = card() + " was offered ";
    switch (fault_.cause) {
      case DeadCause::maxed:
        return {shown + fmt::format("at its top rank, {}", entry().max_rank),
                "Look where the game takes maxed cards out of the pool, and for an off-by-one in "
                "the rank."};
      case DeadCause::requirement:
        return {shown + "without " + printable(describe(entry().requirement)),
                "Look where the game checks requirements. If the player can get the missing part "
                "outside a hand, log that as a \"gain\"."};
      case DeadCause::excluded:
        return {shown + "though it and something owned exclude each other",
                "Look whether the game checks exclusions in both directions."};
      case DeadCause::slot:
        return {shown + fmt::format("though the slot {} was full",
                                    in_quotes(design_.slots[entry().slot].id)),
                "Look whether the game counts a slot's places, starting gear included, before it "
                "offers a new card."};
      case DeadCause::replaced:
        return {shown + "after something had replaced it",
                "Look whether an evolution takes what it replaces out of the pool."};
      default:
        return {shown + fmt::format(
                            "at level {}, {}", level_,
                            level_ > entry().until_level
                                ? fmt::format("above its until_level of {}", entry().until_level)
                                : fmt::format("below its min_level of {}", entry().min_level)),
                "Look where the game checks a card's level, and whether it counts levels as the "
                "log does."};
    }
  }

  Wording of_impossible_card() const {
    using enum Fault::Kind;
    const char* const source_hint =
        "Look which list and which odds the game uses for this kind of offer, and whether the card "
        "has the same rarity there. If the hand came from another source, log its \"source\".";
    switch (fault_.kind) {
      case not_a_card:
        return {card() + " was offered as a card, but is a skill in the design",
                "Move it to the design's upgrades, or log its purchase as \"buy\"."};
      case other_source:
        return {fmt::format("{} came from {}, which does not have it", card(), source()),
                source_hint};
      case no_weight:
        return {card() + " was offered though it weighed 0",
                "Look whether the game leaves out cards of weight 0, also when a roll is exactly 0 "
                "or falls off the end of the list."};
      case other_rarity:
        return {
            fmt::format("{} was offered as {}, which it never is in the design", card(), rarity()),
            "Compare the card's rarities in the game and in the design."};
      case no_odds:
        return {fmt::format("{} is {}, which has no odds{} at level {}", card(), rarity(),
                            design_.sources.size() > 1 ? " in " + source() : "", level_),
                source_hint};
      case no_chance:
        return {
            fmt::format("{} is {}, which had no chance{}: at {} pity's bonus is {:g} points",
                        card(), rarity(), from_source(), count_of(fault_.number, "miss", "misses"),
                        design_.pity ? pity_bonus(*design_.pity, fault_.number) : 0),
            "Look at the card's rarity in the game, at pity's starting value, and whether a rare "
            "card and a new run reset it. If "
            "the log has lost the order of a hand, add --unordered; if it lacks hands, log a "
            "\"gap\"."};
      case out_of_place:
        return {card() + " stood at a place of the hand that the recipe does not give it",
                "Compare the game's code with the design's \"hand\". If the game shuffles or sorts "
                "a hand, add --unordered."};
      case changed_source:
        return {fmt::format(
                    "a hand after a reroll or a banish fits {}, but the hand before it does not",
                    source()),
                "Log each hand's \"source\", and the audit can say which of the two is wrong."};
      case early_fallback:
        return {fmt::format("the fallback {} was offered before its turn", card()),
                "By the design a fallback only fills a hand that no other card can, in the order "
                "of the file, and never in a reroll. Look for a draw that gives up too soon."};
      default:
        return {fmt::format("a hand came from {} while its requirement or its slot kept it closed",
                            source()),
                "Look where the game decides whether this source can occur."};
    }
  }

  Wording of_guarantee() const {
    if (fault_.kind == Fault::Kind::late_guarantee) {
      return {
          fmt::format("the guarantee was due, but the hand's first card was not {}", rarity()),
          "The hand did have a card that is rare enough. If the game shuffles a hand or puts "
          "that card elsewhere, add --unordered; otherwise look where it applies the guarantee."};
    }
    return {fmt::format("the guarantee was due, but the hand had no {} card", rarity()),
            "Look whether the game counts every choice, skipped ones too, and for an off-by-one: "
            "a guarantee of N allows N - 1 choices without one."};
  }

  Wording of_refusal() const {
    const std::string what = fault_.entry == none ? "" : " of " + card();
    std::string hint = "Look where the game allows it.";
    if (fault_.name == "purchase") {
      hint =
          "Look where the game checks and pays for a skill. Log one that was free as a \"gain\".";
    } else if (fault_.name == "pick") {
      hint =
          "Look whether the game gives the card that was shown, and only as many as \"picks\" "
          "allows. Log one that came in another way as a \"gain\".";
    } else if (fault_.name != "skip") {
      hint =
          "Look where the game counts these, and whether the design has all that gives more: "
          "starting_rerolls, starting_banishes, skip_rerolls, free_rerolls and changes.";
    }
    return {
        fmt::format("a {}{} that the rules refuse: {}", fault_.name, what, fault_.refusal.message),
        hint};
  }

  const Fault& fault_;
  const Design& design_;
  SourceIndex source_;
  Level level_;
};

}  // namespace

void describe_fault(const Fault& fault, const Design& design, SourceIndex source, Level level,
                    AuditFinding& finding) {
  std::tie(finding.message, finding.hint) = FaultWording(fault, design, source, level).of_fault();
}

}  // namespace perksim
