-- What the pilot of glider.lua sees: the chase camera, the force arrows and the readings.
-- Nothing here changes the flight.

local damping = require "damping"

local view = {}

local UP, FORWARD = Vector3(0, 1, 0), Vector3(0, 0, 1)
local LIFT, DRAG, ALARM = Color(0.2, 0.95, 0.4), Color(1, 0.6, 0.1), Color(1, 0.25, 0.2)
local WHITE, GREY, BACKING = Color(1, 1, 1), Color(0.75, 0.8, 0.85), Color(0.05, 0.07, 0.1, 0.65)
local VAPOUR = Color(1, 1, 1, 0.6)
local LONGEST_ARROW = 6 -- m
local LOOK_DOWN = Quaternion.euler(16, 0, 0)
local LOWEST_EYE = 1 -- m
local WARNING_MARGIN = 1.5 -- degrees before the stall

---Makes the camera jump to its place.
function view.cut()
  item.state.cameraRotation = nil
  camera.cut()
end

---Swings the camera in behind the nose. It leans less than the wings, so that bank can be seen.
---@param offset Vector3 m
---@param rate number 1/s
---@param dt number s
function view.follow(offset, rate, dt)
  local rotation = item:getRotation()
  local nose, canopy = rotation * FORWARD, rotation * UP
  if item.state.phase == "crashed" then
    nose, canopy = (item.state.cameraRotation * FORWARD):multiply(Vector3(1, 0, 1)), UP
  end
  local wanted = Quaternion.lookRotation(nose, canopy + UP * math.max(0, 3 * canopy.y))
  local rig = (item.state.cameraRotation or wanted):slerp(wanted, damping.fraction(rate, dt))
  item.state.cameraRotation = rig

  local eye = item:getPosition() + rig * offset
  eye.y = math.max(eye.y, LOWEST_EYE)
  camera.setPose(eye, rig * LOOK_DOWN)
end

---@param forces table<string, WingForces> by the name of the surface's node
---@param liftScale number m/N
---@param dragScale number m/N
function view.drawForces(forces, liftScale, dragScale)
  for name, each in pairs(forces) do
    local from = item:subNode(name):getGlobalPosition()
    draw.arrow(from, (each.lift * liftScale):clampLength(LONGEST_ARROW), each.stall > 0 and ALARM or LIFT)
    draw.arrow(from, (each.drag * dragScale):clampLength(LONGEST_ARROW / 2), DRAG)
  end
  for _, name in ipairs { "leftTipEnd", "rightTipEnd" } do
    draw.trail(name, item:subNode(name):getGlobalPosition(), 1, VAPOUR)
  end
end

---Wisps that spiral up the thermal.
---@param top Vector3 m
---@param radius number m
---@param risen number m that its air has risen so far; with 0 nothing is drawn
function view.drawThermal(top, radius, risen)
  local WISPS, LENGTH = 60, 14
  for wisp = 1, risen > 0 and WISPS or 0 do
    local height = (wisp / WISPS * top.y + 3 * risen) % top.y
    local bearing = wisp * 2.4 + risen / 30
    local foot = top + Vector3(math.sin(bearing), 0, math.cos(bearing)) * (radius * (0.2 + wisp % 5 / 10))
    foot.y = height
    draw.line(foot, foot + UP * LENGTH, Color(1, 1, 1, 0.8 * math.sin(math.pi * height / top.y)), 2.5)
  end
end

---@param column number from the middle
---@param label string
---@param value string
---@param color Color
local function reading(column, label, value, color)
  hud.text(Vector2(column * 104, 58), value, color, 22, "Center")
  hud.text(Vector2(column * 104, 33), label, GREY, 12, "Center")
end

---@param readings GliderReadings
---@param stallAngle number degrees
function view.drawReadings(readings, stallAngle)
  local sink = -item.velocity.y
  local isNearStall = math.abs(readings.attack) > stallAngle - WARNING_MARGIN
  if readings.airspeed > 5 and (readings.stall > 0 or isNearStall) then
    hud.rect(Vector2(0, 215), Vector2(250, 44), readings.stall > 0 and ALARM or DRAG, 0, 10)
    hud.text(Vector2(0, 215), readings.stall > 0 and "STALL: nose down" or "NEAR STALL", WHITE, 22, "Center")
  end
  hud.setOrigin("LowerCenter")
  hud.rect(Vector2(0, 48), Vector2(540, 64), BACKING, 0, 12)
  reading(-2, "speed m/s", ("%.1f"):format(readings.airspeed), WHITE)
  reading(-1, "height m", ("%.0f"):format(item:getPosition().y), WHITE)
  reading(
    0,
    sink < 0 and "climb m/s" or "sink m/s",
    ("%.1f"):format(math.abs(sink)),
    sink < 0 and LIFT or WHITE
  )
  reading(1, "attack", ("%.1f°"):format(readings.attack), isNearStall and ALARM or WHITE)
  reading(2, "lift/drag", readings.drag > 1 and ("%.1f"):format(readings.lift / readings.drag) or "-", WHITE)
end

---@param phase "landed"|"crashed"
---@param flightTime number s
function view.drawEnding(phase, flightTime)
  local isLanded = phase == "landed"
  hud.rect(Vector2(0, 170), Vector2(400, 96), BACKING, 0, 12)
  hud.text(Vector2(0, 188), isLanded and "Landed" or "Crashed", isLanded and LIFT or ALARM, 32, "Center")
  hud.text(Vector2(0, 148), ("after %.0f s. R flies again."):format(flightTime), WHITE, 16, "Center")
end

return view
