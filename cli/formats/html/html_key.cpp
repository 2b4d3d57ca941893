#include "cli/formats/html/html_key.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

std::vector<const Glossary::value_type*> terms_in(const Glossary& glossary,
                                                  std::string_view label) {
  if (const auto whole = glossary.find(label); whole != glossary.end()) return {&*whole};
  std::vector<const Glossary::value_type*> terms;
  for (const std::string& part : split(label, ',')) {
    if (const auto term = glossary.find(part.substr(0, part.find('='))); term != glossary.end())
      terms.push_back(&*term);
  }
  return terms;
}

}  // namespace

std::string look_up(const Glossary& glossary, std::string_view label) {
  std::string meanings;
  for (const auto* term : terms_in(glossary, label)) {
    meanings += (meanings.empty() ? "" : "; ") + term->second;
  }
  return meanings;
}

Markup meaning_html(std::string_view meaning) {
  return element_if_any("small", "meaning", meaning);
}

void LabelKey::add(std::string_view label, std::string_view meaning) {
  const auto has_label = [&](const Term& term) {
    return std::ranges::count(term.labels, label) > 0;
  };
  if (meaning.empty() || std::ranges::any_of(terms_, has_label)) return;
  auto term = std::ranges::find(terms_, meaning, &Term::meaning);
  if (term == terms_.end()) term = terms_.insert(term, {{}, std::string(meaning)});
  term->labels.emplace_back(label);
}

void LabelKey::add_from(const Glossary& glossary, std::string_view label) {
  for (const auto* term : terms_in(glossary, label)) add(term->first, term->second);
}

Markup LabelKey::html() const {
  Markup items;
  for (const Term& term : terms_) {
    Markup labels;
    for (const std::string& label : term.labels) labels += element("dt", {}, label);
    items += element("div", {}, labels + element("dd", {}, term.meaning));
  }
  return element_if_any("dl", "key", items);
}

}  // namespace perksim::cli
