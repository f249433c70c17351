-- Says which things a behaviour is about. Every behaviour looks through this, so each takes a function for a tag.

---A tag; a test of each thing in sight, `function(me, other)`; or `function(me)`, which returns the targets itself.
---@alias Selector string|fun(me: Me, other: Thing): any

local selector = {}

---The name under which memories about it are stored.
---@param which Selector
---@return string
function selector.name(which) return type(which) == "string" and which or (ai.check_tag(which)) end

---@param me Me
---@param choose fun(me: Me, other: Thing?): any
---@param candidates Thing[]
---@return Thing[] things Those of the candidates that a function means, in their order.
---@return Pos[] cells Any cells that it gives.
local function among(me, choose, candidates)
  local _, parameters = ai.check_tag(choose)
  local things, cells, is_given = {}, {}, {}
  if parameters < 2 then
    local given = choose(me) or {}
    if given == true then
      error("a function of only `me` must return targets. To test each thing, write `function(me, other)`", 0)
    end
    for _, target in ipairs(type(given) == "table" and given or { given }) do
      is_given[target] = true
      if type(target) == "vector" then table.insert(cells, target) end
    end
  end
  for _, other in ipairs(candidates) do
    if is_given[other] or parameters >= 2 and choose(me, other) then table.insert(things, other) end
  end
  return things, cells
end

---As `me:see`.
---@param me Me
---@param which Selector
---@param radius? number
---@return Thing[]
function selector.see(me, which, radius)
  if type(which) == "string" then return me:see(which, radius) end
  local things, cells = among(me, which, me:see(nil, radius))
  if cells[1] then
    error(selector.name(which) .. " returned a cell, but actors or items are needed here", 0)
  end
  return things
end

---As `me:items`.
---@param me Me
---@param which Selector
---@return Thing[]
function selector.items(me, which)
  if type(which) == "string" then return me:items(which) end
  return (among(me, which, me:items()))
end

---Finds both things and tiles, for a behaviour that accepts either.
---@param me Me
---@param which Selector
---@return Thing[] things
---@return Pos[] cells
function selector.find(me, which)
  if type(which) ~= "string" then return among(me, which, me:see()) end
  return me:see(which), (which == "enemy" or which == "ally") and {} or me:cells(which)
end

---The things and cells from `selector.find`, in one list. A list of targets is returned unchanged.
---@param me Me
---@param which Selector|Target[]
---@return Target[]
function selector.targets(me, which)
  if type(which) == "table" then return which end
  local things, cells = selector.find(me, which)
  return table.move(cells, 1, #cells, #things + 1, things)
end

return selector
