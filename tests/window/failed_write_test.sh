#!/usr/bin/env bash
# The window tells of a failed write while it runs, and a key that saves leaves no empty file.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
scene "$root/scripts/plane.lua"

if ! skips_on_windows "Windows has no /dev/full"; then
  start test.scene.lua --record /dev/full
  await said "/dev/full: cannot write it"
  xdotool key F12
  await said "saved itemlab-001.png"
  xdotool key ctrl+q
  finish 1
  check said_times 1 /dev/full
fi

start test.scene.lua
xdotool key F10
await titled 'taking a GIF'
kill -KILL "$pid"
finish 137
check test -z "$(find . -name 'itemlab*' -empty)"
