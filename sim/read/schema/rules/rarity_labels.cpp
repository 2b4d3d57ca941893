#include "sim/read/schema/rules/rarity_labels.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/usual_rarities.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

bool has_usual_name(const RarityLabel& label) {
  return usual_position_of(label.id) < usual_rarity_names.size();
}

bool is_named_common(const RarityLabel& label) { return usual_position_of(label.id) == 0; }

bool has_number_for_name(const RarityLabel& label) { return parse_number(label.id).has_value(); }

bool means_common(const RarityLabel& label) {
  static constexpr std::array<std::string_view, 5> words{"normal", "basic", "standard", "regular",
                                                         "ordinary"};
  return std::ranges::count(words, fold(label.id)) > 0;
}

/// Puts the usual names first, then numbers from the lowest, then the rest by falling total weight.
/// A game's own word for common goes first, or it would end up as the rare tier.
void sort_by_name(std::vector<RarityLabel>& labels) {
  std::ranges::stable_sort(labels, {}, [&](const RarityLabel& label) {
    const auto number = parse_number(label.id);
    // Unreal writes `ERarity::Common`.
    const std::size_t scope = label.id.rfind("::");
    return std::tuple(
        usual_position_of(label.id.substr(scope == std::string::npos ? 0 : scope + 2)), !number,
        number ? number->value : -label.total_weight);
  });
  if (std::ranges::none_of(labels, is_named_common))
    std::stable_partition(labels.begin(), labels.end(), means_common);
}

/// Puts first the rarity whose typical card, the median, weighs most.
void sort_by_weight(std::vector<RarityLabel>& labels) {
  const auto has_own_name = [](const RarityLabel& label) {
    return !has_usual_name(label) && !has_number_for_name(label);
  };
  const auto lacks_weights = [](const RarityLabel& label) { return label.weights.empty(); };
  if (std::ranges::none_of(labels, has_own_name) || std::ranges::any_of(labels, lacks_weights))
    return;
  for (RarityLabel& label : labels) std::ranges::sort(label.weights);
  std::ranges::stable_sort(labels, {}, [](const RarityLabel& label) {
    const std::vector<double>& weights = label.weights;
    return -(weights[weights.size() / 2] + weights[(weights.size() - 1) / 2]);
  });
}

/// The rarity to put first for the upgrades that state none, where the first label is plainly not
/// the commonest; otherwise empty.
std::string rarity_below(const std::vector<RarityLabel>& labels) {
  const RarityLabel& first = labels.front();
  if (const auto number = parse_number(first.id)) {
    const auto is_one = [](const RarityLabel& label) { return label.id == "1"; };
    return number->value > 1 && std::ranges::none_of(labels, is_one) ? "1" : "";
  }
  if (means_common(first) || std::ranges::any_of(labels, is_named_common)) return {};
  return has_usual_name(first) || labels.size() == 1 ? "common" : "";
}

/// The folded text without punctuation. A + or a * stays, since it may be a part of the name.
std::string without_stray_marks(std::string_view id) {
  std::string word = fold(id);
  std::erase_if(word, [](char byte) {
    return std::string_view(".:!?'\"`()[]").find(byte) != std::string::npos;
  });
  return word;
}

/// With no list to check it against, a misspelt rarity would become one more rarity.
void warn_of_misspelt(Resolver& in, const RarityLabel& label,
                      const std::vector<RarityLabel>& labels) {
  if (label.id.ends_with('+') || fold(label.id) == "rarer" ||
      label.id.find_first_of("0123456789") != std::string::npos) {
    return;
  }
  const std::string word = without_stray_marks(label.id);
  const bool has_marks = word != fold(label.id);
  std::string meant;
  for (const RarityLabel& other : labels) {
    if (has_marks && fold(other.id) == word) meant = other.id;
  }
  for (const std::string_view usual : usual_rarity_names) {
    if (is_typo_of(label.id, usual) || (has_marks && word == usual)) meant = usual;
  }
  if (meant.empty()) return;
  in.report(codes::unknown_rarity, label.place,
            fmt::format("{} was taken for a rarity of its own", in_quotes(label.id)),
            fmt::format(R"(did you mean {}? If not, list it in "rarities")", in_quotes(meant)))
      .severity = Severity::warning;
}

/// `weight` is null for an upgrade that states none.
void add_weight(RarityLabel& label, const LocatedValue* weight) {
  const auto number = weight != nullptr ? parse_number(weight->text) : std::nullopt;
  label.total_weight += number ? number->value : 1;
  if (number && number->value > 0) label.weights.push_back(number->value);
}

bool is_first_format(const EditedDraft& draft) {
  const LocatedValue* format = draft.rule("format");
  const auto number = format != nullptr ? parse_number(format->text) : std::nullopt;
  return number && number->value == 1;
}

}  // namespace

RaritySurvey survey_upgrades(const EditedDraft& draft) {
  RaritySurvey survey;
  SymbolTable<> seen(NameMatch::folded);
  for (std::size_t i = 0; i < draft.content.entries.size(); ++i) {
    const DraftEntry& entry = draft.entry(i);
    const LocatedValue* fallback = entry.field("fallback");
    if (entry.is_skill || (fallback != nullptr && parse_flag(fallback->text) == true)) continue;
    ++survey.drawn;
    const LocatedValue* weight = entry.field("weight");
    survey.weighted += weight != nullptr ? 1 : 0;
    const LocatedValue* rarity = entry.field("rarity");
    if (rarity == nullptr) continue;
    ++survey.labelled;
    for (const LocatedValue& written : items_of(*rarity)) {
      const std::string id = without_zero_fraction(written.text);
      if (!written.is_text_or_number() || fold(id) == "any") continue;
      const std::size_t position = seen.intern(id);
      if (position > limits::rarities) return survey;
      if (position == survey.labels.size()) survey.labels.push_back({id, written.place});
      add_weight(survey.labels[position], weight);
    }
  }
  return survey;
}

std::vector<Rarity> rarities_from_labels(Resolver& in, const RaritySurvey& survey,
                                         bool states_tiers) {
  if (survey.labels.empty()) return {{.id = "common"}};
  std::vector<RarityLabel> labels = survey.labels;
  // A file of format 1 keeps its meaning: only names order it, and only usual ones get a common.
  const bool is_by_name_only = is_first_format(in.draft);
  sort_by_name(labels);
  if (!is_by_name_only && !states_tiers) sort_by_weight(labels);

  std::vector<Rarity> rarities;
  if (survey.labelled < survey.drawn &&
      (!is_by_name_only || std::ranges::all_of(labels, has_usual_name))) {
    if (std::string id = rarity_below(labels); !id.empty())
      rarities.push_back({.id = std::move(id)});
  }
  for (const RarityLabel& label : labels) {
    warn_of_misspelt(in, label, labels);
    rarities.push_back({.id = label.id, .place = label.place});
  }
  return rarities;
}

}  // namespace perksim
