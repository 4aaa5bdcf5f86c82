#!/usr/bin/env bash
# Filming the window: a frame for each tick whatever the frame rate, through a resize, and to the window's end.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
# shellcheck source=tests/support/video.sh
source "$root/tests/support/video.sh"
scene "$root/scripts/plane.lua"

for overlay in on off; do
  start test.scene.lua --size 201x120 --video run.mp4 --overlay "$overlay"
  await now 'tick > 3'
  xdotool windowsize --sync "$window" 340 300 key F2
  await_ticks 5
  xdotool key ctrl+q
  finish 0
  check test "$(shape run.mp4)" == "202,120,60/1,$(tick)"
done
# With no overlay, neither the panels nor the new size show.
check test "$(difference run.mp4 'select=eq(n\,0)' run.mp4 "select=eq(n\\,$(($(tick) - 1)))")" -le 2

echo earlier >itemlab-001.mp4
start test.scene.lua --size 200x120
xdotool key F9
await titled filming
if is_windows; then await_ticks 5; else await test -s itemlab-002.mp4; fi # the stand-in writes only at the end
xdotool key F9
await said "saved itemlab-002.mp4"
check grep -q '^200,120,60/1,' <(shape itemlab-002.mp4)
check grep -q earlier itemlab-001.mp4
# A dead ffmpeg is noticed even while no frames are sent.
status=0
if ! skips_on_windows "Wine's programs are no children of each other, so the ffmpeg to kill is not known"; then
  xdotool key F9
  await test -s itemlab-003.mp4
  xdotool key p
  await titled paused
  kill -KILL "$(xargs <"/proc/$pid/task/$pid/children")"
  await said "ffmpeg was ended by signal 9"
  status=1
fi
xdotool key ctrl+q
finish "$status"

printf '#!/bin/sh\nPATH=/nowhere WINEPATH= exec "%s" "$@"\n' "$ITEMLAB" >without_ffmpeg
chmod +x without_ffmpeg
ITEMLAB=$PWD/without_ffmpeg start test.scene.lua --size 200x120
xdotool key F9
await said "needs the program ffmpeg"
xdotool key ctrl+q
finish 1
check test ! -e "itemlab-00$((3 + status)).mp4"
