---@type ActionScript
return {
  run = function(_, animal, mate)
    if not animal:adjacent(mate) then return false, "too far" end
    if animal.dirt > 0.5 then return false, "too dirty" end
    animal:remember("courted", mate, 2)
  end,
}
