local TRIP_TURNS = 15

---Heads across country, without looking where it treads.
---@param me Me
---@return Action?
return function(me)
  local way = me:recall("way")[1]
  if not way or way == pos(0, 0) or me.refusal then
    way = pos(math.random(-1, 1), math.random(-1, 1))
    me:forget("way")
    me:remember("way", way, TRIP_TURNS)
  end
  return way == pos(0, 0) and me:wander() or act.move(way)
end
