local BOX = { 0, 2.6, 0 } -- its centre
local items = { { name = "pbd", script = "../pbd.lua", position = BOX } }

-- The box is only for show: pbd.lua keeps the spheres in.
local function addPart(offset, size, color)
  local position = { BOX[1] + offset[1], BOX[2] + offset[2], BOX[3] + offset[3] }
  local name = "box" .. #items
  table.insert(items, { name = name, shape = "box", position = position, size = size, color = color })
end

local WOOD, FELT = { 0.78, 0.6, 0.4 }, { 0.2, 0.3, 0.38 }
addPart({ 0, -2.55, 0 }, { 5, 0.1, 5 }, FELT)
for _, side in ipairs({ -2.55, 2.55 }) do
  for _, other in ipairs({ -2.55, 2.55 }) do
    addPart({ 0, side, other }, { 5, 0.1, 0.1 }, WOOD)
    addPart({ side, 0, other }, { 0.1, 5.2, 0.1 }, WOOD)
    addPart({ side, other, 0 }, { 0.1, 0.1, 5 }, WOOD)
  end
end

return {
  title = "PBD spheres",
  description = "A box of spheres whose whole solver is scripts/pbd.lua: bang the table, or throw one.",
  legend = { { "Z", "bang the table" } },
  hz = 50,
  camera = { position = { 4, 5.5, -8.5 }, target = { 0, 2.1, 0 } },
  items = items,
  templates = { ball = { shape = "sphere", radius = 0.5, color = { 0.95, 0.45, 0.25 }, grabbable = true } },
}
