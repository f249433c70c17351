-- Tells the rule `meter` of each move that is made.

local patches = {}

for _, name in ipairs { "melee", "shove", "slam", "tip", "kindle", "wedge", "throw" } do
  patches["base:actions/" .. name] = function(action)
    return {
      cost = action.cost,
      run = function(world, actor, first, second)
        local move = name == "throw" and first:is("flask") and "flask" or name
        local is_done, reason = action.run(world, actor, first, second)
        if is_done ~= false then world:emit(nil, "count_move", actor, move) end
        return is_done, reason
      end,
    }
  end
end

return patches
