-- It must follow courtship at once. The mate then leaves for somewhere else.

---@type ActionScript
return {
  run = function(world, animal, mate)
    if not animal:adjacent(mate) or not animal:remembers("courted", mate) then return false, "not willing" end
    animal:forget("courted")
    animal.matings = animal.matings + 1
    world:place(mate, world:random_free_cell())
    world:say("The animal mates.")
  end,
}
