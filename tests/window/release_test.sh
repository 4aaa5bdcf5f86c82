#!/usr/bin/env bash
# Letting go of a body while ticks are slower than real time. The program is stopped during each gesture, so all
# of it arrives in one frame, and only the X server's times tell a throw from a drop.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
cat >test.scene.lua <<'LUA'
return { gravity = 0, camera = { position = { 0, 2, -4 }, target = { 0, 2, 0 } }, items = {
  { name = "box", shape = "box", position = { 0, 2, 0 }, script = "slow.lua", grabbable = true, body = true } } }
LUA
cat >slow.lua <<'LUA'
item:onUpdate(function()
  for i = 1, 1e6 do math.sin(i) end
end)
item:onGrab(function(held)
  local speed = item.velocity.x
  print(held and "held" or speed == 0 and "dropped" or speed > 0 and "thrown" or "backward")
  if not held then item:sendLater(0.05, "back") end
end)
item:onReceive(function()
  item:setPosition(Vector3(0, 2, 0))
  item.velocity = Vector3()
  print("ready")
end)
LUA
start test.scene.lua --record take.jsonl

gestures=0
# gesture REST: drags to the right, and lets go after REST seconds.
gesture() {
  local moves=()
  gestures=$((gestures + 1))
  for x in {325..400..5}; do moves+=(sleep 0.008 mousemove --window "$window" "$x" 200); done
  point 320 200
  xdotool mousedown 1
  await said_times "$gestures" held
  kill -STOP "$pid"
  xdotool "${moves[@]}" sleep "$1" mouseup 1
  kill -CONT "$pid"
  await said_times "$gestures" ready
}
gesture 0.2
check said dropped
# On a busy machine xdotool itself may rest before it lets go.
if ! skips_on_windows "Windows merges the motions that wait for one frame, and one motion gives no speed"; then
  until said thrown || ((gestures > 5)); do gesture 0; done
  check said thrown
fi
xdotool key ctrl+q
finish 0

# Each release is in the tick in which the button goes up.
steps() { grep -E "$1" take.jsonl | grep -v '"on".*Mouse' | grep -oE '"step": ?[0-9]+'; }
check test "$(steps '"release"' | wc -l)" = "$gestures"
check test "$(steps '"release"')" = "$(steps 'Mouse Left')"
"$ITEMLAB" --headless --input take.jsonl --trace replay.csv >replay.out 2>&1
check cmp trace.csv replay.csv
