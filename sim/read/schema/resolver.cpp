#include "sim/read/schema/resolver.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

constexpr std::array<std::string_view, 8> joints{" or ", " OR ", " and ", " AND ",
                                                 "&",    "+",    "/",     "|"};

bool is_rank_text(const std::string& text) {
  const std::string rank = fold(text);
  return rank == "max" || rank.find_first_not_of("0123456789") == std::string::npos;
}

/// The start of a message about a reference: `"inferno" requires "embre"`.
std::string reference_in_words(const Resolver& in, std::string_view verb, const std::string& id) {
  return fmt::format("{}{} {}", in.current_id.empty() ? "" : in_quotes(in.current_id) + " ", verb,
                     in_quotes(id));
}

/// Whether the text starts or ends with an entry's name, with a mark beside it that the glob does
/// not have. It is then a real link that is written wrongly, which the glob must not hide.
bool hides_a_name(const Resolver& in, std::string_view glob, std::string_view text) {
  const auto is_name = [&](std::string_view piece) {
    return in.names.has(std::string(trim(piece)));
  };
  const auto divides = [&](std::string_view mark) {
    if (text.find(mark) == std::string::npos || glob.find(mark) != std::string::npos) return false;
    return is_name(text.substr(0, text.find(mark))) ||
           (mark != ":" && is_name(text.substr(text.rfind(mark) + mark.size())));
  };
  return std::ranges::any_of(joints, divides) || divides(",") || divides(";") || divides(":");
}

/// Whether a text is known ids with something such as `or` or `&` between them.
bool joins_known_ids(const Resolver& in, const std::string& text) {
  const auto is_known = in.name_test();
  return std::ranges::any_of(joints, [&](std::string_view joint) {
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

void Resolver::add_external(const std::string& item) {
  if (!external.has(item) && item.find('*') != std::string::npos) globs_.push_back(item);
  external.intern(item);
}

bool Resolver::matches_glob(const std::string& name) const {
  if (globs_.empty() || name.starts_with('#') || means_nothing(name)) return false;
  if (names.has(without_zero_fraction(name))) return false;
  const std::size_t colon = name.rfind(':');
  const bool has_rank = colon != std::string::npos && is_rank_text(name.substr(colon + 1));
  if (has_rank && names.has(without_zero_fraction(std::string(trim(name.substr(0, colon))))))
    return false;
  return std::ranges::any_of(globs_, [&](const std::string& glob) {
    return glob_matches(glob, name) && !hides_a_name(*this, glob, name);
  });
}

bool Resolver::knows(const std::string& name) const {
  if (names.has(name) || external.has(name)) return true;
  const bool is_list = name.starts_with('[') || name.find_first_of(",;|\n") != std::string::npos;
  return !is_list && matches_glob(name);
}

std::string Resolver::spelling_of(const std::string& text, const Place& place) const {
  if (names.has(text) || external.has(text)) return text;
  std::string whole = without_zero_fraction(text);
  if (names.has(whole) || external.has(whole)) return whole;
  const auto is_name = [&](const std::string& each) { return names.has(each); };
  return place.row > 0 ? with_known_zeros(whole, is_name).value_or(text) : text;
}

bool Resolver::accept_as_external(const std::string& name, const Place& place,
                                  std::string_view verb) {
  if (external.has(name)) return true;
  if (!matches_glob(name)) return false;
  if (!checked_for_slips_.insert(name).second) return true;
  const std::size_t colon = name.rfind(':');
  auto meant = slip_for(name);
  if (!meant && colon != std::string::npos) meant = slip_for(name.substr(0, colon));
  if (meant) {
    report(codes::unknown_reference, place_to_warn(place),
           reference_in_words(*this, verb, name) + R"(, which only a glob in "external" accepts)",
           fmt::format("did you mean {}?", in_quotes(names.all()[*meant])))
        .severity = Severity::note;
  }
  return true;
}

std::optional<std::size_t> Resolver::slip_for(const std::string& text) {
  if (!slips_) slips_.emplace(names.all());
  return slips_->find(text);
}

bool Resolver::looks_like_one_id(const std::string& text) {
  if (!colon_counts_) {
    colon_counts_.emplace();
    for (const std::string& name : names.all())
      colon_counts_->insert(std::ranges::count(name, ':'));
  }
  return colon_counts_->contains(std::ranges::count(text, ':')) &&
         !slip_for(text.substr(0, text.rfind(':')));
}

std::function<bool(const std::string&)> Resolver::name_test() const {
  return [this](const std::string& text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string::npos || knows(text)) return knows(text);
    return is_rank_text(text.substr(colon + 1)) && knows(text.substr(0, colon));
  };
}

EntryIndex Resolver::entry_with_id(const std::string& id) const {
  const NameIndex name = names.find(id);
  return name != none && entry_of(name) < design.entry_count() ? entry_of(name) : none;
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
                                   printable(truncate_utf8(join(rarities.all(), ", "), 200)))));
  return none;
}

SlotIndex Resolver::slot_named(const LocatedValue& given, const KeyInfo& key) {
  const auto name = text(given, key);
  if (!name) return none;
  const SlotIndex slot = slots.intern(*name);
  if (slot == design.slots.size()) design.slots.push_back({*name, 1, given.place});
  return slot;
}

std::vector<LocatedValue> Resolver::members_by_rarity(const LocatedValue& given,
                                                      const KeyInfo& key) {
  auto found = members_in(given);
  if (!found) return members(given, key);
  std::erase_if(*found, [&](const LocatedValue& member) {
    return is_comment_key(member.key) && std::ranges::count(rarities.all(), member.key) == 0;
  });
  return std::move(*found);
}

Finding& Resolver::report_unknown_id(const std::string& id, const Place& place,
                                     std::string_view verb) {
  const auto form_hint = hint_for_wrong_form(*this, id, verb == "excludes");
  auto near = form_hint;
  if (draft.content.dropped.contains(id))
    near = "its row was left out by \"where\"; widen that filter to keep it";
  if (!near) near = did_you_mean(id, names.all());
  Finding& finding = report(codes::unknown_reference, place,
                            reference_in_words(*this, verb, id) + ", which does not exist",
                            near.value_or("correct the id, or add the file that holds it"));
  if (!current_id.empty() && !form_hint) {
    finding.hints.push_back(
        fmt::format("if it lives elsewhere in the game, add \"external\": [{}]", in_quotes(id)));
    finding.reference = id;
    finding.field = verb;
  }
  return finding;
}

}  // namespace perksim
