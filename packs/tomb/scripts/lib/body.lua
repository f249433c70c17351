local body = {}

---A creature's stat, with what its equipment adds.
function body.total(who, stat)
  local total = who[stat] or 0
  for _, item in pairs(who.worn or {}) do
    if item.holder == who then total = total + (item[stat] or 0) end
  end
  return total
end

---Takes hp, and tells the player. `cause` is a phrase such as "the fire".
function body.hurt(world, victim, damage, cause)
  victim.hp = victim.hp - damage
  local whom = victim == world.player and { "you", color = "red" }
    or { "the ", victim.name, color = victim.color }
  local deed = victim.hp > 0 and { " hits ", whom, " for ", damage } or { " kills ", whom }
  if world.player:can_see(victim) then world:say { (cause:gsub("^%l", string.upper)), deed, "." } end
  world:animate({ { at = victim.pos, tint = "red", strength = 0.7 } }, 60)
  if victim.hp <= 0 then world:emit(victim, "slain", cause) end
end

---Makes items for a creature, and puts on those that it can wear.
function body.equip(world, who, kinds)
  for _, kind in ipairs(kinds) do
    local item = world:spawn(kind, who.pos)
    world:give(who, item)
    if who.worn and item.slot then who.worn[item.slot] = item end
  end
end

return body
