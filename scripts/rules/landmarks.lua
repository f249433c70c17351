-- The player's brain may take over in mid-game, and should then know the stairs that the human has seen.

local LANDMARKS = { "stairs", "upstairs", "gate" }

---@type Rules
return {
  on_turn = function(world)
    local player = world.player
    if not player then return end
    for _, tag in ipairs(LANDMARKS) do
      for _, cell in ipairs(player:cells(tag)) do
        player:remember(tag, cell)
      end
    end
  end,
}
