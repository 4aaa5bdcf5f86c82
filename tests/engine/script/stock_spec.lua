-- What libraries expect of Lua. Each case runs as an item's script, and here on stock Lua.

local function stockLines(code)
  local lines, globals = {}, {}
  for name, value in pairs(_G) do
    globals[name] = value
  end
  globals._G = globals
  globals.load = function(text, name, mode, ...)
    return load(text, name, mode, select("#", ...) == 0 and globals or ...)
  end
  globals.print = function(...)
    local parts = table.pack(...)
    for i = 1, parts.n do
      parts[i] = tostring(parts[i])
    end
    lines[#lines + 1] = table.concat(parts, "\t")
  end
  assert(load(code, "@script.lua", "t", globals))()
  return lines
end

local CASES = {
  ["_G lists and holds every name"] = [[
    local seen = {}
    for name, value in pairs(_G) do seen[name] = value end
    for name in ("ipairs load math os io debug package utf8 _G _VERSION"):gmatch "%S+" do
      print(name, seen[name] ~= nil, rawget(_G, name) == seen[name])
    end
    print(getmetatable(_G), _G._G == _ENV, next(_G) ~= nil)]],
  ["rawget finds a standard name"] = "print(rawget(_G, 'type') == type)",
  ["rawget finds _G"] = "print(type(rawget(_G, '_G')))",
  ["rawget finds a name that is put together"] = "print(type(rawget(_G, 'ty' .. 'pe')))",
  ["rawget finds a name with an escape"] = [[print(type(rawget(_G, "typ\101")))]],
  ["rawget finds what rawset stored"] = [[
    print(rawget(_G, "x"))
    rawset(_G, "x", 1)
    print(rawget(_G, "x"), x)]],
  ["a global can be removed"] = "print(type(select)); select = nil; print(select)",
  ["a global can be removed through _G"] = "_G.select = nil; print(select)",
  ["_G takes a metatable that guards against misspelling"] = [[
    setmetatable(_G, {
      __index = function(_, name) error("no " .. name, 0) end,
      __newindex = function(t, name, value) rawset(t, name, debug.getinfo(2, "S").what .. value) end,
    })
    early = 1
    pcall(function() late = 2 end)
    print(early, late, utf8.char(65), pcall(function() return absent end))]],
  ["__mode stays readable"] = [[
    local weak = setmetatable({}, { __mode = "k" })
    weak[weak] = 1
    print(getmetatable(weak).__mode, weak[weak], collectgarbage(), collectgarbage "isrunning")]],
  ["load takes text, names and environments"] = [[
    x = 1
    print(load "x = x + 1; return x, ..."(5), x)
    print(load("return x, math", "n", "t", { x = 7 })())
    print(pcall(load("return x", "=n", "t", nil)))
    print(load "return +")
    print(load("\nreturn +", "@far.lua"))
    print(pcall(load "error 'no'"))
    print((load("return 1", "n", "b")))
    print(load(("return 1"):rep(1) .. (" + 1"):rep(2000))())]],
  ["load takes a function"] = [[
    print(load(("ret|urn| 4|2"):gmatch "[^|]+")())
    print((load(function() return {} end)), (load(error)), (pcall(load, {})))]],
  ["an error gains a place from each coroutine.wrap"] = [[
    local inner = coroutine.wrap(function() error "deep" end)
    print(pcall(function()
      inner()
    end))
    print(pcall(function() inner() end))
    print(pcall(function() coroutine.wrap(error)(42) end))]],
  ["coroutines close"] = [[
    local function body(fail)
      local _ <close> = setmetatable({}, { __close = function(_, why) print("closed", why) end })
      if fail then error "failed" end
      coroutine.yield()
    end
    for _, fail in ipairs { false, true } do
      local c = coroutine.create(body)
      coroutine.resume(c, fail)
      print(coroutine.close(c))
      print(coroutine.status(c), coroutine.resume(c))
    end
    print(pcall(coroutine.wrap(body), true))
    print(pcall(coroutine.close, (coroutine.running())))]],
  ["randomseed gives seeds that repeat"] = [[
    print(math.randomseed(7))
    print(math.randomseed(7, 9))
    local a, b = math.randomseed()
    local first = math.random(0)
    math.randomseed(a, b)
    print(math.type(a), math.type(b), first == math.random(0))]],
  ["the iterator of pairs works as next"] = [[
    local step, t = pairs { 10, 20 }
    print(step(t))
    print(step(t))
    print(step(t, 1))
    print(step(t, 2))
    print(step { 30 })]],
  ["%p tells objects apart"] = [[
    local t = {}
    print(("table: %p"):format(t) == tostring(t), ("%p"):format(t) == ("%p"):format {})
    print(("%%p %8p|%s\0%d"):format(1, "a", 2):byte(1, -1))]],
  ["dates are converted"] = [[
    for _, moment in ipairs { 0, 951782400, 1709251199, 4107542400 } do
      print(os.date("!%Y-%m-%d %H:%M:%S %a %j", moment), os.time(os.date("*t", moment)) == moment)
    end
    for month = -30, 30, 7 do
      local date = { year = 2100, month = month, day = 31 * month, min = 61 }
      os.time(date)
      print(date.year, date.month, date.day, date.yday, date.wday)
    end
    print(os.difftime(5, 2), pcall(os.time, { year = 2000 }))]],
  ["debug describes the item's own code"] = [[
    local kept = 5
    local function f(argument)
      local info = debug.getinfo(1)
      print(info.currentline, info.linedefined, info.name, info.func == f, debug.getlocal(1, 1))
    end
    f(3)
    local function g() return kept end
    print(debug.getupvalue(g, 1), debug.setupvalue(g, 1, 6), kept)
    print(debug.traceback("why"):match "^why\nstack traceback:", debug.traceback(g) == g)
    local hidden = { __metatable = "hidden" }
    local t = setmetatable({}, hidden)
    print(debug.getmetatable(t) == hidden, getmetatable(debug.setmetatable(t, nil)))]],
  ["io and package describe themselves"] = [[
    print(io.type(io.stdout), io.type {}, io.output() == io.stdout, type(io.stderr))
    print(package.config:byte(2, -1))
    print(package.loaded.string == string, require "table" == table, getmetatable("").__index == string)]],
}

local function withoutFolder(lines)
  return (table.concat(lines, "\n"):gsub("[^%s]*/script%.lua", "script.lua"))
end

describe("as in stock Lua,", function()
  for name, code in pairs(CASES) do
    it(name, function()
      local expected = stockLines(code)
      assert.above(0, #expected)
      assert.equal(table.concat(expected, "\n"), withoutFolder(lab.script(code):logs()))
    end)
  end
end)

describe("unlike in stock Lua,", function()
  it("a weak table keeps its entries, however it became weak", function()
    local world = lab.script [[
      local early, late = setmetatable({}, { __mode = "v" }), {}
      setmetatable(late, late).__mode = "v"
      for i = 1, 100 do early[i], late[i] = {}, {} end
      for _ = 1, 3e5 do local _ = {} end
      collectgarbage()
      print(#early, #late)]]
    assert.same({ "100\t100" }, world:logs())
  end)

  it("the clock is the world's", function()
    local world = lab.script("", { hz = 50 })
    world:step(125)
    local read = world:item():eval "{ os.clock(), os.time(), os.date '%F %T' }"
    assert.same({ 2.5, 946684802, "2000-01-01 00:00:02" }, read)
  end)

  it("dates and package.config are the same on every system", function()
    local item = lab.script(""):item()
    assert.equal("1969-12-30 23:59:59 Tue 364 W01", item:eval "os.date('%F %T %a %j W%V', -86401)")
    assert.equal(-86401, item:eval "os.time(os.date('*t', -86401))")
    assert.equal("Sat Jan  1 00:00:00 4000", item:eval "os.date('%c', 64060588800)")
    assert.equal("/", item:eval "package.config:sub(1, 1)")
  end)

  it("output goes to the log, by the line and by the end of the call", function()
    local world = lab.script [[
      io.write("a", 1, "\n\nb"):write "c"
      print "d"
      warn "unseen"; warn "@on"; warn("s", "een")
      io.stderr:write "rest"]]
    assert.same({ "a1", "", "bcd", "Lua warning: seen", "rest" }, world:logs())
  end)

  it("output counts against the limits on logs", function()
    for _, text in ipairs { ("x"):rep(1000), "\n" } do
      local world = lab.script(("while true do io.write(%q) end"):format(text))
      assert.contains("logs too much", tostring(world:errors()[1]))
    end
  end)

  it("a file that cannot be opened gives one warning", function()
    local world = lab.script "\nfor _ = 1, 2 do print((io.open('a.txt', 'w'))) end"
    assert.same({ "nil", "nil" }, world:logs())
    assert.equal(1, select(2, world:stderr():gsub("script.lua:2: [^\n]*io.open is not available", "")))
  end)
end)

describe("a global named like a part of Lua's library", function()
  local function printed(script, module)
    local world = lab.project({ ["a.lua"] = script, ["lib/tool.lua"] = module }, { main = "a.lua" })
    return world:logs()[1]
  end

  it("starts as nil where the script uses it for its own ends", function()
    assert.matches("quiet%s1", printed("load = (load or 0) + 1; print(debug and 'loud' or 'quiet', load)"))
    assert.matches(
      "quiet",
      printed("for _ in pairs(_G) do end if debug then print('loud') end print('quiet')")
    )
  end)

  it("is the library where any of the item's code uses it as one", function()
    assert.matches("function", printed("print(debug and type(debug.traceback))"))
    assert.matches(
      "function",
      printed("if debug then end print(require 'tool')", "return type(debug.traceback)")
    )
    assert.matches("42", printed("local compile = loadstring or load; print(compile('return 42')())"))
  end)
end)

describe("an item's", function()
  it("strings keep their own metatable from call to call", function()
    local world = lab.script [[
      getmetatable("").__mod = string.format
      function string.twice(text) return text .. text end
      item:onUpdate(function() print(("%d" % 4):twice()) end)]]
    world:step(2)
    assert.same({ "44", "44" }, world:logs())
  end)

  it("globals, modules and strings go back with a rewind", function()
    local world = lab.script [[
      item:onUpdate(function()
        package.loaded.count = (package.loaded.count or 0) + 1
        rawget(_G, "string").last = (("").last or "") .. require "count"
        item.state.seen = ("").last .. " " .. os.clock() * 60
      end)]]
    world:step(3)
    local seen = world:item().state.seen
    world:step(4)
    world:rewind(2)
    world:step()
    assert.matches("^123 ", seen)
    assert.equal(seen, world:item().state.seen)
  end)

  it("error in a wrapped coroutine is blamed on its own line", function()
    local errors = lab.script("local f = coroutine.wrap(function()\nerror 'no' end)\nf()"):errors()
    assert.same({ 2, "no" }, { errors[1].line, errors[1].message })
  end)

  it("loaded code has the item's limit on memory", function()
    local code = "\nload 'local t = {} for i = 1, 1e9 do t[i] = {} end'()"
    local errors = lab.script(code, { limits = { memory = 2 } }):errors()
    assert.matches("^script.lua:2: this uses too much memory", tostring(errors[1]))
  end)

  it("loaded code is held to --strict, and a full _G adds no warning", function()
    local world = lab.script("for _ in pairs(_G) do end\nload 'plot(\"a\", 1)'()", { strict = true })
    assert.matches("^[^\n]*script.lua:2: [^\n]*plot is an extension[^\n]*\n$", world:stderr())
  end)

  it("globals are not a scene's", function()
    local world = lab.project {
      ["a.scene.lua"] = [[assert(rawget(_G, "Vector3") and not rawget(_G, "item"))
        return { items = { { name = "a" } } }]],
    }
    assert.equal(1, #world:items())
  end)
end)
