-- A door on a timer. A click or an "open" message opens it, and it closes by itself.

local tune = item:properties {
  openTime = { 3, min = 0, max = 60 }, -- s
  swingRate = { 180, min = 1, max = 1000 }, -- degrees/s
}

local hinge = item:subNode("hinge")
local SHUT, OPEN = Quaternion(), Quaternion.euler(0, -100, 0)

local function open()
  if (item.state.timeLeft or 0) == 0 then
    item:audio("door"):play()
  end
  item.state.timeLeft = tune.openTime
end

item:onInteract(open)

item:onReceive(function(type)
  if type == "open" then
    open()
  end
end)

item:onUpdate(function(dt)
  item.state.timeLeft = math.max(0, (item.state.timeLeft or 0) - dt)
  local goal = item.state.timeLeft > 0 and OPEN or SHUT
  hinge:setRotation(hinge:getRotation():rotateTowards(goal, tune.swingRate * dt))
end)
