#pragma once

#include <string>

#include <boost/test/unit_test.hpp>

#include "tests/support/program.hpp"

namespace perksim {

/// A scratch folder with a git repository in `game/`, which ignores the user's settings of git.
class ScratchRepository : public Scratch {
 public:
  ScratchRepository() { must("git init -q -b main"); }

  /// Runs a script in `game/`.
  Ran in_game(const std::string& script) const {
    return shell(
        "unset $(git rev-parse --local-env-vars)\n"
        "export HOME=$PWD XDG_CONFIG_HOME=$PWD GIT_CONFIG_NOSYSTEM=1 GIT_AUTHOR_NAME=A "
        "GIT_AUTHOR_EMAIL=a@example.com GIT_COMMITTER_NAME=A GIT_COMMITTER_EMAIL=a@example.com\n"
        "mkdir -p game && cd game || exit\n" +
        script);
  }
  void must(const std::string& script) const {
    const Ran ran = in_game(script);
    BOOST_TEST_REQUIRE(ran.exit_code == 0, script << "\n" << ran.err);
  }
  void put(const std::string& name, std::string_view bytes) const { write("game/" + name, bytes); }
  void commit() const { must("git add -A && git commit -q --allow-empty -m edit"); }
};

}  // namespace perksim
