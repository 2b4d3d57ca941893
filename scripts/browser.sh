# shellcheck shell=bash
# What the scripts that drive a browser share: the program, Chromium, Graphviz and the npm packages
# of tests/pictures. PERKSIM names a program to use in place of a fresh build.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
pictures=$root/tests/pictures

# prepare_browser PACKAGE...: with more Debian packages to install.
prepare_browser() {
  local wanted=(graphviz "$@") installed=$pictures/node_modules/.package-lock.json
  [[ -n ${CHROMIUM:-} ]] || wanted+=(chromium)
  command -v npm >/dev/null || wanted+=(nodejs npm)
  install_packages "${wanted[@]}"
  [[ $installed -nt $pictures/package-lock.json ]] ||
    npm ci --prefix "$pictures" --ignore-scripts --no-audit --no-fund </dev/null >&2
  [[ -n ${PERKSIM:-} ]] || "$root/scripts/run" --version >&2
  PERKSIM=$(realpath "${PERKSIM:-$root/build/perksim}")
  export PERKSIM
}
