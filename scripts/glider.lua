-- A sailplane: a rigid body that only gravity and the air on its surfaces move. The stick turns the flaps,
-- and nothing else. Each surface sits where the scene puts its node. docs/glider.md has the equations.

local damping = require "damping"
local stick = require "stick"
local view = require "glider_view"
local wing = require "wing"

local tune = item:properties {
  wind = Vector3(0, 0, 0), -- m/s
  airDensity = { 1.293, min = 0, max = 3 }, -- kg/m³
  thermalSpeed = { 5, min = 0, max = 15 }, -- m/s, upward in the middle of the thermal
  thermalRadius = { 220, min = 1, max = 1000 }, -- m
  thermalTop = Vector3(260, 480, 100), -- m
  launchSpeed = { 25.4, min = 0, max = 80 }, -- m/s, through the air
  launchSlope = { 3, min = -90, max = 90 }, -- degrees below the nose
  crashSpeed = { 5, min = 0, max = 50 }, -- m/s into what it hits

  wingArea = { 3.3, min = 0, max = 10 }, -- m², of each inner panel
  tipArea = { 2.5, min = 0, max = 10 }, -- m², of each outer panel
  tailArea = { 1.8, min = 0, max = 5 }, -- m²
  finArea = { 1.3, min = 0, max = 5 }, -- m²
  bodyArea = { 2, min = 0, max = 5 }, -- m², from the side
  bodyLiftSlope = { 0.05, min = 0, max = 0.1 }, -- per degree of sideslip
  wingDrag = { 0.005, min = 0, max = 1 }, -- coefficient of the inner panels, airbrakes in
  bodyDrag = { 0.08, min = 0, max = 1 }, -- coefficient
  brakeDrag = { 0.12, min = 0, max = 1 }, -- coefficient that the airbrakes add to the inner panels
  inducedDrag = { 0.03, min = 0, max = 0.2 }, -- drag coefficient per squared lift coefficient
  stallAngle = { 14, min = 5, max = 45 }, -- degrees, of the inner panels
  tipStallAngle = { 18, min = 5, max = 45 }, -- degrees: later, so that the ailerons outlast the stall
  tailStallAngle = { 22, min = 5, max = 45 }, -- degrees, of the tail, fin and body

  trim = { 0, min = -10, max = 10 }, -- degrees of elevator, hands off: more is slower
  elevatorThrow = { 26, min = 0, max = 45 }, -- degrees
  aileronThrow = { 15, min = 0, max = 45 }, -- degrees
  rudderThrow = { 25, min = 0, max = 45 }, -- degrees
  rudderMix = { 0.6, min = 0, max = 1 }, -- rudder that goes with the ailerons, to keep a turn clean
  controlRate = { 3, min = 0.1, max = 60 }, -- full throws a second

  cameraOffset = Vector3(0, 4.6, -11), -- m
  cameraRate = { 3, min = 0.1, max = 60 }, -- 1/s
  arrowScale = { 0.0028, min = 0, max = 0.02 }, -- m per newton of lift
  dragArrowScale = { 0.05, min = 0, max = 0.2 }, -- m per newton of drag
}

local UP, FORWARD = Vector3(0, 1, 0), Vector3(0, 0, 1)
local STOPPED = 0.3 -- m/s
local RESTING_HEIGHT = 2 -- m
local STEEPEST_LANDING = 40 -- degrees from upright
local WRECK_DRAG = 1.5 -- 1/s
local BRAKE_TRAVEL = 0.16 -- m

---@class GliderControls
---@field pitch number -1 to 1, as is each of these
---@field roll number
---@field yaw number
---@field brake number 0 to 1

---The wind, with a column of rising air that fades toward its edge and its top.
---@param position Vector3 m
---@return Vector3 m/s
local function windAt(position)
  local offset = position - tune.thermalTop
  local across = math.max(0, 1 - (offset.x ^ 2 + offset.z ^ 2) / tune.thermalRadius ^ 2)
  local below = math.max(0, math.min(1, -offset.y / tune.thermalRadius))
  return tune.wind + UP * (tune.thermalSpeed * across * below)
end

local function launch()
  local state = item.state
  item:setPosition(state.startPosition)
  item:setRotation(state.startRotation)
  local path = state.startRotation * Quaternion.euler(tune.launchSlope, 0, 0)
  item.velocity = path * FORWARD * tune.launchSpeed + tune.wind
  item.angularVelocity = Vector3()
  state.controls = { pitch = 0, roll = 0, yaw = 0, brake = 0 }
  state.phase, state.flightTime = "flying", 0
  view.cut()
end

---Moves the controls toward what the pilot asks, so that a tap of a key is a small input.
---@param dt number s
local function moveControls(dt)
  local wanted = {
    pitch = stick.pitch(),
    roll = stick.roll(),
    yaw = math.max(-1, math.min(1, stick.yaw() + tune.rudderMix * stick.roll())),
    brake = (input.isDown("Space") or input.isDown("Gamepad A")) and 1 or 0,
  }
  local controls = item.state.controls
  for name, value in pairs(controls) do
    controls[name] = damping.ramp(value, wanted[name], tune.controlRate, dt)
  end
  item.state.controls = controls
end

---@param controls GliderControls
---@return table<string, WingSurface> by the name of its node
local function surfaces(controls)
  local aileron = controls.roll * tune.aileronThrow
  local elevator = -controls.pitch * tune.elevatorThrow - tune.trim
  local rudder = controls.yaw * tune.rudderThrow
  local brake = tune.wingDrag + controls.brake * tune.brakeDrag
  local stall, tipStall, tailStall = tune.stallAngle, tune.tipStallAngle, tune.tailStallAngle
  return {
    leftWing = { area = tune.wingArea, stallAngle = stall, baseDrag = brake },
    rightWing = { area = tune.wingArea, stallAngle = stall, baseDrag = brake },
    leftTip = { area = tune.tipArea, stallAngle = tipStall, flap = aileron },
    rightTip = { area = tune.tipArea, stallAngle = tipStall, flap = -aileron },
    tail = { area = tune.tailArea, stallAngle = tailStall, flap = elevator },
    fin = { area = tune.finArea, stallAngle = tailStall, flap = rudder },
    body = {
      area = tune.bodyArea,
      stallAngle = tailStall,
      liftSlope = tune.bodyLiftSlope,
      baseDrag = tune.bodyDrag,
    },
  }
end

---Lets the air push on every surface, and turns its flap to match.
---@return table<string, WingForces> by the name of its node
local function fly()
  local air, controls = { density = tune.airDensity, wind = windAt }, item.state.controls
  local forces = {}
  for name, surface in pairs(surfaces(controls)) do
    local node = item:subNode(name)
    surface.position, surface.rotation = node:getPosition(), node:getRotation()
    surface.inducedDrag = tune.inducedDrag
    forces[name] = wing.apply(surface, air)
    if surface.flap then
      item:subNode(name .. "Flap"):setRotation(Quaternion.euler(-surface.flap, 0, 0))
    end
  end
  item:subNode("leftWingBrake"):setPosition(UP * (controls.brake * BRAKE_TRAVEL))
  item:subNode("rightWingBrake"):setPosition(UP * (controls.brake * BRAKE_TRAVEL))
  return forces
end

---@class GliderReadings
---@field airspeed number m/s
---@field attack number degrees, of the inner panels
---@field stall number 0 to 1, of the worse of them
---@field lift number N, of the whole glider
---@field drag number N

---@param forces table<string, WingForces>
---@return GliderReadings
local function readings(forces)
  local total = Vector3()
  for _, each in pairs(forces) do
    total:add(each.lift):add(each.drag)
  end
  local motion = item.velocity - windAt(item:getPosition())
  local path = motion:clone():normalize()
  return {
    airspeed = motion:length(),
    attack = (forces.leftWing.attack + forces.rightWing.attack) / 2,
    stall = math.max(forces.leftWing.stall, forces.rightWing.stall),
    lift = total:clone():cross(path):length(),
    drag = -total:dot(path),
  }
end

---Pull up, and watch airspeed turn into height as the angle of attack climbs toward the stall.
---@param now GliderReadings
local function plotReadings(now)
  plot("airspeed", now.airspeed, "m/s")
  plot("height", item:getPosition().y, "m")
  plot("attack", now.attack, "°")
end

---@return boolean
local function isUpright()
  return UP:angleTo(item:getRotation() * UP) < STEEPEST_LANDING
end

item:onStart(function()
  item.state.startPosition, item.state.startRotation = item:getPosition(), item:getRotation()
  launch()
end)

item:onUpdate(function(dt)
  if input.wasPressed("R") or input.wasPressed("Gamepad Y") then
    launch()
  end
  local state = item.state
  if state.phase == "flying" then
    state.flightTime = state.flightTime + dt
    if item.velocity:length() < STOPPED and item:raycast(item:getPosition(), -UP, RESTING_HEIGHT) then
      state.phase = isUpright() and "landed" or "crashed"
    end
  end
  if state.phase ~= "crashed" then
    moveControls(dt)
  end
end)

local forces = {} -- from this tick's onPhysicsUpdate, for its onLateUpdate

item:onPhysicsUpdate(function()
  if item.state.phase == "crashed" then
    local ploughing = Vector3(item.velocity.x, 0, item.velocity.z) * -WRECK_DRAG
    item:addForce(ploughing * item.mass)
  else
    forces = fly()
    item.state.readings = readings(forces)
  end
end)

item:onCollide(function(collision)
  for _, point in ipairs(collision.collidePoints) do
    local impact = math.abs(collision.relativeVelocity:dot(point.hit.normal))
    if item.state.phase == "flying" and (impact > tune.crashSpeed or not isUpright()) then
      item.state.phase = "crashed"
    end
  end
end)

item:onLateUpdate(function(dt)
  view.follow(tune.cameraOffset, tune.cameraRate, dt)
  view.drawThermal(tune.thermalTop, tune.thermalRadius, tune.thermalSpeed * item.state.flightTime)
  if item.state.phase == "flying" then
    view.drawForces(forces, tune.arrowScale, tune.dragArrowScale)
    view.drawReadings(item.state.readings, tune.stallAngle)
    plotReadings(item.state.readings)
  else
    view.drawEnding(item.state.phase, item.state.flightTime)
  end
end)
