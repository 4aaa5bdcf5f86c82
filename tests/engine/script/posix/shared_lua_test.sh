#!/usr/bin/env bash
# Nothing that a script sees depends on where Lua is loaded, or on its hash seed: every process prints the same,
# with a shared Lua as with a static one.
source "$(dirname "$0")/../../../support/common.sh"

nm --dynamic --undefined-only "$ITEMLAB_SHARED_LUA" >symbols
has symbols lua_newstate

cat >look.lua <<'END'
local tune = item:properties { speed = 1 }

-- C functions with no upvalues are bare addresses, some in Lua and some in the program.
local names = {
  [ipairs {}] = "ipairs step",
  [utf8.codes ""] = "codes step",
  [utf8.codes("", true)] = "lax codes step",
  [pairs(tune)] = "properties step",
}
local base = { assert, error, getmetatable, ipairs, next, pairs, pcall, print, rawequal, rawget, rawlen, rawset,
  require, select, setmetatable, tonumber, tostring, type, xpcall }
for index, library in ipairs { base, coroutine, json, math, string, table, utf8, _G, debug, io, os, package,
  package.searchers, getmetatable "" } do
  for name, value in pairs(library) do
    if type(value) == "function" then names[value] = index .. "." .. name end
  end
end
local taken = {}
for value, name in pairs(names) do
  assert(not taken[tostring(value)], "two functions have one number")
  assert(tostring(value) ~= "function: 0x10000000000", name .. " has no name")
  taken[tostring(value)] = true
  print(name, value)
end

-- The length of a table with holes depends on when it was rehashed, and so on which keys collided.
for size = 1, 60 do
  local holey = {}
  for i = 1, size do
    holey[size .. "k" .. i], holey[size .. "k" .. i - 2] = true, nil
    holey[i] = i % 7 ~= 3 or nil
  end
  print(#holey)
end

-- Of several faults, the first in hash order is reported.
print(pcall(function() item.state.bad = { a = print, b = print, c = print, d = print } end))
END
run 0 look.lua --headless --ticks 0
mv out first
has first "ipairs step"
has first "cannot be stored"
for program in "$ITEMLAB" "$ITEMLAB_SHARED_LUA"; do
  for _ in {1..5}; do
    ITEMLAB=$program run 0 look.lua --headless --ticks 0
    diff first out || fail "$program differs from the first run"
  done
done

ITEMLAB=$ITEMLAB_SHARED_LUA run 0 test "$root/tests/scripts/pins_spec.lua" --filter playground --filter demo
