-- Each shipped scene, given pins/NAME.input, ends as pins/NAME.pin says. A pin shows that behaviour has
-- changed, not that it is right. To write the pins again, and then read the diff:
--   ITEMLAB_UPDATE=1 tests/run -R pins_spec
local TICKS = 180
local FEWER_TICKS = { pile = 60, swarm = 60, sway = 40, yard = 30 } -- slow, or soon chaotic
local PARTICLES = { pile = "spheres", rope = "rope", cloth = "cloth", figure = "hair" } -- by item
local LONGEST_LIST = 12 -- a longer one is pinned by its ends, mean and spread
-- In the value's own units. The last bit of sin, exp and pow varies with the processor and the C library.
local TOLERANCE = 1e-4

local FOLDER = lab.specFolder .. "/pins/"
local COMPONENTS = { Vector2 = "xy", Vector3 = "xyz", Vector4 = "xyzw", Quaternion = "xyzw", Color = "rgba" }

local function sortedKeys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

local flatten

local function summarise(list, path, out)
  local sums, squares = {}, {}
  for _, entry in ipairs(list) do
    for key, value in pairs(flatten(entry, "", {})) do
      if type(value) == "number" then
        sums[key], squares[key] = (sums[key] or 0) + value, (squares[key] or 0) + value ^ 2
      end
    end
  end
  for key, sum in pairs(sums) do
    out[path .. ".mean" .. key] = sum / #list
    out[path .. ".spread" .. key] = math.sqrt(math.max(0, squares[key] / #list - (sum / #list) ^ 2))
  end
  flatten({ count = #list, first = list[1], last = list[#list] }, path, out)
end

-- Puts each number and text in `value` into `out`, under its path.
function flatten(value, path, out)
  if type(value) == "userdata" then
    for name in COMPONENTS[tostring(value):match("^%w+")]:gmatch(".") do
      out[path .. "." .. name] = value[name]
    end
  elseif type(value) ~= "table" or getmetatable(value) then
    out[path] = type(value) == "number" and value or tostring(value)
  elseif #value > LONGEST_LIST then
    summarise(value, path, out)
  else
    for key, inner in pairs(value) do
      flatten(inner, path .. "." .. key, out)
    end
  end
  return out
end

local function measure(world)
  local out, crowd = {}, {}
  for _, each in ipairs(world:items()) do
    local particles = PARTICLES[each.name] and each:particles(PARTICLES[each.name])
    local facts =
      { position = each.position, rotation = each.rotation, state = each.state, particles = particles }
    local family = each.name:match("^(%a+)%d+$") -- plane1 to plane500 are one list
    if family then
      crowd[family] = crowd[family] or {}
      table.insert(crowd[family], facts)
    else
      flatten(facts, each.name, out)
    end
  end
  for family, members in pairs(crowd) do
    flatten(members, family, out)
  end
  local camera = world:camera()
  return flatten(
    camera.item and { position = camera.position, rotation = camera.rotation } or {},
    "camera",
    out
  )
end

local function write(name, values)
  local file <close> = assert(io.open(FOLDER .. name .. ".pin", "w"))
  for _, key in ipairs(sortedKeys(values)) do
    local value = values[key]
    file:write(key, " = ", type(value) == "number" and ("%.9g"):format(value) or value, "\n")
  end
end

local function differences(pin, values)
  local found = {}
  for key, text in pin:gmatch("([^\n]-) = ([^\n]*)") do
    local value, number = values[key], tonumber(text)
    if
      not (value == text or number and type(value) == "number" and math.abs(value - number) <= TOLERANCE)
    then
      found[#found + 1] = ("%s is %s, not %s"):format(key, value, text)
    end
    values[key] = nil
  end
  for _, key in ipairs(sortedKeys(values)) do
    found[#found + 1] = key .. " is not in the pin"
  end
  return table.concat(found, "\n")
end

describe("a shipped scene", function()
  local names = {}
  for _, file in ipairs(lab.list "../../scripts/scenes") do
    names[#names + 1] = file:match("^(.*)%.scene%.lua$")
  end

  it("is found", function()
    assert.contains("demo", names)
  end)

  for _, name in ipairs(names) do
    it("ends as it is pinned: " .. name, function()
      local world = lab.load("../../scripts/scenes/" .. name .. ".scene.lua")
      world:input(lab.read("pins/" .. name .. ".input"))
      world:step(FEWER_TICKS[name] or TICKS)
      local values = measure(world)
      if os.getenv("ITEMLAB_UPDATE") then
        write(name, values)
      end
      local found = differences(lab.read("pins/" .. name .. ".pin"), values)
      assert(found == "", found)
    end)
  end
end)
