-- Tells when something that was built from properties has to be built again.

local changes = {}

---True at the first call, and whenever the values differ from the last call's. A reload is no change.
---@param key string where in `item.state` the values are remembered
---@param values any[] Sendable ones
---@return boolean
function changes.since(key, values)
  local text = json.encode(values)
  if item.state[key] == text then
    return false
  end
  item.state[key] = text
  return true
end

return changes
