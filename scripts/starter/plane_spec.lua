-- Run these with `itemlab test`, or on every save with `itemlab test --watch`.

describe("the plane", function()
  ---Throws it level, and gives how far it has come when it lands.
  ---@param speed number m/s
  ---@return number metres
  local function range(speed)
    local world = lab.load("main.scene.lua", { set = { ["plane.throwSpeed"] = speed } })
    local plane = world:item("plane")
    world:grab(plane)
    world:release(plane)
    world:stepUntil(function()
      return plane.position.y <= 0
    end)
    return plane.position.z
  end

  it("glides further than a stone would fly", function()
    local fallTime = math.sqrt(2 * 1.5 / 9.8)
    assert.above(2 * 10 * fallTime, range(10))
  end)

  it("goes further when thrown harder", function()
    assert.above(range(8), range(12))
  end)
end)
