local menu, shape = require("lib/menu"), require("lib/shape")

---@type Rules
return {
  on_pack = function(world, hero)
    local options = menu.stacks(
      hero:items(),
      function(item) return hero.worn[item.slot] == item and "in use" end
    )
    world:ask("chosen", { title = "Your pack", options = options })
  end,
  on_chosen = function(world, hero, item)
    if not item or item.range == 0 then return item and act.apply(item, hero.pos) end
    local aim = { title = item.name, pick = "cell", range = item.range, context = item }
    aim.area, aim.default = shape.disc(pos(0, 0), item.radius), (hero:nearest("enemy") or hero).pos
    world:ask("aimed", aim)
  end,
  on_aimed = function(_, _, cell, item) return cell and act.apply(item, cell) end,

  on_heal = function(_, _, hero) hero.hp = math.min(hero.max_hp, hero.hp + 20) end,
  on_might = function(_, _, hero) hero.power = hero.power + 1 end,
  on_haste = function(world, _, hero)
    hero.speed = hero.speed + 100
    world:after(8, hero, "slowed")
  end,
  on_slowed = function(_, hero) hero.speed = hero.speed - 100 end,
}
