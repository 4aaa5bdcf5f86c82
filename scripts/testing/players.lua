-- The objects that stand for a world's players in a spec.
local actions = require "testing.actions"
local values = require "testing.values"

---A live, read-only view of a player, who can also be made to act.
---@class lab.Player: lab.Actions
---@field name string
---@field exists boolean
---@field position Vector3
---@field rotation Quaternion
---@field grounded boolean
---@field held lab.Item?
---@field riding lab.Item?

local FIELDS = {
  name = true,
  exists = true,
  position = true,
  rotation = true,
  grounded = true,
  held = true,
  riding = true,
}
local MEMBERS = values.keys(FIELDS)
for _, name in ipairs(values.keys(actions.methods)) do
  MEMBERS[#MEMBERS + 1] = name
end

---@param rig testing.Rig
---@param name string
---@return integer index
local function find(rig, name)
  values.check(name, "string", "a player's name")
  local names = {}
  while rig:readPlayer(#names, "name") ~= name do
    names[#names + 1] = rig:readPlayer(#names, "name") or values.failUnknown("player", name, names)
  end
  return #names
end

---@param rig testing.Rig
---@param index integer
---@param wrap fun(id: integer): lab.Item
---@param send fun(line: string)
---@return lab.Player
local function newPlayer(rig, index, wrap, send)
  local function sendAs(self, line)
    send(index == 0 and line or ('as "%s" %s'):format(self.name, line))
  end

  return setmetatable({}, {
    __index = function(_, key)
      if FIELDS[key] then
        return rig:readPlayer(index, key, wrap)
      elseif key == "send" then
        return sendAs
      elseif actions.methods[key] then
        return actions.methods[key]
      end
      values.failUnknown("player member", key, MEMBERS)
    end,
    __newindex = function(_, key)
      error(("a player's '%s' cannot be assigned"):format(key), 0)
    end,
    __tostring = function(self)
      return ("player '%s'"):format(self.name)
    end,
  })
end

---Gives the function that turns an index into its player's one object.
---@param rig testing.Rig
---@param wrap fun(id: integer): lab.Item
---@param send fun(line: string) takes a line of input for the next tick
---@return fun(index: integer): lab.Player
local function wrapper(rig, wrap, send)
  local byIndex = {}
  return function(index)
    byIndex[index] = byIndex[index] or newPlayer(rig, index, wrap, send)
    return byIndex[index]
  end
end

return { find = find, wrapper = wrapper }
