# shellcheck shell=bash
# The platform "conda": conda-forge's newest clang, libc++, CMake and libraries, in build-conda/.
# It is as near to a Mac with Homebrew as Linux comes. Delete that folder to fetch them anew.

# On a Mac int64_t is long long and size_t is unsigned long, so a call such as std::min(size, count)
# may compile on Linux and on Windows but not there. These headers replace glibc's to the same effect.
write_mac_integers() {
  local bits=$1/bits
  [[ ! -d $bits ]] || return 0
  mkdir -p "$bits"
  printf 'typedef signed %s_t;\n' 'char int8' 'short int16' 'int int32' 'long long int64' \
    >"$bits/stdint-intn.h"
  sed 's/signed/unsigned/; s/ int\([0-9]\)/ uint\1/' "$bits/stdint-intn.h" >"$bits/stdint-uintn.h"
}

# shellcheck disable=SC2154  # common.sh sets root
configure_conda() {
  local folder=$root/build-conda
  local prefix=$folder/environment
  if [[ ! -x $prefix/bin/clang++ ]]; then
    command -v micromamba >/dev/null || fail "this needs micromamba on the PATH; install it first"
    say "Fetching the compiler and the libraries from conda-forge."
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
      clangxx libcxx-devel cmake ninja pkg-config fmt cli11 nlohmann_json libboost-devel \
      tomlplusplus pugixml libutf8proc minizip zlib yaml </dev/null >&2
  fi
  write_mac_integers "$folder/mac"
  # conda-forge builds its C++ libraries for libstdc++, so fmt and Boost.Test are compiled here.
  # perksim passes pugixml no type of the standard library.
  PATH=$prefix/bin:$PATH configure "$folder" "CMAKE_CXX_COMPILER=$prefix/bin/clang++" \
    "CMAKE_CXX_FLAGS=-stdlib=libc++ -isystem $folder/mac" "CMAKE_PREFIX_PATH=$prefix" \
    CMAKE_BUILD_TYPE=Release PERKSIM_FROM_HEADERS=ON PERKSIM_WERROR=ON
}
