-- A pilot's stick and pedals, from the keyboard and the gamepad together. Each axis runs from -1 to 1.

local stick = {}

---@param ... string keys
---@return number 1 if any of them is held, else 0
local function held(...)
  for _, key in ipairs { ... } do
    if input.isDown(key) then
      return 1
    end
  end
  return 0
end

---@param value number
---@return number
local function limit(value)
  return math.max(-1, math.min(1, value))
end

---@return number positive raises the nose: Down, S, or the left stick pulled back
function stick.pitch()
  return limit(held("Down", "S") - held("Up", "W") - input.axis("Left Y"))
end

---@return number positive lowers the right wing: Right, D, or the left stick to the right
function stick.roll()
  return limit(held("Right", "D") - held("Left", "A") + input.axis("Left X"))
end

---@return number positive swings the nose right: E, or the right trigger
function stick.yaw()
  return limit(held("E") - held("Q") + input.axis("Right Trigger") - input.axis("Left Trigger"))
end

return stick
