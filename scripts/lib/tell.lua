-- Words for the log, which tells only what the player can see.

---@alias Tone "bad"|"warning"|"good"|"loot"|"story"|"aside"

---@type table<Tone, string>
local COLORS =
  { bad = "red", warning = "orange", good = "lime", loot = "gold", story = "light_blue", aside = "grey" }

local tell = {}

---@param text string
---@param tone? Tone What it means for the player, which decides its colour.
---@return Text
function tell.toned(text, tone) return tone and { text, color = COLORS[tone] } or text end

---@param world World
---@param text string
---@param tone? Tone
function tell.say(world, text, tone) world:say(tell.toned(text, tone)) end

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
---@param tone? Tone
function tell.deed(world, actor, verb, rest, tone)
  if tell.is_seen(world, actor) then tell.say(world, tell.sentence(world, actor, verb, rest), tone) end
end

---"The orc shoves you back.", if either of them is in sight.
---@param world World
---@param actor Thing
---@param verb string
---@param victim Thing
---@param rest string
---@param tone? Tone
function tell.clash(world, actor, verb, victim, rest, tone)
  if tell.is_seen(world, actor) or tell.is_seen(world, victim) then
    tell.say(world, tell.sentence(world, actor, verb, " " .. tell.the(world, victim) .. rest), tone)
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
