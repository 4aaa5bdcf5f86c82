-- Gives each ball of a template its own colour, by the number in its name. It has no work to do in a tick.

local PALETTE = {
  Color(0.95, 0.45, 0.25),
  Color(0.98, 0.78, 0.25),
  Color(0.25, 0.7, 0.68),
  Color(0.94, 0.92, 0.86),
  Color(0.3, 0.5, 0.9),
  Color(0.88, 0.3, 0.4),
}

local number = tonumber(item.name:match("%d+$")) or 0
item:material("ball"):setBaseColor(PALETTE[number % #PALETTE + 1])
