-- Ways to close in on a target that take the same time at any tick rate.

local damping = {}

---The part of the remaining way to go in one step, for a lerp or a slerp: 1 − e^(−rate·dt).
---@param rate number 1/s
---@param dt number s
---@return number
function damping.fraction(rate, dt)
  return 1 - math.exp(-rate * dt)
end

---Closes in quickly at first, and ever more gently.
---@param value number
---@param target number
---@param rate number 1/s
---@param dt number s
---@return number
function damping.ease(value, target, rate, dt)
  return value + (target - value) * damping.fraction(rate, dt)
end

---Closes in at a steady speed, and stops there.
---@param value number
---@param target number
---@param speed number per second
---@param dt number s
---@return number
function damping.ramp(value, target, speed, dt)
  return math.max(value - speed * dt, math.min(value + speed * dt, target))
end

return damping
