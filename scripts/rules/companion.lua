-- The player's hound makes way, heals by itself, always knows the way back, and warns of what is unseen.

local tell = require("lib/tell")
local walk = require("lib/walk")

local HEALING_TURNS = 3
local NOSE = 6

---@param world World
---@param hound Thing
---@param player Thing
local function sniff(world, hound, player)
  if hound:remembers("growled") or player:count("monster") > 0 or not player:can_see(hound) then return end
  local at = hound.pos
  for _, other in ipairs(world:all("monster")) do
    local is_near = walk.gap(other.pos, at) <= NOSE and other.hp
    if is_near and not other:is("small") and not hound:remembers("smelt", other) then
      hound:remember("smelt", other, 300)
      hound:remember("growled", true, 25)
      local bearing = tell.bearing(player.pos, other.pos)
      return tell.deed(world, hound, "growl", " at something to the " .. bearing .. ".", "warning")
    end
  end
end

---@type Rules
return {
  on_bump = function(world, self, mover)
    if mover == world.player then return act.swap(self) end
  end,

  on_turn = function(world, self)
    if world.turn % HEALING_TURNS == 0 then self.hp = math.min(self.hp + 1, self.max_hp or self.hp) end
    local player = world.player
    self.scent = player and player.pos
    if player and self.scent then sniff(world, self, player) end
  end,
}
