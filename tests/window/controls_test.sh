#!/usr/bin/env bash
# Pause, step, reset, screenshots, keys for scripts, focus, resizing and scale.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
cat >probe.lua <<'LUA'
item:onStart(function() item:log("start") end)
item:onGrab(function(isGrab) item:log("grab " .. tostring(isGrab)) end)
item:onUpdate(function()
  for _, key in ipairs({ "Z", "Escape" }) do
    if input.wasPressed(key) then item:log("pressed " .. key) end
  end
end)
LUA
scene probe.lua
start test.scene.lua

xdotool key Escape
await said 'pressed Escape'

# A screenshot's notice shows that the program has dealt with every key before it.
echo mine >itemlab-001.png
xdotool key p
await titled '\(paused\)'
xdotool key F12
await said 'saved itemlab-002.png'
check test "$(<itemlab-001.png) $(png_size itemlab-002.png)" = 'mine 640x400'
paused_at=$(tick)
xdotool key z period period
await now "tick >= $paused_at + 2"
xdotool key F12
await said 'saved itemlab-003.png'
check now "tick == $paused_at + 2"
await said_times 1 'pressed Z'
xdotool key p

# Losing the focus lets go, and the button's real release does not do so again.
point 320 200
xdotool mousedown 1
point 400 200
await now 'x > 0.4'
xdotool windowfocus "$(xdotool search --maxdepth 0 --name '')"
await said 'grab false'
xdotool windowfocus --sync "$window" mouseup 1 key z
await said_times 2 'pressed Z'
check said_times 1 'grab true'
check said_times 1 'grab false'

xdotool key BackSpace
await said_times 2 '[plane] start'
await now 'x == 0'

# A reset also forgets a throw that was set up in a pause.
xdotool key p
point 320 200
xdotool mousedown 1
point 400 200
xdotool mouseup 1 key BackSpace key p
await said_times 3 '[plane] start'
await_ticks 2
check now 'x == 0'
check said_times 1 'grab true'

xdotool windowsize --sync "$window" 900 600
await_ticks 20
point 450 300
xdotool click 1
await said_times 2 'grab false'
xdotool key F12
await said 'saved itemlab-004.png'
check test "$(png_size itemlab-004.png)" = 900x600
if is_windows; then kill -INT "$pid"; else kill -TERM "$pid"; fi
finish 0

# At twice the scale a drag of 160 pixels is 80 logical ones: 80 / 200 * tan 21 * 3.041 = 0.467 m.
ITEMLAB_SCALE=2 start test.scene.lua --screenshot large.png
point 640 400
xdotool mousedown 1
point 800 400
await now 'x > 0.465 && x < 0.469'
xdotool mouseup 1 key ctrl+q
finish 0
check test "$(png_size large.png)" = 1280x800
