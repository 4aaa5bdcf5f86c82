-- A paper plane that circles in a thermal. plane.lua flies it: this file only steers it and lifts it.

---@diagnostic disable-next-line: different-requires
require("plane")

local tune = item:properties {
  cruiseSpeed = { 7, min = 4, max = 13 }, -- m/s
  updraft = { 0.4, min = 0, max = 2 }, -- 1/s: how fast the air carries it to its height
  sway = { 1.5, min = 0, max = 5 }, -- m by which the column leans as it turns
}

local UP = Vector3(0, 1, 0)
local GRAVITY = 9.8 -- m/s²
local RESPONSE = 2 -- 1/s: how fast it takes up the velocity that it wants
local HOMING = 1 -- 1/s: how fast it returns to its circle
local TIGHTEST = 3 -- m: the radius of its circle if it starts nearer than this to the middle
local NOSE_UP = 0.22 -- m: the nose rises by this times acceleration / speed², in radians
local SWAY_RATE = 0.5 -- radians a second
local SWAY_TWIST = 0.3 -- radians for each metre of height

item:onStart(function()
  local position = item:getPosition()
  local radius = math.max(TIGHTEST, math.sqrt(position.x ^ 2 + position.z ^ 2))
  item.state.home = Vector2(radius, position.y) -- radius and height, m
  item.state.time = 0
  item.state.velocity = item:getRotation() * Vector3(0, 0, tune.cruiseSpeed)
end)

-- Working values, overwritten before each use.
local position, rotation, outward, pull, nose = Vector3(), Quaternion(), Vector3(), Vector3(), Vector3()

---Fills `pull` with the acceleration that the wing should give: to hold the circle, and to hold the plane up.
---@param velocity Vector3 m/s
---@param radius number m
---@param time number s
local function findPull(velocity, radius, time)
  local x, y, z = position:unpack()
  local lean = SWAY_RATE * time + SWAY_TWIST * y
  outward:set(x - tune.sway * math.sin(lean), 0, z - tune.sway * (math.cos(lean) - 1))
  local distance, speed = outward:length(), velocity:length()
  outward:normalize()

  -- It has no engine, so it dives when it is slow and climbs when it is fast.
  pull:copy(UP):cross(outward):multiplyScalar(speed)
  pull:addScaledVector(outward, HOMING * (radius - distance)):addScaledVector(UP, speed - tune.cruiseSpeed)
  pull:sub(velocity):multiplyScalar(RESPONSE)
  pull:addScaledVector(outward, -speed * speed / radius):addScaledVector(UP, GRAVITY)
  pull:projectOnPlane(velocity):clampLength(4 * GRAVITY)
end

item:onLateUpdate(function(dt)
  local velocity, time = item.state.velocity, item.state.time + dt
  item.state.time = time
  if not velocity or velocity:lengthSq() < 1 then
    return -- it is held, or on the ground
  end
  local radius, height = item.state.home:unpack()
  item:getPosition(position)
  findPull(velocity, radius, time)

  nose:copy(velocity):addScaledVector(pull, NOSE_UP / velocity:length())
  position:addScaledVector(UP, (height - position.y) * tune.updraft * dt)
  item:setPose(position, rotation:setLookRotation(nose, pull))
end)
