---@meta testing.host
-- What src/app/test gives the runner. Specs do not call it.

local host = {}

---Notes a file for --watch.
---@param path string
function host.use(path) end

---@return number seconds
function host.now() end

---@param folder string
---@param path string
---@return string
function host.join(folder, path) end

---The same, but if no file has just that path, letter case and the kind of slash are ignored.
---@param folder string
---@param path string
---@return string
function host.locate(folder, path) end

---@param folder string
---@return string[] names sorted, without the hidden ones
function host.list(folder) end

---Also makes the folders that lead to it.
---@param path string
---@param text string
function host.write(path, text) end

---The same, but it refuses a file that the tests have read.
---@param path string
---@param text string
function host.writeReport(path, text) end

---Writes to standard output at once. The first failure is reported, and fails the run.
---@param text string
function host.show(text) end

---@return string folder a new, temporary one
function host.makeFolder() end

---@param folder string
function host.removeFolder(folder) end

---@param typed string
---@param known string[]
---@return string hint " (did you mean 'name'?)", or ""
function host.suggest(typed, known) end

---Nothing, unless the value is a vector, quaternion or colour.
---@param value any
---@return number[]? components
---@return string? typeName
function host.components(value) end

---@param path string of a tuning file
---@return string[] settings each ITEM.PROPERTY=VALUE
function host.readTuning(path) end

---@param path string
---@param hz number?
---@param seed integer?
---@param limits string[] each NAME=VALUE
---@param settings string[] each ITEM.PROPERTY=VALUE
---@param strict boolean
---@param itemKind string?
---@return testing.Rig? rig
---@return string diagnostics when the scene does not load
function host.open(path, hz, seed, limits, settings, strict, itemKind) end

---A simulation and all that it has said. `wrap` turns an item's id into the value that stands for it.
---@class testing.Rig
---@field close fun(self)
---@field step fun(self, ticks: integer)
---@field input fun(self, text: string, folder: string, file: string, line: integer): string?, integer
---@field set fun(self, target: string, text: string)
---@field reset fun(self)
---@field rewind fun(self, tick: integer)
---@field reload fun(self, ...: string): boolean takes path, text, path, text...
---@field read fun(self, id: integer, field: string, wrap: function): any
---@field readPlayer fun(self, index: integer, field: string, wrap: function?): any
---@field evaluate fun(self, id: integer, code: string, wrap: function): any
---@field measures fun(self, item: string): table<string, number>
---@field name fun(self, id: integer): string?
---@field find fun(self, name: string): integer?, string
---@field ids fun(self): integer[]
---@field clock fun(self): integer, number gives the tick and the rate
---@field sourcePaths fun(self): string[]
---@field source fun(self, path: string): string?
---@field logs fun(self, skipped: integer, item: string?): string[]
---@field problems fun(self, warnings: boolean): lab.Problem[]
---@field camera fun(self): lab.Camera
---@field strokes fun(self): lab.Stroke[]
---@field errorCount fun(self): integer
---@field diagnostics fun(self): string

return host
