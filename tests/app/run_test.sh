#!/usr/bin/env bash
# The contracts of a headless run: options, exit statuses, scripted input and traces.
source "$(dirname "$0")/../support/common.sh"

cat >rise.lua <<'END'
local tune = item:properties { speed = { 1, min = 0, max = 100 }, word = "none" }
print("top", tune.speed, tune.word)
item:onUpdate(function(dt)
  item:setPosition(item:getPosition() + Vector3(0, tune.speed * dt, 0))
end)
END

run 0 --version
has out "itemlab "
run 0 --help
has out "--headless"

run 0 rise.lua --headless --ticks 2 --hz 4 --set rise.speed=2 --set=rise.word=a=b --trace -
diff - out <<END || fail "the trace differs"
tick,item,x,y,z,qx,qy,qz,qw
[rise] top	2	a=b
0,rise,0,1.5,0,0,0,0,1
1,rise,0,2,0,0,0,0,1
2,rise,0,2.5,0,0,0,0,1
END
[[ ! -s err ]] || fail "a clean run wrote to stderr"

run 0 rise.lua --headless --ticks 1 --hz 3 --trace thirds.csv
has thirds.csv "1,rise,0,1.8333333333333333,0"

echo 'print(math.random())' >dice.lua
run 0 dice.lua --headless --ticks 0
mv out first
run 0 dice.lua --headless --ticks 0 --seed 1
cmp -s first out || fail "the default seed is not 1"
run 0 dice.lua --headless --ticks 0 --seed 2
! cmp -s first out || fail "the seed changes nothing"

# Events need not be in order of tick, and paths in them are relative to the input file.
mkdir takes
sed 's/tune.speed \* dt/-1/' rise.lua >takes/fall.lua
cat >takes/input.txt <<'END'
4 reload ../rise.lua fall.lua
1 grab rise
1 hand 1 2 3   # held, so its own script cannot move it
3 release rise
3 set rise.speed=4
5 respawn rise
END
run 0 rise.lua --headless --ticks 5 --hz 4 --input takes/input.txt --trace -
for row in 1,rise,1,2,3 2,rise,1,2,3 3,rise,1,3,3 4,rise,1,2,3 5,rise,0,0.5,0; do has out "$row,"; done

headless=(rise.lua --headless --ticks 2)
refuses 2 "did you mean '--ticks'" --tick 3
refuses 2 "--ticks needs a value" --ticks
refuses 2 "whole number" --ticks -1
refuses 2 "--hz takes" --hz 0
refuses 2 "--size takes" --size 640
refuses 2 "only one scene" a.lua b.lua
refuses 2 "missing.lua: there is no such file" missing.lua --headless
refuses 2 "did you mean 'speed'" "${headless[@]}" --set rise.sped=2
refuses 2 "did you mean 'rise'" "${headless[@]}" --set rize.speed=2
refuses 2 "must be a number" "${headless[@]}" --set rise.speed=fast
refuses 2 "from 0 to 100" "${headless[@]}" --set rise.speed=101
refuses 2 "would overwrite" "${headless[@]}" --trace rise.lua
has rise.lua onUpdate
refuses 2 "cannot write" "${headless[@]}" --trace nowhere/trace.csv
skips_on_windows "Windows has no /dev/full" || refuses 1 "cannot write" "${headless[@]}" --trace /dev/full

bad_input() {
  printf '# a comment\n%s\n' "$3" >bad.txt
  refuses "$1" "bad.txt:2: $2" "${headless[@]}" --input bad.txt
}
bad_input 2 "unknown event 'garb' (did you mean 'grab'?)" "1 garb rise"
bad_input 2 "a line starts with its tick" "0 grab rise"
bad_input 2 "the form of this event is: TICK hand" "1 hand 1 2"
bad_input 2 "'nan' is not a usable number" "1 hand nan 0 0"
bad_input 2 "there is no key 'Spase' (did you mean 'Space'?)" "1 key Spase down"
bad_input 1 "there is no item 'plane'" "1 grab plane"
bad_input 1 "'rise' is not held" "1 release rise"

printf 'item:onUpdate(function()\n  local x = nil + 1\nend)\n' >broken.lua
refuses 1 "broken.lua:2: attempt to perform arithmetic" broken.lua --headless --ticks 9
has err "stack traceback"
echo 'return { itmes = {} }' >broken.scene.lua
refuses 1 "broken.scene.lua:1: unknown key 'itmes' (did you mean 'items'?)" broken.scene.lua --headless --ticks 1

# Without --ticks it runs on, and takes up saves.
echo 'item:onStart(function() print("started") end)' >>rise.lua
start rise.lua --headless
await out started
echo 'item:onReload(function() print("swapped") end)' >>rise.lua
await out "[rise] swapped"
stop INT 0

echo 'print("hello")' >talker.lua
run 0 talker.lua --headless --ticks 1 --trace -
head -n 1 out >first
has first "tick,item,"
has out "[talker] hello"
