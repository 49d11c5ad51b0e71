# What the tests in this folder share. Each takes the path of a release build, and runs in an empty folder.
# shellcheck shell=bash
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
root=$(dirname "$(dirname "$here")")
flipbook=$(readlink -e "${1:-$root/.build/release/flipbook}") || {
  echo "usage: $0 [RELEASE BUILD]" >&2
  exit 2
}
"$root/Scripts/setup" installation

work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache
cp "$here"/{scene,features}.yaml "$root"/Tests/DocsTests/Fixtures/{tick.json,logo.svg} "$root/Scenes/Films/Media/music.opus" .
"$flipbook" render scene.yaml -o expected/ 2>/dev/null

fail() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

# expect STATUS TEXT COMMAND...: the command exits with that status, and prints that text. All it prints is in `said`.
expect() {
  local status=0
  said=$("${@:3}" 2>&1 </dev/null) || status=$?
  [[ $status == "$1" && $said == *"$2"* ]] || fail "\`${*:3}\` should exit $1 and say \`$2\`, but exited $status: $said"
}

expect_same_frames() {
  diff --recursive --exclude='.*' expected "$1" || fail "the frames in $1 are not those of $flipbook"
}

# In the folder `debian`. Mounts are private to each command, so none is left for the clean-up to run into.
make_minimal_debian() {
  local release mirror
  ((EUID == 0)) || fail "debootstrap needs root"
  # shellcheck source=/dev/null
  release=$(source /etc/os-release && echo "$VERSION_CODENAME")
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Codename: $release" | sed -n 1p)
  [[ -n $mirror ]] || fail "apt has no source for Debian $release; run apt-get update"
  expect 0 '' unshare --mount debootstrap --variant=minbase "$release" debian "$mirror"
  cp /etc/hosts debian/etc/
}
