#!/bin/bash
# --verify passes a port that was written by hand, and catches each kind of mistake that is put into it.
source "$(dirname "$0")/../../support/common.sh"

cat >toy.lua <<'LUA'
local lamp = item:subNode("lamp")
item:onInteract(function(player)
  item.state.clicks = (item.state.clicks or -1) + 1
  item.state.player = player
  lamp:setEnabled(item.state.clicks and true or false)
  item:worldItemReference("bell"):send("ring", { math.random(1, 6), math.random() })
  print("half", item.state.clicks / 2)
end)
item:onUpdate(function(dt)
  local velocity = (item.state.velocity or Vector3(1, 0, 0)) + Vector3(0, -dt, 0)
  item.state.velocity = velocity
  item.state.phase = ((item.state.phase or 3) - 1) % 5
  local position, rotation = item:getPose()
  item:setPose(position + velocity * dt, rotation * Quaternion.euler(0, 90 * dt, 0))
  plot("height", item:getPosition().y)
end)
LUA
cat >toy.js <<'JS'
const lamp = $.subNode("lamp");
$.onInteract((player) => {
  $.state.clicks = ($.state.clicks ?? -1) + 1;
  $.state.player = player;
  lamp.setEnabled($.state.clicks !== undefined);
  $.worldItemReference("bell").send("ring", [1 + Math.floor(Math.random() * 6), Math.random()]);
  $.log("half\t" + $.state.clicks / 2);
});
$.onUpdate((dt) => {
  const velocity = ($.state.velocity ?? new Vector3(1, 0, 0)).add(new Vector3(0, -dt, 0));
  $.state.velocity = velocity;
  $.state.phase = (($.state.phase ?? 3) - 1 + 5) % 5;
  $.setPosition($.getPosition().add(velocity.clone().multiplyScalar(dt)));
  $.setRotation($.getRotation().multiply(Quaternion.euler(0, 90 * dt, 0)));
});
JS
cat >toy.scene.lua <<'LUA'
return { items = {
  { name = "toy", script = "toy.lua", references = { bell = "bell" }, nodes = { { name = "lamp", shape = "box" } } },
  { name = "bell" },
} }
LUA
printf '%s\n' "7 interact toy" "9 interact toy" "12 respawn toy" "15 reset" >toy.input
toy=(export toy.lua --verify --scene toy.scene.lua --input toy.input --ticks 20)

run 0 "${toy[@]}" --port toy.js
has err "toy.lua and toy.js agree"
has err "writes: 46,"
has err '"half\t0.0" is "half\t0" in JavaScript'

# caught SED-SCRIPT PLACE TEXT
caught() {
  sed "$1" toy.js >wrong.js
  refuses 1 "differ at $2" "${toy[@]}" --port wrong.js
  has err "$3"
}
caught 's/\$.state.clicks !== undefined/!!$.state.clicks/' "tick 7, in toy's onInteract" "SubNode(lamp).setEnabled(false)"
caught 's/- 1 + 5/- 1/' "tick 4, in toy's onUpdate" "state.phase is -1"
caught 's/velocity.clone()/velocity.clone().negate()/' "tick 1," '$.setPosition(Vector3(-'
caught 's/\$.state.velocity = velocity/$.state.velocity?.set(0, 0, 0)/' "tick 1," "state.velocity is nil"
caught 's/\* 6/* 60/' "tick 7," 'send("ring"'
caught 's/"half/"whole/' "tick 7," '$.log("whole'
caught '/setRotation/d' "tick 1," "JavaScript: writes nothing more"
caught 's/^  \$.log.*/& $.destroy();/' "tick 7," "Lua:        writes nothing more"
caught 's/"bell"/"gong"/' "tick 7," '$.worldItemReference("gong")'
caught 's/\$.onInteract/$.onUse/' "tick 7," "JavaScript: writes nothing more"
caught 's/^  \$.log.*/try { $.log("x"); } catch { & }/' "tick 7," '$.log("x")'
# These would work in itemlab, or in Node.js, but not on cluster.
caught 's/velocity.clone().multiplyScalar(dt)/new Vector3().addScaledVector(velocity, dt)/' "tick 1," "function (line 13)"
caught 's/\$.log/console.log/' "tick 7," "TypeError"
caught 's/player = player/player = undefined/' "tick 7," "undefined is not Sendable"
caught 's/^  \$.setRotation/$.getPosition(); &/' "tick 1," "still in transit"
caught 's/^const/local/' "tick 0, in toy's top level" "SyntaxError"

# A difference within the tolerance is measured.
sed 's/Vector3(1, 0, 0)/Vector3(1 + 3e-8, 0, 0)/' toy.js >near.js
run 0 "${toy[@]}" --port near.js
has err "The largest difference is 3.0e-8"

# Nothing that was compared is no pass.
refuses 1 "wrote nothing in this run" export "$root/scripts/plane.lua" --verify
refuses 2 "no item in" export "$root/scripts/plane.lua" --verify --scene toy.scene.lua
refuses 1 "no item ran" export "$root/scripts/plane.lua" --verify --scene toy.scene.lua --port toy.js
echo 'item:onUpdate(function() item.state.n = (item.state.n or 0) + 1 assert(item.state.n < 3) end)' >fails.lua
refuses 1 "the Lua run failed" export fails.lua --verify
refuses 2 "missing.js: cannot read it" "${toy[@]}" --port missing.js
refuses 2 "--verify" export toy.lua --ticks 5

# Each item is exported with its own properties.
echo 'local tune = item:properties { n = 1 } item:onStart(function() item.state.n = tune.n end)' >own.lua
echo 'return { items = { { name = "a", script = "own.lua" }, { name = "b", script = "own.lua", properties = { n = 2 } } } }' \
  >own.scene.lua
run 0 export own.lua --verify --scene own.scene.lua --ticks 1
has err "Items: 2,"

status=0
PATH=/nowhere WINEPATH='' "$ITEMLAB" "${toy[@]}" --port toy.js >out 2>err || status=$?
[[ $status == 1 ]] || fail "status $status with no Node.js"
has err "install nodejs"

# The rest of the host's API, and the sequence module, in an export.
cat >tour.lua <<'LUA'
local sequence = require "sequence"
local sign = item:subNode("sign")
local blink = sequence.define("blink", {
  sequence.loop("twice", 2, {
    sequence.tween("grow", 0.1, function(t) sign:setTextSize(0.1 + t) end, "easeOut"),
    sequence.wait(0.05),
    sequence.call("say", function(data) sign:setText(("%s %d"):format(data.name, math.random(9))) end),
  }),
})
item:onInteract(function(player)
  blink:start({ name = player.userDisplayName })
  player:addVelocity(player:getRotation() * Vector3(0, 2, 1))
  sign:setTextAlignment("Right")
  sign:setTextAnchor(TextAnchor.LowerLeft)
  sign:setTextColor(Color():setFromHsv(0.6, 0.5, 1))
  item:setStateCompat("this", "n", 2)
  item:sendSignalCompat("owner", "clicked")
  item.groupState.total = (item.groupState.total or 0) + item:getStateCompat("this", "n", "integer")
  for _, other in ipairs(item:getItemsNear(item:getPosition(), 9)) do other:send("hello", { from = item.itemHandle }) end
end)
item:onReceive(function(type, arg, sender) item.state[type] = arg.from == sender end)
item:onCollide(function(collision)
  local point = collision.collidePoints[1]
  item.state.hit = { point.hit.point, collision.handle == nil, point.selfNode == item, #collision.collidePoints }
  item.useGravity = false
  item.velocity = item:getRotation():toAxisAngle().axis
end)
item:onUpdate(sequence.update)
LUA
cat >tour.scene.lua <<'LUA'
local function box(name, x)
  return { name = name, script = "tour.lua", group = "boxes", shape = "box", body = true, position = { x, 0.7, 0 },
    nodes = { { name = "sign" } } }
end
return { items = { box("a", 2), box("b", 4) } }
LUA
printf '%s\n' "2 interact a" "3 interact b" >tour.input
run 0 export tour.lua --verify --scene tour.scene.lua --input tour.input --ticks 40 --output tour.js
has err "Items: 2,"
# Its later callbacks were reached, so a change to any of them is caught.
for change in 's/"Right"/"Left"/' 's/useGravity = false/useGravity = true/' 's/"grow", 0.1/"grow", 0.2/' \
  's/groupState.total =/groupState.sum =/' 's/state\[type\]/state.other/'; do
  sed "$change" tour.js >wrong.js
  refuses 1 "differ at" export tour.lua --verify --scene tour.scene.lua --input tour.input --ticks 40 --port wrong.js
done

# Strings and vectors both have sub, and JavaScript's strings have another of their own.
cat >sub.lua <<'LUA'
local values = { "text", 2, Vector3(3, 2, 1), Vector3(1, 1, 1) }
item:onStart(function()
  item.state.results = { values[1]:sub(2), values[1]:sub(values[2]):upper(), values[3]:sub(values[4]) }
end)
LUA
run 0 export sub.lua --verify --ticks 1

# An unset key is nil here and 0 on cluster. The export then differs, so it is not written.
echo 'item:onStart(function() item.state.n = item:getStateCompat("this", "n", "float") or 5 end)' >unset.lua
refuses 1 "state.n is 0" export unset.lua --verify --output unset.js
[[ ! -e unset.js ]] || fail "an export that differs was written"

# A signal is a Date on cluster, even before it is sent.
cat >signal.lua <<'LUA'
item:onUpdate(function()
  local time = item:getStateCompat("this", "go", "signal")
  if time and time ~= item.state.last then item.state.last, item.state.gap = time, time - (item.state.last or time) end
end)
LUA
printf '%s\n' "1 signal this signal go" "5 signal this signal go" >signal.input
signal=(export signal.lua --verify --input signal.input --ticks 8)
run 0 "${signal[@]}" --output signal.js
has err "changes of state: 2."
cat >wrong.js <<'JS'
$.onUpdate(() => { $.state.last = $.getStateCompat("this", "go", "signal"); });
JS
refuses 1 "Date is not Sendable" "${signal[@]}" --port wrong.js
