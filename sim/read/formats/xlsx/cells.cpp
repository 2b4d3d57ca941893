#include "sim/read/formats/xlsx/cells.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "sim/base/utf8.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/scalars.hpp"
#include "sim/read/formats/xlsx/xml.hpp"

namespace perksim {
namespace {

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return local_name(child.name()) == name; });
}

/// Decodes escapes such as `_x000D_`, which Office writes for characters that XML cannot hold.
std::string without_office_escapes(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view escape = text.substr(i, 7);
    std::uint32_t code = 0;
    if (escape.size() == 7 && escape.starts_with("_x") && escape.back() == '_' &&
        std::from_chars(&escape[2], &escape[6], code, 16).ptr == &escape[6]) {
      if (code != '\r') append_utf8(plain, code);
      i += escape.size() - 1;
    } else {
      plain += text[i];
    }
  }
  return plain;
}

/// The text of a string item, whether plain or in formatted runs, without its phonetic guides.
std::string string_in(pugi::xml_node item) {
  std::string text = child_named(item, "t").child_value();
  for (const pugi::xml_node run : item.children()) {
    if (local_name(run.name()) == "r") text += child_named(run, "t").child_value();
  }
  return std::string(without_padding(without_office_escapes(text)));
}

/// An error value that was copied as text, or came by way of CSV, is still one.
CellContent text_content(std::string text) {
  const CellFlaw flaw = is_error_value(text) ? CellFlaw::error : CellFlaw::none;
  return {std::move(text), NodeKind::text, flaw};
}

/// Whether some formula is stored with a result other than 0.
bool has_formula_result(std::string_view sheet, const Place& place) {
  if (sheet.find("<f") == std::string_view::npos && sheet.find(":f") == std::string_view::npos) {
    return false;
  }
  bool found = false;
  for_each_element(sheet, "row", place, [&](pugi::xml_node row) {
    for (const pugi::xml_node cell : row.children()) {
      const std::string_view value = without_padding(child_named(cell, "v").child_value());
      found |= child_named(cell, "f") && value.find_first_not_of("0.") != std::string_view::npos;
    }
  });
  return found;
}

}  // namespace

void refuse_workbook(const Place& place, const std::string& reason) {
  refuse_damaged_workbook(place, "this file cannot be read as an .xlsx workbook: " + reason);
}

void CellReader::read_shared_strings(std::string_view xml) {
  for_each_element(xml, "si", place_, [&](pugi::xml_node item) {
    shared_text_ += string_in(item);
    shared_ends_.push_back(static_cast<std::uint32_t>(shared_text_.size()));
  });
}

void CellReader::read_styles(std::string_view xml) {
  // Named and conditional styles have <xf> and <numFmt> elements too, but elsewhere.
  const std::size_t start = xml.find("cellXfs");
  if (start == std::string_view::npos) return;
  std::map<unsigned, std::uint32_t> format_by_id;
  const auto add = [&](unsigned id, NumberFormat format) {
    format_by_id[id] = static_cast<std::uint32_t>(formats_.size());
    formats_.push_back(std::move(format));
  };
  constexpr unsigned built_in_ids = 164;
  for (unsigned id = 0; id < built_in_ids; ++id) add(id, NumberFormat::built_in(id));
  for_each_element(xml.substr(0, start), "numFmt", place_, [&](pugi::xml_node format) {
    add(format.attribute("numFmtId").as_uint(),
        NumberFormat(format.attribute("formatCode").value()));
  });
  const std::string_view styles = xml.substr(start, xml.rfind("cellXfs") - start);
  for_each_element(styles, "xf", place_, [&](pugi::xml_node style) {
    const auto format = format_by_id.find(style.attribute("numFmtId").as_uint());
    format_of_style_.push_back(format == format_by_id.end() ? 0 : format->second);
  });
}

void CellReader::read_settings(std::string_view workbook, const std::vector<std::string>& sheets) {
  for_each_element(workbook, "workbookPr", place_, [&](pugi::xml_node settings) {
    from_1904_ |= settings.attribute("date1904").as_bool();
  });
  // A program that cannot calculate stores 0 for each formula, and asks the next one to do the
  // work.
  bool is_marked = false;
  for_each_element(workbook, "calcPr", place_, [&](pugi::xml_node settings) {
    is_marked |= settings.attribute("fullCalcOnLoad").as_bool();
  });
  has_results_ = !is_marked || std::ranges::any_of(sheets, [&](const std::string& sheet) {
    return has_formula_result(sheet, place_);
  });
}

CellContent CellReader::shared_string(std::size_t index) const {
  if (index + 1 >= shared_ends_.size()) refuse_workbook(place_, "a cell's text is missing");
  const std::size_t start = shared_ends_[index];
  return text_content(shared_text_.substr(start, shared_ends_[index + 1] - start));
}

CellContent CellReader::content_of(pugi::xml_node cell) const {
  const std::string_view type = cell.attribute("t").as_string("n");
  const pugi::xml_node stored = child_named(cell, "v");
  const pugi::xml_node inline_text = child_named(cell, "is");
  std::string value(without_padding(stored.child_value()));
  if (type == "inlineStr" && inline_text) return text_content(string_in(inline_text));
  if (const pugi::xml_node formula = child_named(cell, "f")) {
    // Only a formula that gives text can have an empty result.
    if (!has_results_ || (value.empty() && !(type == "str" && stored))) {
      return {fmt::format("={}", formula.child_value()), NodeKind::text, CellFlaw::uncalculated};
    }
  }
  if (value.empty()) return {};
  if (type == "b") return {value == "0" || value == "false" ? "false" : "true", NodeKind::flag};
  if (type == "s") return shared_string(stored.text().as_uint());
  if (type == "e") return {std::move(value), NodeKind::text, CellFlaw::error};
  if (type == "d") return iso_date_content(std::move(value));
  const auto number = parse_number(value, DecimalMark::point);
  // Some programs store the result of any formula as text, with all the noise of their arithmetic.
  constexpr std::size_t longest_shown = 16;
  const bool is_noisy = type == "str" && value.size() > longest_shown &&
                        value.find('.') != std::string::npos &&
                        value.find_first_not_of("-.0123456789") == std::string::npos;
  if (!number || (type != "n" && !is_noisy)) return text_content(without_office_escapes(value));
  const std::size_t style = cell.attribute("s").as_uint();
  return formats_[style < format_of_style_.size() ? format_of_style_[style] : 0].show(number->value,
                                                                                      from_1904_);
}

}  // namespace perksim
