local menu = require("lib/menu")

local function close(world, hero, fate, factor)
  local text = ("Level %d %s, %s floor %d"):format(hero.rank, hero.name, fate, hero.depth)
  local place = menu.add_score(world, { points = (hero.gold + 100 * hero.depth) * factor, text = text })
  world:ask("page", { title = "High scores", text = { text, ".\n\n", menu.scores(world, 10, place) } })
end

---@type Rules
return {
  on_slain = function(world, victim, cause)
    if victim == world.player then close(world, victim, "killed by " .. cause .. " on", 1) end
  end,
  on_leave = function(world, hero)
    if not world:tile_is(hero.pos, "stairs") then return world:say("There are no stairs here.") end
    menu.confirm(world, "retire", "Go home for good, and double your score?")
  end,
  on_retire = function(world, hero, is_sure)
    if not is_sure then return end
    close(world, hero, "came home from", 2)
    world:finish("home")
  end,
}
