-- The `lab` of specs: the ways to make a world.
local host = require "testing.host"
local scope = require "testing.scope"
local values = require "testing.values"
local world = require "testing.world"

---@class lab.Options
---@field hz number? ticks a second; the scene's by default
---@field seed integer?
---@field set table<string, any>? values by ITEM.PROPERTY
---@field tuning string? a tuning file, relative to the spec; `set` wins over it
---@field limits table<string, number>?
---@field strict boolean? as --strict
---@field itemKind "craft"|"world"|nil as --item-kind
---@field main string? the file of a project to start

---@class lab
---@field specFolder string the folder of the running spec
local lab = { specFolder = "." }

local OPTION_TYPES = {
  hz = "number",
  seed = "integer",
  set = "table",
  tuning = "string",
  limits = "table",
  strict = "boolean",
  itemKind = "string",
  main = "string",
}

---@param options lab.Options?
---@return lab.Options
local function checkOptions(options)
  options = options or {}
  values.check(options, "table", "the options")
  for _, name in ipairs(values.keys(options)) do
    if not OPTION_TYPES[name] then
      values.failUnknown("option", name, values.keys(OPTION_TYPES))
    end
    values.check(options[name], OPTION_TYPES[name], ("the option '%s'"):format(name))
  end
  return options
end

---@param path string
---@param folder string
---@param temporary boolean
---@param options lab.Options
---@return lab.World
local function open(path, folder, temporary, options)
  local tuned = options.tuning and host.readTuning(host.locate(lab.specFolder, options.tuning)) or {}
  return world.open(path, folder, temporary, options, tuned)
end

---@param path string a scene or one script, relative to the spec
---@param options lab.Options?
---@return lab.World
function lab.load(path, options)
  values.check(path, "string", "the path")
  return open(host.locate(lab.specFolder, path), lab.specFolder, false, checkOptions(options))
end

---@param names string[]
---@return string
local function findMain(names)
  local scenes = {}
  for _, name in ipairs(names) do
    scenes[#scenes + 1] = name:match("^.*%.scene%.lua$")
  end
  local candidates = #scenes > 0 and scenes or names
  if #candidates ~= 1 then
    error("a project needs exactly one *.scene.lua, or the option 'main'", 0)
  end
  return candidates[1]
end

---@param files table<string, string> texts by file name
---@param options lab.Options?
---@return lab.World
function lab.project(files, options)
  values.check(files, "table", "the files")
  options = checkOptions(options)
  local folder, names = scope.makeFolder(), values.keys(files)
  for _, name in ipairs(names) do
    values.check(name, "string", "a file's name")
    values.check(files[name], "string", ("the text of '%s'"):format(name))
    local path = host.join(folder, name)
    if path:find(folder .. "/", 1, true) ~= 1 then
      error(("'%s' lies outside the project's folder"):format(name), 0)
    end
    host.write(path, files[name])
  end
  return open(host.locate(folder, options.main or findMain(names)), folder, true, options)
end

---A world of one item, "script", which runs the file script.lua.
---@param source string
---@param options lab.Options?
---@return lab.World
function lab.script(source, options)
  values.check(source, "string", "the script")
  return lab.project({ ["script.lua"] = source }, options)
end

---@param path string relative to the spec
---@return string
function lab.read(path)
  values.check(path, "string", "the path")
  path = host.locate(lab.specFolder, path)
  host.use(path)
  return world.readFile(path)
end

---@param folder string relative to the spec
---@return string[] names of all that it holds and that is not hidden, sorted
function lab.list(folder)
  values.check(folder, "string", "the folder")
  return host.list(host.locate(lab.specFolder, folder))
end

return lab
