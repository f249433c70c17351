local body, shape = require("lib/body"), require("lib/shape")

---@type ActionScript
return {
  run = function(world, actor, victim)
    local is_near = actor:adjacent(victim) or actor:distance(victim) <= body.total(actor, "reach")
    if not (is_near and victim:is("fighter")) then return false, "that is out of reach" end
    for _, cell in ipairs(shape.line(actor.pos, victim.pos)) do
      local shot = { at = cell, glyph = "*", sprite = "effects/spark", color = actor.color }
      if cell ~= victim.pos then world:animate { shot } end
    end
    local power, armor = body.total(actor, "power"), body.total(victim, "armor")
    if not actor:adjacent(victim) then power = math.ceil(power * 0.6) + body.total(actor, "magic") end
    local damage = math.max(1, math.random(math.ceil(power / 2), power) - math.random(0, armor))
    body.hurt(world, victim, damage, actor == world.player and "your attack" or "the " .. actor.name)
  end,
}
