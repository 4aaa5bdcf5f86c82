-- Mouse-aim flight: the mouse points, and an autopilot flies there. Edit this or its modules while you fly.
-- The idea is Brian Hernandez's MouseFlight, after War Thunder. docs/mouse-aim.md has the equations.
local aimHud = require "aim_hud"
local aimRig = require "aim_rig"
local autopilot = require "autopilot"
local controls = require "controls"

local tune = item:properties {
  thrust = { 10000, min = 0, max = 50000 }, -- N
  pitchTorque = { 9000, min = 0, max = 50000 }, -- N·m
  yawTorque = { 2500, min = 0, max = 50000 }, -- N·m
  rollTorque = { 4500, min = 0, max = 50000 }, -- N·m

  sensitivity = { 5, min = 0, max = 50 },
  bankAngle = { 5, min = 0.1, max = 90 }, -- degrees
  pid = false, -- T switches it too
  kp = { 1, min = 0, max = 10 },
  ki = { 0, min = 0, max = 10 }, -- 1/s
  kd = { 0.1, min = 0, max = 2 }, -- s

  keyRate = { 3, min = 0.1, max = 100 }, -- 1/s
  keyThreshold = { 0.25, min = 0, max = 1 }, -- past this, the keys replace the autopilot
  aimFollowsNose = true, -- War Thunder's rule

  mouseSensitivity = { 0.3, min = 0, max = 5 }, -- degrees a count
  stickSensitivity = { 90, min = 0, max = 720 }, -- degrees a second
  aimDistance = { 500, min = 1, max = 10000 }, -- m
  cameraRate = { 5, min = 0, max = 100 }, -- 1/s
  cameraOffset = Vector3(0, 9, -30), -- m
  fieldOfView = { 60, min = 10, max = 150 }, -- degrees
  worldUp = false, -- U switches it too
  trailTime = { 1, min = 0, max = 30 }, -- s
}

local FORWARD = Vector3(0, 0, 1)
local WRECK_FALL = Vector3(0, -40, 0) -- m/s²: more than gravity, since the body's drag is so strong
local FLAP_TRAVEL = 25 -- degrees
local PROPELLER_SPEED = 1150 -- degrees a second
local VAPOUR = Color(1, 1, 1, 0.9)
local SMOKE = Color(0.15, 0.15, 0.17, 0.7)

local state = item.state

local function takeOff()
  item:setPosition(state.home.position)
  item:setRotation(state.home.rotation)
  item.velocity, item.angularVelocity = Vector3(), Vector3()
  state.rig = aimRig.new(state.home.rotation)
  state.autopilot = autopilot.new()
  state.keys = { pitch = 0, roll = 0 }
  state.stick = { pitch = 0, yaw = 0, roll = 0 }
  state.hasCrashed = false
  state.flight = (state.flight or 0) + 1
  aimRig.show(state.rig, tune, state.home.position)
  camera.cut()
end

---What the pilot's own hands ask for, each from -1 to 1.
---@param dt number s
---@return number pitch
---@return number roll
local function readHands(dt)
  local keys = state.keys
  keys.pitch = controls.ramp(keys.pitch, "S", "W", tune.keyRate, dt)
  keys.roll = controls.ramp(keys.roll, "A", "D", tune.keyRate, dt)
  state.keys = keys
  return controls.stronger(keys.pitch, input.axis("Left Y")),
    controls.stronger(keys.roll, input.axis("Left X"))
end

---@param rig aimRig.Rig
---@param usesPid boolean
---@param dt number s
---@return autopilot.Stick
local function workStick(rig, usesPid, dt)
  local pitch, roll = readHands(dt)
  local holdsPitch = math.abs(pitch) > tune.keyThreshold
  -- Pitching by hand takes the roll too, or the autopilot would twist out of a loop.
  local holdsRoll = holdsPitch or math.abs(roll) > tune.keyThreshold
  if holdsRoll and tune.aimFollowsNose then
    aimRig.followNose(rig, tune, item:getPosition(), item:getRotation())
  end

  local memory = state.autopilot
  local stick = autopilot.steer(memory, tune, usesPid, item:getRotation(), rig.aim, dt)
  if holdsPitch then
    autopilot.override(memory, stick, "pitch", pitch)
  end
  if holdsRoll then
    autopilot.override(memory, stick, "roll", roll)
  end
  state.autopilot = memory
  return stick
end

---@param stick autopilot.Stick
---@param dt number s
local function moveParts(stick, dt)
  item:subNode("elevator"):setRotation(Quaternion.euler(-stick.pitch * FLAP_TRAVEL, 0, 0))
  item:subNode("rudder"):setRotation(Quaternion.euler(0, -stick.yaw * FLAP_TRAVEL, 0))
  item:subNode("left aileron"):setRotation(Quaternion.euler(-stick.roll * FLAP_TRAVEL, 0, 0))
  item:subNode("right aileron"):setRotation(Quaternion.euler(stick.roll * FLAP_TRAVEL, 0, 0))
  state.propeller = ((state.propeller or 0) + PROPELLER_SPEED * dt) % 360
  item:subNode("propeller"):setRotation(Quaternion.euler(0, 0, state.propeller))
end

---@param rig aimRig.Rig
local function drawFlight(rig)
  local position = item:getPosition()
  -- Each flight names its own trails, or they would stretch from the wreck to the start.
  if state.hasCrashed then
    draw.trail("smoke" .. state.flight, position, 3, SMOKE, 14)
    aimHud.banner("You crashed", "Press R to fly again")
  else
    for _, tip in ipairs { "left tip", "right tip" } do
      draw.trail(tip .. state.flight, item:subNode(tip):getGlobalPosition(), tune.trailTime, VAPOUR, 3)
    end
    aimHud.markers(rig, tune, position, item:getRotation())
  end
  aimHud.readout {
    { "speed", ("%.0f m/s"):format(item.velocity:length()) },
    { "height", ("%.0f m"):format(position.y) },
    { "autopilot", state.pid.isOn and "PID" or "P" },
    { "camera up", state.worldUp.isOn and "world" or "auto" },
  }
end

item:onStart(function()
  state.home = { position = item:getPosition(), rotation = item:getRotation() }
  takeOff()
end)

item:onUpdate(function(dt)
  if controls.wasPressed("R", "Gamepad A") then
    takeOff()
  end
  local usesPid = controls.switch("pid", tune.pid, controls.wasPressed("T", "Gamepad Y"))
  local keepsWorldUp = controls.switch("worldUp", tune.worldUp, controls.wasPressed("U", "Gamepad X"))

  local rig = state.rig
  aimRig.point(rig, tune, dt)
  if not state.hasCrashed then
    state.stick = workStick(rig, usesPid, dt)
    moveParts(state.stick, dt)
  end
  aimRig.swing(rig, tune, keepsWorldUp, dt)
  state.rig = rig
end)

item:onPhysicsUpdate(function()
  if state.hasCrashed then
    item:addForce(WRECK_FALL * item.mass)
    return
  end
  local rotation, stick = item:getRotation(), state.stick
  local torque =
    Vector3(tune.pitchTorque * stick.pitch, tune.yawTorque * stick.yaw, -tune.rollTorque * stick.roll)
  item:addForce(rotation * FORWARD * tune.thrust)
  item:addTorque(rotation * torque)
end)

item:onCollide(function()
  state.hasCrashed = true
end)

item:onLateUpdate(function()
  local rig = state.rig
  aimRig.show(rig, tune, item:getPosition())
  drawFlight(rig)
end)
