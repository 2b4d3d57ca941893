// Prints the design or a log of the toy game, for scripts/check-statistics.

#include <exception>
#include <iostream>
#include <stdexcept>

#include "tests/toy_game/toy_game.hpp"

namespace {

template <class Thing>
Thing find_named(const std::vector<toy::Named<Thing>>& all, const std::string& name) {
  std::string names;
  for (const auto& named : all) {
    if (named.name == name) return named.thing;
    names += " " + std::string(named.name);
  }
  throw std::invalid_argument(name + " is not one of" + names);
}

std::string output_for(const std::vector<std::string>& words) {
  if (words == std::vector<std::string>{"design"}) return std::string(toy::design_json());
  if (words.size() != 4) throw std::invalid_argument("give design, or FAULT LOGGING RUNS SEED");
  return toy::play({.fault = find_named(toy::named_faults(), words[0]),
                    .logging = find_named(toy::named_loggings(), words[1]),
                    .runs = std::stoi(words[2]),
                    .seed = std::stoull(words[3])});
}

}  // namespace

int main(int count, char** arguments) {
  try {
    std::cout << output_for({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::cerr << "toy_game: " << error.what() << '\n';
    return 2;
  }
}
