#include "sim/read/schema/entries/changes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/run_limits.hpp"
#include "sim/read/schema/change_paths.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

constexpr const char* forms_of_change =
    R"(write "+N" to add, "-N" to take away or "*N" to multiply)";

double largest_amount(RuleChange::Rule rule, bool is_factor) {
  using Rule = RuleChange::Rule;
  if (rule == Rule::rerolls || rule == Rule::banishes) return limits::rerolls;
  const bool is_weight = rule == Rule::rarity_odds || rule == Rule::source_rarity_odds ||
                         rule == Rule::source_weight || rule == Rule::upgrade_weight;
  return is_weight || is_factor ? limits::weight : max_count;
}

/// What to write in place of a text such as `2`, `x2`, `/2` or `+10%`.
std::string hint_for_amount(const std::string& text, RuleChange::Rule rule) {
  if (const auto number = parse_number(text)) {
    const double value = number->value;
    if (only_grows(rule)) return fmt::format(R"(write "+{}")", std::abs(value));
    if (!number->is_percent)
      return fmt::format(R"(write "+{0}" to add or "*{0}" to multiply)", value);
    const bool is_chance = rule == RuleChange::Rule::source_chance;
    const bool is_signed = text.starts_with('+') || text.starts_with('-');
    return fmt::format(R"(write "*{}" for {}% of what it was, or "{:+}" to add {})",
                       std::max(0.0, is_signed ? 100 + value : value) / 100,
                       std::max(0.0, is_signed ? 100 + value : value),
                       is_chance ? value / 100 : value,
                       is_chance ? "to the chance" : "that number");
  }
  if (only_grows(rule)) return R"(write a whole number to add, like "+1")";
  const std::size_t first = text.find_first_of("0123456789");
  const std::size_t last = text.find_last_of("0123456789");
  const auto number = first == std::string::npos
                          ? std::nullopt
                          : parse_number(text.substr(first, last + 1 - first));
  if (!number) return forms_of_change;
  const std::string mark = fold(text.substr(0, first) + text.substr(last + 1));
  if (mark == "x" || mark == "\u00D7" || mark == "*" || mark == "*=")
    return fmt::format(R"(write "*{}")", number->value);
  if (mark == "*%") return fmt::format(R"(write "*{}")", number->value / 100);
  if ((mark == "/" || mark == "\u00F7") && number->value > 0)
    return fmt::format(R"(write "*{:.6g}")", 1 / number->value);
  if (mark == "=") return "a change cannot set a rule; " + std::string(forms_of_change);
  return forms_of_change;
}

/// Reads all changes of one entry.
class EntryChanges {
 public:
  EntryChanges(Resolver& in, ChangePaths& paths, Entry& entry)
      : in_(in), paths_(paths), entry_(entry) {}

  void read(const LocatedValue& given, const KeyInfo& key) {
    const auto members = members_in(given);
    if (!members) {
      in_.report_bad_value(
          given, key,
          given.place.row > 0 || given.place.is_override()
              ? "each path with a colon and its change, like offer_size:+1, rarities.rare:*1.5"
              : R"(one object, like {"offer_size": "+1", "rarities.rare": "*1.5"})");
      return;
    }
    for (const LocatedValue& member : *members) {
      if (!is_comment_key(member.key)) read_member(member);
    }
    check_free_ranks();
  }

 private:
  void read_member(const LocatedValue& member) {
    if (member.is_object()) return refuse_nesting(member);
    auto change = paths_.find(member);
    if (!change || member.kind == NodeKind::null || !read_amount(*change, member)) return;
    if (const auto first = seen_.emplace(change->path, change->place); !first.second) {
      in_.report_duplicate_key(member, first.first->second);
      return;
    }
    entry_.changes.push_back(std::move(*change));
  }

  void refuse_nesting(const LocatedValue& member) {
    std::string path = member.key;
    const LocatedValue* inner = &member;
    while (inner->is_object() && !inner->parts.empty()) {
      inner = inner->parts.data();
      path.append(".").append(inner->key);
    }
    in_.report(codes::bad_value, member.key_place(),
               fmt::format("the change of {} to {} is an object", in_quotes(entry_.id),
                           in_quotes(member.key)),
               is_change_path(member.key) || inner == &member
                   ? forms_of_change
                   : "write the whole path as one key, in quotes: " + in_quotes(path));
  }

  bool refuse(const LocatedValue& given, std::string hint) {
    const std::string text = given.signed_text();
    in_.report(codes::bad_value, given.place,
               fmt::format("{} cannot change {} by {}", in_quotes(entry_.id), in_quotes(given.key),
                           given.kind == NodeKind::text ? in_quotes(text) : describe_value(given)),
               std::move(hint));
    return false;
  }

  bool read_amount(RuleChange& change, const LocatedValue& given) {
    const std::string text = given.is_text_or_number() ? given.signed_text() : "";
    const bool has_sign = text.find_first_of("+-*") == 0;
    const std::string digits = has_sign ? std::string(trim(text.substr(1))) : "";
    const auto mark = given.kind == NodeKind::number ? DecimalMark::point : in_.decimal_mark;
    const auto number = parse_number(digits, mark);
    if (!number || number->is_percent) {
      refuse(given, hint_for_amount(text, change.rule));
      if (given.place.row > 0 && !has_sign && parse_number(text))
        in_.findings.back().hints.emplace_back(
            "a spreadsheet keeps the + only in a cell that is formatted as text");
      return false;
    }
    const double amount = number->value + 0.0;  // adding 0 turns -0 into 0
    const bool is_factor = text[0] == '*';
    if (number->is_ambiguous) {
      return refuse(given, fmt::format("it could be {} or {}; write the one that you mean", amount,
                                       amount / 1000));
    }
    if (amount < 0 || digits.find_first_of("+-") == 0)
      return refuse(given, is_factor ? "write a factor of 0 or more" : forms_of_change);
    if (only_grows(change.rule) && (text[0] != '+' || amount < 1 || amount != std::floor(amount)))
      return refuse(given, R"(it can only grow: write a whole number to add, like "+1")");
    const double largest = largest_amount(change.rule, is_factor);
    if (amount > largest) return refuse(given, fmt::format("write at most {}", largest));
    if (amount > 0 && amount < 1 / limits::weight)
      return refuse(given, fmt::format("write 0, or at least {}", 1 / limits::weight));
    if (is_factor) {
      change.factor = amount;
    } else {
      change.addition = text[0] == '-' ? 0 - amount : amount;
    }
    return true;
  }

  /// A skill that pays back its price could otherwise be bought for ever.
  void check_free_ranks() {
    const auto change =
        std::ranges::find(entry_.changes, RuleChange::Rule::points, &RuleChange::rule);
    if (!entry_.is_skill || change == entry_.changes.end() ||
        entry_.max_rank <= limits::free_ranks ||
        std::ranges::min(entry_.costs) > entry_.payout(RuleChange::Rule::points)) {
      return;
    }
    in_.report(codes::bad_value, change->place,
               fmt::format("{} pays back its cost, so its max_rank must be at most {}",
                           in_quotes(entry_.id), with_commas(limits::free_ranks)),
               "lower its max_rank, or make it cost more than it pays");
    entry_.changes.erase(change);
  }

  Resolver& in_;
  ChangePaths& paths_;
  Entry& entry_;
  std::map<std::string, Place> seen_;
};

void mark_targets(Design& design, const RuleChange& change) {
  for (const EntryIndex upgrade : change.upgrades)
    design.entries[upgrade].gains_weight |= change.addition > 0;
  if (change.rule == RuleChange::Rule::source_weight ||
      change.rule == RuleChange::Rule::source_chance) {
    for (const SourceIndex source : change.sources) design.sources[source].is_changed = true;
  }
}

/// Their order is no rule, so they are sorted, which keeps it out of the design's digest.
JsonValue write_changes(const Design& /*design*/, const Entry& entry) {
  JsonValue::Object changes;
  changes.reserve(entry.changes.size());
  for (const RuleChange& change : entry.changes)
    changes.emplace_back(change.path, amount_text(change));
  std::ranges::sort(changes, {}, &JsonValue::Object::value_type::first);
  return changes.empty() ? JsonValue() : JsonValue(std::move(changes));
}

}  // namespace

Key<Entry> changes_key() {
  return custom_key<Entry>(
      "changes", Shape::map(Shape::of(Shape::Type::change)),
      R"(what each rank does to the rules, like {"offer_size": "+1", "rarities.rare": "*1.2"})",
      [](Resolver&, Entry&, const LocatedValue&, const KeyInfo&) {}, write_changes);
}

void read_changes(Resolver& in) {
  const KeyInfo& key = *find_key(entry_shape().keys, "changes");
  ChangePaths paths(in);
  for (EntryIndex index{0}; index < in.design.entry_count(); ++index) {
    const DraftEntry& written = in.draft.entry(index);
    const LocatedValue* given = written.field(key.name);
    if (given == nullptr) continue;
    Entry& entry = in.design.entries[index];
    const std::size_t findings = in.findings.size();
    in.current_id = entry.id;
    in.decimal_mark = written.decimal_mark;
    EntryChanges(in, paths, entry).read(*given, key);
    entry.damaged |= in.findings.size() > findings;
    for (const RuleChange& change : entry.changes) mark_targets(in.design, change);
  }
  in.current_id.clear();
  in.decimal_mark = DecimalMark::likely_point;
}

std::string amount_text(const RuleChange& change) {
  return change.factor != 1 ? fmt::format("*{}", change.factor)
                            : fmt::format("{:+}", change.addition);
}

void check_payouts(Resolver& in) {
  using Rule = RuleChange::Rule;
  struct Payout {
    Rule rule;
    const char* name;
    std::uint64_t most;
  };
  constexpr std::array<Payout, 3> payouts{{{Rule::rerolls, "rerolls", 1'000'000'000},
                                           {Rule::banishes, "banishes", 1'000'000'000},
                                           {Rule::points, "points", 1'000'000'000'000'000}}};
  for (const Payout& payout : payouts) {
    const auto paid_by = [&](const Entry& entry) {
      return payout.rule == Rule::points ? entry.points_paid_by(1) : entry.payout(payout.rule);
    };
    const auto largest = std::ranges::max_element(in.design.entries, {}, paid_by);
    if (largest == in.design.entries.end() || paid_by(*largest) == 0 ||
        most_paid_out(in.design, payout.rule) <= static_cast<double>(payout.most)) {
      continue;
    }
    in.report(codes::bad_value, largest->place,
              fmt::format("one run could be paid more than {} {}, most of all by {}",
                          with_commas(payout.most), payout.name, in_quotes(largest->id)),
              "lower what it pays, or its max_rank")
        .id = largest->id;
  }
}

}  // namespace perksim
