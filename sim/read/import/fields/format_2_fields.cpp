#include "sim/read/import/fields/format_2_fields.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/read/import/evidence/format_2_values.hpp"

namespace perksim {
namespace {

/// Whether most values fit. In a game's own file half is not enough, since each of the others would
/// be an error.
bool is_most(const Collection& collection, std::size_t fitting, std::size_t all) {
  return fitting > 0 && (collection.strictness.is_design ? 2 * fitting >= all : 2 * fitting > all);
}

/// In a game's own file every change must name a rule. One such as `"hp": "+1"` is sound there, and
/// reading the column would make it an error.
bool fits_as_changes(const Collection& collection, const ChangeForms& forms) {
  return forms.fitting > 0 && is_most(collection, forms.fitting + forms.slips, forms.all) &&
         (collection.strictness.is_design || !forms.has_own_names);
}

}  // namespace

bool fits_as_replaces(Evidence& evidence, const Column& column) {
  const Collection& collection = evidence.collection;
  const Profile& profile = evidence.of(column);
  // Flags that are written as 0 and 1 would be taken for the id 1.
  if (profile.filled > 1 && profile.count(Values::flag) == profile.filled) return false;
  if (collection.strictness.is_design) {
    return is_most(collection, profile.naming_ids + profile.naming_self,
                   profile.referring + profile.naming_self);
  }
  const auto is_flag = [](const ColumnValue& cell) { return cell.value.kind() == NodeKind::flag; };
  return is_most(collection, profile.naming_ids, profile.referring) && profile.naming_self == 0 &&
         std::ranges::none_of(column.cells, is_flag) &&
         !has_loop(profile.links, collection.rows.size());
}

bool reads_as_format_2_key(Evidence& evidence, const Column& column, const KeyInfo& key) {
  const Collection& collection = evidence.collection;
  const bool is_changes = key.name == "changes";
  if (is_changes ? !is_named_changes(column)
                 : key.name != "replaces" || fold(column.name) != "replaces") {
    return false;
  }
  if (!collection.strictness.may_guess()) return collection.strictness.format >= key.first_format;
  return is_changes ? fits_as_changes(collection, ChangeForms(column))
                    : fits_as_replaces(evidence, column);
}

bool reads_as_several_values(Evidence& evidence, const Column& column) {
  const Collection& collection = evidence.collection;
  if (collection.strictness.is_format_1()) return false;
  const ValueForms forms(collection, column);
  if (!collection.strictness.may_guess())
    return forms.by_rank + forms.by_rarity + forms.by_usual_rarity > 0;
  // A game's list of values is mostly the size of the effect at each rank.
  return forms.numbers + forms.by_rank + forms.by_rarity == column.cells.size() &&
         (forms.by_rarity > 0 || (forms.by_rank > 0 && collection.is_in_design));
}

}  // namespace perksim
