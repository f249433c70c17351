-- The newborn are brighter, so what moves stands out from what has settled.

---@type ActionScript
return {
  run = function(_, cell)
    cell.glyph, cell.color = "●", cell.alive and "dark_green" or "lime"
    cell.alive = true
  end,
}
