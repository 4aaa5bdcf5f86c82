-- A scoreboard. Each "hit" message scores a point, and a click starts again.

local display = item:subNode("display")

---@param score integer
local function setScore(score)
  item.state.score = score
  display:setText("Score 得点\n" .. score)
end

item:onStart(function()
  setScore(0)
end)

item:onInteract(function()
  setScore(0)
end)

item:onReceive(function(type)
  if type == "hit" then
    setScore(item.state.score + 1)
    item:audio("chime"):play()
  end
end)
