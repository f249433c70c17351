-- The dungeon's light: each level's own gloom, the player's torch, and whatever burns or glows.

local light = require("lib/light")
local status = require("lib/status")

local GLOOM = {
  ["base:halls"] = 0x9894a4,
  ["base:warren"] = 0x9c8c78,
  ["base:cave"] = 0x789c98,
  ["base:crypt"] = 0x7884b4,
  ["base:temple"] = 0x9c80ac,
  ["base:lair"] = 0xac7c70,
}

---@type LightSource[]
local GLOWING = {
  { tag = "brazier", color = 0xff8c28, radius = 5 },
  { tag = "flames", color = 0xff6414, radius = 3, brightness = 0.6 },
  { tag = "puffball", color = 0x64ff50, radius = 2, brightness = 0.6 },
  { tag = "water", color = 0x3c78ff, radius = 2, brightness = 0.25 },
  { tag = "egg", color = 0xffdc50, radius = 4 },
  { tag = "wyrm", color = 0xff2850, radius = 4 },
}

---@type View
return function(world, ui)
  local player, sources = world.player, table.clone(GLOWING)
  if not (player and player.exists) then return end
  local torch = { at = player, color = 0xffdca0, radius = 6, brightness = 0.55 }
  if status.has(player, "light") then torch = { at = player, color = "white", radius = 16 } end
  if status.has(player, "shade") then torch = { at = player, color = "purple", radius = 4 } end
  table.insert(sources, torch)
  for _, thing in ipairs(world:all()) do
    if status.shows(thing, "burning") then
      table.insert(sources, { at = thing, color = 0xff6414, radius = 3 })
    end
  end
  light.draw(world, ui, sources, { ambient = GLOOM[world.level], memory = 0xe0e0ff })
end
