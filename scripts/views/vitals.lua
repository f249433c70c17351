-- Bars for the player, the hound and the nearest foes, and the status line.

local hazard = require("lib/hazard")
local inventory = require("lib/inventory")
local journey = require("lib/journey")
local signs = require("lib/signs")
local status = require("lib/status")

local MOST_FOES = 2

---Anything else in the game's `hud` is a mod's.
local SHOWN_HERE = { "hp", "max_hp", "status", "depth", "arrows", "gold" }

---@param ui Ui
---@param label string
---@param value Text
---@param color Color
local function figure(ui, label, value, color) ui:status { label, " ", { value, color = color } } end

---@type View
return function(world, ui)
  local player = world.player
  if not (player and player.hp) then return ui:bar("hp", nil, nil) end
  ui:bar("hp", player.hp, player.max_hp, signs.wound_color(player) or "green")
  for _, hound in ipairs(world:all("hound")) do
    ui:bar(hound.name, hound.hp, hound.max_hp, "dark_cyan")
  end
  local foes = 0
  for _, foe in ipairs(player:see("monster")) do
    if foes < MOST_FOES and foe.hp and foe.max_hp and foe.hp < foe.max_hp then
      foes = foes + 1
      ui:bar(foe.name, foe.hp, foe.max_hp, "dark_red")
    end
  end

  figure(ui, "depth", ("%d/%d"):format(journey.depth(world), #world.params.levels), "light_blue")
  ui:hud(SHOWN_HERE)
  -- What is urgent takes the place of the counts, so that the line stays one row high.
  local is_in_danger, statuses = hazard.at(world, player.pos) > 0, player:recall("statuses")
  if is_in_danger then ui:status { " Move! ", color = "white", background = "dark_red" } end
  for _, name in ipairs(statuses) do
    ui:status(status.badge(player, name))
  end
  if is_in_danger or statuses[1] then return end
  figure(ui, "arrows", inventory.count(player, "arrows"), "white")
  figure(ui, "gold", inventory.count(player, "gold"), "gold")
  if player:items("egg")[1] then ui:status { "egg", color = "yellow" } end
end
