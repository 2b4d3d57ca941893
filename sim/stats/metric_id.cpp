#include "sim/stats/metric_id.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

namespace perksim {
namespace {

constexpr MetricDefinition unknown_metric{"", MetricKind::rate, "", ""};

/// A pattern, split around its first placeholder. The placeholder is empty if there is none.
struct PatternPieces {
  std::string_view before;
  std::string_view placeholder;
  std::string_view after;
};

PatternPieces split_at_placeholder(std::string_view pattern) {
  const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  const auto* const start = std::find_if(pattern.begin(), pattern.end(), is_capital);
  const auto* const end = std::find_if_not(start, pattern.end(), is_capital);
  return {{pattern.begin(), start}, {start, end}, {end, pattern.end()}};
}

struct PlaceholderValues {
  Level level = 0;
  std::string_view subject;
  std::string_view part;
};

/// What the placeholders must be for the pattern to give this name, if it can. Ids may hold dots,
/// so the last placeholder takes all that the pattern's ending leaves.
std::optional<PlaceholderValues> match_pattern(std::string_view pattern, std::string_view name) {
  PlaceholderValues values;
  bool has_subject = false;
  PatternPieces pieces = split_at_placeholder(pattern);
  while (!pieces.placeholder.empty()) {
    if (!name.starts_with(pieces.before)) return std::nullopt;
    name.remove_prefix(pieces.before.size());
    const PatternPieces next = split_at_placeholder(pieces.after);
    const auto end = next.placeholder.empty() ? name.rfind(next.before) : name.find(next.before);
    if (end == std::string_view::npos) return std::nullopt;
    const std::string_view text = name.substr(0, end);
    if (pieces.placeholder == "N") {
      std::from_chars(text.data(), text.data() + text.size(), values.level);
      if (values.level < 1 || std::to_string(values.level) != text) return std::nullopt;
    } else {
      (std::exchange(has_subject, true) ? values.part : values.subject) = text;
    }
    name.remove_prefix(end);
    pieces = next;
  }
  return name == pieces.before ? std::optional(values) : std::nullopt;
}

}  // namespace

MetricId::MetricId() : MetricId(unknown_metric) {}

MetricId::MetricId(const MetricDefinition& definition, Level level, std::string_view subject,
                   std::string_view part)
    : definition_(&definition), level_(level) {
  for (std::string_view rest = definition.pattern; !rest.empty();) {
    const PatternPieces pieces = split_at_placeholder(rest);
    name_ += pieces.before;
    if (pieces.placeholder == "N") {
      name_ += std::to_string(level);
    } else if (!pieces.placeholder.empty() && subject_start_ > 0) {
      part_start_ = static_cast<std::uint32_t>(name_.size());
      part_size_ = static_cast<std::uint32_t>(part.size());
      name_ += part;
    } else if (!pieces.placeholder.empty()) {
      subject_start_ = static_cast<std::uint32_t>(name_.size());
      subject_size_ = static_cast<std::uint32_t>(subject.size());
      name_ += subject;
    }
    rest = pieces.after;
  }
}

MetricId MetricId::parse(std::string_view name) {
  for (const MetricDefinition* definition : metric_definitions()) {
    if (const auto values = match_pattern(definition->pattern, name)) {
      return {*definition, values->level, values->subject, values->part};
    }
  }
  MetricId unknown;
  unknown.name_ = name;
  return unknown;
}

MetricId taken_rate_of(const Entry& entry) {
  return {entry.is_skill ? metrics::skill_taken_rate : metrics::upgrade_taken_rate, entry.id};
}

}  // namespace perksim
