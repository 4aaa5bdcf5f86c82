std = "lua54"
max_line_length = 110
codes = true
exclude_files = { "build*/", ".cache/" }
read_globals = { "Vector2", "Vector3", "Quaternion", "Color", "input", "draw", "camera" }
globals = { "item" }
files["tests/spec"] = { ignore = { "113" } }
