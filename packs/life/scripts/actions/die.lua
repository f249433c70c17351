-- A cell leaves a trace for one generation. Writing nil restores what the definition says.

---@type ActionScript
return {
  run = function(_, cell)
    cell.glyph, cell.color = cell.alive and "·" or nil, "dark_cyan"
    cell.alive = nil
  end,
}
