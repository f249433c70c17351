-- Takes the free cell with the most sugar along its row and column: the nearest of equals, and then any of those.

local DIRECTIONS = { pos(1, 0), pos(-1, 0), pos(0, 1), pos(0, -1) }

---@param me Me
return function(me)
  local here = me.pos
  local best, most, nearest, ties = here, me:amount("sugar"), 0, 1
  for distance = 1, me.vision do
    for way = 1, 4 do
      local cell = here + DIRECTIONS[way] * distance
      local sugar = me:amount("sugar", cell)
      if sugar >= most and (sugar > most or distance == nearest) and not me:at(cell)[1] then
        ties = sugar > most and 1 or ties + 1
        if ties == 1 or math.random(ties) == 1 then best = cell end
        most, nearest = sugar, distance
      end
    end
  end
  return act.harvest(best)
end
