#include "sim/read/formats/document_builder.hpp"

#include <utility>

#include "sim/read/formats/parse_error.hpp"

namespace perksim {
namespace {

/// Nearly all text stands in the file as it is, perhaps in quotes, and then needs no copy.
Token::Text where_to_find(std::string_view text, std::string_view source, TextSpan span) {
  if (span.offset + span.length > source.size()) return Token::Text::stored;
  const auto is_at = [&](const char* start) {
    return start == text.data() || std::string_view(start, text.size()) == text;
  };
  const char* written = source.data() + span.offset;
  if (span.length == text.size() && is_at(written)) return Token::Text::verbatim;
  if (span.length == text.size() + 2 && is_at(written + 1)) return Token::Text::quoted;
  return Token::Text::stored;
}

}  // namespace

DocumentBuilder::DocumentBuilder(std::shared_ptr<const SourceFile> file, std::size_t max_rows)
    : document_{std::move(file)}, source_(document_.file->text()), max_rows_(max_rows) {}

void DocumentBuilder::open(NodeKind kind, TextSpan span) {
  open_.push_back(document_.tokens.size());
  document_.tokens.emplace_back(span.offset, span.length, kind, Token::Text::absent, 0);
  if (open_.size() > limits::nesting) {
    refuse_nesting(Node(document_, static_cast<std::uint32_t>(open_.back())).place());
  }
}

void DocumentBuilder::scalar(NodeKind kind, std::string_view text, TextSpan span, Origin origin) {
  if (origin != Origin::symbol) return cell(0, kind, text, span, {.origin = origin});
  cell(static_cast<std::uint32_t>(document_.references.size()), kind, "", span, {.origin = origin});
  document_.references.push_back({"", std::string(text)});
}

void DocumentBuilder::reference(Reference reference, TextSpan span) {
  cell(static_cast<std::uint32_t>(document_.references.size()), NodeKind::text, "", span,
       {.origin = Origin::reference});
  document_.references.push_back(std::move(reference));
}

void DocumentBuilder::anchor(Reference reference) {
  document_.anchors.push_back(
      {std::move(reference), static_cast<std::uint32_t>(document_.tokens.size())});
}

void DocumentBuilder::close() {
  document_.tokens[open_.back()].link = document_.tokens.size() & Token::link_mask;
  open_.pop_back();
}

void DocumentBuilder::row(std::uint32_t number, const Place& place) {
  if (document_.rows.size() == max_rows_) refuse_row_count(place);
  document_.rows.push_back({number, static_cast<std::uint32_t>(document_.tokens.size())});
}

void DocumentBuilder::cell(std::uint32_t column, NodeKind kind, std::string_view text,
                           TextSpan span, CellMarks marks) {
  Token::Text where =
      kind == NodeKind::null ? Token::Text::absent : where_to_find(text, source_, span);
  if (marks != CellMarks{}) where = Token::Text::stored;
  std::size_t link = column;
  if (where == Token::Text::stored) {
    link = document_.stored.size();
    document_.stored_text += text;
    document_.stored.emplace_back(document_.stored_text.size(), column, marks);
  }
  document_.tokens.emplace_back(span.offset, span.length, kind, where, link);
}

Document DocumentBuilder::finish(std::shared_ptr<const SourceFile> listing) && {
  document_.file = std::move(listing);
  return std::move(document_);
}

}  // namespace perksim
