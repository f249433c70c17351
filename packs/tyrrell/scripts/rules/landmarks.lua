-- Whatever its brain, the animal remembers the useful places that it sees, and forgets bushes that it finds bare.

local SORTS = { "pool", "berries", "shelter", "den" }

---@type Rules
return {
  on_turn = function(_, animal)
    for _, sort in ipairs(SORTS) do
      local nearest = animal:cells(sort)[1]
      if nearest then animal:remember(sort, nearest) end
    end
    for _, bare in ipairs(animal:cells("twigs")) do
      animal:forget("berries", bare)
    end
  end,
}
