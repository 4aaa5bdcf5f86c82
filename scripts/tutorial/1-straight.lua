-- Step 1 of docs/tutorial.md. Fly in a straight line.

local THROW_SPEED = 10 -- m/s

item:onGrab(function(isGrab)
  if isGrab then
    item.state.velocity = nil
  else
    item.state.velocity = item:getRotation() * Vector3(0, 0, THROW_SPEED)
  end
end)

item:onUpdate(function(dt)
  local velocity = item.state.velocity
  if not velocity then
    return
  end
  item:setPosition(item:getPosition() + velocity * dt)
end)
