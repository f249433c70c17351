---@param me Me
local function is_outnumbered(me) return me:count("enemy") > me:count("ally") end

---@param me Me
local function wander(me) return me:wander() end

return ai.brp {
  { "freeze", when = is_outnumbered, run = act.wait },
  { "wander", run = wander },
}
