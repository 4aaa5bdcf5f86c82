-- Finds the spec's own lines on the call stack.
local debug = require "debug"

local stack = {}

local OWN_FOLDER = debug.getinfo(1, "S").source:match("^.*/")
local MOST_FRAMES = 10

---@class testing.Frame
---@field file string
---@field line integer
---@field prefix string what Lua puts before a message raised there; it cuts long paths

---The frames outside the runner, innermost first.
---@param most integer
---@return testing.Frame[]
local function frames(most)
  local found = {}
  for level = 2, math.maxinteger do
    local info = debug.getinfo(level, "Sl")
    if not info or #found == most then
      break
    end
    if info.source:sub(1, 1) == "@" and info.source:sub(1, #OWN_FOLDER) ~= OWN_FOLDER then
      local prefix = ("%s:%d: "):format(info.short_src, info.currentline)
      found[#found + 1] = { file = info.source:sub(2), line = info.currentline, prefix = prefix }
    end
  end
  return found
end

---@return string file
---@return integer line
function stack.caller()
  local frame = frames(1)[1] or { file = "?", line = 0 }
  return frame.file, frame.line
end

---A message handler: gives "file:line: message", and then the calls that led there.
---@param message string
---@param fallback string the place to blame when a tail call has left no frame
---@return string
function stack.explain(message, fallback)
  local found, first = frames(MOST_FRAMES), 1
  for index, frame in ipairs(found) do
    if message:sub(1, #frame.prefix) == frame.prefix then
      message, first = message:sub(#frame.prefix + 1), index
      break
    end
  end
  if message:find(OWN_FOLDER:sub(2), 1, true) == 1 then
    message = message:gsub("^.-%.lua:%d+: ", "", 1)
  end
  local place = found[first] and found[first].file .. ":" .. found[first].line or fallback
  local lines = { place .. ": " .. message }
  for index = first + 1, #found do
    lines[#lines + 1] = ("  called from %s:%d"):format(found[index].file, found[index].line)
  end
  return table.concat(lines, "\n")
end

return stack
