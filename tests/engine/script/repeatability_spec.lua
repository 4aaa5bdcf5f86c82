describe("keys", function()
  local MIXED = [[
    local old, young = {}, function() end
    local names = { [old] = "old", [young] = "young", [item.itemHandle] = "handle" }
    local t = { [young] = 1, b = 1, [true] = 1, [2] = 1, [old] = 1, ab = 1, [-1.5] = 1, [false] = 1, a = 1,
      [item.itemHandle] = 1, [10] = 1, B = 1 }
    local order = {}
    for key in %s do order[#order + 1] = names[key] or tostring(key) end
    return table.concat(order, " ")]]

  for _, walk in ipairs { "pairs(t)", "next, t" } do
    it("come in order from " .. walk, function()
      local order = lab.script(""):item():eval(MIXED:format(walk))
      assert.equal("-1.5 2 10 B a ab b false true handle old young", order)
    end)

    it("may be cleared, and walked again, inside " .. walk, function()
      local code = [[
        local t, seen = { a = 1, b = 1, c = 1, d = 1 }, ""
        for key in %s do
          t[key], t.c = nil, nil
          seen = seen .. key .. ":"
          for inner in %s do seen = seen .. inner end
          seen = seen .. " "
        end
        return seen]]
      assert.equal("a:bd b:d d: ", lab.script(""):item():eval(code:format(walk, walk)))
    end)
  end
end)

describe("reloading on every tick", function()
  local DICE = [[
    local first = math.random(1 << 40)
    item:log("top level")
    item:onStart(function() item:log("start", math.random(1 << 40)) end)
    item:onUpdate(function() item:log(first, math.random(1 << 40)) end)]]

  local function play(seed, reloads)
    local world = lab.script(DICE, { seed = seed, limits = { ["log-lines"] = 3 } })
    for _ = 1, 20 do
      assert(not reloads or world:reload("script.lua"))
      world:step()
    end
    return table.concat(world:logs(), "\n"):gsub("top level\n", "")
  end

  it("draws the same numbers, from before the start on, and logs each top level", function()
    local plain, reloaded = { play(1, false) }, { play(1, true) }
    assert.equal(plain[1], reloaded[1])
    assert.same({ 1, 21 }, { plain[2], reloaded[2] })
    assert.not_equal(plain[1], (play(2, false)))
  end)
end)

describe("a shipped scene", function()
  local TICKS, CROWDED_TICKS = 120, 35 -- the second is for a scene of hundreds of items
  -- Properties that make a large scene quick, by its file's name: ["big.scene.lua"] = { ["pbd.count"] = 20 }.
  local SHRUNK = { ["pile.scene.lua"] = { ["pile.count"] = 300 } }
  -- The particles to compare, by the name of their item.
  local BUFFERS = { pile = "spheres", rope = "rope", cloth = "cloth" }

  local names = {}
  for _, name in ipairs(lab.list "../../../scripts/scenes") do
    names[#names + 1] = name:match("^.*%.scene%.lua$")
  end

  it("is found", function()
    assert.contains("demo.scene.lua", names)
  end)

  -- Items in a state are objects of one world, so they are compared by name.
  local function plain(value)
    if type(value) ~= "table" then
      return value
    elseif getmetatable(value) then
      return tostring(value)
    end
    local copy = {}
    for key, inner in pairs(value) do
      copy[key] = plain(inner)
    end
    return copy
  end

  local function snapshot(world)
    local all = {}
    for index, each in ipairs(world:items()) do
      local particles = BUFFERS[each.name] and each:particles(BUFFERS[each.name])
      all[index] = { each.name, each.position, each.rotation, plain(each.state), particles }
    end
    return all
  end

  local function firstGrabbable(world)
    for _, each in ipairs(world:items()) do
      if each.grabbable then
        return each
      end
    end
  end

  local function playTick(world)
    local toy = firstGrabbable(world)
    if toy and world.tick == 5 then
      world:grab(toy)
    elseif toy and world.tick > 5 and world.tick < 15 then
      world:hand({ 0, 2, world.tick / 10 }, { -15, 10, 5 })
    elseif toy and world.tick == 15 then
      world:release()
    elseif world.tick == 30 then
      world:keyDown("W")
      world:tap("Z")
      world:tap("Space")
      world:mouse(12, -3)
    end
    world:step()
  end

  for _, name in ipairs(names) do
    it("runs the same when all its files reload on every tick: " .. name, function()
      local path, options = "../../../scripts/scenes/" .. name, { set = SHRUNK[name] }
      local steady, reloaded = lab.load(path, options), lab.load(path, options)
      local start = snapshot(steady)
      for tick = 1, #start > 200 and CROWDED_TICKS or TICKS do
        assert.is_true(reloaded:reload())
        playTick(steady)
        playTick(reloaded)
        assert.same(snapshot(steady), snapshot(reloaded), "tick " .. tick)
      end
      assert.not_same(start, snapshot(steady))
    end)
  end
end)
