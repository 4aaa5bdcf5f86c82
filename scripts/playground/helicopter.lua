-- A helicopter to ride. Steering turns it and tilts it forward, and the third axis climbs.

local tune = item:properties {
  climbRate = { 4, min = 0, max = 20 }, -- m/s
  turnRate = { 70, min = 0, max = 360 }, -- degrees/s
  tilt = { 20, min = 0, max = 45 }, -- degrees
}

local MASS, GRAVITY = 300, 9.81 -- kg, as the scene has it; m/s²
local RESPONSE = 3 -- 1/s: how fast it reaches the climb rate and the attitude that are asked for
local UP = Vector3(0, 1, 0)
local rotor, sound = item:subNode("rotor"), item:audio("rotor")

item:onRide(function(isGetOn)
  item.state.running = isGetOn
  if isGetOn then
    sound:play()
  else
    sound:stop()
  end
end)

item:onSteer(function(stick)
  item.state.stick = stick
end)

item:onSteerAdditionalAxis(function(climb)
  item.state.climb = climb
end)

---The rotor pushes along the body's up, so tilting is what moves the helicopter.
local function lift()
  local climbError = (item.state.climb or 0) * tune.climbRate - item.velocity.y
  local up = item:getRotation() * UP
  item:addForce(up * (MASS * (GRAVITY + RESPONSE * climbError) / math.max(up.y, 0.5)))
end

---@param stick Vector2
local function turn(stick)
  local rotation = item:getRotation()
  local wanted =
    Quaternion.euler(stick.y * tune.tilt, rotation:createEulerAngles().y, -stick.x * tune.tilt / 2)
  local righting = (rotation * UP):cross(wanted * UP) * RESPONSE
  item.angularVelocity = righting + UP * math.rad(stick.x * tune.turnRate)
end

item:onPhysicsUpdate(function(dt)
  if item.state.running then
    lift()
    turn(item.state.stick or Vector2())
    rotor:setRotation(rotor:getRotation() * Quaternion.axisAngle(UP, 1100 * dt))
  end
end)
