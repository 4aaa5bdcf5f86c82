-- A paper plane. Pick it up and let go; edit this file and save while it flies.
-- The idea is noir_neo's, for cluster. docs/plane.md has the equations.

local tune = item:properties {
  throwSpeed = { 10, min = 0, max = 60 }, -- m/s
  wingArea = { 0.12, min = 0, max = 2 }, -- m²
  mass = { 1, min = 0.01, max = 10 }, -- kg
  airDensity = { 1.293, min = 0, max = 10 }, -- kg/m³
  gravity = { 9.8, min = 0, max = 30 }, -- m/s²
  liftSlope = { 1, min = 0, max = 2 }, -- lift coefficient per degree of attack
  baseDrag = { 0.005, min = 0, max = 1 }, -- drag coefficient, nose first
  stallDrag = { 0.0315, min = 0, max = 0.2 }, -- per degree: drag is full at 1 / stallDrag degrees
  noseRate = { 0.8, min = 0, max = 20 }, -- 1/s: how fast the nose follows the path
}

local UP = Vector3(0, 1, 0)
local FORWARD = Vector3(0, 0, 1)
local GENTLE_TURN = 0.06 -- radians in one step
local MAX_STEPS = 100 -- in one tick

-- Working values, overwritten before each use, so that a step allocates nothing.
local airflow, wingUp, liftDirection, heading = Vector3(), Vector3(), Vector3(), Quaternion()

---The fraction of its speed by which a force of coefficient 1, ½ρSv², changes the plane's velocity.
---@param speed number m/s
---@param dt number s
---@return number
local function airEffect(speed, dt)
  return 0.5 * tune.airDensity * tune.wingArea * speed / tune.mass * dt
end

---@param velocity Vector3 m/s
---@param rotation Quaternion
---@return number degrees positive when the air meets the underside of the wing
local function angleOfAttack(velocity, rotation)
  airflow:copy(velocity):applyInverseQuaternion(rotation)
  return -math.deg(math.atan(airflow.y, airflow.z))
end

---Changes the velocity by one step's lift and drag.
---@param velocity Vector3 m/s
---@param rotation Quaternion
---@param speed number m/s
---@param dt number s
local function applyAir(velocity, rotation, speed, dt)
  local attack = angleOfAttack(velocity, rotation)
  local liftCoefficient = tune.liftSlope * attack
  local dragCoefficient = math.min(1, tune.baseDrag + (tune.stallDrag * math.abs(attack)) ^ 5)

  local effect = airEffect(speed, dt)
  local turn = effect * liftCoefficient -- radians
  local speedKept = math.max(0, 1 - effect * dragCoefficient)

  -- Lift is square to the airflow, not to the wing.
  wingUp:copy(UP):applyQuaternion(rotation)
  liftDirection:copy(velocity):cross(wingUp):cross(velocity):normalize()
  velocity:multiplyScalar(speedKept):addScaledVector(liftDirection, speed * turn)

  -- A sideways push also lengthens the velocity. In a sharp turn that would be energy from nowhere.
  if math.abs(turn) > GENTLE_TURN then
    velocity:setLength(speed * speedKept)
  end
end

---Flies for dt, changing the first three arguments.
---@param position Vector3 m
---@param rotation Quaternion
---@param velocity Vector3 m/s
---@param dt number s
local function step(position, rotation, velocity, dt)
  local speed = velocity:length()
  applyAir(velocity, rotation, speed, dt)
  velocity:addScaledVector(UP, -tune.gravity * dt)
  position:addScaledVector(velocity, dt)

  if speed > 0 then
    rotation:slerp(heading:setLookRotation(velocity, UP), tune.noseRate * dt)
  end
  if position.y < 0 then
    position.y = 0
    velocity:set(0, 0, 0)
  end
end

---Lift swings the path toward the nose. If one step swung it past the nose, the next would swing it back
---further still, so a fast plane takes several short steps in a tick.
---@param speed number m/s
---@param dt number s
---@return integer
local function stepsNeeded(speed, dt)
  local turnPerDegreeOfAttack = math.deg(airEffect(speed, dt) * tune.liftSlope)
  return math.max(1, math.min(MAX_STEPS, math.ceil(turnPerDegreeOfAttack)))
end

-- The velocity lives in item.state, which outlasts a reload. It is nil while held, and until the first throw.
item:onGrab(function(isGrab)
  if isGrab then
    item.state.velocity = nil
  else
    item.state.velocity = item:getRotation() * FORWARD * tune.throwSpeed
  end
end)

local position, rotation = Vector3(), Quaternion()

item:onUpdate(function(dt)
  local velocity = item.state.velocity
  if not velocity then
    return
  end
  item:getPosition(position)
  item:getRotation(rotation)

  local steps = stepsNeeded(velocity:length(), dt)
  for _ = 1, steps do
    step(position, rotation, velocity, dt / steps)
  end

  item:setPosition(position)
  item:setRotation(rotation)
  item.state.velocity = velocity
end)
