describe("the swarm", function()
  it("keeps every plane aloft, at cruising speed, near its own circle", function()
    local world = lab.load("../../scripts/scenes/swarm.scene.lua")
    world:run(5)
    assert.equal(500, #world:items())
    for _, plane in ipairs(world:items()) do
      local home, position = plane.state.home, plane.position
      assert.near(7, plane.state.velocity:length(), 1)
      assert.near(home.y, position.y, 1.5)
      assert.near(home.x, Vector2(position.x, position.z):length(), 4)
    end
  end)

  it("finds a circle for a plane that starts in the very middle", function()
    local world = lab.load("../../scripts/swarm.lua")
    world:run(20)
    local plane = world:item()
    assert.near(7, plane.state.velocity:length(), 1)
    assert.near(1.5, plane.position.y, 1)
    assert.near(3, Vector2(plane.position.x, plane.position.z):length(), 3)
  end)
end)
