-- Weighs a safety map against the way to food. All walkers hear of the same two cells, which are new in each turn.

---@param me Me
return function(me)
  local news = me:recall("news")[1]
  local safety = (me:distances(news.threat) * -1.2):relax()
  return me:step_down(safety * 2 + me:distances(news.food))
end
