-- A world, as a spec drives and reads it.
local actions = require "testing.actions"
local host = require "testing.host"
local io = require "io"
local items = require "testing.items"
local players = require "testing.players"
local scope = require "testing.scope"
local stack = require "testing.stack"
local values = require "testing.values"

---@class lab.Problem
---@field file string
---@field line integer 0 when no line is to blame
---@field message string
---@field item string the first item that it happened to, or ""
---@field consequence string
---@field sourceLine string
---@field traceback string
---@field count integer

---@class lab.Camera
---@field item string? whose script has the view
---@field position Vector3
---@field rotation Quaternion
---@field glidesFrom Vector3 where a window shows it at the start of the tick
---@field fieldOfView number
---@field capturesMouse boolean

---@class lab.Stroke
---@field kind string the function that drew it, such as "hud.circle"
---@field item string?
---@field points (Vector2|Vector3)[]
---@field origin string|Vector3|nil of a shape on the HUD
---@field color Color
---@field width number
---@field size number a radius, the height of text or a trail's seconds
---@field text string? or a trail's name

---@class lab.World: lab.Actions
---@field tick integer how many ticks have run
---@field time number the same in seconds
---@field hz number
---@field folder string what file names are relative to
---@field package rig testing.Rig
---@field package temporary boolean whether the folder is the world's own
---@field package wrap fun(id: integer, isPlayer: boolean?): any
---@field package noted { errors: integer, bytes: integer } how much of the diagnostics the scope knows
---@field package clearedLines integer
local World = {}
for name, action in pairs(actions.methods) do
  World[name] = action
end

local nameOf, numbersText = actions.nameOf, actions.numbersText

local DEFAULT_PATIENCE = 60 -- s

local PROBLEM = {
  __tostring = function(problem)
    return problem.file .. (problem.line > 0 and ":" .. problem.line or "") .. ": " .. problem.message
  end,
}

local WORLD = {
  __index = function(world, key)
    if World[key] then
      return World[key]
    end
    local tick, hz = world.rig:clock()
    local clock = { tick = tick, hz = hz, time = tick / hz }
    return clock[key]
      or values.failUnknown("world member", key, { "tick", "hz", "time", table.unpack(values.keys(World)) })
  end,
  __tostring = function()
    return "a world"
  end,
}

---Names a project's files as the spec does.
---@param text string
---@param folder string|false
---@return string
local function withoutFolder(text, folder)
  return folder and text:gsub(folder:gsub("%p", "%%%0") .. "/", "") or text
end

---@param world lab.World
---@param text string
---@return string
local function tidy(world, text)
  return withoutFolder(text, world.temporary and world.folder)
end

---@param world lab.World
local function noteErrors(world)
  local noted, count = world.noted, world.rig:errorCount()
  if count > noted.errors then
    local diagnostics = world.rig:diagnostics()
    scope.addErrors(noted, tidy(world, diagnostics:sub(noted.bytes + 1)))
    noted.errors, noted.bytes = count, #diagnostics
  end
end

---Calls a method of the rig that may run scripts.
---@param world lab.World
---@param method string
---@return any
local function call(world, method, ...)
  local finished, result = pcall(world.rig[method], world.rig, ...)
  noteErrors(world)
  if not finished then
    error(tidy(world, result), 0)
  end
  return result
end

---As it would be typed on the command line.
---@param value any
---@return string
local function settingText(value)
  local isWord = type(value) == "string" or type(value) == "boolean"
  return isWord and tostring(value) or numbersText(value, ",")
end

---@param map table<string, any>?
---@return string[] settings each NAME=VALUE
local function settingList(map)
  local list = {}
  for index, name in ipairs(values.keys(map or {})) do
    list[index] = ("%s=%s"):format(name, settingText(map and map[name]))
  end
  return list
end

---@param ticks integer? 1 by default
function World:step(ticks)
  ticks = ticks or 1
  values.check(ticks, "integer", "the number of ticks")
  if ticks < 0 then
    error("a world cannot step backwards", 0)
  end
  call(self, "step", ticks)
end

---@param seconds number
function World:run(seconds)
  values.check(seconds, "number", "the time to run")
  self:step(math.floor(seconds * self.hz + 0.5))
end

---@param condition fun(): any
---@param maxTicks integer? a minute's worth by default
---@return integer ticks how many it took
function World:stepUntil(condition, maxTicks)
  maxTicks = maxTicks or math.ceil(DEFAULT_PATIENCE * self.hz)
  values.check(condition, "function", "the condition")
  values.check(maxTicks, "integer", "the most ticks")
  local ticks = 0
  while not condition() do
    if ticks >= maxTicks then
      error(("the condition is still false after %d ticks"):format(ticks), 0)
    end
    call(self, "step", 1)
    ticks = ticks + 1
  end
  return ticks
end

---@param text string an input file's text
function World:input(text)
  values.check(text, "string", "the input")
  local message, line = self.rig:input(text, self.folder, stack.caller())
  if message then
    error(text:find("\n") and ("line %d of the input: %s"):format(line, message) or message, 0)
  end
end

---@param line string a line of an input file, without its tick
function World:send(line)
  values.check(line, "string", "the event")
  self:input(("%d %s"):format(self.tick + 1, line))
end

---@param key string
---@return string
local function keyEvent(key)
  values.check(key, "string", "a key's name")
  return "key " .. key
end

---@param key string
function World:keyDown(key)
  self:send(keyEvent(key) .. " down")
end

---@param key string
function World:keyUp(key)
  self:send(keyEvent(key) .. " up")
end

---Down and up again between two ticks.
---@param key string
function World:tap(key)
  self:keyDown(key)
  self:keyUp(key)
end

---@param dx number counts
---@param dy number counts; positive is down
function World:mouse(dx, dy)
  self:send("mouse " .. numbersText({ dx, dy }, " "))
end

---@param axis string such as "Left X"
---@param value number
function World:axis(axis, value)
  values.check(axis, "string", "an axis's name")
  self:send(("axis %s %s"):format(axis, numbersText({ value }, " ")))
end

---@param target string
---@param item lab.Item|string|nil
---@param key string
---@return string
local function storeWords(target, item, key)
  values.check(target, "string", "the store")
  values.check(key, "string", "the key")
  return ('%s %s"%s"'):format(target, item and ('"%s" '):format(nameOf(item)) or "", key)
end

---@param target "this"|"owner"|"global"
---@param key string
---@param item lab.Item|string|nil whose store it is, unless it is the global one
function World:signal(target, key, item)
  self:send("signal " .. storeWords(target, item, key))
end

---@param target "this"|"owner"|"global"
---@param key string
---@param value boolean|number|Vector2|Vector3
---@param item lab.Item|string|nil whose store it is, unless it is the global one
function World:compat(target, key, value, item)
  values.check(key, "string", "the key")
  self:send("compat " .. storeWords(target, item, key .. "=" .. settingText(value)))
end

---@param target string ITEM.PROPERTY
---@param value any
function World:set(target, value)
  values.check(target, "string", "the property's name")
  call(self, "set", target, settingText(value))
end

function World:reset()
  call(self, "reset")
end

---@param tick integer
function World:rewind(tick)
  call(
    self,
    "rewind",
    math.tointeger(tick) or error("the tick must be a whole number, not " .. tostring(tick), 0)
  )
end

---@param world lab.World
---@param file string
---@return string path
---@return string text the latest that the world has been given
local function usedFile(world, file)
  values.check(file, "string", "a file's name")
  local path = host.locate(world.folder, file)
  return path, world.rig:source(path) or error(("this world does not use the file '%s'"):format(file), 0)
end

---As if the files were saved with these texts.
---@param file string|table<string, string>
---@param text string?
---@return boolean accepted
function World:save(file, text)
  local files = type(file) == "table" and file or { [file] = text or false }
  local arguments = {}
  for _, name in ipairs(values.keys(files)) do
    values.check(files[name], "string", ("the text of '%s'"):format(name))
    local path = host.join(self.folder, name)
    if self.temporary and path:find(self.folder .. "/", 1, true) == 1 then
      host.write(path, files[name])
    else
      path = usedFile(self, name)
    end
    table.move({ path, files[name] }, 1, 2, #arguments + 1, arguments)
  end
  return call(self, "reload", table.unpack(arguments))
end

---Saves the file with the first `old` replaced.
---@param file string
---@param old string plain text
---@param new string
---@return boolean accepted
function World:edit(file, old, new)
  values.check(old, "string", "the text to replace")
  values.check(new, "string", "the new text")
  local _, text = usedFile(self, file)
  -- Lua gives a long string LF, whatever the spec's own line ends are.
  if text:find("\r\n", 1, true) and not old:find("\r", 1, true) and not text:find(old, 1, true) then
    old, new = old:gsub("\n", "\r\n"), (new:gsub("\r?\n", "\r\n"))
  end
  local first, last = text:find(old, 1, true)
  if not first then
    error(("'%s' does not contain %s"):format(file, values.show(old)), 0)
  end
  return self:save(file, text:sub(1, first - 1) .. new .. text:sub(last + 1))
end

---@param path string
---@return string
local function readFile(path)
  local stream <close>, problem = io.open(path, "rb")
  local text, readProblem = (stream or error(problem, 0)):read("a")
  return text or error(path .. ": " .. readProblem, 0)
end

---Saves the file with the text that is on disk.
---@param file string? the scene and all its scripts and modules by default
---@return boolean accepted
function World:reload(file)
  if file ~= nil then
    return self:save(file, readFile((usedFile(self, file))))
  end
  local arguments = {}
  for _, path in ipairs(self.rig:sourcePaths()) do
    table.move({ path, readFile(path) }, 1, 2, #arguments + 1, arguments)
  end
  return call(self, "reload", table.unpack(arguments))
end

---@param name string? the first item by default
---@return lab.Item
function World:item(name)
  if name == nil then
    return self.wrap(self.rig:ids()[1] or error("this world has no items", 0))
  end
  local id, problem = self.rig:find(nameOf(name))
  return self.wrap(id or error(problem, 0))
end

---@param name string? a stand-in's; player 0 by default
---@return lab.Player
function World:player(name)
  return self.wrap(name and players.find(self.rig, name) or 0, true)
end

---@return lab.Item[] items in creation order
function World:items()
  local list = {}
  for index, id in ipairs(self.rig:ids()) do
    list[index] = self.wrap(id)
  end
  return list
end

---@param item lab.Item|string|nil every item by default
---@return string[]
function World:logs(item)
  return self.rig:logs(self.clearedLines, item and nameOf(item))
end

---@param item lab.Item|string|nil every item by default
---@return string[] calls of the stubs for cluster's service, such as 'PlayerHandle:send("hit", 2)'
function World:serviceCalls(item)
  local calls = {}
  for _, line in ipairs(self:logs(item)) do
    calls[#calls + 1] = line:match("^service: (.*)")
  end
  return calls
end

function World:clearLogs()
  self.clearedLines = self.clearedLines + #self:logs()
end

---@return lab.Camera
function World:camera()
  return self.rig:camera()
end

---@return lab.Stroke[] strokes of the last tick, in the order in which they were drawn
function World:strokes()
  return self.rig:strokes()
end

---@param world lab.World
---@param warnings boolean
---@return lab.Problem[]
local function problems(world, warnings)
  local list = world.rig:problems(warnings)
  for _, problem in ipairs(list) do
    problem.file = tidy(world, problem.file)
    problem.message = tidy(world, problem.message)
    problem.traceback = tidy(world, problem.traceback)
    setmetatable(problem, PROBLEM)
  end
  return list
end

---The errors that stand now. Those that have happened so far no longer fail the test.
---@return lab.Problem[]
function World:errors()
  scope.claimErrors(self.noted)
  return problems(self, false)
end

---@return lab.Problem[]
function World:warnings()
  return problems(self, true)
end

---@return string
function World:stderr()
  return tidy(self, self.rig:diagnostics())
end

function World:close()
  self.rig:close()
end

---@param path string
---@param folder string
---@param temporary boolean
---@param options lab.Options
---@param tuned string[] settings that come before those of the options
---@return lab.World
local function open(path, folder, temporary, options, tuned)
  local limits, settings = settingList(options.limits), settingList(options.set)
  settings = table.move(settings, 1, #settings, #tuned + 1, tuned)
  local rig, diagnostics =
    host.open(path, options.hz, options.seed, limits, settings, options.strict == true, options.itemKind)
  if not rig then
    error(withoutFolder(diagnostics:gsub("\n$", ""), temporary and folder), 0)
  end
  scope.own(rig)
  local world = { rig = rig, folder = folder, temporary = temporary, clearedLines = 0 }
  world.noted = { errors = 0, bytes = 0 }
  world.wrap = items(
    rig,
    function(...)
      return call(world, ...)
    end,
    players.wrapper(rig, function(...)
      return world.wrap(...)
    end, function(line)
      World.send(world, line)
    end)
  )
  setmetatable(world, WORLD)
  noteErrors(world)
  return world
end

return { open = open, readFile = readFile }
