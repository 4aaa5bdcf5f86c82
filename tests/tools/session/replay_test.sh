#!/usr/bin/env bash
# A replay runs only what was recorded, however the recording was saved since.
source "$(dirname "$0")/../../support/common.sh"

mkdir lib
echo 'return { items = { { name = "a", script = "a.lua" } }, templates = { b = { script = "b.lua" } } }' >main.scene.lua
cat >a.lua <<'END'
local tune = item:properties { spawns = false }
local ticks = 0
print(require "gain", (pcall(require, "optional")))
item:onUpdate(function()
  ticks = ticks + 1
  if ticks == 2 and tune.spawns then item:createItem("b", Vector3(0, 0, 0), Quaternion()) end
  if ticks == 2 or ticks == 5 then print(require("late" .. ticks)) end
end)
END
echo 'print("b runs")' >b.lua
for module in gain late2 late5; do echo "return 'recorded $module'" >"lib/$module.lua"; done
echo '2 hand 0.1 -0 1e-7' >input.txt
run 0 . --headless --ticks 3 --input input.txt --record take.jsonl
mv out expected

for module in gain optional late2 late5; do echo "return 'new $module'" >"$module.lua"; done
run 0 --headless --input take.jsonl
cmp expected out || fail "a file that appeared was run"
has err "optional.lua: warning: this file has appeared since the recording"
run 0 --headless --input take.jsonl --ticks 5
has out "new late5"

# Other values may need a script that was never recorded. A recorded module still comes first.
run 0 --headless --input take.jsonl --set a.spawns=true
has out "b runs"
has out "recorded late2"
has err "b.lua: warning: the recorded run never loaded this file"
grep -v late2.lua take.jsonl >lacking.jsonl
refuses 1 "module 'late2' not found" --headless --input lacking.jsonl

# plays_the_same: for the recording on stdin.
plays_the_same() {
  cat >saved.jsonl
  run 0 --headless --input saved.jsonl
  cmp expected out || fail "the replay differs"
  lacks err "cut short"
}
plays_the_same < <(sed -E '1s/^\{("itemlabRecording":2),(.*)\}$/{ \2, \1 }/' take.jsonl)
refuses 2 "play it with --input" saved.jsonl --headless --ticks 1
plays_the_same < <(sed -E 's/^\{/{\n  /; s/\}$/\n}/' take.jsonl)
plays_the_same < <(sed '1s/^/[\n/; $!s/$/,/; $s/$/\n]/' take.jsonl)
plays_the_same < <(printf '\xEF\xBB\xBF\r\n' && sed 's/$/\r/' take.jsonl)
plays_the_same < <(tr '\n' '\r' <take.jsonl)
plays_the_same < <(printf '%s' "$(<take.jsonl)")

# A crash may leave half a line or zeros, and an editor then ends the line.
for ending in '{"ste' '{"ste\n' '\0\0\0'; do
  { sed '$s/,"end":true//' take.jsonl && printf '%b' "$ending"; } >cut.jsonl
  refuses 0 "cut short; it plays up to tick 3" --headless --input cut.jsonl
done
refuses 2 "not a recording" --headless --input /dev/stdin < <(tail -n +2 take.jsonl)
skips_on_windows "Windows has no /dev/fd" ||
  refuses 2 "give it to --tuning" --headless --input <(echo '{"itemlabTuning": 1, "set": []}')

for content in '' '\xEF\xBB\xBF\r\n'; do
  printf '%b' "$content" | tee empty.jsonl >empty.txt
  refuses 2 "empty.jsonl: the recording is empty" --headless --input empty.jsonl --ticks 1
  refuses 0 "empty.txt: warning: the file is empty" . --headless --input empty.txt --ticks 1
done

# Other files that people's tools leave name their cause.
refuses 2 "if this is a recording, remove what comes before" --headless --input /dev/stdin < <(echo '// take 1' && cat take.jsonl)
refuses 2 "the tuning file is empty" --headless --ticks 1 --tuning empty.txt
refuses 2 "save the file as UTF-8" --headless --ticks 1 --tuning /dev/stdin < <(echo '{"itemlabTuning": 1}' | iconv -t UTF-16)
refuses 2 "trailing commas" --headless --ticks 1 --tuning /dev/stdin < <(echo '{"itemlabTuning": 1, "set": [],}')
refuses 2 "must be the number 1" --headless --ticks 1 --tuning /dev/stdin < <(echo '{"itemlabTuning": "1", "set": []}')
