-- News is forgotten when its first teller would forget it, so a rumour cannot go round for ever.

---@type ActionScript
return {
  run = function(world, teller, listener, heap)
    listener:remember("heaps", heap, teller:ttl("heaps", heap), "max")
    world.vars.told = world.vars.told + 1
  end,
}
