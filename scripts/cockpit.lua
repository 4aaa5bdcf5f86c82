-- Aerobatics from the pilot's seat. The attitude is three vectors, and the aircraft flies where it points.
-- docs/cockpit.md has the equations.

local attitude = require "attitude"
local instruments = require "instruments"
local stick = require "stick"

local tune = item:properties {
  turnRate = { 2.5, min = 0, max = 10 }, -- rad/s, about each vector
  speed = { 60, min = 0, max = 300 }, -- m/s
  lowestHeight = { 3, min = 0, max = 100 }, -- m: the aircraft skims the ground here
  fieldOfView = { 70, min = 30, max = 120 }, -- degrees
}

local PANEL, PANEL_EDGE = Color(0.11, 0.12, 0.14), Color(0.05, 0.05, 0.06)
local SIGHT = Color(0.5, 1, 0.6, 0.9)

local function startAgain()
  item:setPosition(item.state.startPosition)
  item.state.basis = attitude.fromRotation(item.state.startRotation)
  camera.cut()
end

---@param basis Attitude is changed
---@param dt number s
local function steer(basis, dt)
  local fullTurn = math.deg(tune.turnRate * dt)
  attitude.roll(basis, stick.roll() * fullTurn)
  attitude.pitch(basis, stick.pitch() * fullTurn)
  attitude.yaw(basis, stick.yaw() * fullTurn)
end

---@param pitch number degrees
---@param heading number degrees
---@param bank number degrees
---@param height number m
local function drawPanel(pitch, heading, bank, height)
  hud.circle(Vector2(), 14, SIGHT, 1.5)
  hud.circle(Vector2(), 1.5, SIGHT)

  hud.setOrigin("LowerCenter")
  hud.rect(Vector2(0, 40), Vector2(616, 296), PANEL_EDGE, 0, 118)
  hud.circle(Vector2(0, 112), 122, PANEL_EDGE)
  hud.rect(Vector2(0, 40), Vector2(600, 280), PANEL, 0, 110)
  hud.circle(Vector2(0, 112), 114, PANEL)
  instruments.attitude(Vector2(0, 112), 100, pitch, bank)
  instruments.compass(Vector2(168, 114), 54, heading)
  instruments.gauge(Vector2(-168, 114), 54, height, 1000, "m")
  instruments.gauge(Vector2(-250, 48), 40, tune.speed, 200, "m/s")
  instruments.gauge(Vector2(250, 48), 40, bank, 360, "bank")
end

item:onStart(function()
  item.state.startPosition, item.state.startRotation = item:getPosition(), item:getRotation()
  startAgain()
end)

item:onUpdate(function(dt)
  if input.wasPressed("R") or input.wasPressed("Gamepad Y") then
    startAgain()
  end
  local basis = item.state.basis
  steer(basis, dt)
  item.state.basis = basis

  local position = item:getPosition():addScaledVector(basis.view, tune.speed * dt)
  position.y = math.max(position.y, tune.lowestHeight)

  -- Euler angles come last, and are never fed back.
  local pitch, heading, bank = attitude.angles(basis)
  local rotation = attitude.rotation(pitch, heading, bank)
  item:setPosition(position)
  item:setRotation(rotation)
  camera.setPose(position, rotation)
  camera.setFieldOfView(tune.fieldOfView)
  drawPanel(pitch, heading, bank, position.y)
end)
