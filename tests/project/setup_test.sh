#!/usr/bin/env bash
# scripts/run and the install step, in a copy that builds a stand-in program and with stand-ins for apt.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
project="$work/my project"
mkdir -p "$project"/{scripts,third_party} "$work"/{bin,elsewhere}
cp "$root"/scripts/{run,build} "$project/scripts"
cp "$root"/third_party/{install,packages} "$project/third_party"

# run STATUS COMMAND...: leaves what it wrote in $out and $err.
run() {
  local status=0
  out=$("${@:2}" 2>"$work/err") || status=$?
  err=$(<"$work/err")
  [[ $status == "$1" ]] || fail "status $1, not $status"
}
fail() {
  printf 'line %s: expected %s\nstdout: %s\nstderr: %s\n' "${BASH_LINENO[-2]}" "$1" "$out" "$err"
  exit 1
}
stand_in() {
  printf '#!/bin/sh\n%s\n' "$2" >"$work/bin/$1"
  chmod +x "$work/bin/$1"
}
# Only the stand-ins and these are on the path, so that nothing can really be installed.
for tool in bash dirname env readlink mkdir flock grep rm; do ln -s "$(command -v "$tool")" "$work/bin"; done
isolated() { PATH=$work/bin "$@"; }
install=$project/third_party/install

run 3 isolated "$install" build
[[ $err == *"no apt"*libsdl2-dev* && $err != *xvfb* ]] || fail "a list of the build group"
run 1 isolated "$project/scripts/run"
[[ $err == *"build failed"*"no apt"*cmake* ]] || fail "the list after a failed build"
run 2 isolated "$install" nonsense

all=$(awk '/^[a-z]/ { printf "<%s installed>", $2 }' "$project/third_party/packages")
stand_in apt-get 'echo "apt-get $*"'
stand_in id 'echo 0'
stand_in dpkg-query "echo '${all//<cmake installed>/<cmake config-files>}'"
run 0 isolated "$install" build test
[[ -z $out && $err == *"not installed:"*cmake*" update"*"--no-install-recommends cmake" ]] ||
  fail "cmake alone to be named, then installed"

stand_in id 'echo 1000'
run 1 isolated "$install" build
[[ $err == *"no sudo"*"apt-get install --no-install-recommends cmake" ]] || fail "the command to type"
stand_in sudo 'echo "sudo $*"'
run 0 isolated "$install" build
[[ $err == *"sudo env"*"--no-install-recommends cmake" ]] || fail "sudo"
stand_in sudo 'exit 1'
run 1 isolated "$install" build
[[ $err == *"could not be installed"* ]] || fail "a refusal to be reported"

stand_in dpkg-query "echo '$all'"
PATH=$work/bin:$PATH
cat >"$project/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.18)
project(sample C)
add_executable(itemlab main.c)
END
cat >"$project/main.c" <<'END'
#include <stdio.h>
int main(int argc, char **argv) {
    puts(fopen(argv[argc - 1], "r") ? "found" : "lost");
    return 7;
}
END
cd "$work/elsewhere"
touch "my item.lua"
run 7 "../my project/scripts/run" "my item.lua"
[[ $out == found && $err == "Building itemlab" ]] || fail "a build, and a path relative to the caller"
ln -s "$project/scripts/run" link
run 7 ./link "my item.lua"
[[ $out == found && -z $err ]] || fail "silence when there is nothing to do"

cp -a "$project" "$work/copy"
echo 'int main(void) { return 8; }' >"$work/copy/main.c"
run 8 "$work/copy/scripts/run"
echo 'not C' >"$work/copy/main.c"
run 1 "$work/copy/scripts/run"
[[ $err == *main.c:1:*"build failed"* ]] || fail "the compiler's message"
