#include "cli/formats/page_text.hpp"

namespace perksim::cli {
namespace {

struct TextEditor {
  const std::function<void(std::string&)>& edit;

  template <class... Parts>
  void each(Parts&... parts) const {
    ((*this)(parts), ...);
  }
  template <class Item>
  void operator()(std::vector<Item>& items) const {
    for (Item& item : items) (*this)(item);
  }
  template <class... Kinds>
  void operator()(std::variant<Kinds...>& one) const {
    std::visit(*this, one);
  }

  void operator()(std::string& text) const { edit(text); }
  void operator()(Span& span) const { edit(span.text); }
  void operator()(Text& text) const { each(text.spans); }
  void operator()(Heading& heading) const { each(heading.text); }
  void operator()(Paragraph& paragraph) const { each(paragraph.text); }
  void operator()(CommandLine& command) const { each(command.line); }
  void operator()(List& list) const { each(list.items); }
  void operator()(List::Item& item) const {
    each(item.text, item.command, item.place, item.small_print);
  }
  void operator()(Preformatted& block) const { each(block.lines); }
  void operator()(Section& section) const {
    each(section.name, section.title, section.introduction);
  }
  void operator()(Gallery& gallery) const { each(gallery.items); }
  void operator()(Table& table) const { each(table.title, table.note, table.columns, table.rows); }
  void operator()(Table::Column& column) const { each(column.title, column.long_title); }
  void operator()(Cell& cell) const {
    each(cell.text, cell.small_print);
    if (auto* text = std::get_if<Text>(&cell.rich)) each(*text);
  }
  void operator()(Chart& chart) const { each(chart.title, chart.note); }
  void operator()(Gauges& gauges) const { each(gauges.title, gauges.note); }
  void operator()(Comparison& comparison) const {
    each(comparison.title, comparison.subtitle, comparison.parts);
  }
  void operator()(Comparison::Part& part) const { each(part.conclusion, part.sides); }
  void operator()(Comparison::Side& side) const { each(side.command, side.caption); }
  void operator()(SvgImage& /*image*/) const {}
};

}  // namespace

void edit_text(Page& page, const std::function<void(std::string&)>& edit) {
  Frame& frame = page.frame;
  TextEditor{edit}.each(frame.title, frame.subtitle, frame.summary, frame.footer, page.blocks);
}

}  // namespace perksim::cli
