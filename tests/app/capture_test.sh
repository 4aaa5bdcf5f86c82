#!/usr/bin/env bash
# Pictures with no display, and progress on a terminal.
source "$(dirname "$0")/../support/common.sh"

echo 'item:onUpdate(function(dt) item:setPosition(item:getPosition() + Vector3(dt, 0, 0)) end)' >drift.lua
run 0 drift.lua --headless --ticks 30 --size 160x90 --gif run.gif --screenshot last.png
[[ $(od -An -c -j1 -N3 last.png | tr -d ' ') == PNG ]] || fail "last.png is no PNG"
[[ $(head -c 6 run.gif) == GIF89a && $(od -An -tu2 -j6 -N4 run.gif | xargs) == "160 90" ]] || fail "run.gif is wrong"
# Half a second at 20 frames a second: nine last 5 hundredths, and the tenth lingers.
frames=$(od -An -v -tx1 run.gif | tr -d '\n' | grep -o '21 f9 04 .. 05 00' | wc -l)
((frames == 9)) || fail "$frames frames of 0.05 s"

refuses 2 "must end in .gif" drift.lua --headless --ticks 1 --gif run.png
refuses 2 "no such folder" drift.lua --headless --ticks 1 --gif nowhere/run.gif

endless=(drift.lua --headless --ticks 999999999999)
script -qefc "$(printf '%q ' exec "$ITEMLAB" "${endless[@]}")" terminal &>/dev/null </dev/null &
on_terminal=$!
started+=("$on_terminal")
start "${endless[@]}"
await terminal "of 999999999999 (0%), about"
skips_on_windows "Wine draws its terminal with escapes of its own" || await terminal "s left"$'\r\e[K'"tick"
kill "$on_terminal"
stop INT 0
[[ ! -s err ]] || fail "progress was written to a file"
