-- A pressure plate. While anything rests on it, it keeps sending "open" to its target.

local pad = item:material("pad")
local PRESSED, IDLE = Color(0.3, 0.85, 0.45), Color(0.9, 0.75, 0.25)
local REPEAT = 0.5 -- s between messages

item:onUpdate(function(dt)
  local pressed = #item:getOverlaps() > 0
  pad:setBaseColor(pressed and PRESSED or IDLE)

  item.state.wait = math.max(0, (item.state.wait or 0) - dt)
  if pressed and item.state.wait == 0 then
    item:worldItemReference("target"):send("open")
    item.state.wait = REPEAT
  end
end)
