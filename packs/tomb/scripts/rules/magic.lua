local body, gas = require("lib/body"), require("lib/gas")

---A handler that flashes over an item's area, and calls `touch` for each fighter there.
local function blast(touch)
  return function(world, item, hero, centre)
    local flash = {}
    for index, cell in ipairs(world:cells_seen_from(centre, item.radius)) do
      flash[index] =
        { at = cell, glyph = "*", sprite = "effects/burst", color = item.color, tint = item.color }
      local victim = world:at(cell, "fighter")[1]
      if victim then touch(world, victim, body.total(hero, "magic")) end
    end
    world:animate({ flash }, 200)
  end
end

local function convert(victim, team, color)
  if victim:is("foe") then
    victim.team, victim.color = team, color
  end
end

---@type Rules
return {
  on_fire = blast(function(world, victim, magic) body.hurt(world, victim, 12 + 4 * magic, "the fire") end),
  on_charm = blast(function(_, victim) convert(victim, "living", "pink") end),
  on_madden = blast(function(_, victim) convert(victim, "mad " .. victim.id, "cyan") end),
  on_fumes = function(world, _, _, cell) gas.release(world, "fumes", cell, 90) end,
  on_slain = function(world, victim)
    return victim:is("bloat") and gas.release(world, "fumes", victim.pos, 35)
  end,
  on_turn = function(world)
    for _, cell in ipairs(gas.spread(world, "fumes")) do
      local victim = world:at(cell, "fighter")[1]
      if victim then body.hurt(world, victim, 2, "the poison") end
    end
  end,
}
