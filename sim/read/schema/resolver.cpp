#include "sim/read/schema/resolver.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/read/schema/codes.hpp"

namespace perksim {
namespace {

/// Whether a text is known ids with something such as `or` or `&` between them.
bool joins_known_ids(const Resolver& in, const std::string& text) {
  const auto is_known = in.name_test();
  return std::ranges::any_of(
      std::array{" or ", " OR ", " and ", " AND ", "&", "+", "/", "|"},
      [&](std::string_view joint) {
        const std::size_t first = text.find(joint);
        if (first == std::string::npos) return false;
        const auto piece = [&](std::size_t from, std::size_t to) {
          return std::string(trim(text.substr(from, to - from)));
        };
        return is_known(piece(0, first)) &&
               is_known(piece(text.rfind(joint) + joint.size(), text.size()));
      });
}

/// A hint for a reference that is only written in the wrong form. Suggesting `external` for it
/// would hide the mistake.
std::optional<std::string> hint_for_wrong_form(const Resolver& in, const std::string& text,
                                               bool excludes) {
  if (excludes && (text.starts_with('#') || in.name_test()(text))) {
    return R"("excludes" takes no tag or rank; to exclude a group, give its members a name in "provides")";
  }
  if (!joins_known_ids(in, text)) return std::nullopt;
  return excludes ? "put commas between the ids"
                  : R"(write "a|b" for either of two, and "a, b" for both)";
}

}  // namespace

std::function<bool(const std::string&)> Resolver::name_test() const {
  return [this](const std::string& text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string::npos || knows(text)) return knows(text);
    const std::string rank = fold(text.substr(colon + 1));
    const bool is_rank = rank == "max" || rank.find_first_not_of("0123456789") == std::string::npos;
    return is_rank && knows(text.substr(0, colon));
  };
}

RarityIndex Resolver::rarity_named(const std::string& name, const Place& place) {
  RarityIndex rarity = rarities.find(name);
  if (rarity == none) rarity = rarities.find(without_zero_fraction(name));
  // With no rarities at all, an error about them has been reported already.
  if (rarity != none || rarities.all().empty()) return rarity;
  const auto near = did_you_mean(name, rarities.all());
  report(codes::unknown_rarity, place,
         current_id.empty()
             ? "there is no rarity " + in_quotes(name)
             : fmt::format("{} has the unknown rarity {}", in_quotes(current_id), in_quotes(name)),
         near.value_or(fmt::format("use one of {}, or add it to \"rarities\" with its odds",
                                   printable(join(rarities.all(), ", ").substr(0, 200)))));
  return none;
}

void Resolver::report_unknown_id(const std::string& id, const Place& place, std::string_view verb) {
  const auto form_hint = hint_for_wrong_form(*this, id, verb == "excludes");
  auto near = form_hint;
  if (draft.content.dropped.contains(id))
    near = "its row was left out by \"where\"; widen that filter to keep it";
  if (!near) near = did_you_mean(id, names.all());
  Finding& finding = report(
      codes::unknown_reference, place,
      fmt::format("{}{} {}, which does not exist",
                  current_id.empty() ? "" : in_quotes(current_id) + " ", verb, in_quotes(id)),
      near.value_or("correct the id, or add the file that holds it"));
  if (!current_id.empty() && !form_hint) {
    finding.hints.push_back(
        fmt::format("if it lives elsewhere in the game, add \"external\": [{}]", in_quotes(id)));
  }
}

}  // namespace perksim
