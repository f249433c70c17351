---@type ActionScript
return {
  run = function(world, picker)
    if picker.pos ~= picker.dock then return false, "this is not its dock" end
    local parcels = picker:items("parcel")
    for _, parcel in ipairs(parcels) do
      world:remove(parcel)
    end
    world:emit(picker, "delivery", #parcels)
  end,
}
