local body, menu = require("lib/body"), require("lib/menu")

local GAINS = {
  { "Vigour  +10 hp", key = "v", value = "max_hp" },
  { "Power   +1 to blows, a little to shots", key = "p", value = "power" },
  { "Armor   +1 against blows and shots", key = "a", value = "armor" },
  { "Magic   +1 to shots, +4 to fire", key = "m", value = "magic" },
}

---@type Rules
return {
  on_slain = function(world, victim)
    local hero = world.player --[[@as Thing]]
    if victim:is("foe") then hero.xp = hero.xp + victim.xp end
    while hero.hp > 0 and hero.xp >= hero.rank * 20 do
      hero.xp, hero.rank = hero.xp - hero.rank * 20, hero.rank + 1
      world:ask("gain", { title = "You reach level " .. hero.rank, options = GAINS, cancel = false })
    end
  end,
  on_gain = function(_, hero, stat)
    hero[stat] = hero[stat] + (stat == "max_hp" and 10 or 1)
    hero.hp = hero.max_hp
  end,
  on_wear = function(_, item, hero) hero.worn[item.slot] = item end,
  on_sheet = function(world, hero)
    local text = { ("hp     %d of %d"):format(hero.hp, hero.max_hp) }
    for _, stat in ipairs { "power", "armor", "magic", "reach" } do
      table.insert(text, { "\n", stat, "  ", { body.total(hero, stat), color = "yellow" } })
    end
    for _, item in pairs(hero.worn) do
      if item.holder == hero then table.insert(text, { "\n", menu.label(item), "  ", item.description }) end
    end
    world:ask("page", { title = { "Level ", hero.rank, " ", hero.name }, text = text })
  end,
}
