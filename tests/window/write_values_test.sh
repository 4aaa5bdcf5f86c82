#!/usr/bin/env bash
# Write values changes one number in a file from Notepad, and keeps its byte-order mark and its line ends.
source "$(dirname "${BASH_SOURCE[0]}")/../support/window.sh"
script() { printf '\xEF\xBB\xBF-- 紙\r\nlocal tune = item:properties { speed = %s }\r\nprint(tune.speed)\r\n' "$1"; }
click() {
  point "$1" "$2"
  await_ticks 10
  xdotool click 1
  await_ticks 10
}

script 2 >"紙 a.lua"
scene "紙 a.lua"
start test.scene.lua --size 960x540 --set plane.speed=3.5
await now 'tick > 0'
xdotool key F2
click 760 52
click 770 472
await said "Wrote plane.speed = 3.5 as the default in 紙 a.lua"
check cmp "紙 a.lua" <(script 3.5)
kill -INT "$pid"
finish 0
