# shellcheck shell=bash
# Shared by the scripts that try the manual's recipes and promises. It leaves the caller in a scratch
# folder that holds the demo as design.json, with the program on the PATH. PERKSIM names the program;
# the default is the one that scripts/run builds.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
if [[ -z ${PERKSIM:-} ]]; then
  "$root/scripts/run" --version >/dev/null
  PERKSIM=$root/build/perksim
fi
PERKSIM=$(realpath "$PERKSIM")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin" "$scratch/work"
ln -s "$PERKSIM" "$scratch/bin/perksim"
PATH=$scratch/bin:$PATH
cp "$root/data/demo.json" "$scratch/work/design.json"
cd "$scratch/work" || exit

# recipe PAGE HEADING: prints the first fenced block under a heading of the manual.
recipe() {
  awk -v heading="## $2" '
    $0 == heading { found = 1 }
    found && /^```/ { if (inside) exit; inside = 1; next }
    inside { print }
    END { exit !inside }' "$root/docs/$1" || fail "docs/$1 has no recipe under \"$2\""
}

# The sweep that every recipe in docs/clusters.md spreads, played in one piece.
unsharded_sweep() {
  perksim sweep design.json --vary pity.step=0..3:0.5 --runs 20000 "$@"
}

# Makes the current folder a repository that pays no heed to the user's own git settings.
start_repository() {
  export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
  git init --quiet --initial-branch=main
  git config user.name test
  git config user.email test@example.invalid
}

# Prints the demo as plain JSON, changed by a jq filter.
edited_demo() {
  perksim show "$root/data/demo.json" --format json | jq "$1"
}
