#!/usr/bin/env bash
# itemlab tune.
source "$(dirname "$0")/../support/common.sh"
export LC_ALL=C
cp "$root/tests/data/shot.lua" .

# row NAME START BEST TOLERANCE
row() {
  awk -v name="$1" -v start="$2" -v best="$3" -v most="$4" '$1 == name {
    ok = (start == "none" ? $2 == start : ($2 - start) ^ 2 <= most ^ 2) && ($3 - best) ^ 2 <= most ^ 2 }
    END { exit !ok }' out || fail "$1 does not go from $2 to $3"
}

# The range is speed² sin(2 angle) / 9.81.
shot=(tune shot.lua --ticks 100 --hz 20 --maximize shot.range)
run 0 "${shot[@]}" --vary shot.angle --vary shot.speed --runs 100 --jobs 1
row shot.range 13.9458 91.7431 0.001
row shot.angle 10 45 0.05
has out "1 to 30, at the upper bound"
mv out alone
mv itemlab-001.tuning.json alone.json
run 0 "${shot[@]}" --vary shot.angle --vary shot.speed --runs 100 --jobs 5
cmp out alone
cmp itemlab-001.tuning.json alone.json

# Overrides are the start, and are kept. A start outside the range is shown, and cannot win.
run 0 "${shot[@]}" --vary shot.angle=:30 --tuning alone.json --set shot.speed=10 --runs 30 --output next.json
row shot.range 10.1937 8.82799 0.001
has next.json '"shot.angle=30"'
has next.json '"shot.speed=10"'

# A recording's own change of a varied property would hide every value.
printf '1 set shot.angle=5\n' >set.txt
run 0 shot.lua --headless --ticks 200 --input set.txt --record take.jsonl
run 0 tune --input take.jsonl --vary shot.angle=0:90:2.5 --maximize shot.range --runs 30 --seeds 2
row shot.angle 10 45 0
has err "left out"

cat >dial.lua <<'LUA'
local tune = item:properties {
  n = { 0, min = 0, max = 40 }, x = { 0.5, min = 0, max = 1 }, free = 1.5, on = true,
}
local noise = math.random()
item:onUpdate(function()
  print("noisy")
  measure("noise", noise)
  measure("gap", (tune.x - noise) ^ 2)
  measure("whole", #("x"):rep(tune.n) + math.abs(tune.n - 17.2) * 2)
  measure("same", 1)
  measure("nan", 0 / 0)
  if tune.x > 0.6 then measure("late", tune.x) end
  if tune.free > 8 then error("too free") end
  while tune.free < -9 do end
  measure("a.b", tune.free)
end)
LUA
dial=(tune dial.lua --ticks 1 --runs 60)
run 0 "${dial[@]}" --vary dial.n --minimize dial.whole
row dial.n 0 17 0
has out " 0 bad"
lacks out noisy

# The mean square gap is least at the mean of the seeds' numbers.
for seed in 4 5 6; do "$ITEMLAB" dial.lua --headless --ticks 1 --seed $seed --measures -; done >seeds.csv 2>/dev/null
run 0 "${dial[@]}" --vary dial.x --minimize dial.gap --seed 4 --seeds 3 --jobs 4
row dial.x 0.5 "$(awk -F, '$2 == "noise" { sum += $3 } END { print sum / 3 }' seeds.csv)" 0.0001

# A spec loads a tuning file from beside itself, and its own settings win.
mkdir specs
run 0 "${dial[@]}" --vary dial.x --set dial.free=2 --minimize dial.late --output specs/late.json
cat >specs/dial_spec.lua <<'END'
it("is tuned", function()
  local world = lab.load("../dial.lua", { tuning = "late.json", set = { ["dial.free"] = 3 } })
  world:step(2)
  assert.near(0.6, world:item("dial").measures.late, 0.01)
  assert.equal(3, world:item("dial").measures["a.b"])
  assert.has_error(function() lab.load("../dial.lua", { tuning = "absent.json" }) end)
end)
END
run 0 test specs

# Faults, endless loops and missing numbers are bad runs.
run 0 "${dial[@]}" --vary dial.free=0:10 --maximize dial.a.b
row dial.free 1.5 8 0.02
has out "too free"
run 0 "${dial[@]}" --vary dial.free=-10:0:1 --minimize dial.a.b --limit time=0.05 --jobs 3
row dial.free 1.5 -9 0
run 0 "${dial[@]}" --vary dial.x --minimize dial.late
row dial.late none 0.6 0.01
has out "The first bad run: 'dial' has no measure 'late'"
run 0 "${dial[@]}" --vary dial.x --minimize dial.same
has out "Every good run gave the same"
refuses 1 "too free" "${dial[@]}" --vary dial.free=9:10 --minimize dial.gap --output none.json
has err "runs were bad"
refuses 1 "dial.nan is NaN" "${dial[@]}" --vary dial.x --minimize dial.nan --output none.json
refuses 1 "was not thrown" "${dial[@]}" --vary dial.x --maximize dial.range --output none.json
[[ ! -e none.json ]] || fail "a file was written with no result"

goal=("${dial[@]}" --minimize dial.gap)
refuses 2 "did you mean 'gap'" "${dial[@]}" --vary dial.x --minimize dial.gapp
refuses 2 "did you mean 'dial'" "${dial[@]}" --vary dial.x --minimize dail.gap
refuses 2 "did you mean 'dial'" "${goal[@]}" --vary dail.x
refuses 2 "did you mean 'free'" "${goal[@]}" --vary dial.fre
refuses 2 "has no min" "${goal[@]}" --vary dial.free
refuses 2 "only a number" "${goal[@]}" --vary dial.on
refuses 2 "must be from 0 to 1" "${goal[@]}" --vary dial.x=0:2
refuses 2 "must be the lower" "${goal[@]}" --vary dial.x=1:0
refuses 2 "LOW:HIGH" "${goal[@]}" --vary dial.x=0,5:1
refuses 2 "varied twice" "${goal[@]}" --vary dial.x --vary dial.x
refuses 2 "--vary" "${goal[@]}"
refuses 2 "--minimize" "${dial[@]}" --vary dial.x
refuses 2 "--ticks" tune dial.lua --vary dial.x --minimize dial.gap
refuses 2 "did you mean '--runs'" "${goal[@]}" --vary dial.x --rnus 5
refuses 2 "--jobs" "${goal[@]}" --vary dial.x --jobs 0
cksum shot.lua alone.json set.txt >sums
for input in shot.lua alone.json set.txt; do
  run 2 "${shot[@]}" --vary shot.speed --tuning alone.json --input set.txt --output $input
done
cksum shot.lua alone.json set.txt | cmp - sums

# Each thread has models of its own. The input is read once, so it may be a pipe.
run 0 new flyer
for jobs in 1 3; do
  printf '1 grab plane\n1 release plane\n' | "$ITEMLAB" tune flyer --ticks 30 --input /dev/stdin --runs 20 \
    --vary plane.mass --maximize plane.range --jobs $jobs --output flyer.json >"flyer$jobs"
done
cmp flyer1 flyer3

# Ctrl-C keeps the best so far. The first line of progress shows that there is one.
start "${shot[@]}" --vary shot.angle --vary shot.speed --runs 100000 --jobs 1 --output early.json
await err " of 100000"
stop INT 0
has out "Interrupted after"
has early.json shot.angle=
