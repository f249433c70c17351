local body, menu = require("lib/body"), require("lib/menu")

local BANNER =
  "▀▀█▀▀ █▀▀▀█ █▄ ▄█ █▀▀▄\n  █   █   █ █ ▀ █ █▀▀▄\n  █   █▄▄▄█ █   █ █▄▄▀"

---@type Rules
return {
  on_start = function(world)
    local text = { { BANNER, color = "orange" }, "\n\n", menu.scores(world, 3), "\n\nWho goes down?" }
    world:ask("class", { text = text, options = world.params.classes, cancel = false })
  end,
  on_class = function(world, hero, class)
    hero.name = class.name
    body.equip(world, hero, class.kit)
    world:say { "Walk into people to talk. i: items, c: character, f: shoot, >: stairs.", color = "yellow" }
  end,
}
