#!/usr/bin/env bash
# A project or a recording from one system opens on the other.
source "$(dirname "${BASH_SOURCE[0]}")/../../support/common.sh"

# Each sample is a throw of the plane with a change in flight, and every 20th row of the trace that it gave there.
for system in Linux Windows; do
  cp "$root/tests/data/travel/$system".{jsonl,csv} .
  run 0 --headless --input "$system.jsonl" --trace here.csv
  if [[ $system == "$ITEMLAB_SYSTEM" ]]; then lacks err "was recorded on"; else has err "was recorded on $system"; fi
  awk -F, 'NR == FNR { for (i = 3; i <= 9; i++) here[$1, i] = $i; next }
    { rows++; for (i = 3; i <= 9; i++) if (!(($1, i) in here) || (here[$1, i] - $i) ^ 2 > 1e-12) wrong++ }
    END { exit wrong || rows < 20 || $5 < 30 }' here.csv "$system.csv" || fail "the trace is not that from $system"
done

# Windows forgives backslashes and letter case, and its editors end lines with CR LF.
mkdir -p "私の project"/{scripts/lib,models}
cd "私の project"
crlf() { sed 's/$/\r/' >"$1"; }
crlf Main.Scene.lua <<'LUA'
return { items = {
  { name = "a", script = "Scripts\\PID.LUA", model = "MODELS\ramp.obj" },
} }
LUA
crlf scripts/PID.lua <<'LUA'
assert(require("pid").new, "the shipped module comes before a name in another case")
print(require("Lib.Wing").span, require("lib\\wing").span)
LUA
echo 'return { span = 7 }' | crlf scripts/lib/wing.lua
printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' | crlf models/Ramp.obj
run 0 . --headless --ticks 1 --record take.jsonl
has out $'[a] 7\t7'
[[ ! -s err ]] || fail "the project does not open cleanly"

echo 'return 7' >Helper.lua
crlf a_spec.lua <<'LUA'
it("finds and edits", function()
  assert.equal(require("helper"), 7)
  assert(lab.read("SCRIPTS\\pid.lua"):find("wing"))
  local world = lab.load("main.scene.lua")
  assert(world:edit("scripts/Pid.lua", [[case")
print(]], [[case")
item.state.edited = true
print(]]))
  assert.equal(world:item("a").state.edited, true)
end)
LUA
run 0 test
printf '%s\n' 'return { items = { { model = "models\wing.obj" } } }' >escape.scene.lua
refuses 1 'write \\ for one, or / in a path' check escape.scene.lua
refuses 2 "backslash before a closing quote" 'my scenes" --headless'

# Git changes line ends on the way.
sed -i 's/\r$//' Main.Scene.lua scripts/PID.lua scripts/lib/wing.lua models/Ramp.obj
cd ..
mv "私の project" moved
run 0 --headless --input moved/take.jsonl
has out $'[a] 7\t7'
[[ ! -s err ]] || fail "line ends count as a change"
echo 'v 0 0 1' >>moved/models/Ramp.obj
refuses 0 "this model has changed" --headless --input moved/take.jsonl
# A replay needs none of the scripts, under any spelling.
mv moved/scripts/lib moved/scripts/LIB
run 0 --headless --input moved/take.jsonl
has out $'[a] 7\t7'
rm -r moved/scripts
run 0 --headless --input moved/take.jsonl
has out $'[a] 7\t7'

# The other machine's itemlab was somewhere else.
run 0 --headless --ticks 2 --record demo.jsonl --trace first.csv
elsewhere=D:/tools/itemlab/scripts/scenes/demo.scene.lua
sed -Ei "1s|(\"(scene\|absoluteScene)\":\")[^\"]*|\\1$elsewhere|g" demo.jsonl
has demo.jsonl "\"absoluteScene\":\"$elsewhere"
run 0 --headless --input demo.jsonl --trace second.csv
[[ ! -s err ]] || fail "the shipped scene was not found"
cmp first.csv second.csv
