#include "tests/support/parsed_json.hpp"

#include <nlohmann/json.hpp>

namespace perksim {

struct ParsedJson::Node {
  std::shared_ptr<const nlohmann::json> document;
  const nlohmann::json* value;

  ParsedJson at(const nlohmann::json& part) const {
    return ParsedJson(std::make_shared<Node>(Node{document, &part}));
  }
};

ParsedJson::ParsedJson(std::string_view text) {
  const auto document = std::make_shared<nlohmann::json>(nlohmann::json::parse(text));
  node_ = std::make_shared<Node>(Node{document, document.get()});
}

ParsedJson::ParsedJson(std::shared_ptr<const Node> node) : node_(std::move(node)) {}

ParsedJson ParsedJson::operator[](const std::string& key) const {
  return node_->at(node_->value->at(key));
}

ParsedJson ParsedJson::operator[](std::size_t index) const {
  return node_->at(node_->value->at(index));
}

bool ParsedJson::has(const std::string& key) const { return node_->value->contains(key); }
std::size_t ParsedJson::size() const { return node_->value->size(); }

std::vector<std::string> ParsedJson::keys() const {
  std::vector<std::string> names;
  for (const auto& member : node_->value->items()) names.push_back(member.key());
  return names;
}

std::vector<ParsedJson> ParsedJson::items() const {
  std::vector<ParsedJson> parts;
  for (const auto& part : *node_->value) parts.push_back(node_->at(part));
  return parts;
}

std::string ParsedJson::type_name() const { return node_->value->type_name(); }
double ParsedJson::number() const { return node_->value->get<double>(); }
bool ParsedJson::truth() const { return node_->value->get<bool>(); }
std::string ParsedJson::text() const { return node_->value->get<std::string>(); }
std::string ParsedJson::dump() const { return node_->value->dump(); }

}  // namespace perksim
