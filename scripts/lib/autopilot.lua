-- Works the stick so that the nose comes to point along a direction. docs/mouse-aim.md has the equations.
-- Its memory is a plain table, so item.state can keep it. The idea is from Brian Hernandez's MouseFlight.
local pid = require "pid"

local autopilot = {}

local RIGHT = Vector3(1, 0, 0)
local UP = Vector3(0, 1, 0)
local FORWARD = Vector3(0, 0, 1)
local PLAIN_P = { kp = 1, ki = 0, kd = 0 }
local ASTERN = 170 -- degrees off the nose
local INVERTED = -0.97 -- the world y of the body's up axis

---@class autopilot.Settings: pid.Gains
---@field sensitivity number the stick is full over when the sine of the error is 1 / sensitivity
---@field bankAngle number? degrees off the nose at which it banks fully into the turn; 5 by default

---@class autopilot.Memory
---@field pitch pid.Memory
---@field yaw pid.Memory
---@field roll pid.Memory

---Each is from -1 to 1.
---@class autopilot.Stick
---@field pitch number positive lowers the nose
---@field yaw number positive turns right
---@field roll number positive lowers the right wing

---@return autopilot.Memory
function autopilot.new()
  return { pitch = pid.new(), yaw = pid.new(), roll = pid.new() }
end

---The roll that levels the wings.
---@param rotation Quaternion
---@return number
local function levelling(rotation)
  local rightWingHeight = (rotation * RIGHT).y
  -- Upside down the wings are level too, and nothing would start the roll.
  if (rotation * UP).y < INVERTED then
    return rightWingHeight < 0 and -0.25 or 0.25
  end
  return rightWingHeight
end

---Changes the memory.
---@param memory autopilot.Memory
---@param settings autopilot.Settings
---@param usesPid boolean false is plain P, with a gain of 1
---@param rotation Quaternion of the vehicle
---@param direction Vector3 in the world
---@param dt number s
---@return autopilot.Stick
function autopilot.steer(memory, settings, usesPid, rotation, direction, dt)
  local target = direction:clone():applyInverseQuaternion(rotation):setLength(settings.sensitivity)
  local angleOff = FORWARD:angleTo(target)
  -- Dead astern is neither left nor right, up nor down: choose a climbing turn.
  if angleOff > ASTERN then
    target:set(target.x < 0 and -1 or 1, 1, 0)
  end

  local level, bank = levelling(rotation), math.max(-1, math.min(1, target.x))
  local urgency = math.min(1, angleOff / (settings.bankAngle or 5))
  local gains = usesPid and settings or PLAIN_P
  return {
    pitch = pid.step(memory.pitch, gains, -target.y, dt),
    yaw = pid.step(memory.yaw, gains, target.x, dt),
    roll = pid.step(memory.roll, gains, level + (bank - level) * urgency, dt),
  }
end

---Hands one axis to the pilot for this tick, so that its integral does not grow against them.
---@param memory autopilot.Memory
---@param stick autopilot.Stick
---@param axis "pitch"|"yaw"|"roll"
---@param value number from -1 to 1
function autopilot.override(memory, stick, axis, value)
  stick[axis] = value
  memory[axis].integral = 0
end

return autopilot
