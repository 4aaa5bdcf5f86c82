-- A paper plane that sticks in walls. plane.lua flies it, and a ray looks along each tick's flight.

---@diagnostic disable-next-line: different-requires
require("../plane")

local NOSE = 0.2 -- m from its origin to its tip

item:onPhysicsUpdate(function(dt)
  local velocity = item.state.velocity
  if not velocity or velocity:length() == 0 then
    return
  end
  local direction = velocity:clone():normalize()
  local from = item:getPosition() - velocity * dt
  local found = item:raycast(from, direction, velocity:length() * dt + NOSE)

  -- The ground has no handle, and plane.lua lands on it.
  if found and found.handle then
    item:setPosition(found.hit.point - direction * NOSE)
    item.state.velocity = nil
    item:audio("thud"):play()
    found.handle:send("hit")
  end
end)
