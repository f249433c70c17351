-- Spawns the pawns, and does the work that the param `work` names, `count` times in each turn.

local BOLT = { { at = pos(1, 1), glyph = "*", color = "yellow" }, { at = pos(2, 1), tint = "orange" } }

---@param world World
local function ask(world) world:ask("answered", { title = "Go on?", options = { "Yes", "No" } }) end

---@param world World
---@return Thing
local function spawn(world)
  return assert(world:spawn("pawn", assert(world:random_free_cell()), { brain = world.params.brain }))
end

---@type table<string, fun(world: World, nth: integer)>
local REPEATED = {
  questions = ask,
  animations = function(world) world:animate { BOLT, BOLT, BOLT } end,
  text = function(world, nth) world:say { "You take ", { nth, color = "red" }, " damage." } end,
  unlocks = function(world, nth) world.profile["unlock " .. nth] = world.turn end,
  metrics = function(world, nth)
    local name = "metric " .. nth
    world:record(name, (world:metric(name) or 0) + 1)
  end,
}

---@type table<string, fun(world: World, count: integer)>
local WHOLE = {
  options = function(world, count)
    local options = {}
    for nth = 1, count do
      options[nth] = { "Option " .. nth, value = nth, description = "It is one of many." }
    end
    if count > 0 then world:ask("answered", { options = options }) end
  end,
  scores = function(world)
    world.profile.scores = world.profile.scores or {}
    table.insert(world.profile.scores, { points = world.turn })
  end,
  companions = function(world)
    world:go_to(world.turn % 2 == 1 and "annex" or "hall", nil, { with = world:all("pawn") })
  end,
  spend = function(world)
    for _, pawn in ipairs(world:all("pawn")) do
      world:spend(pawn, 50)
    end
  end,
  -- Each pawn takes a dislike to another, and a tenth of the pawns are replaced.
  grudges = function(world)
    local pawns = world:all("pawn")
    for _, pawn in ipairs(pawns) do
      local other = pawns[math.random(#pawns)]
      if other ~= pawn then world:set_relation(pawn, other, "enemy") end
    end
    for nth = 10, #pawns, 10 do
      world:remove(pawns[nth])
      spawn(world)
    end
  end,
}

---@type Rules
return {
  on_start = function(world)
    local params = world.params
    world.player.brain = params.lead
    for nth = 1, params.pawns do
      local pawn = spawn(world)
      if params.work == "teams" then
        pawn.team = "team " .. nth
        world:set_relation(pawn.team, "team " .. nth + 1, "ally")
      end
    end
    if params.work == "dialogue" then ask(world) end
  end,

  on_answered = function(world)
    if world.params.work == "dialogue" then ask(world) end
  end,

  on_turn_end = function(world)
    local work, count = world.params.work, world.params.count
    if WHOLE[work] then return WHOLE[work](world, count) end
    for nth = 1, REPEATED[work] and count or 0 do
      REPEATED[work](world, nth)
    end
  end,
}
