-- A lamp. Each "toggle" message switches it.

local bulb = item:material("bulb")
local GLOW, DARK = Color(1, 0.8, 0.35), Color(0, 0, 0)

item:onReceive(function(type)
  if type == "toggle" then
    item.state.lit = not item.state.lit
    bulb:setEmissionColor(item.state.lit and GLOW or DARK)
    item:subNode("halo"):setEnabled(item.state.lit)
  end
end)
