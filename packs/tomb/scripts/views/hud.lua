local total = require("lib/body").total

---@type View
return function(world, ui)
  local hero = world.player
  ui:bar("hp", math.max(0, hero.hp), hero.max_hp, hero.hp > hero.max_hp / 3 and "green" or "red")
  ui:bar("xp", hero.xp, hero.rank * 20, "purple")
  ui:status { "power ", total(hero, "power"), "  armor ", total(hero, "armor") }
  ui:status { { hero.gold, " gold", color = "gold" }, { hero.speed > 100 and "  fast" or "", color = "cyan" } }
end
