#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/place.hpp"

namespace perksim {

enum class NodeKind : std::uint8_t { null, flag, number, text, list, object };

/// One value of a document. It holds no text of its own, so that the largest file of the smallest
/// values still fits in memory.
struct Token {
  enum Form : std::uint8_t { null, flag, number, json_text, list, object, cell, quoted_cell };
  static constexpr std::uint32_t link_mask = (1U << 29) - 1;

  Token(std::size_t its_offset, std::size_t its_length, Form its_form, std::uint32_t column = 0)
      : offset(static_cast<std::uint32_t>(its_offset)),
        length(static_cast<std::uint32_t>(its_length)),
        link(column & link_mask),
        form(its_form & 7U) {}

  std::uint32_t offset;
  std::uint32_t length;
  /// A list or object: the index after its last token. In a table: the column, from 1.
  std::uint32_t link : 29;
  std::uint32_t form : 3;
};

/// A row of a table that is not blank.
struct TableRow {
  std::uint32_t number;  ///< as a spreadsheet counts, from 1
  std::uint32_t first;   ///< its first token
};

/// A parsed file. In JSON each list or object is followed by what it holds, a key before each
/// value. A table has a token for each cell that is not empty.
struct Document {
  std::shared_ptr<const SourceFile> file;
  std::vector<Token> tokens;
  std::vector<TableRow> rows;  ///< empty for JSON
};

template <class Item>
class Children;
struct Member;

/// A view of one token; the document must outlive it.
class Node {
 public:
  explicit Node(const Document& document, std::uint32_t index = 0)
      : document_(&document), index_(index) {}

  NodeKind kind() const;
  bool is_list() const { return token().form == Token::list; }
  bool is_object() const { return token().form == Token::object; }
  bool is_scalar() const { return !is_list() && !is_object(); }

  /// Text without quotes and escapes, a number or flag as written; otherwise empty.
  std::string text() const;
  Place place() const;
  /// In a table, from 1.
  std::uint32_t column() const { return token().link; }

  /// Each is empty for a node of another kind.
  Children<Node> items() const;
  Children<Member> members() const;
  /// The first member with this key, whatever its letter case and separators.
  std::optional<Node> find(std::string_view key) const;

  /// The node after this one and all that it holds.
  Node next() const { return Node(*document_, is_scalar() ? index_ + 1 : token().link); }
  bool operator==(const Node&) const = default;

 private:
  const Token& token() const { return document_->tokens[index_]; }

  const Document* document_;
  std::uint32_t index_;
};

struct Member {
  explicit Member(Node its_key) : key(its_key), value(its_key.next()) {}
  Node next() const { return value.next(); }

  Node key;
  Node value;
};

/// The items of a list, the members of an object or the cells of a row, for a range-based loop.
template <class Item>
class Children {
 public:
  struct Iterator {
    Item operator*() const { return Item(at); }
    void operator++() { at = Item(at).next(); }
    bool operator==(const Iterator&) const = default;

    Node at;
  };

  Children(Node first, Node end) : first_{first}, end_{end} {}

  Iterator begin() const { return first_; }
  Iterator end() const { return end_; }
  bool empty() const { return first_ == end_; }
  std::size_t count() const {
    return count_if([](const Item& /*item*/) { return true; });
  }
  template <class Test>
  std::size_t count_if(Test test) const {
    std::size_t passed = 0;
    for (const Item item : *this) passed += test(item) ? 1 : 0;
    return passed;
  }

 private:
  Iterator first_;
  Iterator end_;
};

/// The cells of `table.rows[row]`.
Children<Node> cells_of(const Document& table, std::size_t row);

}  // namespace perksim
