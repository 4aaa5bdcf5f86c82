-- An attitude as three perpendicular unit vectors. Turning it involves no Euler angles, so no direction is
-- special. It is a plain table of vectors, which item.state can hold. docs/cockpit.md has the equations.

local attitude = {}

---@class Attitude
---@field view Vector3 along the nose
---@field wing Vector3 along the right wing
---@field up Vector3 through the canopy

local VERTICAL = 1e-12 -- a view with less than this of level length has no heading of its own

local turn = Quaternion() -- overwritten before each use

---@param rotation Quaternion
---@return Attitude
function attitude.fromRotation(rotation)
  return {
    view = rotation * Vector3(0, 0, 1),
    wing = rotation * Vector3(1, 0, 0),
    up = rotation * Vector3(0, 1, 0),
  }
end

---Turns two of the vectors about the third, then squares them up, or rounding errors would pile up.
---@param basis Attitude
---@param axis Vector3
---@param first Vector3
---@param second Vector3
---@param angle number degrees
local function turnAbout(basis, axis, first, second, angle)
  if angle == 0 then
    return
  end
  turn:setFromAxisAngle(axis, angle)
  first:applyQuaternion(turn)
  second:applyQuaternion(turn)

  basis.view:normalize()
  basis.wing:addScaledVector(basis.view, -basis.wing:dot(basis.view)):normalize()
  basis.up:copy(basis.view):cross(basis.wing)
end

---@param basis Attitude is changed
---@param angle number degrees; positive lowers the right wing
function attitude.roll(basis, angle)
  turnAbout(basis, basis.view, basis.wing, basis.up, -angle)
end

---@param basis Attitude is changed
---@param angle number degrees; positive raises the nose
function attitude.pitch(basis, angle)
  turnAbout(basis, basis.wing, basis.view, basis.up, -angle)
end

---@param basis Attitude is changed
---@param angle number degrees; positive swings the nose right
function attitude.yaw(basis, angle)
  turnAbout(basis, basis.up, basis.view, basis.wing, angle)
end

---The Euler angles that a pilot reads.
---@param basis Attitude
---@return number pitch degrees above the horizon, -90 to 90
---@return number heading degrees from +Z toward +X, -180 to 180
---@return number bank degrees with the right wing down, -180 to 180
function attitude.angles(basis)
  local view, wing = basis.view, basis.wing
  local level = math.sqrt(view.x ^ 2 + view.z ^ 2)
  local pitch = math.atan(view.y, level)
  local heading = level > VERTICAL and math.atan(view.x, view.z) or math.atan(-wing.z, wing.x)

  -- Near the vertical the heading is mostly rounding error. Bank is measured from the wing that this very
  -- heading would have, so the error cancels.
  local levelWing = Vector3(math.cos(heading), 0, -math.sin(heading))
  local bank = math.atan(basis.up:dot(levelWing), wing:dot(levelWing))
  return math.deg(pitch), math.deg(heading), math.deg(bank)
end

---The rotation that `angles` describes.
---@param pitch number degrees
---@param heading number degrees
---@param bank number degrees
---@return Quaternion
function attitude.rotation(pitch, heading, bank)
  return Quaternion.euler(-pitch, heading, -bank)
end

return attitude
