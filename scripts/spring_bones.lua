-- Hair and two ribbons for a figure whose head is at this item's origin and faces +Z. Pick it up and shake
-- it. docs/sway.md has the method.

local changes = require "changes"
local springs = require "springs"

local tune = item:properties {
  stiffness = { 2000, min = 0, max = 10000 }, -- 1/s², at the roots
  drag = { 6, min = 0, max = 30 }, -- 1/s
  gravity = { 3, min = 0, max = 30 }, -- m/s²: the rest pose already hangs
  substeps = { 8, min = 1, max = 40 }, -- in each tick
  locks = { 26, min = 0, max = 100 },
  bones = { 10, min = 2, max = 40 }, -- in each lock and ribbon
  hairLength = { 0.55, min = 0.1, max = 2 }, -- m
  ribbonLength = { 0.75, min = 0.1, max = 2 }, -- m
  headRadius = { 0.2, min = 0.05, max = 1 }, -- m
  bodyRadius = { 0.17, min = 0.01, max = 1 }, -- m
  bodyCentre = Vector3(0, -0.36, 0), -- m
  hairColor = Color(0.4, 0.2, 0.1),
  ribbonColor = Color(1, 0.75, 0.15),
}

local HAIR_RADIUS, RIBBON_RADIUS = 0.024, 0.014 -- m
local HAIR_TIP, RIBBON_TIP = 0.03, 0.01 -- the part of the stiffness that is left at the tip
local FACE = 55 -- degrees to each side of the nose, which have no hair
local CROWN = 20 -- degrees from the top of the head, where the hair is rooted
local FLARE = 0.15 -- how far hair leans outward below the ears, for each metre that it falls
local KNOT = 45 -- degrees from the top of the head, where the ribbons are tied
local RIBBON_RISE, RIBBON_FALL = 50, -88 -- degrees above level, at the knot and at the tip

local hair = Particles("hair")
hair.visible = false
hair.grabbable = false -- so that a click on the hair takes the figure

---Over the skull to the height of the ears, and then down.
---@param outward Vector3 level, of unit length
---@param bones integer
---@return Vector3[]
local function lockPose(outward, bones)
  local radius, points = tune.headRadius + HAIR_RADIUS, {}
  for i = 0, bones do
    local arc = math.rad(CROWN) * radius + tune.hairLength * i / bones
    local angle, fall = math.min(arc / radius, math.pi / 2), math.max(arc - radius * math.pi / 2, 0)
    local height = radius * math.cos(angle) - fall
    points[i + 1] = outward * (radius * math.sin(angle) + FLARE * fall) + Vector3(0, height, 0)
  end
  return points
end

---Up and out from the knot, curving over like a fountain.
---@param side number -1 for the left, 1 for the right
---@param bones integer
---@return Vector3[]
local function ribbonPose(side, bones)
  local knot = Vector3(side * math.sin(math.rad(KNOT)), math.cos(math.rad(KNOT)), 0)
  local points = { knot * (tune.headRadius + 2 * HAIR_RADIUS) }
  for i = 1, bones do
    local slope = math.rad(RIBBON_FALL + (RIBBON_RISE - RIBBON_FALL) * (1 - (i - 1) / bones) ^ 3)
    local direction = Vector3(side * math.cos(slope), math.sin(slope), 0)
    points[i + 1] = points[i] + direction * (tune.ribbonLength / bones)
  end
  return points
end

---@param locks integer
---@param bones integer
---@return SpringRig
local function build(locks, bones)
  local rig = springs.new(hair)
  for i = 1, locks do
    local bearing = math.rad(FACE + (360 - 2 * FACE) * (i - 0.5) / locks)
    local pose = lockPose(Vector3(math.sin(bearing), 0, math.cos(bearing)), bones)
    springs.addChain(hair, rig, pose, { radius = HAIR_RADIUS, color = tune.hairColor }, HAIR_TIP)
  end
  for side = -1, 1, 2 do
    local look = { radius = RIBBON_RADIUS, color = tune.ribbonColor }
    springs.addChain(hair, rig, ribbonPose(side, bones), look, RIBBON_TIP)
  end
  return rig
end

item:onLateUpdate(function(dt)
  local locks, bones = math.floor(tune.locks), math.floor(tune.bones)
  local style =
    { locks, bones, tune.hairLength, tune.ribbonLength, tune.headRadius, tune.hairColor, tune.ribbonColor }
  local rig = changes.since("built", style) and build(locks, bones) or item.state.rig
  local colliders = {
    { centre = tune.bodyCentre, radius = tune.bodyRadius },
    { centre = Vector3(), radius = tune.headRadius },
  }
  springs.step(hair, rig, tune --[[@as SpringTuning]], colliders, dt)
  item.state.rig = rig
end)
