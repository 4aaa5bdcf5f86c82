-- For scenes: the tray and frame that show where pbd.lua keeps its spheres. It is only for show.
local tray = {}

local WIDTH, BAR = 5, 0.1 -- m
local EDGE = (WIDTH + BAR) / 2 -- m, from the centre
local WOOD, FELT = { 0.78, 0.6, 0.4 }, { 0.2, 0.3, 0.38 }

---Adds its parts to a scene's items.
---@param items table[]
---@param centre number[] m
function tray.add(items, centre)
  local function addPart(offset, size, color)
    local position = { centre[1] + offset[1], centre[2] + offset[2], centre[3] + offset[3] }
    local name = "box" .. #items
    table.insert(items, { name = name, shape = "box", position = position, size = size, color = color })
  end

  addPart({ 0, -EDGE, 0 }, { WIDTH, BAR, WIDTH }, FELT)
  for _, side in ipairs({ -EDGE, EDGE }) do
    for _, other in ipairs({ -EDGE, EDGE }) do
      addPart({ 0, side, other }, { WIDTH, BAR, BAR }, WOOD)
      addPart({ side, 0, other }, { BAR, WIDTH + 2 * BAR, BAR }, WOOD)
      addPart({ side, other, 0 }, { BAR, BAR, WIDTH }, WOOD)
    end
  end
end

return tray
