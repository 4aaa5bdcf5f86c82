# shellcheck shell=bash
# Sourced by the window tests: runs the program in a folder of its own, and drives it as a user would.
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
# shellcheck source=tests/support/system.sh
source "$root/tests/support/system.sh"
work=$(mktemp -d)
pid=
window=
trap '[[ -z $pid ]] || kill -KILL "$pid" 2>/dev/null; rm -rf "$work"' EXIT
cd "$work"
touch out err
export ITEMLAB_SCALE=1

fail() {
  printf 'line %s: expected %s\n--- stdout\n%s\n--- stderr\n%s\n--- trace\n%s\n' "${BASH_LINENO[-2]}" "$1" \
    "$(tail -n 20 out)" "$(tail -n 40 err)" "$(tail -n 3 trace.csv 2>/dev/null)"
  exit 1
}
check() { "$@" || fail "$*"; }

# Waits for a command to succeed. The limit only ends a test that has already failed.
await() {
  local deadline=$((SECONDS + 90))
  until "$@"; do
    ((SECONDS < deadline)) || fail "$*"
    if has_ended; then
      "$@" || fail "$* before the program ended"
    fi
    sleep 0.02
  done
}
has_ended() { ! kill -0 "$pid" 2>/dev/null; }
titled() { window=$(xdotool search --name "$1" 2>/dev/null); }
said() { grep -qF -- "$1" out err; }
said_times() { [[ $(cat out err | grep -cF -- "$2") == "$1" ]]; }

# The title is set once the first frame is up. A background job would inherit an ignored SIGINT.
start() {
  rm -f trace.csv
  env --default-signal=INT "$ITEMLAB" --size 640x400 --trace trace.csv "$@" >out 2>err &
  pid=$!
  await titled ' - itemlab$'
  xdotool windowfocus --sync "$window"
}
# finish STATUS
finish() {
  local status=0
  await has_ended
  wait "$pid" || status=$?
  pid=
  [[ $status == "$1" ]] || fail "status $1, not $status"
}
point() { xdotool mousemove --window "$window" "$1" "$2"; }

# now CONDITION: an awk condition on tick, x, y and z in the last whole row of the trace.
now() { tail -n 2 trace.csv | whole_rows | tail -n 1 | awk -F, "{tick=\$1; x=\$3; y=\$4; z=\$5; ok=($1)} END {exit !ok}"; }
whole_rows() { while IFS= read -r row; do [[ $row == tick,* ]] || echo "$row"; done; }
tick() { tail -n 2 trace.csv | whole_rows | tail -n 1 | cut -d, -f1; }
await_ticks() { await now "tick >= $(tick) + $1"; }

# scene SCRIPT: one plane at (0, 1.5, 0), in the middle of a view that looks along +Z.
scene() {
  cat >test.scene.lua <<LUA
return {
  camera = { position = { 0, 2, -3 }, target = { 0, 1.5, 0 } },
  items = {
    { name = "plane", script = "$1", model = "$root/assets/paper_plane.obj", position = { 0, 1.5, 0 },
      grabbable = true, trail = true },
  },
}
LUA
}
# png_size FILE: as WIDTHxHEIGHT.
png_size() { od -An -j16 -N8 -tu4 --endian=big "$1" | awk '{print $1 "x" $2}'; }
