-- Spring bones: strands that are rooted in this item and pulled back toward a rest pose.

local strand = require "strand"

local springs = {}

local MASS = 0.001 -- kg: any would do, since stiffness and drag are given as accelerations
local TIGHTEST = 0.97 -- of the span of two bones at rest: any less would be a kink
local MAX_SPEED = 30 -- m/s: a jump of the item must not crack the strands like whips

---@class SpringRig What must outlast a reload: keep it in `item.state`.
---@field roots { index: integer, point: Vector3 }[]
---@field position Vector3 of the item, at the last step
---@field rotation Quaternion

---@class SpringTuning
---@field stiffness number 1/s²
---@field drag number 1/s
---@field gravity number m/s²
---@field substeps number

---@class SpringCollider
---@field centre Vector3 in the item's axes
---@field radius number m

---Empties the buffer for a new rig.
---@param particles Particles
---@return SpringRig
function springs.new(particles)
  particles:clear()
  return { roots = {}, position = item:getPosition(), rotation = item:getRotation() }
end

---Adds a chain in its rest pose, and draws it. The pull weakens from the root to the tip.
---@param particles Particles
---@param rig SpringRig
---@param rest Vector3[] in the item's axes, from the root
---@param look { radius: number, color: Color }
---@param tipStrength number the part of the stiffness that is left at the tip
function springs.addChain(particles, rig, rest, look, tipStrength)
  local points = {}
  for i, point in ipairs(rest) do
    points[i] = rig.position + rig.rotation:toWorld(point)
  end
  local indices = strand.add(particles, points, look.radius, MASS)
  for i = 2, #rest do
    particles:setTarget(indices[i], rest[i], tipStrength ^ ((i - 1) / (#rest - 1)))
  end
  for i = 3, #rest do
    particles:limit(indices[i - 2], indices[i], TIGHTEST * rest[i]:distanceTo(rest[i - 2]), nil, "kink")
  end
  particles:addRope(indices, look.radius, look.color)
  table.insert(rig.roots, { index = indices[1], point = rest[1] })
end

---One tick. The rest pose and the colliders move in substeps too, so that they sweep the strands along.
---@param particles Particles
---@param rig SpringRig
---@param tune SpringTuning
---@param colliders SpringCollider[]
---@param dt number s
function springs.step(particles, rig, tune, colliders, dt)
  local position, rotation = item:getPosition(), item:getRotation()
  for _, root in ipairs(rig.roots) do
    particles:pin(root.index, position + rotation:toWorld(root.point))
  end

  local gravity, substeps = Vector3(0, -tune.gravity, 0), math.floor(tune.substeps)
  for substep = 1, substeps do
    local place = rig.position:clone():lerp(position, substep / substeps)
    local turn = rig.rotation:clone():slerp(rotation, substep / substeps)
    particles:integrate(dt / substeps, gravity, tune.drag, MAX_SPEED)
    particles:pullToTargets(tune.stiffness, place, turn)
    particles:solveLinks()
    particles:collideScene(0, false)
    for _, collider in ipairs(colliders) do
      particles:collideSphere(place + turn:toWorld(collider.centre), collider.radius)
    end
  end
  rig.position, rig.rotation = position, rotation
end

return springs
