-- Words for the log, which tells only what the player can see.

local tell = {}

---@param world World
---@param thing Thing
---@return string
function tell.the(world, thing) return thing == world.player and "you" or "the " .. thing.name end

---@param world World
---@param target Target
---@return boolean
function tell.is_seen(world, target)
  local player = world.player
  return player ~= nil and (target == player or player:can_see(target))
end

---"You drink the potion.", or "The orc drinks the potion."
---@param world World
---@param actor Thing
---@param verb string As it follows "you".
---@param rest string What follows it, with any space and the full stop.
---@return string
function tell.sentence(world, actor, verb, rest)
  if actor == world.player then return "You " .. verb .. rest end
  local ending = (verb:match("[sc]h$") or verb:match("[sxo]$")) and "es" or "s"
  return ("The %s %s%s"):format(actor.name, verb == "are" and "is" or verb .. ending, rest)
end

---Says that sentence, if the actor is in sight.
---@param world World
---@param actor Thing
---@param verb string
---@param rest string
function tell.deed(world, actor, verb, rest)
  if tell.is_seen(world, actor) then world:say(tell.sentence(world, actor, verb, rest)) end
end

---"The orc shoves you back.", if either of them is in sight.
---@param world World
---@param actor Thing
---@param verb string
---@param victim Thing
---@param rest string
function tell.clash(world, actor, verb, victim, rest)
  if tell.is_seen(world, actor) or tell.is_seen(world, victim) then
    world:say(tell.sentence(world, actor, verb, " " .. tell.the(world, victim) .. rest))
  end
end

---Such as "north-east".
---@param from Pos
---@param to Pos
---@return string
function tell.bearing(from, to)
  local names = { "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east" }
  return names[math.floor(math.atan(to.y - from.y, to.x - from.x) / (math.pi / 4) + 0.5) % 8 + 1]
end

return tell
