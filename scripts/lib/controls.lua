-- Keys as axes and switches.
local damping = require "damping"

local controls = {}

---@param key string
---@param button string
---@return boolean
function controls.wasPressed(key, button)
  return input.wasPressed(key) or input.wasPressed(button)
end

---An axis that two keys push toward -1 and 1, and that returns to 0.
---@param value number as it was a tick ago
---@param negativeKey string
---@param positiveKey string
---@param speed number per second
---@param dt number s
---@return number
function controls.ramp(value, negativeKey, positiveKey, speed, dt)
  local target = (input.isDown(positiveKey) and 1 or 0) - (input.isDown(negativeKey) and 1 or 0)
  return damping.ramp(value, target, speed, dt)
end

---Of a key's axis and a stick's, the one that is pushed further.
---@param a number
---@param b number
---@return number
function controls.stronger(a, b)
  return math.abs(a) >= math.abs(b) and a or b
end

---A switch that both a property and a key can throw: the later one wins. Call it once a tick.
---@param name string it is kept in item.state[name]
---@param setting boolean the property's value
---@param isPressed boolean
---@return boolean isOn
function controls.switch(name, setting, isPressed)
  local switch = item.state[name]
  if not switch or switch.setting ~= setting then
    switch = { isOn = setting, setting = setting }
  end
  if isPressed then
    switch.isOn = not switch.isOn
  end
  item.state[name] = switch
  return switch.isOn
end

return controls
