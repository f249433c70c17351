local LOOKS = { "red", "blue", "green", "yellow", "purple", "orange", "white" }

---@type Rules
return {
  on_spawn = function(world, potion)
    local vars = world.vars
    vars.unused, vars.looks, vars.known = vars.unused or LOOKS, vars.looks or {}, vars.known or {}
    vars.looks[potion.kind] = vars.looks[potion.kind] or table.remove(vars.unused, math.random(#vars.unused))
    potion.color = vars.looks[potion.kind]
    if vars.known[potion.kind] then return end
    potion.name, potion.description, potion.range = potion.color .. " potion", "Drink it to find out.", 0
  end,
  on_used = function(world, potion)
    if world.vars.known[potion.kind] then return end
    world.vars.known[potion.kind] = true
    for _, other in ipairs(world:all("flask")) do
      if other.kind == potion.kind then
        other.name, other.description, other.range = nil, nil, nil
      end
    end
    world:say { "It was a ", { potion.name, color = potion.color }, ". ", potion.description }
  end,
}
