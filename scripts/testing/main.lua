-- Runs each spec file in globals of its own, and writes the reports.
local assertions = require "testing.assertions"
local host = require "testing.host"
local io = require "io"
local lab = require "testing.lab"
local os = require "os"
local reports = require "testing.reports"
local suite = require "testing.suite"

---@class testing.Options
---@field specs string[]
---@field filters string[]
---@field format "text"|"tap"|"junit"
---@field output string?
---@field verbose boolean

local next = next -- still needed while the globals are emptied

---@param map table
---@return function restore
local function remember(map)
  local before = {}
  for key, value in pairs(map) do
    before[key] = value
  end
  return function()
    setmetatable(map, nil)
    for key in next, map do
      map[key] = nil
    end
    for key, value in next, before do
      map[key] = value
    end
  end
end

---Keeps stdout for a report that a program will read.
local function divertPrinting()
  io.output(io.stderr)
  _G.print = function(...)
    local parts = table.pack(...)
    for index = 1, parts.n do
      parts[index] = tostring(parts[index])
    end
    io.stderr:write(table.concat(parts, "\t"), "\n")
  end
end

---Finds modules beside the spec, and notes them for --watch.
---@param name string
---@param inAnyCase boolean?
---@return function|string loader
---@return string? path
local function searchBesideSpec(name, inAnyCase)
  local file = name:gsub("%.", "/") .. ".lua"
  local path = host.locate(lab.specFolder, file)
  if not inAnyCase and path ~= host.join(lab.specFolder, file) then
    return ("no file '%s'"):format(host.join(lab.specFolder, file))
  end
  local stream <close> = io.open(path)
  host.use(path)
  if not stream then
    return ("no file '%s'"):format(path)
  end
  local loader, problem = loadfile(path, "t")
  return loader or error(problem, 0), path
end

---Stock Lua on Windows names a file at the root of the drive, where users may not write.
---@return string path of a new, empty file, which is removed after the run
---@diagnostic disable-next-line: duplicate-set-field
function os.tmpname() -- luacheck: ignore 122
  local path = host.makeFolder() .. "/file"
  host.write(path, "")
  return path
end

---@param options testing.Options
---@param report fun(result: testing.Result)
local function runSpecs(options, report)
  _G.assert, _G.lab = assertions, lab
  rawset(os, "exit", function()
    error("a spec cannot call os.exit: the other tests would go unreported", 0)
  end)
  table.insert(package.searchers, 2, searchBesideSpec)
  table.insert(package.searchers, function(name)
    local loader, path = searchBesideSpec(name, true)
    return path and loader, path
  end)
  for _, file in ipairs(options.specs) do
    local restoreGlobals, restoreModules = remember(_G), remember(package.loaded)
    lab.specFolder = host.join(file:match("^.*/") or ".", ".")
    host.use(file)
    suite.run(file, options.filters, report)
    restoreModules()
    restoreGlobals()
  end
end

---@param options testing.Options
---@return boolean passed
return function(options)
  local chosen = reports[options.format](options.verbose)
  local shown = options.output and reports.text(options.verbose) or chosen
  if options.format ~= "text" and not options.output then
    divertPrinting()
  end

  local results, written = {}, { chosen.start }
  host.show(shown.start)
  runSpecs(options, function(result)
    results[#results + 1] = result
    written[#written + 1] = chosen.result(result, #results)
    host.show(shown.result(result, #results))
  end)

  local counts = reports.count(results)
  if counts.passed + counts.failed == 0 then
    local reason = #options.specs == 0 and "there is no *_spec.lua file"
      or #options.filters > 0 and "none matches the filter"
      or "the specs have none"
    io.stderr:write("itemlab: no test ran: ", reason, "\n")
  end
  host.show(shown.finish(results))
  if options.output then
    host.writeReport(options.output, table.concat(written) .. chosen.finish(results))
  end
  return counts.passed > 0 and counts.failed == 0
end
