#include "sim/read/import/fields/guess_links.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "sim/read/import/evidence/field_values.hpp"
#include "sim/read/import/fields/choose_fields.hpp"
#include "sim/read/import/fields/hints.hpp"
#include "sim/read/import/references.hpp"

namespace perksim {
namespace {

/// The names in a column that are no ids.
std::set<std::string> other_names_in(const Column& column, const KnownNames& known) {
  std::set<std::string> names;
  for (const ColumnValue& cell : column.cells) {
    const Node value = cell.value;
    if (value.is_object() || value.items().count_if(is_text_or_number) != value.items().count())
      continue;
    for (std::string& name : references_in(to_located_value(value))) {
      if (!known.ids.contains(name) && !means_nothing(name) && !parse_number(name) &&
          !known.ids.contains(value.text())) {
        names.insert(std::move(name));
      }
    }
  }
  return names;
}

bool may_require(const Column& column) {
  const Meaning* meaning = meaning_as(column.meanings, "requires");
  return column.match.is("requires") || column.is_read_as("requires") ||
         (column.is_open && meaning != nullptr && meaning->trust == Trust::firm);
}

/// What the columns of requirements ask for besides entries.
std::set<std::string> required_names(const std::deque<Collection>& collections,
                                     const KnownNames& known) {
  std::set<std::string> names;
  for (const Collection& collection : collections) {
    for (const Column& column : collection.columns) {
      if (may_require(column)) names.merge(other_names_in(column, known));
    }
  }
  return names;
}

/// A number for each row, or nothing, from the first column that is read as the field.
std::vector<std::optional<double>> numbers_of(const Collection& collection,
                                              std::string_view field) {
  std::vector<std::optional<double>> numbers(collection.rows.size());
  const auto columns = collection.columns_read_as(field);
  if (columns.empty()) return numbers;
  for (const ColumnValue& cell : columns[0]->cells) {
    if (const auto number = parse_number(cell.value.text())) numbers[cell.row] = number->value;
  }
  return numbers;
}

class LinkGuesser {
 public:
  LinkGuesser(Evidence& evidence, ValueReader& reader)
      : evidence_(evidence), collection_(evidence.collection), reader_(reader) {}

  void guess() {
    std::vector<Column*> either_way;
    std::vector<Column*> undirected;
    for (Column& column : collection_.columns) {
      if (!suggests_link(column.meanings) || !column.is_open || !column.read_as.empty() ||
          column.cells.empty()) {
        continue;
      }
      const Meaning* meaning = evidence_.best_meaning(column);
      if (meaning == nullptr || !is_link(*meaning) ||
          !may_be_guessed(collection_, column, meaning->field) ||
          collection_.is_inside_a_link(column)) {
        continue;
      }
      if (is_inside(column, either_way)) continue;
      if (meaning->values == Values::either_way || column.name == value_column) {
        either_way.push_back(&column);
      } else if (meaning->field == "links") {
        undirected.push_back(&column);
      } else {
        read_link(column, meaning->field, meaning->trust);
      }
    }
    for (Column* column : either_way) read_either_way(*column);
    read_undirected(undirected);
    for (Column& column : collection_.columns) {
      if (is_all_or_any_switch(column) && may_be_guessed(collection_, column, "requires_any") &&
          collection_.reads("requires")) {
        read_column_as(column, "requires_any");
      }
    }
  }

 private:
  static bool is_inside(const Column& column, const std::vector<Column*>& outer) {
    return std::ranges::any_of(
        outer, [&](const Column* each) { return column.name.starts_with(each->name + "."); });
  }

  static void read_link(Column& column, std::string_view field, Trust trust) {
    read_column_as(column, field);
    column.is_neutral = trust != Trust::firm && (field == "requires" || field == "unlocks");
  }

  void read_either_way(Column& column) {
    const Direction signs = direction_of(evidence_, evidence_.of(column).links);
    const bool is_map = column.name == value_column;
    const bool is_plain = is_map || has_word(column.name, "unlocks");
    const bool says_forward = evidence_.best_meaning(column)->field == "unlocks";
    // The order of a file alone does not overrule a plain name.
    const int lead = says_forward ? signs.forward - signs.backward : signs.backward - signs.forward;
    const bool is_forward = lead >= (is_plain ? -1 : 0) ? says_forward : !says_forward;
    const WordedReading forward{"unlocks", "the entries that come next"};
    const WordedReading backward{"requires", "the entries that come first"};
    const WordedReading& used = is_forward ? forward : backward;
    const WordedReading& other = is_forward ? backward : forward;
    if (!may_be_guessed(collection_, column, used.field)) return;
    read_link(column, used.field, Trust::neutral);
    const int support = is_forward ? signs.forward : signs.backward;
    const int against = is_forward ? signs.backward : signs.forward;
    const bool goes_by_name = is_plain && is_forward == says_forward;
    if (against > support || (!goes_by_name && (is_plain || against > 0 || support < 2))) {
      report_doubt(collection_, column, used, other, reader_);
    } else if (!goes_by_name) {
      collection_.notes.push_back(fmt::format("took {} for {}; for {}, {}", in_quotes(column.name),
                                              used.words, other.words,
                                              way_to_read(collection_, other.field, column.name)));
    }
  }

  void read_undirected(std::vector<Column*> columns) {
    const auto is_half = [&](const Column* column) {
      return is_one_end(*evidence_.best_meaning(*column));
    };
    if (std::ranges::count_if(columns, is_half) == 1) std::erase_if(columns, is_half);
    const std::vector<RowLink> directed = directed_links(evidence_);
    const auto is_known = [&](const RowLink& link) {
      return std::ranges::binary_search(directed, link) ||
             std::ranges::binary_search(directed, RowLink(link.second, link.first));
    };
    std::vector<bool> is_linked(collection_.rows.size());
    for (const Column* column : columns) {
      for (const RowLink& link : evidence_.of(*column).links) {
        is_linked[link.first] = is_linked[link.second] = true;
      }
    }
    // A few links among many entries say that they go well together, and not that they open each
    // other.
    const auto linked = static_cast<std::size_t>(std::ranges::count(is_linked, true));
    const std::size_t tenths = collection_.skills ? 5 : 9;
    const bool is_web = 10 * linked >= tenths * evidence_.kept_rows() && directed.empty();
    for (Column* column : columns) {
      if (!directed.empty() && std::ranges::all_of(evidence_.of(*column).links, is_known)) {
        column->is_handled_by_user = true;
        collection_.notes.push_back(fmt::format("skipped {}, which only repeats the requirements",
                                                in_quotes(column->name)));
      } else if (is_web || fold(column->name) == "links") {
        read_column_as(*column, "links");
      }
    }
  }

  Evidence& evidence_;
  Collection& collection_;
  ValueReader& reader_;
};

}  // namespace

void guess_given_names(std::deque<Collection>& collections, KnownNames& known) {
  std::optional<std::set<std::string>> required;
  const auto is_required = [&](const std::string& name) {
    if (!required) required = required_names(collections, known);
    return required->contains(name) && !known.has(name);
  };
  for (Collection& collection : collections) {
    for (Column& column : collection.columns) {
      if (!collection.strictness.may_guess() ||
          meaning_as(column.meanings, "provides") == nullptr || column.match.key != nullptr ||
          may_require(column) || !may_be_guessed(collection, column, "provides")) {
        continue;
      }
      const std::set<std::string> names = other_names_in(column, known);
      if (std::ranges::none_of(names, is_required)) continue;
      const auto is_id = [&](const ColumnValue& cell) {
        const Node first = cell.value.is_list() ? *cell.value.items().begin() : cell.value;
        return known.ids.contains(first.text()) && first.text() != collection.rows[cell.row].id;
      };
      if (std::ranges::any_of(column.cells, is_id)) continue;
      read_column_as(column, "provides");
      known.others.insert(names.begin(), names.end());
    }
  }
}

std::vector<RowLink> directed_links(Evidence& evidence) {
  std::vector<RowLink> links;
  for (const Column& column : evidence.collection.columns) {
    const bool is_backward = column.is_read_as("requires") || column.is_read_as("requires_any");
    if (!is_backward && !column.is_read_as("unlocks") && !column.is_read_as("unlocks_any"))
      continue;
    for (const RowLink& link : evidence.of(column).links) {
      links.push_back(is_backward ? link : RowLink(link.second, link.first));
    }
  }
  std::ranges::sort(links);
  return links;
}

Direction direction_of(Evidence& evidence, const std::vector<RowLink>& links) {
  Direction direction;
  // `compare` is above 0 for a link whose named row seems to come first. A sign counts if it holds
  // for three in four of the links that it tells apart.
  const auto add_sign = [&](int weight, const auto& compare) {
    const auto backward =
        std::ranges::count_if(links, [&](auto link) { return compare(link) > 0; });
    const auto forward = std::ranges::count_if(links, [&](auto link) { return compare(link) < 0; });
    if (backward > 0 && backward >= 3 * forward) direction.backward += weight;
    if (forward > 0 && forward >= 3 * backward) direction.forward += weight;
  };
  const std::vector<RowLink> known = directed_links(evidence);
  constexpr int decisive = 4;
  add_sign(decisive, [&](RowLink link) {
    return static_cast<int>(std::ranges::binary_search(known, link)) -
           static_cast<int>(std::ranges::binary_search(known, RowLink(link.second, link.first)));
  });
  for (const char* field : {"cost", "min_level"}) {
    const auto numbers = numbers_of(evidence.collection, field);
    add_sign(1, [&](RowLink link) {
      return numbers[link.first] && numbers[link.second]
                 ? *numbers[link.first] - *numbers[link.second]
                 : 0.0;
    });
  }
  add_sign(1, [](RowLink link) { return link.first > link.second ? 1 : -1; });
  return direction;
}

void guess_links(Evidence& evidence, ValueReader& reader) { LinkGuesser(evidence, reader).guess(); }

void guess_roots(Evidence& evidence) {
  Collection& collection = evidence.collection;
  const auto is_undirected = [](const auto& list) { return list->read_as == "links"; };
  if (!collection.reads("links") && std::ranges::none_of(collection.edge_lists, is_undirected))
    return;
  for (Column& column : collection.columns) {
    if (meaning_as(column.meanings, "root") == nullptr ||
        !may_be_guessed(collection, column, "root"))
      continue;
    const Meaning* meaning = evidence.best_meaning(column);
    const auto marks_root = [](const ColumnValue& cell) {
      return has_word(cell.value.text(), "root");
    };
    if (meaning != nullptr && meaning->field == "root" &&
        (meaning->values == Values::flag || std::ranges::any_of(column.cells, marks_root))) {
      read_column_as(column, "root");
    }
  }
}

}  // namespace perksim
