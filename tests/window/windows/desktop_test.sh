#!/usr/bin/env bash
# Starting from the desktop, as `start` does too, and a scaled display.
source "$(dirname "${BASH_SOURCE[0]}")/../../support/window.sh"
unset ITEMLAB_SCALE
double_click() {
  wine start /wait /unix "$ITEMLAB.exe" "$@" >out 2>err &
  pid=$!
}
press() {
  xdotool windowfocus --sync "$window"
  xdotool key "$1"
}

double_click
await titled ' - itemlab$'
press ctrl+q
finish 0

# Pictures go beside a dropped scene.
mkdir "my scenes"
echo 'return { title = "Dropped", items = {} }' >"my scenes/a.scene.lua"
double_click "Z:${work//\//\\}\\my scenes\\a.scene.lua"
await titled '^Dropped - itemlab$'
press F12
await test -s "my scenes/itemlab-001.png"
press ctrl+q
finish 0

# The terminal stays, so that the cause can be read.
double_click "Z:$work/missing.lua"
await titled 'itemlab\.exe$'
sleep 2
check kill -0 "$pid"
press Return
finish 2

set_dpi() { wine reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d "$1" /f >/dev/null; }
picture_at() {
  set_dpi "$1"
  "$ITEMLAB" "my scenes/a.scene.lua" --ticks 1 --size "$2" --screenshot shot.png >out 2>err || true
  set_dpi 96
  png_size shot.png
}
check test "$(picture_at 144 640x400)" = 960x600
# Twice 640x600 would not fit on this screen of 1600x1000.
size=$(picture_at 192 640x600)
check test "${size#*x}" -lt 1000 -a "${size#*x}" -gt 800
