local function open(text, options)
  return lab.project({ ["a.scene.lua"] = text }, options)
end

describe("a scene", function()
  it("needs only a name for an item", function()
    local thing = open([[return { items = { { name = "紙, plane" } } }]]):item("紙, plane")
    assert.same(Vector3(0, 0, 0), thing.position)
    assert.same(Quaternion(), thing.rotation)
  end)

  it("is Lua, with the maths types", function()
    local world = open [[
      local items = {}
      for n = 1, 3 do
        local turn = Quaternion.euler(0, 10 * n, 0)
        items[n] = { name = "post" .. n, position = Vector3(n, 0, 0), rotation = turn }
      end
      return { items = items }
    ]]
    assert.equal(3, #world:items())
    assert.same(Vector3(3, 0, 0), world:item("post3").position)
    assert.near(Quaternion.euler(0, 30, 0), world:item("post3").rotation)
  end)

  it("sets the tick rate, unless the run does", function()
    assert.equal(60, open("return {}").hz)
    assert.equal(90, open("return { hz = 90 }").hz)
    assert.equal(30, open("return { hz = 90 }", { hz = 30 }).hz)
  end)

  it("finds scripts relative to itself", function()
    local world = lab.project {
      ["scenes/a.scene.lua"] = [[return { items = { { name = "a", script = "../a.lua" } } }]],
      ["a.lua"] = [[print("found")]],
    }
    assert.same({ "found" }, world:logs())
  end)

  it("suspends only the item whose script is missing", function()
    local world = lab.project {
      ["a.scene.lua"] = [[return { items = {
        { name = "a", script = "a.lua" }, { name = "b", script = "b.lua" },
      } }]],
      ["b.lua"] = [[item:onUpdate(function() print("b") end)]],
    }
    world:step()
    assert.contains("a.lua", tostring(world:errors()[1]))
    assert.contains("it is the script of 'a', in ", world:errors()[1].message)
    assert.contains("a.scene.lua:2", world:errors()[1].message)
    assert.is_true(world:item("a").suspended)
    assert.same({ "b" }, world:logs())
  end)

  for _, case in ipairs {
    { "a syntax error", "return {\n\n  items = = }", "a.scene.lua:3:" },
    { "a runtime error", "\nerror('no scene today')", "a.scene.lua:2: no scene today" },
    { "no table", "local scene = {}", "table" },
    { "a misspelt key", "return { itemz = {} }", "did you mean 'items'" },
    {
      "a misspelt key of an item",
      "return { items = { { name = 'a', positon = {} } } }",
      "did you mean 'position'",
    },
    {
      "a misspelt key of a template",
      "return { templates = { a = { shap = 'box' } } }",
      "did you mean 'shape'",
    },
    { "a misspelt key of the camera", "return { camera = { targt = {} } }", "did you mean 'target'" },
    { "a misspelt shape", "return { items = { { name = 'a', shape = 'spere' } } }", "did you mean 'sphere'" },
    { "an item with no name", "return { items = { {} } }", "name" },
    { "two items of one name", "return { items = { { name = 'twin' }, { name = 'twin' } } }", "twin" },
    { "a short triple", "return { items = { { name = 'a', position = { 1, 2 } } } }", "position" },
    {
      "a position that is not finite",
      "return { items = { { name = 'a', position = { 0 / 0, 0, 0 } } } }",
      "position",
    },
    { "a number for a flag", "return { items = { { name = 'a', grabbable = 1 } } }", "grabbable" },
    { "a tick rate of zero", "return { hz = 0 }", "hz" },
  } do
    it("is refused for " .. case[1], function()
      local message = assert.has_error(function()
        open(case[2])
      end, case[3])
      assert.matches("^a%.scene%.lua:", message)
    end)
  end
end)
