# shellcheck shell=bash
# Sourced by the command-line tests: gives $root, moves into a scratch folder, and defines the assertions.
set -euo pipefail
# shellcheck disable=SC2034
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
# shellcheck source=tests/support/system.sh
source "$root/tests/support/system.sh"
work=$(mktemp -d)
started=()
clean_up() {
  ((${#started[@]} == 0)) || kill "${started[@]}" 2>/dev/null || true
  rm -rf "$work"
}
trap clean_up EXIT
cd "$work"

fail() {
  echo "line ${BASH_LINENO[-2]}: $1" >&2
  tail -n 20 out err >&2 2>/dev/null || true
  exit 1
}

# run STATUS ARGUMENT...: runs the program, leaving its output in the files out and err.
run() {
  local status=0
  "$ITEMLAB" "${@:2}" >out 2>err || status=$?
  [[ $status == "$1" ]] || fail "itemlab ${*:2}: status $status, expected $1"
}

# has FILE TEXT
has() { grep -qF -- "$2" "$1" || fail "$1 does not hold '$2'"; }
lacks() { ! grep -qF -- "$2" "$1" || fail "$1 holds '$2'"; }

# refuses STATUS TEXT ARGUMENT...
refuses() {
  run "$1" "${@:3}"
  has err "$2"
}

# start ARGUMENT...: runs the program in the background, as $pid.
start() {
  "$ITEMLAB" "$@" >out 2>err &
  pid=$!
  started+=("$pid")
}

# await FILE TEXT
await() {
  local deadline=$((SECONDS + 60))
  until grep -qF -- "$2" "$1" 2>/dev/null; do
    ((SECONDS < deadline)) || fail "$1 never held '$2'"
    sleep 0.02
  done
}

# stop SIGNAL STATUS
stop() {
  local status=0 signal=$1
  if is_windows && [[ $signal == TERM ]]; then signal=INT; fi # Wine makes Ctrl-C of it, and Windows has no other
  kill "-$signal" "$pid"
  wait "$pid" || status=$?
  started=()
  [[ $status == "$2" ]] || fail "status $status after SIG$1, expected $2"
}
