#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/json_value.hpp"
#include "sim/base/place.hpp"

// A parsed file in a form that is the same for every format, and the views by which it is read.
// Parsers make one through DocumentBuilder.

namespace perksim {

enum class NodeKind : std::uint8_t { null, flag, number, text, list, object };

// g++ takes this `none` to hide the index of that name, though it can only be named with its type.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
/// Why the text of a table's cell may not be the value that its author meant.
enum class CellFlaw : std::uint8_t {
  none,
  date,          ///< its text is like 2026-01-05, perhaps with a time after it
  time,          ///< a time of day or a length of time, like 01:03
  error,         ///< such as #REF!
  uncalculated,  ///< a formula that was never worked out; its text is like =B1*2
};
#pragma GCC diagnostic pop

/// How a scalar was written. All but a literal are of the kind `text`.
enum class Origin : std::uint8_t {
  literal,
  expression,  ///< code whose value is not known; its text is the start of that code
  symbol,  ///< a constant or an enum's member whose value is not known; its text is its last name
  reference,  ///< to another file or an object; its text is that of its Reference
};

/// The key of an object's member whose value is code that adds further members.
inline constexpr std::string_view spread_key = "...";

/// What an engine's file names by a path, a GUID or the like.
struct Reference {
  std::string target;  ///< equal for all that name the same thing, in whichever file they are
  std::string name;    ///< what a person would call that thing, such as its file's name
};

/// An object that references with this target name.
struct Anchor {
  Reference reference;
  std::uint32_t token;
};

/// What a parser knows of a table's cell or a scalar besides its value.
struct CellMarks {
  CellFlaw flaw = CellFlaw::none;
  bool is_caption = false;  ///< merged cells show its row to be a heading, and no row of data
  Origin origin = Origin::literal;

  bool operator==(const CellMarks&) const = default;
};

/// One key or value of a Document. It takes only 12 bytes, so that the largest file of the smallest
/// values still fits in memory.
struct Token {
  /// Where its text is kept.
  enum class Text : std::uint8_t {
    absent,    ///< a null, a list or an object has none
    verbatim,  ///< it is the token's span of the file
    quoted,    ///< it is that span without the first and last byte
    stored,    ///< it is in `Document::stored_text`
  };
  static constexpr std::uint32_t length_mask = (1U << 30) - 1;
  static constexpr std::uint32_t link_mask = (1U << 29) - 1;

  Token(std::size_t its_offset, std::size_t its_length, NodeKind its_kind, Text its_text,
        std::size_t its_link)
      : offset(static_cast<std::uint32_t>(its_offset)),
        length(its_length & length_mask),
        text(static_cast<std::uint32_t>(its_text) & 3U),
        link(its_link & link_mask),
        kind(static_cast<std::uint32_t>(its_kind) & 7U) {}

  std::uint32_t offset;  ///< with `length`, the span of the file where it was written
  std::uint32_t length : 30;
  std::uint32_t text : 2;  ///< a Text
  /// For a list or an object, the index after its last token. For stored text, the index in
  /// `Document::stored`. For any other cell of a table, its column.
  std::uint32_t link : 29;
  std::uint32_t kind : 3;  ///< a NodeKind
};
static_assert(sizeof(Token) == 12);

/// What does not fit into a token whose text is stored. The text of a marked cell always is.
struct StoredText {
  static constexpr std::uint32_t column_mask = (1U << 26) - 1;

  StoredText(std::size_t its_end, std::uint32_t its_column, CellMarks marks)
      : end(static_cast<std::uint32_t>(its_end)),
        column(its_column & column_mask),
        flaw(static_cast<std::uint32_t>(marks.flaw) & 7U),
        is_caption(marks.is_caption ? 1 : 0),
        origin(static_cast<std::uint32_t>(marks.origin) & 3U) {}

  std::uint32_t end;  ///< in `Document::stored_text`; it starts where the one before it ends
  std::uint32_t column : 26;  ///< for a reference or a symbol, its index in `Document::references`
  std::uint32_t flaw : 3;     ///< a CellFlaw
  std::uint32_t is_caption : 1;
  std::uint32_t origin : 2;  ///< an Origin
};
static_assert(sizeof(StoredText) == 8);

/// A row of a table that is not blank.
struct TableRow {
  std::uint32_t number;  ///< as a spreadsheet counts, from 1
  std::uint32_t first;   ///< the index of its first token
};

/// A tree or a table of values, as one flat list of tokens. In a tree, each list or object is
/// followed by what it holds, with a key before each value of an object. A table has a token for
/// each cell that is not empty.
struct Document {
  std::shared_ptr<const SourceFile> file;
  std::vector<Token> tokens;
  std::vector<TableRow> rows;  ///< empty for a tree
  /// The decoded texts that differ from what the file has, such as strings with escapes.
  std::string stored_text;
  std::vector<StoredText> stored;
  /// A reader that knows better names for their targets, such as ids, may put them here.
  /// A symbol is one with no target.
  std::vector<Reference> references;
  std::vector<Anchor> anchors;  ///< in the order of their tokens
};

template <class Item>
class Children;
struct Member;

/// A view of one key or value, which its document must outlive. `Node(document)` is a tree's root.
class Node {
 public:
  explicit Node(const Document& document, std::uint32_t index = 0)
      : document_(&document), index_(index) {}

  NodeKind kind() const { return static_cast<NodeKind>(token().kind); }
  bool is_list() const { return kind() == NodeKind::list; }
  bool is_object() const { return kind() == NodeKind::object; }
  bool is_scalar() const { return !is_list() && !is_object(); }

  /// The decoded text of a flag, a number or a text; empty for the other kinds.
  std::string text() const { return std::string(view()); }
  /// The same without a copy. It lasts as long as the document.
  std::string_view view() const;
  Place place() const;
  /// The line of the document's file on which it starts, from 1.
  std::uint32_t line() const { return document_->file->line_of(token().offset); }
  /// The column of a table's cell, from 1.
  std::uint32_t column() const {
    return text_location() == Token::Text::stored ? document_->stored[token().link].column
                                                  : token().link;
  }
  /// A cell with a flaw is of the kind `text`.
  CellFlaw flaw() const { return marks().flaw; }
  Origin origin() const { return marks().origin; }
  CellMarks marks() const;
  /// What a reference names.
  const std::string& target() const { return document_->references[column()].target; }
  /// The ways in which references can name an object.
  std::span<const Anchor> anchors() const;

  /// The items of a list and the members of an object. Each is empty for a node of another kind.
  Children<Node> items() const;
  Children<Member> members() const;
  /// The first member with this key, whatever its letter case and separators.
  std::optional<Node> find(std::string_view key) const;

  /// How many keys and values it is, with all that it holds.
  std::size_t size() const { return next().index_ - index_; }

  /// The node after this one and all that it holds.
  Node next() const { return Node(*document_, is_scalar() ? index_ + 1 : token().link); }
  bool operator==(const Node&) const = default;

 private:
  const Token& token() const { return document_->tokens[index_]; }
  Token::Text text_location() const { return static_cast<Token::Text>(token().text); }

  const Document* document_;
  std::uint32_t index_;
};

/// A key of an object, with its value.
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

/// A scalar without its position. A number with no fraction or exponent stays whole if it fits.
JsonValue scalar_value(NodeKind kind, std::string text);
/// A node and all that it holds, without positions.
JsonValue to_value(Node node);

}  // namespace perksim
