-- The racks never run out.

---@type ActionScript
return {
  run = function(world, picker) world:give(picker, assert(world:spawn("parcel", picker.pos))) end,
}
