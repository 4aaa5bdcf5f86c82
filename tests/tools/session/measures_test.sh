#!/usr/bin/env bash
# --measures.
# shellcheck source=tests/support/common.sh
source "$(dirname "$0")/../../support/common.sh"
export LC_ALL=C

# near NAME VALUE TOLERANCE
near() {
  awk -F, -v name="$1" -v value="$2" -v most="$3" '$2 == name { ok = ($3 - value) ^ 2 <= most ^ 2 }
    END { exit !ok }' out || fail "$1 is not $2"
}

cat >a.lua <<'LUA'
item:onUpdate(function()
  item.state.n = (item.state.n or 0) + 1
  measure("ticks", item.state.n)
  measure("=a,b", -1.5, "m")
  if item.state.n == 9 then item:destroy() end
end)
LUA
run 0 a.lua --headless --ticks 20 --measures -
diff -u - out <<'CSV'
item,name,value
a,ticks,9
a,"'=a,b",-1.5
CSV
echo '12 rewind 3' >rewind.txt
run 0 a.lua --headless --ticks 13 --input rewind.txt --measures m.csv
has m.csv a,ticks,5

refuses 2 "only one can be '-'" a.lua --headless --ticks 1 --measures - --plots -
refuses 2 "a file of their own" a.lua --headless --ticks 1 --measures x.csv --trace x.csv
refuses 2 "overwrite" a.lua --headless --ticks 1 --measures a.lua
run 2 a.lua --headless --ticks 1 --input rewind.txt --measures rewind.txt
has rewind.txt rewind
skips_on_windows "Windows has no /dev/full" || refuses 1 "cannot write it" a.lua --headless --ticks 1 --measures /dev/full

# After one second at (3, 9.81, 4) m/s, a body is 5 m away and 9.81 / 2 m higher, less half a tick's climb.
echo 'return { items = { { name = "b", radius = 0.1, position = { 1, 2, 3 },
  body = { mass = 1, velocity = { 3, 9.81, 4 } } } } }' >body.scene.lua
run 0 body.scene.lua --headless --ticks 60 --measures -
near range 5 0.001
near height 6.905 0.1

# It glides for 2 s at 3 m/s. Neither carrying it before, nor carrying or respawning it after, counts.
cat >stone.lua <<'LUA'
item:onGrab(function(held) item.state.flying = not held end)
item:onUpdate(function(dt)
  local p = item:getPosition()
  if item.state.flying and p.y > 1e-9 then item:setPosition(p + Vector3(0, -1, 3) * dt) end
end)
LUA
printf '%s\n' '1 grab stone' '2 hand 0 9 0' '9 hand 7 2 7' '9 release stone' '200 grab stone' '201 hand 0 20 0' \
  '210 respawn stone' >throw.txt
for ticks in 150 205; do
  run 0 stone.lua --headless --ticks $ticks --input throw.txt --measures -
  near range 6 1e-9
  near height 2 1e-9
  near aloft 2 1e-9
done
run 0 stone.lua --headless --ticks 220 --input throw.txt --measures -
near range 6 1e-9
