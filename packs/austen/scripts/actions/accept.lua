local society = require("lib/society")

---@type ActionScript
return {
  ---@param suitor Thing
  run = function(world, actor, suitor)
    if not (society.is_free(actor) and society.is_free(suitor)) then
      return false, "one of them is spoken for"
    end
    society.engage(actor, suitor)
    world:say(("%s is engaged to %s."):format(actor.name, suitor.name))
  end,
}
