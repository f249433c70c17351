-- A team is beaten when it loses its headquarters or its last tank. The outcome is the winner's name, or "draw".

---@param world World
local function count(world)
  world:record("red_tanks", world:count("red_tank"))
  world:record("blue_tanks", world:count("blue_tank"))
end

---@type Rules
return {
  on_start = count,

  on_loss = function(world, lost)
    local is_fatal = lost:is("headquarters") or world:count(lost.team .. "_tank") == 1
    if is_fatal then world.vars[lost.team .. " is beaten"] = true end
  end,

  -- The verdict waits for the end of the turn, since both teams may be beaten in it.
  on_turn_end = function(world)
    count(world)
    local red, blue = world.vars["red is beaten"], world.vars["blue is beaten"]
    if red ~= blue then
      world:finish(red and "blue" or "red")
    elseif red or world.turn >= world.params.time_limit then
      world:finish("draw")
    end
  end,
}
