-- A car that drives where the mouse points, with the aircraft's own rig, HUD and autopilot. See docs/car.md.
local aimHud = require "aim_hud"
local aimRig = require "aim_rig"
local autopilot = require "autopilot"
local controls = require "controls"
local damping = require "damping"

local tune = item:properties {
  motorTorque = { 550, min = 0, max = 3000 }, -- N·m on each wheel, from rest
  topSpeed = { 38, min = 1, max = 100 }, -- m/s at which the motor has nothing left
  reverseSpeed = { 10, min = 1, max = 100 }, -- m/s, likewise
  brakeTorque = { 1100, min = 0, max = 10000 }, -- N·m on each wheel
  steerLock = { 32, min = 0, max = 60 }, -- degrees, at rest
  halfLockSpeed = { 14, min = 1, max = 1000 }, -- m/s at which the lock is halved
  steerRate = { 6, min = 0.1, max = 100 }, -- 1/s: how fast the wheels follow the steering

  sensitivity = { 5, min = 0, max = 50 },
  pid = false, -- T switches it too
  kp = { 1, min = 0, max = 10 },
  ki = { 0, min = 0, max = 10 }, -- 1/s
  kd = { 0.25, min = 0, max = 2 }, -- s

  keyRate = { 3, min = 0.1, max = 100 }, -- 1/s
  keyThreshold = { 0.25, min = 0, max = 1 }, -- past this, A and D replace the autopilot

  mouseSensitivity = { 0.3, min = 0, max = 5 }, -- degrees a count
  stickSensitivity = { 120, min = 0, max = 720 }, -- degrees a second
  aimDistance = { 40, min = 1, max = 10000 }, -- m
  cameraRate = { 5, min = 0, max = 100 }, -- 1/s
  cameraOffset = Vector3(0, 2.4, -8.5), -- m
  fieldOfView = { 60, min = 10, max = 150 }, -- degrees
}

local UP = Vector3(0, 1, 0)
local FORWARD = Vector3(0, 0, 1)
local CRAWL = 0.5 -- m/s: slower than this counts as standing
local FRONT_WHEELS = { item:wheel("front left"), item:wheel("front right") }
local REAR_WHEELS = { item:wheel("rear left"), item:wheel("rear right") }

local state = item.state

local function lineUp()
  item:setPosition(state.home.position)
  item:setRotation(state.home.rotation)
  item.velocity, item.angularVelocity = Vector3(), Vector3()
  state.rig = aimRig.new(state.home.rotation)
  state.autopilot = autopilot.new()
  state.keys = { throttle = 0, steering = 0 }
  state.steerAngle = 0
  aimRig.show(state.rig, tune, state.home.position)
  camera.cut()
end

---What the driver's own hands ask for, each from -1 to 1.
---@param dt number s
---@return number throttle
---@return number steering
local function readHands(dt)
  local keys = state.keys
  keys.throttle = controls.ramp(keys.throttle, "S", "W", tune.keyRate, dt)
  keys.steering = controls.ramp(keys.steering, "A", "D", tune.keyRate, dt)
  state.keys = keys
  local triggers = input.axis("Right Trigger") - input.axis("Left Trigger")
  return controls.stronger(keys.throttle, triggers), controls.stronger(keys.steering, input.axis("Left X"))
end

---@param rig aimRig.Rig
---@param byHand number from -1 to 1
---@param speed number m/s, forward
---@param dt number s
---@return number steering from -1 to 1
local function chooseSteering(rig, byHand, speed, dt)
  local usesPid = controls.switch("pid", tune.pid, controls.wasPressed("T", "Gamepad Y"))
  local memory, rotation = state.autopilot, item:getRotation()
  local heading = Vector3(rig.aim.x, 0, rig.aim.z)
  local settings = { sensitivity = tune.sensitivity, kp = tune.kp, ki = tune.ki, kd = tune.kd }
  local stick = autopilot.steer(memory, settings, usesPid, rotation, heading, dt)
  if math.abs(byHand) > tune.keyThreshold then
    autopilot.override(memory, stick, "yaw", byHand)
    aimRig.followNose(rig, tune, item:getPosition(), rotation)
  elseif speed < -CRAWL then
    stick.yaw = -stick.yaw -- in reverse, the nose swings away from where the wheels point
  end
  state.autopilot = memory
  return stick.yaw
end

---@param steering number from -1 to 1
---@param speed number m/s, forward
---@param dt number s
local function turnWheels(steering, speed, dt)
  local lock = tune.steerLock / (1 + math.abs(speed) / tune.halfLockSpeed)
  state.steerAngle = damping.ease(state.steerAngle, steering * lock, tune.steerRate, dt)
  for _, wheel in ipairs(FRONT_WHEELS) do
    wheel.steerAngle = state.steerAngle
  end
end

---Throttle against the way the car is rolling is the brake.
---@param throttle number from -1 to 1
---@param speed number m/s, forward
local function driveWheels(throttle, speed)
  local isBraking = math.abs(speed) > CRAWL and throttle * speed < 0
  local pullLeft = math.max(0, 1 - math.abs(speed) / (throttle > 0 and tune.topSpeed or tune.reverseSpeed))
  local motor = isBraking and 0 or throttle * pullLeft * tune.motorTorque
  local brake = isBraking and math.abs(throttle) * tune.brakeTorque or 0
  local usesHandbrake = input.isDown("Space") or input.isDown("Gamepad B")
  for _, wheel in ipairs(FRONT_WHEELS) do
    wheel.motorTorque, wheel.brakeTorque = motor, brake
  end
  for _, wheel in ipairs(REAR_WHEELS) do
    wheel.motorTorque, wheel.brakeTorque = motor, usesHandbrake and 2 * tune.brakeTorque or brake
  end
  item:material("brake light"):setEmissionColor((isBraking or usesHandbrake) and 1 or 0.3, 0, 0, 1)
end

item:onStart(function()
  state.home = { position = item:getPosition(), rotation = item:getRotation() }
  lineUp()
end)

item:onUpdate(function(dt)
  if controls.wasPressed("R", "Gamepad A") then
    lineUp()
  end
  local rig = state.rig
  local speed = item.velocity:dot(item:getRotation() * FORWARD)
  local throttle, byHand = readHands(dt)
  aimRig.point(rig, tune, dt)
  turnWheels(chooseSteering(rig, byHand, speed, dt), speed, dt)
  driveWheels(throttle, speed)
  aimRig.swing(rig, tune, false, dt)
  state.rig = rig
end)

item:onLateUpdate(function()
  local rig, position, rotation = state.rig, item:getPosition(), item:getRotation()
  local speed = item.velocity:length()
  aimRig.show(rig, tune, position)
  aimHud.markers(rig, tune, position, rotation)
  aimHud.readout {
    { "speed", ("%.0f km/h"):format(speed * 3.6) },
    { "autopilot", state.pid.isOn and "PID" or "P" },
  }
  if (rotation * UP).y < 0.3 and speed < CRAWL then
    aimHud.banner("You rolled over", "Press R to start again")
  end
end)
