-- A ball launcher. Hold it, and each use fires a ball along its nose.

local tune = item:properties { speed = { 14, min = 0, max = 100 } } -- m/s

local BALL_MASS = 0.2 -- kg, as the scene's template has it
local muzzle = item:subNode("muzzle")

item:onUse(function(isDown)
  if isDown then
    local ball = item:createItem("ball", muzzle:getGlobalPosition(), Quaternion())
    ball:addImpulsiveForce(item:getRotation() * Vector3(0, 0, BALL_MASS * tune.speed))
    item:audio("pop"):play()
  end
end)
