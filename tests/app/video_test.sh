#!/usr/bin/env bash
# Headless videos: their frames, their sound, and what goes wrong.
source "$(dirname "$0")/../support/common.sh"
# shellcheck source=tests/support/video.sh
source "$root/tests/support/video.sh"

# expect WHAT FOUND WANTED
expect() { [[ $2 == "$3" ]] || fail "$1: $2, not $3"; }
# heard FILE MILLISECOND...: each within 2 ms, as a sound fades in over 1 ms.
heard() {
  local found
  found=$(onsets "$1")
  awk -v found="$found" -v wanted="${*:2}" 'BEGIN { n = split(found, a); if (n != split(wanted, b)) exit 1
    for (i = 1; i <= n; i++) if (a[i] < b[i] - 2 || a[i] > b[i] + 2) exit 1 }' || fail "$1 sounds at $found, not ${*:2}"
}

# A wall turns from blue to red, with a beep, in the tick that starts at 0.2 s.
ffmpeg -nostdin -v error -f lavfi -i 'aevalsrc=0.8*sin(2*PI*2000*t):d=0.03' beep.wav
cat >wall.lua <<'LUA'
item:onUpdate(function(dt)
  item.state.time = (item.state.time or 0) + dt
  if item.state.time > 0.20001 and not item.state.rang then
    item.state.rang = true
    item:audio("beep"):play()
    item:setPosition(Vector3(0, 1.5, -1))
  end
end)
LUA
cat >main.scene.lua <<'LUA'
return {
  camera = { position = { 0, 1.5, -3 }, target = { 0, 1.5, 0 } },
  items = {
    { name = "red", script = "wall.lua", shape = "box", size = { 1, 1, 0.1 }, color = { 1, 0.1, 0.1 },
      position = { 0, 1.5, 1 }, audio = { beep = "beep.wav" } },
    { name = "blue", shape = "box", size = { 2, 2, 0.1 }, color = { 0.1, 0.2, 1 }, position = { 0.5, 1.5, 0 } },
  },
}
LUA
film=(. --headless --size 96x64)
# colours FILE: b or r for the middle of each frame.
colours() { pixels "$1" crop=1:1 | xargs -n3 | awk '{ printf($1 > $3 ? "r" : "b") }'; }
repeat() { printf "%$2s" '' | tr ' ' "$1"; }

run 0 "${film[@]}" --ticks 24 --video a.mp4 --overlay off --screenshot bare.png
has err "saved a.mp4"
expect shape "$(shape a.mp4)" 96,64,60/1,24
expect frames "$(colours a.mp4)" "$(repeat b 12)$(repeat r 12)"
heard a.mp4 200
(($(difference a.mp4 'select=eq(n\,23)' bare.png null) <= 3)) || fail "the last frame is not the screenshot"
(($(difference a.mp4 'select=eq(n\,23),crop=16:16' bare.png crop=16:16) <= 2)) || fail "the red is another red"
(($(difference a.mp4 'select=eq(n\,23)' bare.png vflip) > 10)) || fail "the scene cannot show which way is up"

# It is the same each time, and has no overlay unless asked. A name is only a name.
name='-i pipe:1 動画 %d.MP4'
run 0 "${film[@]}" --ticks 24 --video="$name" --screenshot usual.png
cmp a.mp4 "./$name" || fail "a second video differs"
(($(difference bare.png null usual.png null) > 5)) || fail "a screenshot has no overlay by default"
run 0 "${film[@]}" --ticks 24 --video on.mp4 --overlay on
(($(difference on.mp4 'select=eq(n\,23)' usual.png null) <= 4)) || fail "--overlay on shows no overlay"
run 0 "${film[@]}" --ticks 1 --gif bare.gif --overlay off
(($(difference bare.gif null a.mp4 'select=eq(n\,0)') <= 4)) || fail "--overlay off leaves a GIF's overlay"

# Other rates, and odd sizes.
run 0 . --headless --size 97x65 --hz 25 --ticks 10 --video slow.webm
expect shape "$(shape slow.webm)" 97,65,60/1,24
heard slow.webm 200
run 0 . --headless --size 97x65 --hz 1000 --ticks 400 --video fast.mp4
expect shape "$(shape fast.mp4)" 98,66,60/1,24
expect frames "$(colours fast.mp4)" "$(repeat b 12)$(repeat r 12)"
heard fast.mp4 200
run 0 "${film[@]}" --ticks 0 --video still.mp4
expect shape "$(shape still.mp4)" 96,64,60/1,1

# A recording is filmed to its end. Going back to before the beep repeats it, and going back to after it does not.
printf '19 rewind 6\n25 rewind 21\n' >rewinds.txt
run 0 . --headless --ticks 48 --input rewinds.txt --record take.jsonl
run 0 --input take.jsonl --headless --size 96x64 --video take.mp4
expect frames "$(colours take.mp4)" "$(repeat b 12)$(repeat r 6)$(repeat b 6)$(repeat r 24)"
heard take.mp4 200 400
# The camera turns with a player who looks away from the walls.
echo '3 look 80 180' >look.txt
run 0 . --headless --ticks 4 --input look.txt --record look.jsonl
run 0 --input look.jsonl --headless --size 96x64 --video look.mp4
(($(difference look.mp4 'select=eq(n\,1)' a.mp4 'select=eq(n\,1)') <= 2)) || fail "not the scene's view"
(($(difference look.mp4 'select=eq(n\,3)' a.mp4 'select=eq(n\,3)') > 20)) || fail "not the player's view"

# Refusals come before the run, and change no file.
echo earlier >old.csv
refused=("${film[@]}" --ticks 1 --trace old.csv)
refuses 2 "must end in .mp4 or .webm" "${refused[@]}" --video a.avi
refuses 2 "no such folder" "${refused[@]}" --video nowhere/a.mp4
refuses 2 "a file of their own" "${refused[@]}" --video b.mp4 --plots b.mp4
refuses 2 "takes on or off" "${refused[@]}" --overlay no
mkdir bin
PATH=$PWD/bin WINEPATH='' run 2 "${refused[@]}" --video b.mp4
has err "needs the program ffmpeg"
printf '#!/bin/sh\necho " V..... libx264rgb H.264"\necho " A..... aac AAC"\n' >bin/ffmpeg
chmod +x bin/ffmpeg
PATH=$PWD/bin run 2 "${refused[@]}" --video b.mp4
has err "lacks the encoder libx264"
has old.csv earlier
[[ ! -e b.mp4 ]] || fail "a refused call made a file"

if ! skips_on_windows "Windows has no /dev/full"; then
  ln -s /dev/full full.webm
  refuses 1 "No space left" "${film[@]}" --ticks 3 --video full.webm
fi

# An earlier file is replaced through its link, and keeps its permissions.
mkdir kept
cp a.mp4 kept/old.mp4
chmod 640 kept/old.mp4
earlier=kept/old.mp4
skips_on_windows "Wine shows a symbolic link as the file that it leads to" || { ln -s "$earlier" link.mp4 && earlier=link.mp4; }
run 0 "${film[@]}" --ticks 2 --video "$earlier"
expect shape "$(shape kept/old.mp4)" 96,64,60/1,2
expect files "$(echo kept/*)" kept/old.mp4
skips_on_windows "Windows has no such permissions" || expect permissions "$(stat -c %a kept/old.mp4)" 640

# Ctrl-C goes to the whole group of processes.
cp a.mp4 ended.mp4
env --default-signal=INT setsid "$ITEMLAB" "${film[@]}" --video ended.mp4 --trace ended.csv >out 2>err &
pid=$!
started+=("$pid")
await ended.csv 30,red
kill -INT -- "-$pid"
wait "$pid" || fail "Ctrl-C gave status $?"
expect shape "$(shape ended.mp4)" "96,64,60/1,$(tail -n 1 ended.csv | cut -d, -f1)"

# The run outlives its ffmpeg, and so does an earlier file.
cp a.mp4 killed.mp4
STAND_IN_FAILS=1 start "${film[@]}" --video killed.mp4 --trace killed.csv
await killed.csv 120,red
if is_windows; then
  await err "killed.mp4: cannot write it: ffmpeg stopped with status 125"
else
  kill -KILL "$(xargs <"/proc/$pid/task/$pid/children")"
  await err "killed.mp4: cannot write it: ffmpeg was ended by signal 9"
fi
await killed.csv "$(($(tail -n 2 killed.csv | head -n 1 | cut -d, -f1) + 100)),red"
stop TERM 1
has err "the earlier file is unchanged"
cmp a.mp4 killed.mp4 || fail "a failed video replaced an earlier one"
