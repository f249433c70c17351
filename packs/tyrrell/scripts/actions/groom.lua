---@type ActionScript
return {
  run = function(_, animal) animal.dirt = math.max(animal.dirt - 0.08, 0) end,
}
