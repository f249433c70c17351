-- Shows the player's figures and what it carries. The rule `menus` hears the choice.

---@type ActionScript
return {
  cost = 0,
  run = function(world, actor)
    local options = {}
    for index, item in ipairs(actor:items()) do
      options[index] = {
        { item.glyph, color = item.color },
        " " .. item.name,
        { item.label and " " .. item.label or "", color = "grey" },
        value = item,
        description = item.description,
      }
    end
    local figures = "Attack %g   Armour %g   Steps carry %g"
    world:ask("pick_item", {
      title = "Inventory",
      text = figures:format(actor.attack or 1, actor.armour or 0, math.max(actor.tread or 0, 0)),
      options = options,
    })
  end,
}
