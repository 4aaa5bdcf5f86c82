local BOX = { 5, 2.6, 15 } -- its centre, clear of the plane's path
local items = {
  {
    name = "plane",
    script = "../plane.lua",
    model = "../../assets/paper_plane.obj",
    position = { 0, 1.5, 0 },
    grabbable = true,
    trail = true,
  },
  { name = "pbd", script = "../pbd.lua", position = BOX },
}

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
  title = "Paper plane and spheres",
  description = "Pick the plane up and let go, then edit scripts/plane.lua while it flies.",
  legend = { { "Z", "bang the table" } },
  hz = 60,
  camera = { position = { 0.4, 2.1, -3.9 }, target = { 0, 1.5, 0 } },
  items = items,
  templates = { ball = { shape = "sphere", radius = 0.5, color = { 0.95, 0.45, 0.25 }, grabbable = true } },
}
