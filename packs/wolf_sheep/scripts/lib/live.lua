---Ends an animal's step: it starves, or keeps its energy, or shares that with a newborn.
---@param world World
---@param animal Thing
---@param meal number The energy that it has just eaten.
---@param least number It starves below this.
---@param fertility number
return function(world, animal, meal, least, fertility)
  local energy = animal.energy + meal - 1
  if energy < least then
    world:remove(animal)
  elseif math.random() < fertility then
    animal.energy = energy / 2
    world:spawn(animal.kind, animal.pos, { energy = energy / 2 })
  else
    animal.energy = energy
  end
end
