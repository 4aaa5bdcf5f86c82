return {
  title = "A pile of spheres",
  description = "Ten thousand spheres between invisible walls, solved by scripts/pile.lua on Particles.",
  legend = { { "Z", "bang the table" } },
  hz = 60,
  camera = { position = { 24, 30, -42 }, target = { 0, 7, 0 } },
  items = { { name = "pile", script = "../pile.lua" } },
}
