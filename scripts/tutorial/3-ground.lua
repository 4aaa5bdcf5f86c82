-- Step 3 of docs/tutorial.md. Stop on the ground.

local THROW_SPEED = 10 -- m/s
local GRAVITY = Vector3(0, -9.8, 0) -- m/s²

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
  velocity = velocity + GRAVITY * dt
  local position = item:getPosition() + velocity * dt
  if position.y < 0 then
    position.y = 0
    velocity = Vector3(0, 0, 0)
  end
  item:setPosition(position)
  item.state.velocity = velocity
end)
