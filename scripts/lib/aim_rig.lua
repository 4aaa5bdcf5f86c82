-- The mouse points a direction, and a camera swings after it. It knows nothing of the vehicle.
-- A rig is a plain table, so item.state can keep it. The idea is from Brian Hernandez's MouseFlight.
local damping = require "damping"

local aimRig = {}

local RIGHT = Vector3(1, 0, 0)
local UP = Vector3(0, 1, 0)
local FORWARD = Vector3(0, 0, 1)
local STEEP = 0.9 -- the sine of a climb or dive beyond which world up would spin the view
local LOWEST_EYE = 0.5 -- m above the ground

---@class aimRig.Rig
---@field aim Vector3 the unit direction to travel in
---@field look Vector3 where the camera is turning to: the aim, except in free look
---@field rotation Quaternion of the camera
---@field isFreeLook boolean

---@class aimRig.Settings
---@field mouseSensitivity number degrees a count
---@field stickSensitivity number degrees a second, with the right stick full over
---@field aimDistance number m from the vehicle to the markers
---@field cameraRate number 1/s
---@field cameraOffset Vector3 m from the vehicle, in the camera's axes
---@field fieldOfView number degrees

---@param rotation Quaternion the way to aim at first
---@return aimRig.Rig
function aimRig.new(rotation)
  return {
    aim = rotation * FORWARD,
    look = rotation * FORWARD,
    rotation = rotation:clone(),
    isFreeLook = false,
  }
end

---Turns the aim by this tick's mouse and right stick. In free look they turn only the camera.
---@param rig aimRig.Rig
---@param settings aimRig.Settings
---@param dt number s
function aimRig.point(rig, settings, dt)
  rig.isFreeLook = input.isDown("C") or input.isDown("Gamepad Left Shoulder")
  if not rig.isFreeLook then
    rig.look:copy(rig.aim)
  end

  local stick = Vector2(input.axis("Right X"), -input.axis("Right Y"))
  local turn = input.mouseDelta() * settings.mouseSensitivity + stick * (settings.stickSensitivity * dt)
  rig.look:applyQuaternion(Quaternion.axisAngle(rig.rotation * RIGHT, turn.y))
  rig.look:applyQuaternion(Quaternion.axisAngle(rig.rotation * UP, turn.x)):normalize()

  if not rig.isFreeLook then
    rig.aim:copy(rig.look)
  end
end

---War Thunder's rule, for ticks in which keys steer: in free look, an aim that is off screen follows the
---nose. Letting go then does not swing the vehicle back to where it pointed long ago.
---@param rig aimRig.Rig
---@param settings aimRig.Settings
---@param position Vector3 m, of the vehicle
---@param rotation Quaternion of the vehicle
function aimRig.followNose(rig, settings, position, rotation)
  if rig.isFreeLook and not hud.isOnScreen(position + rig.aim * settings.aimDistance) then
    rig.aim = rotation * FORWARD
  end
end

---Swings the camera one tick's way toward where the rig looks.
---@param rig aimRig.Rig
---@param settings aimRig.Settings
---@param keepsWorldUp boolean even in a steep climb or dive, where it otherwise keeps its own up
---@param dt number s
function aimRig.swing(rig, settings, keepsWorldUp, dt)
  local keepsOwnUp = math.abs(rig.look.y) > STEEP and not keepsWorldUp
  local wanted = Quaternion.lookRotation(rig.look, keepsOwnUp and rig.rotation * UP or UP)
  rig.rotation:slerp(wanted, damping.fraction(settings.cameraRate, dt))
end

---Takes the view and the mouse. For a rigid body, call it in onLateUpdate.
---@param rig aimRig.Rig
---@param settings aimRig.Settings
---@param position Vector3 m, of the vehicle
function aimRig.show(rig, settings, position)
  local eye = position + rig.rotation * settings.cameraOffset
  eye.y = math.max(eye.y, LOWEST_EYE)
  camera.setPose(eye, rig.rotation)
  camera.setFieldOfView(settings.fieldOfView)
  camera.captureMouse(true)
end

return aimRig
