-- The world of memory_test.c. Whatever allocates belongs in here or in busy.lua.
return {
  title = "Memory",
  legend = { { "Z", "nothing" } },
  items = {
    { name = "busy", script = "busy.lua", shape = "box", grabbable = true, properties = { label = "scene" } },
    { name = "prop", shape = "sphere", position = { require("module").height, 0, 0 } },
  },
  templates = { ball = { shape = "sphere", script = "ball.lua" } },
}
