-- The HUD of a mouse-aimed vehicle. Call these in every tick.

local aimHud = {}

local FORWARD = Vector3(0, 0, 1)
local ARMS = { Vector2(1, 0), Vector2(0, 1), Vector2(-1, 0), Vector2(0, -1) }
local WHITE = Color(1, 1, 1)
local AMBER = Color(1, 0.8, 0.25)
local MUTED = Color(0.68, 0.73, 0.8)
local SHADE = Color(0.05, 0.08, 0.12, 0.35) -- behind a marker, so that it shows against a bright sky
local PANEL = Color(0.08, 0.1, 0.14, 0.85)

---A ring where the rig aims and a cross where the nose points. Each is hidden when it is behind the camera.
---@param rig aimRig.Rig
---@param settings aimRig.Settings
---@param position Vector3 m, of the vehicle
---@param rotation Quaternion of the vehicle
function aimHud.markers(rig, settings, position, rotation)
  hud.setOrigin(position + rig.aim * settings.aimDistance)
  hud.circle(Vector2(), 20, SHADE, 5)
  hud.circle(Vector2(), 20, WHITE, 2.5)

  hud.setOrigin(position + rotation * FORWARD * settings.aimDistance)
  for _, arm in ipairs(ARMS) do
    hud.line(arm * 4, arm * 12, SHADE, 5)
    hud.line(arm * 4, arm * 12, AMBER, 2.5)
  end
end

---A column of figures at the right of the screen.
---@param figures string[][] each {label, value}
function aimHud.readout(figures)
  local ROW, MIDDLE = 52, -70
  hud.setOrigin("MiddleRight")
  hud.rect(Vector2(MIDDLE, 0), Vector2(108, #figures * ROW + 12), PANEL, 0, 8)
  for index, figure in ipairs(figures) do
    local y = ((#figures + 1) / 2 - index) * ROW
    hud.text(Vector2(MIDDLE, y + 8), figure[2], WHITE, 18, "Center")
    hud.text(Vector2(MIDDLE, y - 12), figure[1], MUTED, 12, "Center")
  end
end

---A message above the middle of the screen.
---@param headline string
---@param advice string
function aimHud.banner(headline, advice)
  hud.setOrigin("MiddleCenter")
  hud.rect(Vector2(0, 110), Vector2(math.max(#headline * 17, #advice * 10) + 60, 92), PANEL, 0, 10)
  hud.text(Vector2(0, 125), headline, AMBER, 28, "Center")
  hud.text(Vector2(0, 88), advice, WHITE, 16, "Center")
end

return aimHud
