-- A button. Clicking it sends "toggle" to the item that the scene calls its target.

local cap = item:subNode("cap")
local RAISED, PRESSED = Vector3(0, 0.53, 0), Vector3(0, 0.49, 0)

item:onInteract(function()
  item:worldItemReference("target"):send("toggle")
  item:audio("click"):play()
  cap:setPosition(PRESSED)
  item:sendLater(0.15, "spring back")
end)

item:onReceive(function(type)
  if type == "spring back" then
    cap:setPosition(RAISED)
  end
end)
