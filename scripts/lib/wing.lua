-- Lift and drag of the surfaces of a rigid body, in newtons. docs/glider.md has the equations.
-- The idea is ronsu900's wing for cluster.
--
--   local wing = require "wing"
--   item:onPhysicsUpdate(function() wing.apply { area = 10 } end)

local wing = {}

---A flat surface. Unrotated, it faces +Z and lifts toward +Y. Only `area` is required.
---@class WingSurface
---@field area number m²
---@field position? Vector3 m, in the item's axes; without one it acts at the centre of mass
---@field rotation? Quaternion in the item's axes: a fin is a wing rolled by 90°
---@field liftSlope? number lift coefficient per degree of attack; 0.1
---@field baseDrag? number drag coefficient, edge on; 0.005
---@field stallDrag? number per degree: drag is full at 1 / stallDrag degrees; 0.0315
---@field inducedDrag? number drag coefficient per squared lift coefficient; 0
---@field stallAngle? number degrees; without one, lift grows for ever
---@field stallWidth? number degrees past stallAngle until the flow has wholly left the surface; 6
---@field flap? number degrees by which its flap is lowered, which adds lift; 0
---@field flapEffect? number degrees of attack that one degree of flap is worth; 0.5

---@class WingAir
---@field density? number kg/m³; 1.293
---@field wind? Vector3|fun(position: Vector3): Vector3 m/s, everywhere or at a point in the world

---@class WingForces
---@field lift Vector3 N, square to the airflow
---@field drag Vector3 N, along the airflow
---@field attack number degrees, positive when the air meets the underside
---@field stall number from 0 (smooth flow) to 1 (fully stalled)
---@field position? Vector3 m: where in the world `apply` pushed

local UP = Vector3(0, 1, 0)
local STILL_AIR = {}

---@param keys string
---@return table<string, boolean>
local function setOf(keys)
  local set = {}
  for key in keys:gmatch("%a+") do
    set[key] = true
  end
  return set
end

local AIR_KEYS = setOf "density wind"
local SURFACE_KEYS = setOf [[area position rotation liftSlope baseDrag stallDrag inducedDrag
  stallAngle stallWidth flap flapEffect]]

---A misspelt option would silently fly with its default. Errors name the line that called this module.
---@param surface WingSurface
---@param air WingAir
local function check(surface, air)
  if type(surface) ~= "table" or type(surface.area) ~= "number" or surface.area < 0 then
    error("wing: a surface needs an area of 0 m² or more, as in { area = 10 }", 3)
  elseif type(air) ~= "table" then
    error("wing: the air is a table, as in { wind = Vector3(5, 0, 0) }", 3)
  end
  for key in pairs(surface) do
    if not SURFACE_KEYS[key] then
      error(("wing: a surface has no option '%s'"):format(key), 3)
    end
  end
  for key in pairs(air) do
    if not AIR_KEYS[key] then
      error(("wing: the air has no option '%s'"):format(key), 3)
    end
  end
end

---@param surface WingSurface
---@param attack number degrees
---@return number stall 0 to 1, rising smoothly
local function stallAt(surface, attack)
  local excess = math.abs(attack) - (surface.stallAngle or math.huge)
  if excess <= 0 then
    return 0
  end
  local part = math.min(1, excess / (surface.stallWidth or 6))
  return part * part * (3 - 2 * part)
end

---@param surface WingSurface
---@param attack number degrees
---@return number lift coefficient
---@return number drag coefficient
---@return number stall 0 to 1
function wing.coefficients(surface, attack)
  local effective = attack + (surface.flap or 0) * (surface.flapEffect or 0.5)
  local lift = (surface.liftSlope or 0.1) * effective
  local drag = (surface.baseDrag or 0.005) + ((surface.stallDrag or 0.0315) * math.abs(effective)) ^ 5
  drag = math.min(1, drag + (surface.inducedDrag or 0) * lift ^ 2)

  -- A stalled surface is a flat plate, which the air pushes square to its face.
  local stall = stallAt(surface, attack)
  local sine, cosine = math.sin(math.rad(effective)), math.cos(math.rad(effective))
  local plateLift, plateDrag = 2 * sine * cosine, (surface.baseDrag or 0.005) + 2 * sine * sine
  return (1 - stall) * lift + stall * plateLift, (1 - stall) * drag + stall * plateDrag, stall
end

---@param surface WingSurface
---@param velocity Vector3 m/s, of the surface
---@param rotation Quaternion of the body
---@param air WingAir
---@param position Vector3 m
---@return WingForces
local function forcesAt(surface, velocity, rotation, air, position)
  local wind = air.wind
  if type(wind) == "function" then
    wind = wind(position:clone())
  end
  local motion = wind and velocity - wind or velocity -- through the air
  local facing = surface.rotation and rotation * surface.rotation or rotation

  local airflow = motion:clone():applyInverseQuaternion(facing)
  local attack = -math.deg(math.atan(airflow.y, airflow.z))
  local liftCoefficient, dragCoefficient, stall = wing.coefficients(surface, attack)
  local unitForce = 0.5 * (air.density or 1.293) * surface.area * motion:lengthSq()

  -- Flying tail first turns the sense of lift over, or a stalled plate would be sucked into the wind.
  local liftDirection = motion:clone():cross(facing * UP):cross(motion):normalize()
  if surface.stallAngle and airflow.z < 0 then
    liftDirection:negate()
  end
  return {
    lift = liftDirection:multiplyScalar(unitForce * liftCoefficient),
    drag = motion:clone():normalize():multiplyScalar(-unitForce * dragCoefficient),
    attack = attack,
    stall = stall,
  }
end

---The forces on a surface, with no need for a body. A wind function is asked about the world's origin.
---@param surface WingSurface
---@param velocity Vector3 m/s, of the surface in the world
---@param rotation Quaternion of what carries the surface
---@param air? WingAir
---@return WingForces
function wing.forces(surface, velocity, rotation, air)
  check(surface, air or STILL_AIR)
  return forcesAt(surface, velocity, rotation, air or STILL_AIR, Vector3())
end

---Pushes this item's body with one surface, which feels the airflow at its own position, v + ω × r.
---Call it in onPhysicsUpdate.
---@param surface WingSurface
---@param air? WingAir
---@return WingForces
function wing.apply(surface, air)
  check(surface, air or STILL_AIR)
  local rotation = item:getRotation()
  local position = surface.position and item:getPosition() + rotation * surface.position
    or item:getCenterOfMass()
  local forces = forcesAt(surface, item:getVelocityAt(position), rotation, air or STILL_AIR, position)
  item:addForceAt(forces.lift + forces.drag, position)
  forces.position = position
  return forces
end

return wing
