-- What a test or a group leaves to be cleaned up, and the errors in worlds that nobody has asked about.
local host = require "testing.host"

local scope = {}

---@type { rigs: table<testing.Rig, true>, folders: string[] }[]
local open = {}
---@type { key: table, text: string }[]
local unclaimed = {}

function scope.enter()
  -- Weak, so that a sweep's worlds go as it drops them.
  open[#open + 1] = { rigs = setmetatable({}, { __mode = "k" }), folders = {} }
end

function scope.leave()
  local closing = table.remove(open)
  for rig in pairs(closing.rigs) do
    rig:close()
  end
  for _, folder in ipairs(closing.folders) do
    host.removeFolder(folder)
  end
end

---@param rig testing.Rig
function scope.own(rig)
  open[#open].rigs[rig] = true
end

---@return string folder
function scope.makeFolder()
  local folder = host.makeFolder()
  table.insert(open[#open].folders, folder)
  return folder
end

---@param key table stands for the world, without keeping it alive
---@param text string
function scope.addErrors(key, text)
  unclaimed[#unclaimed + 1] = { key = key, text = text }
end

---@param key table
function scope.claimErrors(key)
  for index = #unclaimed, 1, -1 do
    if unclaimed[index].key == key then
      table.remove(unclaimed, index)
    end
  end
end

---The diagnostics of the errors that were not claimed, each once. Forgets them.
---@return string[]
function scope.takeErrors()
  local texts, seen = {}, {}
  for _, entry in ipairs(unclaimed) do
    if not seen[entry.text] then
      texts[#texts + 1], seen[entry.text] = entry.text, true
    end
  end
  unclaimed = {}
  return texts
end

return scope
