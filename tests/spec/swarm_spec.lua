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
end)
