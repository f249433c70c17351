-- A basic reactive plan, with the goal at the top. The first step that can act does, so whatever is already
-- done is skipped, and whatever comes undone is done again. No step says which comes next.

local society = require("lib/society")
local walk = require("lib/walk")

---@param me Me
local function is_with_fiance(me) return society.is_with(me, me.fiance) end

---Someone whose attentions have been noticed, and who could be accepted.
---@param me Me
---@return Thing?
local function admirer(me)
  for _, suitor in ipairs(me:recall("attention")) do
    if society.is_eligible(me, suitor) then return suitor end
  end
  return nil
end

local flirting = ai.utility {
  stickiness = 0.1,
  {
    "with",
    targets = function(me) return me:see(me.seeks) end,
    score = function(me, other)
      local is_fresh = society.is_eligible(me, other) and not me:remembers("spoke to", other)
      return is_fresh and society.regard(me, other) - 0.01 * me:distance(other)
    end,
    run = function(me, other) return me:adjacent(other) and act.flirt(other) or walk.toward(me, other) end,
  },
}

return ai.brp {
  goal = function(me) return me.spouse end,
  {
    "marry",
    when = function(me) return is_with_fiance(me) and me:tile_is(me.pos, "church") end,
    run = function() return act.marry() end,
  },
  {
    "go to church",
    when = is_with_fiance,
    run = function(me) return walk.toward(me, me:cells("altar")[1]) end,
  },
  {
    "go to fiancé",
    when = function(me) return me.fiance end,
    run = function(me) return walk.toward(me, me.fiance) end,
  },
  {
    "become engaged",
    when = function(me) return not me.fiance and admirer(me) end,
    run = function(me) return act.accept(admirer(me)) end,
  },
  { "flirt", when = society.is_free, run = flirting },
}
