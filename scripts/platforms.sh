# shellcheck shell=bash
# Builds the program for each platform, in a folder that every script shares. It needs Debian on
# x86-64. Foreign libraries are unpacked inside those folders, never installed.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
# shellcheck source=scripts/conda.sh
source "$root/scripts/conda.sh"

# "ADDRESS SUITE COMPONENT" for each of apt's sources that is Debian's own.
debian_sources() {
  # shellcheck disable=SC2016  # apt fills these in
  apt-get indextargets --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Identifier: Packages' 'Origin: Debian' 'Component: main' | sort -u | grep . ||
    fail "apt knows no Debian mirror; as root, run: apt-get update"
}

# fetch_here KIND ARCHITECTURE APT-ARGUMENT...: runs apt-get in the current folder, on package lists
# of its own there. KIND is deb or deb-src.
fetch_here() {
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o Dir::State::status=/dev/null
    -o "APT::Architecture=$2" -o "APT::Architectures=$2" -o "APT::Sandbox::User=$(id -un)")
  mkdir -p lists/partial cache
  debian_sources | sed "s/^/$1 /" >sources.list
  "${apt[@]}" update >&2
  "${apt[@]}" "${@:3}" >&2
}

# The next two work in an empty folder and fill the prefix that they are given.
make_windows_libraries() {
  local prefix=$1 tool=x86_64-w64-mingw32
  fetch_here deb-src amd64 source --only-source libyaml minizip pugixml utf8proc
  "$tool-gcc-posix" -O2 -DUTF8PROC_STATIC -c minizip-*/{ioapi,unzip}.c utf8proc-*/utf8proc.c
  "$tool-g++-posix" -O2 -c pugixml-*/src/pugixml.cpp
  # libyaml's own build would define its version, which perksim never asks for.
  "$tool-gcc-posix" -O2 -DYAML_DECLARE_STATIC -DYAML_VERSION_{MAJOR,MINOR,PATCH}=0 \
    -DYAML_VERSION_STRING='""' -I libyaml-*/include -c libyaml-*/src/{api,parser,reader,scanner}.c
  "$tool-ar" rcs "$prefix/lib/libyaml.a" api.o parser.o reader.o scanner.o
  "$tool-ar" rcs "$prefix/lib/libminizip.a" ioapi.o unzip.o
  "$tool-ar" rcs "$prefix/lib/libpugixml.a" pugixml.o
  "$tool-ar" rcs "$prefix/lib/libutf8proc.a" utf8proc.o
  install -D -m 644 -t "$prefix/include/minizip" minizip-*/*.h
  cp pugixml-*/src/*.hpp utf8proc-*/utf8proc.h libyaml-*/include/yaml.h "$prefix/include"
  cp "/usr/$tool/lib/libz.a" "$prefix/lib"
}

make_aarch64_libraries() {
  local prefix=$1 package
  fetch_here deb arm64 download libminizip-dev libpugixml-dev libutf8proc-dev libyaml-dev zlib1g-dev
  for package in *.deb; do dpkg-deb --extract "$package" .; done
  cp -r usr/include "$prefix"
  cp usr/lib/*/*.a "$prefix/lib"
}

# configure_cross PLATFORM SYSTEM COMPILER [NAME=VALUE...]
configure_cross() {
  local folder=$root/build-$1
  local prefix=$folder/libraries recipe
  # The libraries are fetched again when the way to make them has changed.
  recipe=$(declare -f "make_$1_libraries" configure_cross | cksum)
  if ! grep -qsxF "$recipe" "$prefix/complete"; then
    say "Fetching the libraries for $1."
    rm -rf "$prefix"
    mkdir -p "$prefix"/{include,lib,work}
    # A cross compiler must not see the rest of /usr/include.
    ln -s /usr/include/{boost,CLI,fmt,nlohmann,toml++} "$prefix/include"
    (
      cd "$prefix/work" || exit
      "make_$1_libraries" "$prefix"
    )
    rm -rf "$prefix/work"
    echo "$recipe" >"$prefix/complete"
  fi
  configure "$folder" "CMAKE_SYSTEM_NAME=$2" "CMAKE_CXX_COMPILER=$(command -v "$3")" \
    "CMAKE_PREFIX_PATH=$prefix" "${static_settings[@]}" "${@:4}"
}

static_settings=(CMAKE_BUILD_TYPE=Release PERKSIM_TESTS=OFF PERKSIM_STATIC=ON)

# The build with the sanitizers. There clang's -O1 compiles about as quickly as g++'s -Og, and the
# tests run much sooner, as it inlines.
configure_clang() {
  install_test_packages clang libclang-rt-dev
  configure "$root/build-clang" "CMAKE_CXX_COMPILER=$(command -v clang++)" CMAKE_BUILD_TYPE=Debug \
    'CMAKE_CXX_FLAGS_DEBUG=-O1 -g1' PERKSIM_SANITIZE=ON PERKSIM_WERROR=ON
}

# build_platform NAME: afterwards the array `program` is the command that starts it.
build_platform() {
  local folder=$root/build-$1
  program=("$folder/perksim")
  case $1 in
    gcc)
      "$root/scripts/run" --version >/dev/null
      program=("$root/build/perksim")
      return
      ;;
    clang) configure_clang ;;
    conda) configure_conda ;;
    static)
      install_program_packages
      configure "$folder" "${static_settings[@]}"
      ;;
    windows)
      install_program_packages g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev
      configure_cross windows Windows x86_64-w64-mingw32-g++-posix \
        "PERKSIM_SHELL_HELP=$root/build-static/cli/install"
      program=(wine "$folder/perksim.exe")
      ;;
    aarch64)
      install_program_packages g++-aarch64-linux-gnu qemu-user
      configure_cross aarch64 Linux aarch64-linux-gnu-g++
      program=(qemu-aarch64 "${program[@]}")
      ;;
    *) fail "there is no platform $1; choose from: gcc clang conda static windows aarch64" ;;
  esac
  build "$folder" perksim
}

# Gives Wine a Windows of its own, so that the user's is left alone.
prepare_wine() {
  install_packages wine wine64
  export WINEPREFIX=$root/build-wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  export LC_ALL=C.UTF-8
  [[ -d $WINEPREFIX ]] || wine wineboot --init >/dev/null 2>&1
}
