-- A line of particles that hangs from its first one: a rope, a chain or a lock of hair.

local strand = {}

local TETHER = 1.005 -- of the length: a tight tether would take all the tension, and leave the strand limp

---Adds a particle at each point, links each to the last, and pins the first.
---One pass over the links cannot carry a load all the way up, so each particle also gets a tether: it may be
---hardly further from the first than the length of strand between them.
---@param particles Particles
---@param points Vector3[] in the world
---@param radius number m
---@param mass number kg, of each particle
---@return integer[] indices
function strand.add(particles, points, radius, mass)
  local indices, length = { particles:add(points[1], radius, mass) }, 0
  particles:pin(indices[1])
  for i = 2, #points do
    indices[i] = particles:add(points[i], radius, mass)
    length = length + points[i]:distanceTo(points[i - 1])
    particles:link(indices[i - 1], indices[i], nil, "strand")
    particles:limit(indices[1], indices[i], nil, TETHER * length, "tether")
  end
  return indices
end

---Holds every strand of the buffer to its length. Call it in each substep.
---@param particles Particles
function strand.solve(particles)
  particles:solveLinks(0, "tether")
  particles:solveLinks(0, "strand")
end

return strand
