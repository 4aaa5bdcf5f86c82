-- A deep pile of frictionless spheres: pbd.lua's method on the bulk kernels of Particles.
-- Z bangs the table, and any sphere can be picked up and thrown. docs/particles.md has the method.

local tune = item:properties {
  count = { 10000, min = 0, max = 200000 },
  substeps = { 12, min = 1, max = 40 }, -- in each tick: twice as many make the pile four times as stiff
  gravity = { 9.81, min = 0, max = 30 }, -- m/s²
  friction = { 0, min = 0, max = 1 },
  bangSpeed = { 6, min = 0, max = 20 }, -- m/s
  simd = true,
  threads = { 0, min = 0, max = 8 }, -- 0 is one for each core
}

local RADIUS = 0.5 -- m
local LAYERS = 20 -- of the lattice that they start on
local SPACING = 1.15 -- m
local JITTER = 0.07 -- m
local STAGGER = 0.4 -- m: how far every second layer is shifted
local OPEN_TOP = 1e6 -- m
local MAX_SPEED = 40 -- m/s: a sphere that a hand crushes against a wall must not leave like a bullet
local WALL_HEIGHT = 18 -- m, as drawn
local WALL_COLOR = Color(1, 1, 1, 0.6)

local spheres = Particles("spheres")
spheres:setColor(Color(0.95, 0.5, 0.25), 0.4)

---@param count integer
---@return integer spheres along each side of the lattice
local function latticeSide(count)
  return math.max(1, math.floor(math.sqrt(count / LAYERS) + 0.5))
end

---The box stands on this item.
---@param count integer
---@return Vector3 low
---@return Vector3 high
local function boxCorners(count)
  local half = (SPACING * latticeSide(count) + STAGGER) / 2
  return item:getPosition() - Vector3(half, 0, half), item:getPosition() + Vector3(half, OPEN_TOP, half)
end

---@return number between -1 and 1
local function randomSigned()
  return 2 * math.random() - 1
end

---@param column integer
---@param layer integer
---@param row integer
---@return Vector3 offset from the box's low corner
local function latticePoint(column, layer, row)
  local shift = layer % 2 * STAGGER
  local jitter = Vector3(randomSigned(), randomSigned(), randomSigned()) * JITTER
  return Vector3(column + 0.5, layer + 0.5, row + 0.5) * SPACING + Vector3(shift, 0, shift) + jitter
end

---Gives 0, 2, 1, 4, 3, ... in turn, so that each odd place comes after both of its neighbours.
---@param turn integer from 0
---@param side integer
---@return integer
local function interleave(turn, side)
  local place = turn % 2 == 1 and turn + 1 or math.max(turn - 1, 0)
  return math.min(place, side - 1)
end

---Spheres mostly move down, so numbering them tower by tower keeps neighbours near each other in memory.
---Contacts are solved in that order too, and a plain sweep across a wide pile would stir it for ever.
---@param count integer
local function stack(count)
  local side, low = latticeSide(count), boxCorners(count)
  local towers = side * side
  spheres:clear()
  for tower = 0, towers - 1 do
    local column, row = interleave(tower % side, side), interleave(tower // side, side)
    for layer = 0, math.ceil((count - tower) / towers) - 1 do
      spheres:add(low + latticePoint(column, layer, row), RADIUS)
    end
  end
end

local function bang()
  for i = 1, spheres.count do
    local kick = Vector3(0.2 * randomSigned(), 1 + 0.5 * randomSigned(), 0.2 * randomSigned())
    spheres:setVelocity(i, spheres:getVelocity(i):addScaledVector(kick, tune.bangSpeed))
  end
end

---@param low Vector3
---@param high Vector3
local function drawWalls(low, high)
  local feet =
    { low, Vector3(high.x, low.y, low.z), Vector3(high.x, low.y, high.z), Vector3(low.x, low.y, high.z) }
  local up = Vector3(0, WALL_HEIGHT, 0)
  for i, foot in ipairs(feet) do
    local following = feet[i % #feet + 1]
    draw.line(foot, following, WALL_COLOR)
    draw.line(foot, foot + up, WALL_COLOR)
    draw.line(foot + up, following + up, WALL_COLOR)
  end
end

item:onUpdate(function(dt)
  local count = math.floor(tune.count)
  if spheres.count ~= count then
    stack(count)
  end
  if input.wasPressed("Z") then
    bang()
  end

  local low, high = boxCorners(count)
  local gravity, substeps = Vector3(0, -tune.gravity, 0), math.floor(tune.substeps)
  spheres.simd, spheres.threads = tune.simd, math.floor(tune.threads)
  for _ = 1, substeps do
    spheres:integrate(dt / substeps, gravity, 0, MAX_SPEED)
    spheres:findNeighbours()
    spheres:solveContacts(tune.friction)
    spheres:keepInBox(low, high, tune.friction)
  end
  drawWalls(low, high)
end)
