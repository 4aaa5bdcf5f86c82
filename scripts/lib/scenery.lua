-- Landscapes for scene files. Each function gives one item, whose nodes are the landscape:
--
--   local scenery = require "scenery"
--   return { items = { scenery.countryside(), scenery.mountains(), scenery.towers { { 0, 900 } } } }
--
-- No two surfaces of different colours share a plane, so nothing flickers at any distance.

local scenery = {}

local CROPS = {
  { 0.78, 0.70, 0.38 },
  { 0.45, 0.60, 0.28 },
  { 0.56, 0.45, 0.31 },
  { 0.62, 0.68, 0.34 },
  { 0.30, 0.48, 0.28 },
}
local LEAVES = { { 0.16, 0.36, 0.22 }, { 0.22, 0.42, 0.22 }, { 0.29, 0.46, 0.20 } }
local WATER = { 0.30, 0.52, 0.70 }
local WHITE = { 0.94, 0.93, 0.90 }
local RED = { 0.78, 0.27, 0.20 }
local FLAT = 0.04 -- m: the height of a field

---@alias scenery.Dice fun(low: number, high: number): number

---Numbers of its own, so that a landscape is the same under every --seed.
---@param seed integer
---@return scenery.Dice
local function dice(seed)
  local state = seed * 7919 + 104729
  return function(low, high)
    state = state * 48271 % 2147483647
    return low + (high - low) * state / 2147483647
  end
end

---@param roll scenery.Dice
---@param list table[]
---@return table
local function pick(roll, list)
  return list[math.floor(roll(1, #list + 1))]
end

---@param shape string
---@param position number[] m
---@param size number[] m
---@param color number[]
---@return table node one that stops nothing
local function prop(shape, position, size, color)
  return { shape = shape, position = position, size = size, color = color, collider = false }
end

---@class scenery.Plot
---@field x number m, of its middle
---@field z number m
---@field width number m

---@param nodes table[]
---@param roll scenery.Dice
---@param plot scenery.Plot
local function addFields(nodes, roll, plot)
  local width, share = plot.width * 0.92, roll(0.3, 0.7)
  local alongX = roll(0, 1) < 0.5
  for side = -1, 1, 2 do
    local strip = width * (side < 0 and share or 1 - share) - plot.width * 0.04
    local offset = side * (width - strip) / 2
    local position = { plot.x + (alongX and offset or 0), 0, plot.z + (alongX and 0 or offset) }
    local size = { alongX and strip or width, 2 * FLAT, alongX and width or strip }
    nodes[#nodes + 1] = prop("box", position, size, pick(roll, CROPS))
  end
end

---@param nodes table[]
---@param roll scenery.Dice
---@param plot scenery.Plot
---@param treeHeight number m
local function addWood(nodes, roll, plot, treeHeight)
  for _ = 1, 7 do
    local height = treeHeight * roll(0.7, 1.3)
    local x, z = plot.x + plot.width * roll(-0.3, 0.3), plot.z + plot.width * roll(-0.3, 0.3)
    local size = { height / 2, height, height / 2 }
    nodes[#nodes + 1] = prop("cone", { x, height / 2, z }, size, pick(roll, LEAVES))
  end
end

---@param nodes table[]
---@param roll scenery.Dice
---@param plot scenery.Plot
---@param treeHeight number m
local function addFarm(nodes, roll, plot, treeHeight)
  for row = -1, 1 do
    local width = treeHeight * roll(0.35, 0.55)
    local x, z = plot.x + plot.width * roll(-0.15, 0.15), plot.z + plot.width * row * 0.2
    nodes[#nodes + 1] = prop("box", { x, width * 0.3, z }, { width, width * 0.6, width * 1.6 }, WHITE)
    local roof = prop("box", { x, width * 0.6, z }, { width * 0.7, width * 0.7, width * 1.8 }, RED)
    roof.rotation = { 0, 0, 45 }
    nodes[#nodes + 1] = roof
  end
end

---@class scenery.CountrysideOptions
---@field name string? of the item; "countryside" by default
---@field radius number? m; 5000 by default. The number of nodes is the same, so a smaller one is denser
---@field clearing number? m of empty ground around the origin; 0 by default
---@field treeHeight number? m; 36 by default
---@field seed integer?

---Fields, woods, farms and lakes, thinning out toward the edge. None of it is solid.
---@param options scenery.CountrysideOptions?
---@return table item
function scenery.countryside(options)
  options = options or {}
  local PLOTS = 13 -- from the middle to the edge
  local radius, treeHeight = options.radius or 5000, options.treeHeight or 36
  local roll, nodes, width = dice(options.seed or 1), {}, radius / PLOTS
  for column = -PLOTS, PLOTS do
    for row = -PLOTS, PLOTS do
      local plot = { x = column * width, z = row * width, width = width }
      local distance = math.sqrt(plot.x ^ 2 + plot.z ^ 2)
      local isCleared = options.clearing and distance < options.clearing + width * 0.71
      local use = roll(0, 1 + distance / radius)
      if distance <= radius and not isCleared then
        if use < 0.55 then
          addFields(nodes, roll, plot)
        elseif use < 0.82 then
          addWood(nodes, roll, plot, treeHeight)
        elseif use < 0.92 then
          addFarm(nodes, roll, plot, treeHeight)
        elseif use < 0.97 then
          local size = { width * 0.9, 2 * FLAT, width * 0.9 }
          nodes[#nodes + 1] = prop("cylinder", { plot.x, 0, plot.z }, size, WATER)
        end
      end
    end
  end
  return { name = options.name or "countryside", nodes = nodes }
end

---@class scenery.RingOptions
---@field name string? of the item; the function's by default
---@field radius number? m
---@field height number? m
---@field seed integer?

---A ring of solid peaks with passes between them: 7500 m away and about 900 m high by default.
---@param options scenery.RingOptions?
---@return table item
function scenery.mountains(options)
  options = options or {}
  local PEAKS = 36
  local roll, nodes = dice(options.seed or 2), {}
  for peak = 1, PEAKS do
    local bearing = 2 * math.pi * (peak + roll(-0.4, 0.4)) / PEAKS
    local distance = (options.radius or 7500) * roll(0.9, 1.3)
    local height, shade = (options.height or 900) * roll(0.5, 1.4), roll(0, 0.08)
    nodes[peak] = {
      shape = "cone",
      position = { distance * math.sin(bearing), height / 2, distance * math.cos(bearing) },
      radius = height * roll(1.2, 1.8),
      height = height,
      color = { 0.26 + shade, 0.36 + shade, 0.38 + shade },
    }
  end
  return { name = options.name or "mountains", nodes = nodes }
end

---Clouds to fly through: within 4500 m, and about 650 m up, by default.
---@param options scenery.RingOptions?
---@return table item
function scenery.clouds(options)
  options = options or {}
  local roll, nodes, radius = dice(options.seed or 3), {}, options.radius or 4500
  for _ = 1, 22 do
    local x, z = roll(-radius, radius), roll(-radius, radius)
    local y, width = (options.height or 650) * roll(0.85, 1.3), roll(110, 200)
    for puff = -1, 1 do
      local size = width * (puff == 0 and 1 or roll(0.55, 0.8))
      local position = { x + puff * width * 0.42, y + size * 0.2, z + width * roll(-0.2, 0.2) }
      local node = prop("sphere", position, { size, size * 0.45, size }, { 0.6, 0.6, 0.6 })
      node.emission = { 0.72, 0.74, 0.78 }
      nodes[#nodes + 1] = node
    end
  end
  return { name = options.name or "clouds", nodes = nodes }
end

---Solid towers, banded so that their size and distance can be judged.
---@param places number[][] each {x, z}, in metres
---@param size number[]? m; {100, 200, 100} by default
---@return table item named "towers"
function scenery.towers(places, size)
  local BANDS = 5
  local width, height, depth = table.unpack(size or { 100, 200, 100 })
  local nodes = {}
  for _, place in ipairs(places) do
    local x, z = place[1], place[2]
    nodes[#nodes + 1] =
      { shape = "box", position = { x, height / 2, z }, size = { width, height, depth }, visible = false }
    for band = 1, BANDS do
      local position = { x, (band - 0.5) * height / BANDS, z }
      nodes[#nodes + 1] =
        prop("box", position, { width, height / BANDS, depth }, band % 2 == 1 and RED or WHITE)
    end
  end
  return { name = "towers", nodes = nodes }
end

return scenery
