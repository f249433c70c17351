---@type ActionScript
return {
  cost = 50,
  ---@param mark Thing
  run = function(world, thief, mark)
    local loot = mark:items("gold")[1] or mark:items()[1]
    if not thief:adjacent(mark) then return false, "that is too far away" end
    if not loot then return false, "there is nothing to steal" end
    world:give(thief, loot)
    world:say(("The %s steals the %s!"):format(thief.name, loot.name))
  end,
}
