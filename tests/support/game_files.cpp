#include "tests/support/game_files.hpp"

#include <fmt/format.h>

#include "sim/base/json_value.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

std::string spelt(const std::string& words, Spelling spelling) {
  std::vector<std::string> parts = split(words, ' ');
  for (std::size_t i = spelling == Spelling::camel ? 1 : 0; i < parts.size(); ++i) {
    if (spelling != Spelling::snake) parts[i][0] = static_cast<char>(parts[i][0] - 'a' + 'A');
  }
  return join(parts, spelling == Spelling::snake ? "_" : (spelling == Spelling::spaced ? " " : ""));
}

std::string csv_cell(const JsonValue& value) {
  if (const auto* text = value.as<std::string>()) return *text;
  const auto* items = value.as<JsonValue::List>();
  if (items == nullptr) return to_json(value);
  std::vector<std::string> cells;
  for (const JsonValue& item : *items) cells.push_back(csv_cell(item));
  return join(cells, ";");
}

std::string csv_of(const JsonValue::List& rows) {
  std::string text;
  for (const bool is_header : {true, false}) {
    for (const JsonValue& row : is_header ? JsonValue::List{rows[0]} : rows) {
      std::vector<std::string> cells;
      for (const auto& member : *row.as<JsonValue::Object>()) {
        cells.push_back(is_header ? member.first : csv_cell(member.second));
      }
      text += join(cells, ",") + "\n";
    }
  }
  return text;
}

class GameWriter {
 public:
  GameWriter(const GameTree& tree, LinkShape shape, Layout layout, Spelling spelling,
             Random& random)
      : tree_(tree), shape_(shape), layout_(layout) {
    const auto pick = [&](const char* role, const char* names) {
      const std::vector<std::string> choices = split(names, ',');
      names_[role] = spelt(choices[random.below(choices.size())], spelling);
    };
    pick("id", "id,key,skill id,node key");
    pick("cost", "cost,skill point cost,sp cost,base cost,unlock cost");
    pick("limit", "max rank,max ranks,max lvl,level cap,stack limit,max purchases");
    pick("gate", "req player level,level required,unlock level");
    pick("back", "requires,parents,prev,dependencies,requirements,required skill ids,pre nodes");
    pick("on", "unlocks,next,children,leads to,next node ids,required by");
    pick("web", "links,connections,neighbors,edges,connected to,adjacent nodes");
    pick("root", "root,is root,start,is starting node");
    pick("list", "edges,links,connections");
    pick("foreign", "kommt nach,depois de,opens after");
    const std::vector<std::string> ends = split(
        split("from,to;source,target;source id,target id;parent,child", ';')[random.below(4)], ',');
    names_["from"] = spelt(ends[0], spelling);
    names_["to"] = spelt(ends[1], spelling);
  }

  std::map<std::string, std::string> write() const {
    JsonValue::List rows;
    for (std::size_t i = 0; i < tree_.size(); ++i) rows.push_back(entry(i));
    const bool has_edges = shape_ == LinkShape::edge_objects || shape_ == LinkShape::edge_file ||
                           shape_ == LinkShape::edge_pairs;
    std::map<std::string, std::string> files;
    JsonValue top = layout_ == Layout::csv ? JsonValue() : laid_out(rows);
    const bool has_room = layout_ == Layout::wrapped || layout_ == Layout::unreal_rows;
    if (has_edges && shape_ != LinkShape::edge_file && has_room) {
      top.add(names_.at("list"), edges());
    } else if (has_edges && layout_ == Layout::csv && shape_ != LinkShape::edge_pairs) {
      files["wiring.csv"] = csv_of(edges());
    } else if (has_edges) {
      files["wiring.json"] = to_json(JsonValue::object({{names_.at("list"), edges()}}));
    }
    if (layout_ == Layout::csv) {
      files["skill_tree.csv"] = csv_of(rows);
    } else {
      files["skill_tree.json"] = to_json(top, 3);
    }
    return files;
  }

 private:
  JsonValue parents_of(std::size_t skill) const {
    JsonValue ids = JsonValue::list();
    for (const std::size_t parent : tree_[skill].parents) {
      const bool is_object = shape_ == LinkShape::objects && layout_ != Layout::csv;
      ids.push(is_object ? JsonValue::object({{"type", "owns"}, {"skill_id", tree_[parent].id}})
                         : JsonValue(tree_[parent].id));
    }
    return ids;
  }

  JsonValue children_of(std::size_t skill) const {
    JsonValue ids = JsonValue::list();
    for (const GameSkill& other : tree_) {
      if (other.parents.contains(skill)) ids.push(other.id);
    }
    return ids;
  }

  JsonValue entry(std::size_t index) const {
    const GameSkill& skill = tree_[index];
    JsonValue entry = JsonValue::object({{names_.at("id"), skill.id},
                                         {"icon", fmt::format("art/{}.png", index % 3)},
                                         {"damage", index % 4},
                                         {names_.at("cost"), skill.cost},
                                         {names_.at("limit"), skill.max_rank},
                                         {names_.at("gate"), skill.min_level}});
    if (shape_ == LinkShape::backward || shape_ == LinkShape::both_ends ||
        shape_ == LinkShape::objects) {
      entry.add(names_.at("back"), parents_of(index));
    }
    if (shape_ == LinkShape::forward || shape_ == LinkShape::both_ends) {
      entry.add(names_.at("on"), children_of(index));
    }
    if (shape_ == LinkShape::foreign) entry.add(names_.at("foreign"), parents_of(index));
    if (shape_ == LinkShape::undirected) entry.add(names_.at("web"), children_of(index));
    if (is_undirected(shape_)) entry.add(names_.at("root"), index == 0);
    return entry;
  }

  JsonValue::List edges() const {
    JsonValue::List edges;
    for (const GameSkill& skill : tree_) {
      for (const std::size_t parent : skill.parents) {
        edges.push_back(shape_ == LinkShape::edge_pairs
                            ? JsonValue(JsonValue::List{skill.id, tree_[parent].id})
                            : JsonValue::object({{names_.at("from"), tree_[parent].id},
                                                 {names_.at("to"), skill.id}}));
      }
    }
    return edges;
  }

  JsonValue laid_out(const JsonValue::List& rows) const {
    const auto half = rows.begin() + std::ssize(rows) / 2;
    const JsonValue columns = JsonValue::List{JsonValue::object({{"name", "id"}})};
    const JsonValue foes = JsonValue::List{JsonValue::object({{"id", "rat"}, {"hp", 3}})};
    const auto sheet = [&](const char* name, JsonValue lines) {
      return JsonValue::object({{"name", name}, {"columns", columns}, {"lines", std::move(lines)}});
    };
    const auto group = [](const char* name, JsonValue::List members) {
      return JsonValue::object({{"name", name}, {"doctrines", std::move(members)}});
    };
    switch (layout_) {
      case Layout::wrapped:
        return JsonValue::object({{"version", 3}, {"foes", foes}, {"nodes", rows}});
      case Layout::groups:
        return JsonValue::List{group("Sea", {rows.begin(), half}),
                               group("Land", {half, rows.end()})};
      case Layout::unreal_rows: return JsonValue::object({{"Columns", columns}, {"Rows", rows}});
      case Layout::castledb:
        return JsonValue::object(
            {{"sheets", JsonValue::List{sheet("foes", foes), sheet("talents", rows)}}});
      case Layout::keyed: break;
      default: return rows;
    }
    JsonValue keyed = JsonValue::object();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      JsonValue::Object members = *rows[i].as<JsonValue::Object>();
      members.erase(members.begin());
      keyed.add(tree_[i].id, std::move(members));
    }
    return keyed;
  }

  const GameTree& tree_;
  LinkShape shape_;
  Layout layout_;
  std::map<std::string, std::string> names_;  ///< by their role
};

}  // namespace

GameTree random_game_tree(Random& random) {
  const std::vector<std::string> stems{"dig_", "Storm Call ", "moon:", "Пламя-", "10"};
  const std::string& stem = stems[random.below(stems.size())];
  GameTree tree(6 + random.below(12));
  for (std::size_t i = 0; i < tree.size(); ++i) {
    GameSkill& skill = tree[i];
    skill.id = fmt::format("{}{:02}", stem, i);
    skill.cost = static_cast<int>(1 + i / 3);
    skill.max_rank = static_cast<int>(1 + random.below(4));
    skill.min_level = static_cast<int>(1 + i / 2);
    for (std::size_t more = i == 0 ? 0 : 1 + random.below(2); more > 0; --more) {
      skill.parents.insert(random.below(i));
    }
  }
  return tree;
}

std::map<std::string, std::string> game_files(const GameTree& tree, LinkShape shape, Layout layout,
                                              Spelling spelling, Random& random) {
  return GameWriter(tree, shape, layout, spelling, random).write();
}

}  // namespace perksim
