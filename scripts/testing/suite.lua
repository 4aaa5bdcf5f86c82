-- Collects the groups and tests of one spec file, and then runs them.
local host = require "testing.host"
local scope = require "testing.scope"
local stack = require "testing.stack"
local values = require "testing.values"

local suite = {}

---@class testing.Result
---@field file string
---@field name string
---@field status "passed"|"failed"|"pending"
---@field message string?
---@field seconds number

---A group, which has children, or a test.
---@class testing.Node
---@field name string with those of the groups around it
---@field place string file:line
---@field parent testing.Node?
---@field body function?
---@field children testing.Node[]?
---@field hooks table<string, function[]>

local HOOKS = { "setup", "teardown", "before_each", "after_each" }
local MOST_WORLD_ERRORS_SHOWN = 5

---@param action function
---@param place string
---@param failures string[] gains the error, if there is one
local function attempt(action, place, failures)
  local finished, message = xpcall(action, function(raised)
    return stack.explain(type(raised) == "string" and raised or values.show(raised), place)
  end)
  if not finished then
    failures[#failures + 1] = tostring(message)
  end
end

---A script's error goes first: it is the likely cause of whatever else failed.
---@param place string
---@param failures string[]
local function addWorldErrors(place, failures)
  local texts = scope.takeErrors()
  if #texts > 0 then
    local shown = table.concat(texts, "", 1, math.min(#texts, MOST_WORLD_ERRORS_SHOWN)):gsub("\n$", "")
    local headline = ": a world had an error (call world:errors() if it is expected)\n"
    table.insert(failures, 1, place .. headline .. shown:gsub("[^\n]+", "  %0"))
  end
end

---@param root testing.Node
---@return table<string, function> globals
---@return function finish ends the collecting
local function declarations(root)
  ---@type testing.Node?
  local current = root

  ---@param word string
  ---@return testing.Node
  local function group(word)
    return current or error(word .. " cannot be called inside a test or a hook", 0)
  end

  ---@param word string
  ---@param name string
  ---@return testing.Node
  local function add(word, name)
    values.check(name, "string", "the name for " .. word)
    local parent = group(word)
    local fullName = parent == root and name or parent.name .. " " .. name
    local node = { name = fullName, place = ("%s:%d"):format(stack.caller()), parent = parent, hooks = {} }
    table.insert(parent.children, node)
    return node
  end

  local globals = {}
  function globals.describe(name, body)
    values.check(body, "function", "the body of describe")
    local node = add("describe", name)
    node.children, current = {}, node
    body()
    current = node.parent
  end
  function globals.it(name, body)
    values.check(body, "function", "the body of it")
    add("it", name).body = body
  end
  function globals.pending(name)
    add("pending", name)
  end
  for _, kind in ipairs(HOOKS) do
    globals[kind] = function(body)
      values.check(body, "function", "the body of " .. kind)
      local hooks = group(kind).hooks
      hooks[kind] = hooks[kind] or {}
      table.insert(hooks[kind], body)
    end
  end
  return globals, function()
    current = nil
  end
end

---Drops the tests that no filter names, and the groups that this leaves empty.
---@param node testing.Node
---@param filters string[]
---@return boolean kept
local function prune(node, filters)
  if not node.children then
    for _, filter in ipairs(filters) do
      if node.name:find(filter, 1, true) then
        return true
      end
    end
    return #filters == 0
  end
  local kept = {}
  for _, child in ipairs(node.children) do
    kept[#kept + 1] = prune(child, filters) and child or nil
  end
  node.children = kept
  return #kept > 0
end

---Hooks that prepare stop at the first failure; those that clean up all run.
---@param group testing.Node
---@param kind string
---@param failures string[]
local function runHooks(group, kind, failures)
  local cleansUp = kind == "after_each" or kind == "teardown"
  for _, hook in ipairs(group.hooks[kind] or {}) do
    if cleansUp or #failures == 0 then
      attempt(hook, group.place, failures)
    end
  end
end

---@param test testing.Node
---@return string[] failures
local function runTest(test)
  local groups, failures = { test.parent }, {}
  while groups[#groups].parent do
    groups[#groups + 1] = groups[#groups].parent
  end
  scope.enter()
  for index = #groups, 1, -1 do
    runHooks(groups[index], "before_each", failures)
  end
  if #failures == 0 then
    attempt(test.body, test.place, failures)
  end
  for _, group in ipairs(groups) do
    runHooks(group, "after_each", failures)
  end
  addWorldErrors(test.place, failures)
  scope.leave()
  return failures
end

---@alias testing.Record fun(name: string, failures: string[]?) no list of failures means pending

---@param group testing.Node
---@param kind string
---@param record testing.Record
---@return boolean succeeded
local function runGroupHooks(group, kind, record)
  local failures = {}
  runHooks(group, kind, failures)
  addWorldErrors(group.place, failures)
  if #failures > 0 then
    record(("%s (%s)"):format(group.name, kind), failures)
  end
  return #failures == 0
end

---@param node testing.Node
---@param record testing.Record
local function runNode(node, record)
  if not node.children then
    record(node.name, node.body and runTest(node))
    return
  end
  scope.enter()
  if runGroupHooks(node, "setup", record) then
    for _, child in ipairs(node.children) do
      runNode(child, record)
    end
  end
  runGroupHooks(node, "teardown", record)
  scope.leave()
end

---Sets describe, it and the hooks as globals, and runs the file.
---@param file string
---@param filters string[]
---@param report fun(result: testing.Result)
function suite.run(file, filters, report)
  local started = host.now()
  ---@type testing.Record
  local function record(name, failures)
    local status = not failures and "pending" or #failures > 0 and "failed" or "passed"
    local message = failures and failures[1] and table.concat(failures, "\n")
    report { file = file, name = name, status = status, message = message, seconds = host.now() - started }
    started = host.now()
  end

  local root = { name = file, place = file, children = {}, hooks = {} }
  local globals, finishCollecting = declarations(root)
  for name, value in pairs(globals) do
    _G[name] = value
  end
  scope.enter()
  local chunk, problem = loadfile(file, "t")
  local failures = { problem }
  if chunk then
    attempt(chunk, file, failures)
  end
  finishCollecting()
  addWorldErrors(file, failures)
  if #failures > 0 then
    record(file .. " (loading)", failures)
  elseif prune(root, filters) then
    runNode(root, record)
  end
  scope.leave()
end

return suite
