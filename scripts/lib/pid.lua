-- A PID controller whose output stays within ±1. Its memory is a plain table, so item.state can keep it.
--
--   local memory = item.state.memory or pid.new()
--   local throttle = pid.step(memory, { kp = 1, ki = 0.2, kd = 0.1 }, wanted - actual, dt)
--   item.state.memory = memory

local pid = {}

---A gain that is left out is 0.
---@class pid.Gains
---@field kp number? on the error
---@field ki number? 1/s, on its integral
---@field kd number? s, on its rate of change

---@class pid.Memory
---@field integral number the integral term, gain included, so that changing ki does not jolt the output
---@field lastError number? nil before the first step

---@param value number
---@return number
local function limit(value)
  return math.max(-1, math.min(1, value))
end

---@return pid.Memory
function pid.new()
  return { integral = 0 }
end

---Changes the memory. The first step has no derivative term, and the integral waits while the output is full.
---@param memory pid.Memory
---@param gains pid.Gains
---@param offBy number the error: what is wanted, less what there is
---@param dt number s
---@return number output from -1 to 1
function pid.step(memory, gains, offBy, dt)
  local kp, ki, kd = gains.kp or 0, gains.ki or 0, gains.kd or 0
  local rate = (offBy - (memory.lastError or offBy)) / dt
  local direct = kp * offBy + kd * rate
  memory.lastError = offBy

  local output, growth = direct + memory.integral, ki * offBy * dt
  if ki == 0 then
    memory.integral = 0
  elseif math.abs(output) < 1 or output * growth < 0 then
    memory.integral = limit(memory.integral + growth)
  end
  return limit(direct + memory.integral)
end

return pid
