#include "sim/read/words/vocabulary.hpp"

#include <vector>

namespace perksim {

std::span<const std::string_view> synonyms() {
  static const std::vector<std::string_view> lines{
      "entry skill node talent research tech technology upgrade perk card boon item",
      "entry ability feat trait spell relic mod augment passive power powerup",
      "id key identifier uid guid slug code ref no",
      "required req require requirement need needed",
      "prerequisite prereq requisite precondition prerequirement depend dependency dep",
      "parent prev previous pre predecessor preceding prior ancestor father",
      "next child children successor dependent dependant lead enable",
      "link linked connection connect connected edge neighbor neighbour adjacent adjacency",
      "exclude excluded exclusive exclusion exclusivity conflict conflicting incompatible",
      "exclude incompatibility mutex forbid forbidden lockout",
      "any one or either alternative",
      "not without missing absent lack none never",
      "optional recommended suggested soft",
      "give grant provide",
      "root start starting starter initial origin center centre",
      "max maximum limit cap",
      "min minimum",
      "level lvl lv",
      "times time count copy purchase buy pick take stack stackable stacking repeat quantity",
      "repeatable stackable stack repeat",
      "player character char hero",
      "point pt sp",
      "spent invested",
      "cost price",
      "money gold coin credit cash currency xp exp experience gem science",
      "modifier mana mp energy stamina ap hp health life rage focus action cast use next",
      "modifier multiplier mult growth scale scaling factor increase",
      "modifier increment reduction add bonus type",
      "chance odds probability prob likelihood frequency",
      "drop spawn roll offer appear appearance selection pool draw loot pick shop random",
      "stage wave floor round depth act day chapter",
      "legendary legend",
      "stat str dex int vit",
      "branch tree path spec specialization category school discipline tab page",
      "position pos coord coordinate location grid",
  };
  return lines;
}

std::span<const Meaning> all_meanings() {
  using enum Values;
  using enum Trust;
  static const std::vector<Meaning> table{
      {"id", unique, neutral, "id", "entry row unique internal", "key $id"},
      {"name", text, neutral, "name|title|label", "entry display ui row", "title display_name"},
      {"description", text, neutral, "description|desc|tooltip", "entry ui", "desc text effect"},

      // Limits.
      {"max_rank", whole, firm, "max rank|level|times|tier|upgrade", "entry per run total",
       "max_level max_lvl max_stacks max_count max limit ranks"},
      {"max_rank", whole, neutral, "max point", "entry"},
      {"max_rank", whole, neutral, "rank|level count|num|number|total"},
      {"max_rank", levels, neutral, "ranks|levels|tiers", "entry"},
      {"max_rank", whole, neutral, "levels"},
      {"max_rank", once_flag, neutral, "unique|once", "only pick take purchase", "unique"},
      {"max_rank", once_flag, neutral, "one time", "only purchase"},
      {"max_rank", repeat_flag, neutral, "repeatable", "can", "stackable"},

      // Gates.
      {"min_level", whole, firm, "required|min|unlock|unlocked|available level",
       "player at from to", "req_level required_level unlock_level"},
      {"until_level", whole, neutral, "until level"},
      {"until_level", whole, firm, "max player level"},
      {"min_spent", whole, firm, "spent", "required condition min point branch in total"},
      {"min_spent", whole, firm, "required|min|threshold point", "entry branch in total unlock to"},
      {"min_spent", small_whole, firm, "unlock|unlocked at", "point"},
      {"min_level", small_whole, firm, "unlock|unlocked at"},
      {"min_level", whole, suspect, "required|min|unlock|unlocked stage", "at from"},
      {"branch", group, neutral, "branch", "entry id name"},

      // Costs.
      {"cost", prices, firm, "cost point", "entry per rank level base unlock",
       "cost_sp point_cost points"},
      {"cost", prices, neutral, "skill|talent|perk point"},
      {"cost", prices, firm, "cost", "entry per rank level base unlock purchase learn to"},
      {"cost", prices, firm, "cost money", "entry per rank level base unlock"},
      {"max_rank", price_list, neutral, "costs|prices", "entry money point per rank level"},
      // What it costs to use, or how the cost grows, is no cost of the entry.
      {"", number, neutral, "cost modifier *"},
      {"cost", prices, suspect, "cost *"},

      // Odds.
      {"rarity", text, firm, "rarity", "entry id name type level tier class", "grade quality"},
      {"rarity", words, neutral, "tier|grade|quality", "entry", "tier"},
      {"rarity", rare_flag, neutral, "uncommon|rare|epic|legendary|mythic"},
      {"weight", number, firm, "weight|weighting", "entry base drop rarity chance",
       "base_weight spawn_weight drop_weight"},
      {"weight", number, firm, "chance|rate drop", "entry base percent"},
      {"weight", number, neutral, "chance"},

      // Links that point back to what comes first.
      {"excludes", ids, suspect, "required|prerequisite not *"},
      {"requires", ids, suspect, "required|prerequisite optional *"},
      {"requires", ids, suspect, "parent rank|level", "required min"},
      {"requires_any", ids, firm, "required|prerequisite|parent any", "entry id name for"},
      {"requires_any", all_or_any, firm,
       "required|prerequisite|parent mode|type|logic|op|operator|all|any", "entry"},
      {"unlocks", ids, firm, "required|prerequisite by|for", "entry id name"},
      {"requires", ids, firm, "required|prerequisite", "entry id name all unlock parent on to for",
       "prerequisites prerequisite prereqs prereq needs depends_on required_research req_skill"},
      {"requires", ids, neutral, "parent", "entry id name condition"},
      {"requires", ids, neutral, "child for", "entry id"},
      {"requires", ids, neutral, "unlocked by|after", "entry id name"},
      // Links that point on to what comes next, or both ways.
      {"unlocks_any", ids, neutral, "unlocks any"},
      {"unlocks", ids, neutral, "next", "entry id name unlock"},
      {"unlocks", ids, neutral, "lead to", "entry id"},
      {"unlocks", ids, neutral, "parent for", "entry id"},
      {"provides", given_names, neutral, "unlock|give *"},
      {"unlocks", either_way, neutral, "unlock", "entry id name"},
      {"links", ids, neutral, "link", "entry id name to with branch"},
      {"links", ids, neutral, "in|out|incoming|outgoing", "link"},
      {"links", ids, neutral, "next to"},
      {"root", flag, neutral, "root", "entry id point"},
      {"root", flag, neutral, "entry", "point"},
      {"root", words, neutral, "type|kind", "entry"},

      // Exclusions.
      {"slot", group, firm, "exclude|choice group|set", "id name mutually mutual"},
      {"excludes", ids, firm, "exclude", "entry id name with by mutually mutual",
       "exclude exclusive conflicts incompatible"},
      {"excludes", ids, neutral, "blocks|locks", "entry id name out", "blocks"},

      // With an unknown word, only values that are plainly ids are read.
      {"requires", ids, firm, "required|prerequisite *"},
      {"excludes", ids, firm, "exclude *"},
      {"requires", ids, suspect, "unlock condition"},
      {"id", unique, neutral, "id *"},

      // Roles that are no field of an entry.
      {"x", number, neutral, "x|col|column", "position ui id index"},
      {"y", number, neutral, "y|row", "position ui id index"},
      {"position", point, neutral, "position", "ui branch entry"},
      {"edge_from", ids, neutral, "from|source|src|parent|start", "entry id"},
      {"edge_to", ids, neutral, "to|target|dst|dest|destination|child|end", "entry id"},
      {"edge_end", ids, neutral, "a|b|first|second|entry", "id"},
      {"odds", number, firm, "rarity|tier weight|chance|rate|distribution", "base drop table"},
  };
  return table;
}

}  // namespace perksim
