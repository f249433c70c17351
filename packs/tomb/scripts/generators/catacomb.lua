---@type Generator
return function(map)
  local depth = map.copy
  for _, room in ipairs(map:dig(depth % 4 == 0 and "caves" or depth % 2 == 0 and "suites" or "rooms")) do
    if #room.cells > 30 then map:set(room.centre, "brazier") end
  end
  map:scatter("deep", math.floor(depth * 0.7))
end
