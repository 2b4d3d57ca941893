# shellcheck shell=bash
# What the scripts share: installing packages and building. All of it talks on standard error and
# leaves standard input alone, because both other streams belong to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

needed_packages=()

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "error: $*"
  exit 2
}

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# install_packages NAME...: installs those that are missing, after asking if there is a terminal.
# The names are Debian's and Ubuntu's; elsewhere they are only shown if the build lacks something.
install_packages() {
  needed_packages+=("$@")
  has_apt || return 0
  local name answer missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for name in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null | grep -qx installed ||
      missing+=("$name")
  done
  ((${#missing[@]} > 0)) || return 0

  local by_hand="as root, run: apt-get install ${missing[*]}"
  say "These packages are needed and will be installed: ${missing[*]}"
  if [[ -t 0 && -t 2 ]]; then
    read -r -p "Go ahead? [Y/n] " answer || answer=n
    [[ -z $answer || $answer == [Yy]* ]] || fail "nothing was installed; $by_hand"
  fi
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "there is no sudo here; $by_hand"
    as_root=(sudo "${as_root[@]}")
  fi
  # One broken source fails the update, though the packages may well come from another.
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || say "Trying with the lists at hand."
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2 ||
    fail "the packages could not be installed; $by_hand"
}

# This and the next take more names, so that the user is asked only once.
install_program_packages() {
  install_packages g++ cmake ninja-build pkg-config libboost-dev libcli11-dev libfmt-dev \
    nlohmann-json3-dev libminizip-dev zlib1g-dev libpugixml-dev libutf8proc-dev libyaml-dev \
    libtomlplusplus-dev "$@"
}

install_test_packages() {
  install_program_packages libboost-test-dev git parallel python3-jsonschema "$@"
}

is_configured() { [[ -f $1/cmake_install.cmake ]]; }

# configure FOLDER NAME=VALUE...: runs CMake unless the folder already has these settings.
configure() {
  local folder=$1 setting options=()
  shift
  for setting in "$@"; do
    is_configured "$folder" &&
      grep -qx "${setting%%=*}:[A-Z]*=${setting#*=}" "$folder/CMakeCache.txt" ||
      options+=("-D$setting")
  done
  ((${#options[@]} > 0)) || return 0
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    options+=(-DCMAKE_UNITY_BUILD=ON)
    command -v ninja >/dev/null && options+=(-G Ninja)
  fi
  cmake -S "$root" -B "$folder" --log-level=WARNING "${options[@]}" </dev/null >&2 && return 0
  # A failed attempt has stored its settings, and must not pass for a good one next time.
  rm -f "$folder/cmake_install.cmake"
  fail "CMake could not set up the build. It needs a C++20 compiler and these packages, or your" \
    "system's equivalents: ${needed_packages[*]}"
}

# build FOLDER TARGET: silent when there is nothing to do.
build() {
  local idle='Re-checking globbed directories|ninja: no work to do|Built target'
  cmake --build "$1" --target "$2" --parallel "$cores" </dev/null 2>&1 |
    { grep --line-buffered -vE "$idle" || true; } >&2
  ((PIPESTATUS[0] == 0)) || fail "the build failed"
}

# run_tests FOLDER [CTEST-ARGUMENT...]
run_tests() { ctest --test-dir "$1" --output-on-failure --parallel "$cores" "${@:2}"; }
