-- The `assert` of specs.
local values = require "testing.values"

local show = values.show

local DEFAULT_TOLERANCE = 1e-9

---What a check found. The texts are made only for a failure, since tests assert in long loops.
---@alias testing.Explain fun(): string, string, string? gives expected, actual and a headline

---@class testing.Check
---@field needs integer how many arguments it must have
---@field takes integer? how many it may have before the message
---@field test fun(...): boolean, testing.Explain, any

---@type table<string, testing.Check>
local checks = {}

---@param name string
---@param description string
---@param holds fun(value: any): boolean
local function addPredicate(name, description, holds)
  checks[name] = {
    needs = 1,
    test = function(actual)
      return holds(actual), function()
        return description, show(actual)
      end
    end,
  }
end

for name, wanted in pairs { ["true"] = true, ["false"] = false } do
  addPredicate(name, name, function(value)
    return value == wanted
  end)
end
for _, name in ipairs { "nil", "boolean", "number", "string", "table", "function" } do
  addPredicate(name, name == "nil" and name or "a " .. name, function(value)
    return type(value) == name
  end)
end
addPredicate("truthy", "a true value", function(value)
  return value ~= nil and value ~= false
end)
addPredicate("falsy", "false or nil", function(value)
  return not value
end)

checks.equal = {
  needs = 2,
  test = function(expected, actual)
    return expected == actual,
      function()
        local areTables = type(expected) == "table" and type(actual) == "table"
        return show(expected),
          show(actual),
          areTables and "not the same table (assert.same compares content)" or "not equal"
      end
  end,
}

---@param found testing.Difference?
---@return string
local function describeDifference(found)
  if not found then
    return ""
  end
  local gap = found.gap and (": %s apart"):format(found.gap) or ""
  if found.path == "" then
    return gap
  end
  return (" at %s (%s, not %s)%s"):format(found.path, show(found.actual), show(found.expected), gap)
end

checks.same = {
  needs = 2,
  test = function(expected, actual)
    local found = values.difference(expected, actual)
    return not found,
      function()
        return show(expected), show(actual), "not the same" .. describeDifference(found)
      end
  end,
}

checks.near = {
  needs = 2,
  takes = 3,
  test = function(expected, actual, tolerance)
    tolerance = tolerance or DEFAULT_TOLERANCE
    values.check(tolerance, "number", "the tolerance")
    if expected == nil then
      error("the expected value is nil", 0)
    end
    local found = values.difference(expected, actual, tolerance)
    return not found,
      function()
        return show(expected) .. " within " .. show(tolerance),
          show(actual),
          "not near" .. describeDifference(found)
      end
  end,
}

for name, sign in pairs { below = -1, above = 1 } do
  checks[name] = {
    needs = 2,
    test = function(limit, actual)
      values.check(limit, "number", "the limit")
      values.check(actual, "number", "the actual value")
      return sign * actual > sign * limit,
        function()
          return name .. " " .. show(limit), show(actual)
        end
    end,
  }
end

checks.between = {
  needs = 3,
  test = function(low, high, actual)
    values.check(low, "number", "the lower limit")
    values.check(high, "number", "the upper limit")
    values.check(actual, "number", "the actual value")
    return low <= actual and actual <= high,
      function()
        return ("from %s to %s"):format(show(low), show(high)), show(actual)
      end
  end,
}

checks.matches = {
  needs = 2,
  test = function(pattern, text)
    values.check(pattern, "string", "the pattern")
    values.check(text, "string", "the text to match")
    return text:find(pattern) ~= nil,
      function()
        return "a match for " .. show(pattern), show(text)
      end
  end,
}

---@param whole string|any[]
---@param part any
---@return boolean
local function contains(whole, part)
  if type(whole) == "string" then
    values.check(part, "string", "the part to find")
    return whole:find(part, 1, true) ~= nil
  end
  values.check(whole, "table", "what is searched, when it is not a string,")
  for _, element in ipairs(whole) do
    if not values.difference(part, element) then
      return true
    end
  end
  return false
end

checks.contains = {
  needs = 2,
  test = function(part, whole)
    return contains(whole, part),
      function()
        return "something that contains " .. show(part), show(whole)
      end
  end,
}

checks.error = {
  needs = 1,
  takes = 2,
  test = function(action, part)
    values.check(action, "function", "what should raise")
    local finished, raised = pcall(action)
    local message = not finished and tostring(raised) or nil
    local function explain()
      return part and "an error with " .. show(part) or "an error", message and show(message) or "no error"
    end
    return message ~= nil and contains(message, part or ""), explain, message
  end,
}

checks.equals, checks.match, checks.errors = checks.equal, checks.matches, checks.error

---Whether each word that may come before a check's name negates it.
local MODIFIERS = { is = false, are = false, has = false, does = false, ["not"] = true, no = true }

---@param name string
---@param negated boolean
---@return function
local function bind(name, negated)
  local check = checks[name]
  return function(...)
    if select("#", ...) < check.needs then
      error(("assert.%s needs %d argument(s), and got %d"):format(name, check.needs, select("#", ...)), 0)
    end
    local holds, explain, result = check.test(...)
    if holds ~= negated then
      return result
    end
    local expected, actual, headline = explain()
    local message = select((check.takes or check.needs) + 1, ...)
    headline = message or not negated and headline or "assertion failed"
    error(
      ("%s\n  expected: %s%s\n  actual:   %s"):format(headline, negated and "not " or "", expected, actual),
      0
    )
  end
end

---A table in which "are", "is_not" and the like lead to another such table, and "is_not_nil" to a check.
---@param negated boolean
---@return table
local function chain(negated)
  local metatable = {}
  function metatable.__index(self, key)
    local rest, negates = tostring(key), negated
    while MODIFIERS[rest:match("^%a*")] ~= nil do
      negates = negates ~= MODIFIERS[rest:match("^%a*")]
      rest = rest:match("^%a*_?(.*)")
    end
    if rest ~= "" and not checks[rest] then
      values.failUnknown("assertion", rest, values.keys(checks))
    end
    self[key] = rest == "" and chain(negates) or bind(rest, negates)
    return self[key]
  end
  return setmetatable({}, metatable)
end

local assertions = chain(false)

getmetatable(assertions).__call = function(_, value, ...)
  if not value then
    error((...) or "assertion failed", 0)
  end
  return value, ...
end

return assertions
