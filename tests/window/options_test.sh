#!/usr/bin/env bash
# A window runs the same ticks as a headless run, and says what to do where it cannot open.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
scene "$root/scripts/plane.lua"
printf '1 grab plane\n1 hand 0 2 0 -20 0 0\n2 release plane\n' >throw.txt
# run STATUS COMMAND...
run() {
  local status=0
  "${@:2}" >out 2>err || status=$?
  [[ $status == "$1" ]] || fail "status $1, not $status"
}
no_display() { if is_windows; then "$@"; else env -u DISPLAY -u SDL_VIDEODRIVER "$@"; fi; }
throw=("$ITEMLAB" test.scene.lua --input throw.txt --ticks 45 --size 500x300)

run 0 "${throw[@]}" --trace trace.csv --screenshot window.png
check now 'tick == 45 && z > 5'
run 0 no_display "${throw[@]}" --headless --trace headless.csv --screenshot headless.png
check cmp trace.csv headless.csv
check test "$(png_size window.png) $(png_size headless.png)" = '500x300 500x300'
run 0 no_display "${throw[@]}" --headless --screenshot again.png
check cmp headless.png again.png

# SDL sets the locale while it opens an input method.
(
  # shellcheck source=tests/support/comma_locale.sh
  source "$root/tests/support/comma_locale.sh"
  run 0 "${throw[@]}" --trace comma.csv
)
check cmp comma.csv headless.csv

if ! skips_on_windows "Windows always has a display"; then
  run 1 no_display "${throw[@]}"
  check said 'no display'
  check said --headless
fi
run 1 env MESA_GL_VERSION_OVERRIDE=2.1 "${throw[@]}"
check said 'OpenGL 3.3'
check said --headless
run 1 env ITEMLAB_SCALE=big "${throw[@]}"
check said ITEMLAB_SCALE
run 2 "${throw[@]}" --screenshot missing/shot.png
check said missing/shot.png
