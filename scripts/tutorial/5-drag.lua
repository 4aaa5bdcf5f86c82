-- Step 5 of docs/tutorial.md. Let the air drag.

local THROW_SPEED = 10 -- m/s
local GRAVITY = Vector3(0, -9.8, 0) -- m/s²
local MASS = 1 -- kg
local AIR_DENSITY = 1.293 -- kg/m³
local WING_AREA = 0.12 -- m²
local DRAG_COEFFICIENT = 1 -- about that of a flat sheet, face on

---@param velocity Vector3 m/s
---@param rotation Quaternion
---@return Vector3 newtons
local function airForce(velocity, rotation)
  local airflow = rotation:clone():invert() * velocity -- in the plane's own axes
  local attack = -math.deg(math.atan(airflow.y, airflow.z))
  plot("attack", attack, "°")
  local pressureForce = 0.5 * AIR_DENSITY * WING_AREA * velocity:lengthSq()

  local wingUp = rotation * Vector3(0, 1, 0)
  local liftDirection = velocity:clone():cross(wingUp):cross(velocity):normalize()
  local lift = liftDirection * pressureForce * attack

  local drag = -velocity:clone():normalize() * pressureForce * DRAG_COEFFICIENT
  return lift + drag
end

item:onGrab(function(isGrab)
  if isGrab then
    item.state.velocity = nil
  else
    item.state.velocity = item:getRotation() * Vector3(0, 0, THROW_SPEED)
  end
end)

item:onUpdate(function(dt)
  local velocity = item.state.velocity
  if not velocity then
    return
  end
  local acceleration = GRAVITY + airForce(velocity, item:getRotation()) / MASS
  velocity = velocity + acceleration * dt
  local position = item:getPosition() + velocity * dt
  if position.y < 0 then
    position.y = 0
    velocity = Vector3(0, 0, 0)
  end
  item:setPosition(position)
  item.state.velocity = velocity
end)
