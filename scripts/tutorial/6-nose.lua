-- Step 6 of docs/tutorial.md. Turn the nose to follow the path, which also cuts the drag.

local THROW_SPEED = 10 -- m/s
local GRAVITY = Vector3(0, -9.8, 0) -- m/s²
local MASS = 1 -- kg
local AIR_DENSITY = 1.293 -- kg/m³
local WING_AREA = 0.12 -- m²
local NOSE_RATE = 0.8 -- 1/s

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

  local dragCoefficient = math.min(1, 0.005 + (0.0315 * math.abs(attack)) ^ 5)
  local drag = -velocity:clone():normalize() * pressureForce * dragCoefficient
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
  local wasMoving = velocity:length() > 0
  local acceleration = GRAVITY + airForce(velocity, item:getRotation()) / MASS
  velocity = velocity + acceleration * dt
  local position = item:getPosition() + velocity * dt
  if wasMoving then
    item:setRotation(item:getRotation():slerp(Quaternion.lookRotation(velocity), NOSE_RATE * dt))
  end
  if position.y < 0 then
    position.y = 0
    velocity = Vector3(0, 0, 0)
  end
  item:setPosition(position)
  item.state.velocity = velocity
end)
