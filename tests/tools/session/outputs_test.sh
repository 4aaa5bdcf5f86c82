#!/usr/bin/env bash
# Outputs destroy nothing, and a failed write is told once.
source "$(dirname "$0")/../../support/common.sh"

mkdir -p lib parts own/shaders
cat >main.scene.lua <<'END'
return {
  items = { { name = "a", script = "a.lua", model = "m.obj", audio = { pop = "pop.wav" } } },
  templates = { later = { script = "later.txt", model = "later.obj" } },
}
END
echo 'item:properties { speed = 1 } item:onUpdate(function() print("tick") plot("x", 1) end)' >a.lua
printf 'mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n' | tee m.obj >later.obj
printf 'newmtl m\nmap_Kd skin.png\n' >m.mtl
echo '{"itemlabTuning": 1, "set": ["a.speed=2"]}' >k.json
echo '9 reload a.lua next.txt' >input.txt
for file in pop.wav skin.png later.txt next.txt lib/lazy.lua parts/deep.lua shared.txt own/shaders/sky.glsl; do
  echo "-- $file" >"$file"
done
ln -s ../shared.txt lib/linked.lua
echo "an earlier trace" >old.csv
call=(. --headless --ticks 2 --tuning k.json --input input.txt)

# spared OPTION FILE: the call is refused, and changes no file, not even its other output.
spared() {
  local other=--trace
  [[ $1 != --trace ]] || other=--plots
  cp "$2" before
  ITEMLAB_ASSETS=own refuses 2 "would overwrite" "${call[@]}" "$other" old.csv "$1" "$2"
  cmp before "$2" || fail "$1 changed $2"
  has old.csv "an earlier trace"
}
for file in m.obj m.mtl skin.png pop.wav later.obj later.txt k.json input.txt next.txt shared.txt own/shaders/sky.glsl; do
  spared --trace "$file"
done
spared --plots m.mtl
spared --record pop.wav
spared --screenshot skin.png
for file in a.lua m.mtl lib/lazy.lua parts/deep.lua; do
  ln -sf "$file" soft.gif
  ln -f "$file" hard.csv
  spared --gif soft.gif
  ln -f "$file" hard.mp4
  spared --video hard.mp4
  rm hard.mp4
  spared --record hard.csv
done

# Two outputs are one file even before it exists.
ln -s new.png link.csv
skips_on_windows "Wine shows a symbolic link as the file that it leads to" ||
  refuses 2 "a file of their own" "${call[@]}" --trace link.csv --screenshot new.png
refuses 2 "a file of their own" "${call[@]}" --plots new.png --record "$PWD/new.png"
if is_windows; then # Wine knows no name for a file that a program outside it opened
  ITEMLAB=wine refuses 2 "a file of their own" cmd /c "$(winepath --windows "$ITEMLAB").exe" "${call[@]}" \
    --trace - --plots both '>both'
else
  refuses 2 "a file of their own" "${call[@]}" --trace - --plots out
fi
refuses 2 "cannot write it" "${call[@]}" --trace old.csv --plots new.png --record missing/take.jsonl
[[ ! -e new.png ]] || fail "a refused call made a file"
has old.csv "an earlier trace"
nowhere=/dev/null
if is_windows; then nowhere=NUL; fi
run 0 "${call[@]}" --trace "$nowhere" --plots "$nowhere"
run 0 "${call[@]}" --trace old.csv
lacks old.csv "an earlier trace"

echo 'it("runs", function() lab.load("main.scene.lua") end)' >a_spec.lua
refuses 1 "would overwrite" test a_spec.lua --output m.mtl
has m.mtl newmtl
skips_on_windows "Wine shows a symbolic link as the file that it leads to" ||
  refuses 2 "would overwrite" test a_spec.lua --output soft.gif

# Every take is kept, and under no name that another output is about to use.
run 0 a.lua --headless --ticks 1 --record take.jsonl
lacks err "is kept"
refuses 0 "the earlier take.jsonl is kept as take-001.jsonl" a.lua --headless --ticks 2 --record take.jsonl
refuses 0 "kept as take-003.jsonl" a.lua --headless --ticks 3 --record take.jsonl --trace take-002.jsonl
has take-001.jsonl '{"steps":1,"end":true}'
has take-003.jsonl '{"steps":2,"end":true}'
has take.jsonl '{"steps":3,"end":true}'

for option in --trace --plots; do
  cp take.jsonl "copy$option"
  refuses 0 "is kept as" a.lua --headless --ticks 1 "$option" "copy$option"
  cmp take.jsonl "copy$option-001" || fail "$option lost a take"
done
refuses 2 "--record cannot write to standard output" a.lua --headless --ticks 1 --record -
refuses 2 "itemlab a.lua --trace out.csv" --headless --ticks 1 --trace a.lua
refuses 2 "a file of their own" a.lua --headless --ticks 1 --trace - --plots -
[[ ! -s out ]] || fail "a refused call wrote a header"

# told_once NAME: with the status in $status.
told_once() {
  [[ $status == 1 ]] || fail "status $status, expected 1"
  has err "$1: cannot write it"
  [[ $(grep -c "$1" err) == 1 ]] || fail "it was told more than once"
}
for command in "a.lua --headless --ticks 900" "a.lua --headless --ticks 900 --trace -" --help --version api "api --help" \
  "check a.lua" "new project" "test a_spec.lua" "test --help"; do
  read -ra words <<<"$command"
  status=0
  "$ITEMLAB" "${words[@]}" >/dev/full 2>err || status=$?
  told_once "standard output"
done
status=0
"$ITEMLAB" a.lua --headless --ticks 900 --trace closed.csv >&- 2>err || status=$?
told_once "standard output"
lacks closed.csv "[a]"

# It is told while the run goes on.
for option in --trace --plots --record; do
  ! skips_on_windows "Windows has no /dev/full" || break
  start a.lua --headless "$option" /dev/full
  await err "/dev/full: cannot write it: No space left on device"
  stop TERM 1
  told_once /dev/full
  rm err
done
if ! skips_on_windows "Windows has no limit on a file's size to set"; then
  status=0
  (ulimit -f 1 && exec "$ITEMLAB" a.lua --headless --ticks 900 --record cut.jsonl >/dev/null 2>err) || status=$?
  told_once cut.jsonl
fi

# piped ARGUMENT...: into a reader that leaves after one line.
piped() {
  status=0
  timeout 60 "$ITEMLAB" "$@" 2>err | head -n 1 >out || status=$?
  told_once "standard output"
}
piped a.lua --headless --ticks 20000 --trace - --plots plots.csv --record piped.jsonl
has piped.jsonl '{"steps":20000,"end":true}'
has plots.csv "20000,"
piped a.lua --headless --ticks 1000000000000 --trace -
piped a.lua --headless --record endless.jsonl
has endless.jsonl '"end":true'

# The time limit needs a signal, which the parent may have blocked.
echo 'while true do end' >endless.lua
status=0
timeout -s KILL 60 env --block-signal --ignore-signal=CHLD "$ITEMLAB" endless.lua --headless --ticks 1 --limit time=0.2 \
  2>err || status=$?
[[ $status == 1 ]] || fail "status $status with every signal blocked"
