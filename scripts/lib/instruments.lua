-- Round flight instruments for the HUD. Each takes its centre and radius in HUD units, and lasts one tick.

local instruments = {}

local SKY, EARTH = Color(0.2, 0.55, 0.9), Color(0.56, 0.35, 0.17)
local FACE, BEZEL = Color(0.04, 0.045, 0.055), Color(0.3, 0.32, 0.36)
local WHITE, GREY, AMBER = Color(1, 1, 1), Color(0.65, 0.68, 0.72), Color(1, 0.75, 0.1)
local SLICES = 24 -- of the ball, from side to side
local BANK_MARKS = { -90, -60, -45, -30, -20, -10, 0, 10, 20, 30, 45, 60, 90 } -- degrees
local COMPASS_POINTS = { [0] = "N", [90] = "E", [180] = "S", [270] = "W" }

---@alias DialPlace fun(x: number, y: number): Vector2

---Axes on a dial, in which its radius is 1.
---@param centre Vector2
---@param radius number
---@param angle number degrees clockwise
---@return DialPlace
local function axes(centre, radius, angle)
  local sine, cosine = radius * math.sin(math.rad(angle)), radius * math.cos(math.rad(angle))
  return function(x, y)
    return Vector2(centre.x + x * cosine + y * sine, centre.y - x * sine + y * cosine)
  end
end

---@param centre Vector2
---@param radius number
local function face(centre, radius)
  hud.circle(centre, radius + 4, BEZEL)
  hud.circle(centre, radius, FACE)
end

---Seen from outside, a ball's horizon is half an ellipse. The earth lies between it and the lower rim.
---@param at DialPlace
---@param pitch number degrees
local function horizon(at, pitch)
  local drop = math.sin(math.rad(pitch))
  local edge, rim = {}, {}
  for slice = 0, SLICES do
    local x, depth = math.cos(math.pi * slice / SLICES), math.sin(math.pi * slice / SLICES)
    edge[slice], rim[slice] = at(x, -drop * depth), at(x, -depth)
  end
  for slice = 1, SLICES do
    hud.triangle(edge[slice - 1], edge[slice], rim[slice], EARTH)
    hud.triangle(edge[slice - 1], rim[slice], rim[slice - 1], EARTH)
    -- Smoothed edges would let the sky show through the seams.
    hud.line(edge[slice - 1], rim[slice], EARTH, 2)
    hud.line(edge[slice], rim[slice], EARTH, 2)
  end
  for slice = 1, SLICES do
    hud.line(edge[slice - 1], edge[slice], WHITE, 2)
  end
end

---The rungs go on over the poles, so that a loop rolls the ball without a jump.
---@param at DialPlace
---@param pitch number degrees
---@param textSize number
local function ladder(at, pitch, textSize)
  local reach = 45 -- degrees either side of the nose
  for rung = math.ceil((pitch - reach) / 10) * 10, pitch + reach, 10 do
    local y = math.sin(math.rad(rung - pitch))
    local color = Color(1, 1, 1, math.min(1, (reach - math.abs(rung - pitch)) / 10))
    local elevation = 90 - math.abs(90 - math.abs(rung))
    if elevation == 90 then
      hud.circle(at(0, y), textSize / 2, color, 2)
    elseif elevation % 20 == 10 then
      hud.line(at(-0.12, y), at(0.12, y), color, 1.5)
    elseif elevation > 0 then
      hud.line(at(-0.24, y), at(0.24, y), color, 1.5)
      hud.text(at(-0.38, y), ("%d"):format(elevation), color, textSize, "Center")
      hud.text(at(0.38, y), ("%d"):format(elevation), color, textSize, "Center")
    end
  end
end

---An attitude indicator: a ball that stays level with the world, behind a fixed aircraft and bank scale.
---@param centre Vector2
---@param radius number
---@param pitch number degrees above the horizon, -90 to 90
---@param bank number degrees with the right wing down
function instruments.attitude(centre, radius, pitch, bank)
  local ballRadius = 0.86 * radius
  local ball, fixed = axes(centre, ballRadius, -bank), axes(centre, ballRadius, 0)
  face(centre, radius)
  hud.circle(centre, ballRadius, SKY)
  horizon(ball, pitch)
  ladder(ball, pitch, 0.13 * radius)
  hud.circle(centre, ballRadius + 1, FACE, 4)

  for _, mark in ipairs(BANK_MARKS) do
    local at = axes(centre, radius, mark)
    hud.line(at(0, 0.89), at(0, mark % 30 == 0 and 0.98 or 0.93), WHITE, 2)
  end
  hud.triangle(ball(0, 0.98), ball(-0.08, 0.83), ball(0.08, 0.83), AMBER)

  for side = -1, 1, 2 do
    hud.line(fixed(0.65 * side, 0), fixed(0.2 * side, 0), AMBER, 4)
    hud.line(fixed(0.2 * side, 0), fixed(0.12 * side, -0.09), AMBER, 4)
  end
  hud.circle(centre, 3, AMBER)
end

---A compass card that turns under a fixed mark. North is +Z.
---@param centre Vector2
---@param radius number
---@param heading number degrees from +Z toward +X
function instruments.compass(centre, radius, heading)
  face(centre, radius)
  for bearing = 0, 350, 10 do
    local at = axes(centre, radius, bearing - heading)
    hud.line(at(0, bearing % 30 == 0 and 0.82 or 0.89), at(0, 0.95), WHITE, 1.5)
    if COMPASS_POINTS[bearing] then
      hud.text(at(0, 0.63), COMPASS_POINTS[bearing], WHITE, 0.26 * radius, "Center")
    end
  end
  local fixed = axes(centre, radius, 0)
  hud.triangle(fixed(0, 0.8), fixed(-0.1, 1.04), fixed(0.1, 1.04), AMBER)
  hud.text(centre, ("%03d°"):format(math.floor(heading + 0.5) % 360), AMBER, 0.28 * radius, "Center")
end

---A needle that goes round once for each `perTurn` of the value, with the value in figures.
---@param centre Vector2
---@param radius number
---@param value number
---@param perTurn number
---@param unit string
function instruments.gauge(centre, radius, value, perTurn, unit)
  face(centre, radius)
  for mark = 0, 19 do
    local at = axes(centre, radius, mark * 18)
    hud.line(at(0, mark % 2 == 0 and 0.82 or 0.89), at(0, 0.95), WHITE, 1.5)
  end
  local needle = axes(centre, radius, 360 * value / perTurn)
  hud.triangle(needle(0, 0.95), needle(-0.08, 0.55), needle(0.08, 0.55), AMBER)
  hud.text(centre + Vector2(0, 0.08 * radius), ("%.0f"):format(value), WHITE, 0.34 * radius, "Center")
  hud.text(centre - Vector2(0, 0.27 * radius), unit, GREY, 0.22 * radius, "Center")
end

return instruments
