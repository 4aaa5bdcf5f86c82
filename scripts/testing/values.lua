-- Shows and compares the values that specs deal in.
local host = require "testing.host"

local values = {}

local MOST_ENTRIES_SHOWN = 40
local MOST_DEPTH_SHOWN = 5

---Numbers first, then strings, so that messages are the same in every run.
---@param map table
---@return any[]
function values.keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    if type(a) ~= type(b) then
      return type(a) < type(b)
    elseif type(a) == "number" then
      return a < b
    end
    return tostring(a) < tostring(b)
  end)
  return keys
end

---With as few digits as read back exactly.
---@param number number
---@return string
function values.showNumber(number)
  if number ~= number then
    return "nan"
  end
  for _, format in ipairs { "%s", "%.15g", "%.16g" } do
    if tonumber(format:format(number)) == number then
      return format:format(number)
    end
  end
  return ("%.17g"):format(number)
end

---Items, worlds and problems are tables too, but speak for themselves.
---@param value any
---@return boolean
local function hasOwnText(value)
  local metatable = getmetatable(value)
  return type(metatable) == "table" and metatable.__tostring ~= nil
end

---@param key any
---@return boolean
local function isName(key)
  return type(key) == "string" and key:find("^[%a_][%w_]*$") ~= nil
end

---@param map table
---@param depth integer
---@return string
local function showTable(map, depth)
  local keys, parts = values.keys(map), {}
  if #keys == 0 then
    return "{}"
  elseif depth >= MOST_DEPTH_SHOWN then
    return "{...}"
  end
  for index, key in ipairs(keys) do
    if index > MOST_ENTRIES_SHOWN then
      parts[index] = ("... %d more"):format(#keys - MOST_ENTRIES_SHOWN)
      break
    end
    local label = key == index and ""
      or isName(key) and key .. " = "
      or "[" .. values.show(key, depth + 1) .. "] = "
    parts[index] = label .. values.show(map[key], depth + 1)
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

---@param value any
---@param depth integer?
---@return string
function values.show(value, depth)
  local components, typeName = host.components(value)
  if components then
    local parts = {}
    for index, component in ipairs(components) do
      parts[index] = values.showNumber(component):gsub("%.0$", "")
    end
    return ("%s(%s)"):format(typeName, table.concat(parts, ", "))
  elseif type(value) == "number" then
    return values.showNumber(value)
  elseif type(value) == "string" then
    return (("%q"):format(value):gsub("\\\n", "\\n"))
  elseif type(value) == "table" and not hasOwnText(value) then
    return showTable(value, depth or 0)
  end
  return tostring(value)
end

---The length of a + sign * b.
---@param a number[]
---@param b number[]
---@param sign number
---@return number
local function combinedLength(a, b, sign)
  local sum = 0
  for index = 1, #b do
    sum = sum + (a[index] + sign * b[index]) ^ 2
  end
  return math.sqrt(sum)
end

---@param value any
---@param count integer
---@return boolean
local function isNumberList(value, count)
  if type(value) ~= "table" or #value ~= count then
    return false
  end
  for index = 1, count do
    if type(value[index]) ~= "number" then
      return false
    end
  end
  return true
end

---How far apart two numbers, vectors or rotations are; nil for anything else.
---@param expected any
---@param actual any
---@return number? gap
---@return string? unit
local function gapBetween(expected, actual)
  if type(expected) == "number" and type(actual) == "number" then
    return expected == actual and 0 or math.abs(expected + 0.0 - actual), ""
  end
  local a, expectedType = host.components(expected)
  local b, actualType = host.components(actual)
  if not b or not (expectedType == actualType or isNumberList(expected, #b)) then
    return nil
  end
  local difference, sum = combinedLength(a or expected, b, -1), combinedLength(a or expected, b, 1)
  if actualType ~= "Quaternion" then
    return difference, ""
  end
  -- q and -q are one rotation. Unlike acos of the dot product, this keeps its digits near zero.
  return math.deg(4 * math.atan(math.min(difference, sum), math.max(difference, sum))), " degrees"
end

---@class testing.Difference
---@field path string where inside the tables; "" for the values themselves
---@field expected any
---@field actual any
---@field gap string? such as "0.5 degrees"

---@param expected table
---@param actual table
---@param tolerance number?
---@param visited table<table, table<table, true>>
---@return testing.Difference?
local function tableDifference(expected, actual, tolerance, visited)
  visited[expected] = visited[expected] or {}
  if visited[expected][actual] then
    return nil
  end
  visited[expected][actual] = true
  for _, side in ipairs { expected, actual } do
    for _, key in ipairs(values.keys(side)) do
      local found = values.difference(rawget(expected, key), rawget(actual, key), tolerance, visited)
      if found then
        found.path = (isName(key) and "." .. key or "[" .. values.show(key) .. "]") .. found.path
        return found
      end
    end
  end
  return nil
end

---The first place where two values differ: by more than `tolerance`, or at all when there is none.
---@param expected any
---@param actual any
---@param tolerance number?
---@param visited table?
---@return testing.Difference?
function values.difference(expected, actual, tolerance, visited)
  local found = { path = "", expected = expected, actual = actual }
  if tolerance then
    local gap, unit = gapBetween(expected, actual)
    if gap then
      found.gap = ("%.3g%s"):format(gap, unit)
      local isClose = gap <= tolerance -- never for NaN
      return not isClose and found or nil
    end
  end
  local a, expectedType = host.components(expected)
  local b, actualType = host.components(actual)
  if a and b and expectedType == actualType then
    return tableDifference(a, b, nil, {}) and found
  elseif type(expected) == "table" and type(actual) == "table" and next(expected) ~= nil then
    return tableDifference(expected, actual, tolerance, visited or {})
  elseif type(expected) == "table" and type(actual) == "table" then
    -- Items have no fields of their own, and two of them are not the same for that.
    local bothEmpty = next(actual) == nil and not hasOwnText(expected) and not hasOwnText(actual)
    return not (bothEmpty or expected == actual) and found or nil
  end
  return expected ~= actual and found or nil
end

---Raises unless the value has the Lua type, or is an "integer" when that is asked for.
---@param value any
---@param wanted string
---@param what string
function values.check(value, wanted, what)
  local isInteger = type(value) == "number" and math.tointeger(value) ~= nil
  if type(value) ~= wanted and not (wanted == "integer" and isInteger) then
    local article = wanted == "integer" and "an" or "a"
    error(("%s must be %s %s, not %s"):format(what, article, wanted, values.show(value)), 0)
  end
end

---Raises for a name that is not among the known ones.
---@param what string such as "option"
---@param name any
---@param known string[]
function values.failUnknown(what, name, known)
  error(("there is no %s '%s'%s"):format(what, name, host.suggest(tostring(name), known)), 0)
end

return values
