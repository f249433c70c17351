-- Imps are scattered all over the level. This brings one into view at the start, so that you can watch it at once.

---@type Rules
return {
  on_start = function(world)
    local player, imp = world.player, world:all("imp")[1]
    if not (player and imp) then return end
    for radius = 3, 1, -1 do
      for _, cell in ipairs(world:cells_seen_from(player.pos, radius)) do
        local is_far_enough = player:distance(cell) >= radius
        if is_far_enough and player:can_see(cell) and world:place(imp, cell) then return end
      end
    end
  end,
}
