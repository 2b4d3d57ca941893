#include "sim/read/formats/xml/inheritance.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include <fmt/format.h>

#include "sim/read/formats/parse_error.hpp"

namespace perksim {
namespace {

bool xml_attribute_is(const XmlElement& element, std::string_view name, std::string_view word) {
  const XmlElement* attribute = element.attribute(name);
  return attribute != nullptr && fold(attribute->text) == word;
}

bool is_abstract_xml(const XmlElement& element) {
  return xml_attribute_is(element, "Abstract", "true");
}

bool has_xml_def_name(const XmlElement& element) {
  return std::ranges::count(element.children, "defName", &XmlElement::name) > 0;
}

/// Whether this is an attribute by which an element takes part in inheritance.
bool is_xml_lineage(const XmlElement& member) {
  return member.is_attribute &&
         (member.name == "Name" || member.name == "ParentName" || member.name == "Abstract");
}

void remove_xml_inherit_marks(XmlElement& element) {
  std::erase_if(element.children, [](const XmlElement& child) {
    return child.is_attribute && child.name == "Inherit";
  });
  for (XmlElement& child : element.children) remove_xml_inherit_marks(child);
}

/// Finds the outermost elements whose children take part in inheritance.
void find_xml_families(XmlElement& element, std::vector<XmlElement*>& found) {
  if (element.name == "Defs" || std::ranges::any_of(element.children, is_abstract_xml) ||
      std::ranges::any_of(element.children, has_xml_def_name)) {
    return found.push_back(&element);
  }
  for (XmlElement& child : element.children) find_xml_families(child, found);
}

void remove_xml_lineage(XmlElement& family) {
  std::erase_if(family.children, is_abstract_xml);
  for (XmlElement& element : family.children) {
    // With no <defName>, its Name may be all that tells it from the others.
    const bool keeps_name = !has_xml_def_name(element);
    std::erase_if(element.children, [&](const XmlElement& child) {
      return is_xml_lineage(child) && !(keeps_name && child.name == "Name");
    });
    remove_xml_inherit_marks(element);
  }
}

class XmlInheritance {
 public:
  XmlInheritance(const XmlElement& root, const std::vector<XmlElement*>& families,
                 std::shared_ptr<const SourceFile> file)
      : file_(std::move(file)) {
    count(root, root.name_span);
    for (XmlElement* family : families) {
      for (XmlElement& element : family->children) elements_.push_back(&element);
    }
    states_.resize(elements_.size());
    for (std::size_t index = 0; index < elements_.size(); ++index) {
      const XmlElement* name = elements_[index]->attribute("Name");
      if (name == nullptr) continue;
      const auto [known, is_new] = named_.emplace(name->text, Parent{index});
      if (!is_new) known->second.is_ambiguous = true;
    }
  }

  /// Returns the names of the parents that are not in the file.
  std::set<std::string> apply() && {
    for (std::size_t index = 0; index < elements_.size(); ++index) {
      if (!is_abstract_xml(*elements_[index])) resolve(index, 0);
    }
    return std::move(missing_);
  }

 private:
  enum class State : std::uint8_t { waiting, open, done };
  struct Parent {
    std::size_t index;
    bool is_ambiguous = false;
  };

  void resolve(std::size_t index, std::size_t depth) {
    if (states_[index] == State::done) return;
    const bool is_loop = std::exchange(states_[index], State::open) == State::open;
    if (const XmlElement* parent_name = elements_[index]->attribute("ParentName")) {
      const Place place = place_of(file_, parent_name->text_span);
      if (is_loop) {
        throw ParseError(place, "this element inherits from itself",
                         "follow its ParentName from parent to parent, and break the loop");
      }
      if (depth == limits::nesting) {
        throw ParseError(place,
                         fmt::format("inheritance is past the limit of {} deep", limits::nesting),
                         "give the element a nearer parent");
      }
      const auto parent = named_.find(parent_name->text);
      if (parent == named_.end()) {
        missing_.insert(parent_name->text);
      } else if (parent->second.is_ambiguous) {
        throw ParseError(place, "several elements have the Name " + in_quotes(parent->first),
                         "give each a Name of its own");
      } else {
        resolve(parent->second.index, depth + 1);
        count(*elements_[parent->second.index], parent_name->text_span);
        merge(*elements_[index], *elements_[parent->second.index], true);
      }
    }
    states_[index] = State::done;
  }

  static void merge(XmlElement& own, const XmlElement& base, bool is_top) {
    if (!own.text.empty() || xml_attribute_is(own, "Inherit", "false")) return;
    // A name that either of the two repeats is a list, which replaces the other whole.
    std::map<std::string_view, XmlElement*> lone_by_name;
    for (XmlElement& child : own.children) {
      const auto [known, is_new] = lone_by_name.emplace(child.name, &child);
      if (!is_new) known->second = nullptr;
    }
    std::map<std::string_view, std::size_t> base_counts;
    for (const XmlElement& child : base.children) ++base_counts[child.name];

    std::vector<XmlElement> inherited;
    for (const XmlElement& child : base.children) {
      if (is_top && is_xml_lineage(child)) continue;
      const auto known = lone_by_name.find(child.name);
      if (child.name == "li" || known == lone_by_name.end()) {
        inherited.push_back(child);
      } else if (known->second != nullptr && !known->second->is_attribute &&
                 base_counts[child.name] == 1) {
        merge(*known->second, child, false);
      }
    }
    // Attributes stay in front, and inherited items come before an element's own.
    own.children.insert(std::ranges::find(own.children, "li", &XmlElement::name),
                        std::make_move_iterator(inherited.begin()),
                        std::make_move_iterator(inherited.end()));
    std::stable_partition(own.children.begin(), own.children.end(),
                          [](const XmlElement& child) { return child.is_attribute; });
  }

  /// Counts an element toward the limits, which is done once more for each that inherits from it.
  void count(const XmlElement& element, TextSpan use) {
    if ((values_ += 2) > limits::values) refuse_value_count(place_of(file_, use));
    if ((bytes_ += element.name.size() + element.text.size()) > limits::file_bytes) {
      refuse_size(place_of(file_, use), "the file, with what it repeats written out,");
    }
    for (const XmlElement& child : element.children) count(child, use);
  }

  std::shared_ptr<const SourceFile> file_;
  std::vector<XmlElement*> elements_;
  std::vector<State> states_;
  std::map<std::string, Parent> named_;
  std::set<std::string> missing_;
  std::size_t values_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

std::string inherit_xml(XmlElement& root, const std::shared_ptr<const SourceFile>& file) {
  std::vector<XmlElement*> families;
  find_xml_families(root, families);
  if (families.empty()) return "";
  const std::set<std::string> missing = XmlInheritance(root, families, file).apply();
  for (XmlElement* family : families) remove_xml_lineage(*family);
  if (missing.empty()) return "";
  const std::string names = quoted_list({missing.begin(), missing.end()});
  return missing.size() == 1 ? fmt::format("its parent {} is not in this file", names)
                             : fmt::format("the parents {} are not in this file", names);
}

}  // namespace perksim
