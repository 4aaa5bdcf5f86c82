#!/usr/bin/env bash
# Usage: docs/images/take.sh ITEMLAB [NAME...]
# Takes the manual's pictures again: those named, or all. Look at each before you commit it, because the clicks
# below go to fixed places. It needs the packages of the tests, and `debugger` also needs code-server and chromium.
set -euo pipefail
[[ -n ${ITEMLAB_OWN_DISPLAY-} ]] || ITEMLAB_OWN_DISPLAY=1 exec xvfb-run -a -s "-screen 0 1280x760x24 -noreset" "$0" "$@"
ITEMLAB=$(realpath "${1:?usage: docs/images/take.sh ITEMLAB [NAME...]}")
here=$(realpath "$(dirname "$0")")
shift
# shellcheck source=tests/support/window.sh
source "$here/../../tests/support/window.sh"
scenes=$root/scripts/scenes
export SDL_AUDIODRIVER=dummy

PALETTE='split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none'

# keep FILE [FILTER]: stores the file as the picture that is being taken.
keep() { ffmpeg -v error -y -i "$1" -vf "format=rgb24${2:+,$2}" -pred "${PREDICT:-mixed}" "$here/$name.png"; }
# The same with 256 colours, for a picture with too much detail to compress well.
keep_small() { PREDICT=none keep "$1" "${2:+$2,}$PALETTE"; }

# render SCENE TICKS SIZE [OPTION...]: plays the events on standard input, and writes shot.png.
render() {
  cat >input.txt
  "$ITEMLAB" "$scenes/$1.scene.lua" --headless --input input.txt --ticks "$2" --size "$3" --screenshot shot.png "${@:4}"
}

# Each action leaves time for a few frames, as a software renderer is slow.
act() { xdotool "$@" && sleep 0.7; }
move() { act mousemove --window "$window" "$1" "$2"; }
click() { move "$1" "$2" && act click 1; }
grab_window() { xwd -silent -id "$window" >shot.xwd; }
close_window() { kill "$pid" && finish 0; }

take_compare() {
  "$ITEMLAB" new . >/dev/null
  # A throw, two saves, and a property being dragged. A slow lob lands soon, and its arc shows from the side.
  sed -i 's/throwSpeed = { 10,/throwSpeed = { 5,/' plane.lua
  sed 's/throwSpeed = { 5,/throwSpeed = { 7,/' plane.lua >faster.lua
  sed 's/baseDrag = { 0.005,/baseDrag = { 0.2,/' faster.lua >rougher.lua
  {
    printf '%s\n' "1 grab plane" "1 hand 0 1.5 0 -30 0 0" "20 release plane"
    printf '%s\n' "220 reload plane.lua faster.lua" "370 reload plane.lua rougher.lua"
    for step in {0..15}; do echo "$((430 + 6 * step)) set plane.wingArea=0.$(printf %03d $((110 - 6 * step)))"; done
  } >input.txt
  "$ITEMLAB" . --headless --input input.txt --ticks 540 --size 640x360 --gif "$here/compare.gif"
}

take_demo() {
  printf '%s\n' "1 grab plane" "1 hand 0 1.5 0 -15 -24 0" "2 release plane" | render demo 70 1280x720
  keep shot.png
}

take_car() {
  printf '%s\n' "1 key W down" "170 mouse -90 10" | render car 205 1280x720
  keep_small shot.png scale=1024:-1:flags=lanczos
}

take_cockpit() {
  printf '%s\n' "30 key D down" "38 key D up" | render cockpit 140 1280x720
  keep_small shot.png scale=1024:-1:flags=lanczos
}

take_glider() {
  printf '%s\n' "60 key D down" | render glider 130 1280x720
  keep_small shot.png scale=1024:-1:flags=lanczos
}

take_mouse-aim() {
  printf '%s\n' "420 mouse -30 20" | render mouseflight 433 1280x720
  keep_small shot.png scale=1024:-1:flags=lanczos
}

take_playground() {
  printf '%s\n' "1 interact button" "1 grab launcher" "1 hand 2.2 1.3 -2 -12 -4 0" "10 use launcher down" \
    "11 use launcher up" "40 use launcher down" "41 use launcher up" | render playground 62 1280x720
  keep shot.png
}

take_sway() {
  {
    echo "200 grab figure"
    for step in {1..12}; do echo "$((200 + step)) hand $((145 - 3 * step))e-2 0.86 0 0 $((205 - 4 * step)) 0"; done
  } | render sway 212 1100x620 --overlay off
  keep shot.png crop=1100:470:0:80
}

take_yard() {
  printf '%s\n' "1 grab ball" "2 hand -2.2 2.2 0" "120 release ball" | render yard 188 1600x900 --overlay off
  keep shot.png crop=1320:665:140:100
}

take_colliders() {
  cat >colliders.scene.lua <<'LUA'
local items = {
  { name = "crate", size = { 1, 0.6, 1 }, position = { -3.4, 0.3, -0.5 }, body = true },
  { name = "box", size = { 0.6, 0.6, 0.6 }, position = { -3.4, 0.9, -0.5 }, rotation = { 0, 30, 0 }, body = true },
  { name = "egg", shape = "sphere", size = { 1.1, 0.5, 0.7 }, position = { 0.4, 0.25, -1.6 }, body = true },
  { name = "ramp", size = { 2.6, 0.15, 1 }, position = { -1, 0.5, 0 }, rotation = { 0, 0, -12 } },
  { name = "roller", shape = "cylinder", radius = 0.3, height = 0.7, position = { -1.9, 1.08, 0 },
    rotation = { 90, 0, 0 }, body = true },
  { name = "cone", shape = "cone", radius = 0.4, height = 1, position = { 0.4, 0.5, 2 } },
  { name = "gate", size = { 0.3, 1.8, 1.2 }, position = { 1.6, 0.9, 0 }, collider = "detector" },
  { name = "door", size = { 1.1, 1.8, 0.1 }, position = { 3.4, 1, 0 }, body = { angularVelocity = { 0, 1, 0 } },
    joints = { { type = "hinge", anchor = { -0.55, 0, 0 }, limits = { 0, 100 } } } },
  { name = "arm", shape = "capsule", radius = 0.15, height = 1, position = { -2, 2.5, 1 },
    body = { velocity = { 1, 0, 0 } }, joints = { { type = "ball", anchor = { 0, 0.4, 0 }, swing = 40 } } },
  { name = "bob", radius = 0.25, position = { 0.8, 2.2, 1 }, body = true,
    joints = { { type = "distance", toAnchor = { 0.3, 3.2, 1 } } } },
  { name = "drawer", size = { 0.6, 0.35, 0.35 }, position = { 2.6, 2.8, 1 }, body = { velocity = { 0.3, 0, 0 } },
    joints = { { type = "slider", axis = { 1, 0, 0 }, limits = { -0.7, 0.7 } } } },
}
for _, each in ipairs(items) do each.color = { 0.6, 0.56, 0.52 } end
return { title = "Colliders", camera = { position = { 0, 3.6, -6.5 }, target = { 0, 1.55, 0 } }, items = items }
LUA
  start colliders.scene.lua --size 1100x620 --colliders --ticks 60 --screenshot shot.png
  act key h h
  finish 0
  keep shot.png
}

# throw_plane SIZE [EVENT...]: opens the panels on a plane that has been thrown, and has landed.
throw_plane() {
  "$ITEMLAB" new . >/dev/null
  printf '%s\n' "1 grab plane" "1 hand 0 1.5 0 -17 0 0" "30 release plane" "${@:2}" >input.txt
  start . --size "$1" --input input.txt
  act key F2
  await now 'tick > 720'
}

take_workbench() {
  throw_plane 960x540 "640 set plane.wingArea=0.05" "700 set plane.wingArea=0.2"
  act key l
  sleep 3
  click 242 516 # the timeline
  grab_window
  close_window
  keep shot.xwd
}

take_landing() {
  throw_plane 1280x720
  click 985 146 # throwSpeed's box
  click 985 180 # wingArea's
  act key l
  sleep 3
  move 883 312 # the ring
  act mousedown 1
  move 760 308
  move 660 305
  sleep 2
  grab_window
  act mouseup 1
  close_window
  keep shot.xwd
}

# open_quadcopter [OPTION...]: selects it, which also opens Plots.
open_quadcopter() {
  start "$scenes/quadcopter.scene.lua" --size 1280x720 "$@"
  act key F2
  click 1040 52 # quad
}

take_plots() {
  printf '%s\n' "300 set quad.velocityP=0.3" "400 set quad.speed=6" >input.txt
  open_quadcopter --input input.txt
  await now 'tick > 720'
  act key p
  sleep 3
  grab_window
  close_window
  keep shot.xwd
}

take_quadcopter() {
  open_quadcopter
  for y in 146 180 214 248 282 316; do click 985 "$y"; done # the properties' boxes
  click 922 410 # Tune
  sleep 12
  grab_window
  close_window
  keep shot.xwd
}

take_arrange() {
  cat >main.scene.lua <<'LUA'
local WOOD, STONE, BLUE, GOLD = { 0.8, 0.55, 0.3 }, { 0.75, 0.75, 0.8 }, { 0.25, 0.5, 0.9 }, { 1, 0.8, 0.2 }
return {
  title = "My level",
  camera = { position = { 0, 7, -11 }, target = { 0, 0.5, 1 } },
  items = {
    { name = "ball", radius = 0.5, position = { 0, 0.5, -1 }, color = BLUE, body = { mass = 1 } },
    { name = "ball2", radius = 0.5, position = { -1.6, 0.5, -1.4 }, color = BLUE, body = { mass = 1 } },
    { name = "crate", size = { 2, 1, 2 }, position = { -5, 0.5, 3 }, color = WOOD },
    { name = "crate2", size = { 1, 1, 1 }, position = { -5, 1.5, 3 }, rotation = { 0, 30, 0 }, color = WOOD },
    { name = "ramp", size = { 2, 0.2, 3 }, position = { -5, 0.45, 0.5 }, rotation = { -18, 0, 0 }, color = STONE },
    { name = "wall", size = { 6, 1.4, 0.3 }, position = { -1, 0.7, 7 }, color = STONE },
    { name = "pillar", shape = "cylinder", radius = 0.4, height = 2, position = { 2.6, 1, 3 }, color = STONE },
    { name = "pillar2", shape = "cylinder", radius = 0.4, height = 2, position = { 5.4, 1, 3 }, color = STONE },
    { name = "roof", size = { 4, 0.3, 2 }, position = { 4, 2.15, 3 }, color = { 0.8, 0.25, 0.2 } },
    { name = "cone", shape = "cone", radius = 0.5, height = 1, position = { 4, 2.8, 3 }, color = GOLD },
  },
}
LUA
  start . --size 1280x720
  act key F7
  click 482 380 # the ball
  move 540 384 # the red arrow
  act mousedown 1
  move 660 384
  grab_window
  act mouseup 1
  close_window
  keep shot.xwd
}

# Both of the debugger's pictures are from step 3 of the hunt in docs/debugger.md.
take_debugger-window() {
  "$root/third_party/tool" node
  ITEMLAB=$ITEMLAB "$root/.cache/bin/node" - "$root" <<'JS'
const { execSync } = require("node:child_process");
const { Editor, ROOT } = require(`${process.argv[2]}/tests/support/editor.js`);
(async () => {
  let close;
  const editor = new Editor({ after: (end) => (close = end) });
  await editor.open(`${ROOT}/scripts/runaway`, ["--size", "900x500"]);
  await editor.breakIn(`${ROOT}/scripts/runaway/hover.lua`, { at: "item:addForce", condition: "height > 20" });
  await editor.go("configurationDone");
  await editor.breakOnChange("climb");
  await editor.go("reverseContinue", { tick: 200 });
  execSync("sleep 2; xwd -silent -id $(xdotool search --name ' - itemlab$') >shot.xwd");
  await close();
})();
JS
  keep shot.xwd
}

# code-server is VS Code in a browser. A subshell, so that both end with this picture.
take_debugger() (
  "$ITEMLAB" new hunt >/dev/null
  cp "$root"/scripts/runaway/*.lua hunt
  sed -i 's/"args": \[\]/"args": ["--headless", "--ticks", "400"]/' hunt/.vscode/launch.json
  mkdir -p data/User
  echo '{ "workbench.colorTheme": "Dark Modern", "workbench.startupEditor": "none", "chat.disableAIFeatures": true,
    "editor.minimap.enabled": false, "debug.toolBarLocation": "commandCenter",
    "workbench.secondarySideBar.defaultVisibility": "hidden" }' >data/User/settings.json
  local server=(code-server --config "$PWD/config.yaml" --user-data-dir "$PWD/data" --extensions-dir "$PWD/extensions")
  local browser=(chromium --user-data-dir=browser --no-first-run --disable-gpu --disable-quic --test-type
    --disable-background-networking --disable-component-update --disable-sync --window-position="0,0"
    --window-size="1280,760" --host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
  ((EUID != 0)) || browser+=(--no-sandbox)
  "${server[@]}" --install-extension "$root/assets/vscode/itemlab.vsix" >out
  set -m # each gets a process group, so that its children end with it
  "${server[@]}" --auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check \
    --disable-workspace-trust >out 2>err &
  pid=$!
  trap 'kill -- "-$pid" "-$!"; wait' EXIT
  await said "listening on http"
  "${browser[@]}" --app="$(grep -om1 'http://127.0.0.1:[0-9]*' out)/?folder=$PWD/hunt" 2>browser.log &
  await titled hunt
  xdotool windowfocus --sync "$window"
  sleep 15
  enter() { act type "$1" && sleep 1 && act key Return && sleep 1; }
  click 110 213 && sleep 3 && click 800 400 # hover.lua
  act key ctrl+g && enter "$(grep -n item:addForce hunt/hover.lua | cut -d: -f1)"
  act key F1 && enter "Debug: Add Conditional Breakpoint"
  enter "height > 20"
  act key F5
  sleep 10
  click 100 348 # closes WATCH
  click 110 256 && sleep 1 # opens item.state
  move 110 278 && act click 3 && sleep 1 # climb
  act key End && act key Return && sleep 1 # Break on Value Change
  click 563 17 && sleep 4 # Reverse
  move 1000 650 && sleep 1
  grab_window
  keep_small shot.xwd
)

(($#)) || set -- compare demo car cockpit glider mouse-aim playground sway yard colliders workbench landing plots \
  quadcopter arrange debugger-window debugger
for name; do
  echo "$name"
  mkdir "$work/$name" && cd "$work/$name"
  "take_$name"
done
