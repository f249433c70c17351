-- Turns a behaviour and the settings that a brain gave it into an option.

---What every behaviour takes, besides its own settings.
---@class Settings
---@field [1]? string Its name, if not the behaviour's own.
---@field when? fun(me: Me, target: any): any
---@field score? number|fun(me: Me, target: any): number|false|nil
---@field tries? integer
---@field every? integer
---@field times? number
---@field timeout? number
---@field retry? number
---@field done? fun(me: Me, target: any): any
---@field to? table[]
---@field route? Route|fun(me: Me): Route? How it plans its steps.

-- The node checks these, since it knows which of them its kind takes.
local FOR_THE_NODE = { "when", "score", "tries", "every", "done", "to" }
-- The node also checks these, unless a behaviour has its own setting of the same name.
local DECORATORS = { "times", "timeout", "retry" }

local option = {}

---@param defaults table
---@return string
local function listed(defaults)
  local names = {}
  for name in pairs(defaults) do
    names[#names + 1] = name
  end
  table.sort(names)
  names[#names + 1] = "route"
  return table.concat(names, ", ")
    .. ", "
    .. table.concat(FOR_THE_NODE, ", ")
    .. ", "
    .. table.concat(DECORATORS, ", ")
end

---A function may stand for a tag, and for a route.
---@param key string|integer
---@param value any
---@param default any
---@return boolean
local function fits(key, value, default)
  local may_be_function = key == "route" or key ~= 1 and type(default) == "string"
  return type(value) == type(default) or may_be_function and type(value) == "function"
end

---Fills in the defaults, and blames the brain's line for a mistake.
---@param name string
---@param given? table
---@param defaults table<string, any> False stands for a setting that has no default.
---@return table
function option.settings(name, given, defaults)
  if given ~= nil and type(given) ~= "table" then
    error(("`%s` takes a table of settings: %s"):format(name, listed(defaults)), 3)
  end
  ---@type table<any, any>, table<any, any>
  local settings, known = { name, decorators = {} }, { name, route = {} }
  for _, key in ipairs(FOR_THE_NODE) do
    known[key] = false
  end
  for key, default in pairs(defaults) do
    settings[key], known[key] = default or nil, default
  end
  for key, value in pairs(given or {}) do
    if known[key] == nil and table.find(DECORATORS, key) then
      settings.decorators[key] = value
    elseif known[key] == nil then
      error(("`%s` has no setting `%s`; it takes %s"):format(name, key, listed(defaults)), 3)
    elseif known[key] and not fits(key, value, known[key]) then
      error(
        ("the setting `%s` of `%s` is a %s, not a %s"):format(key, name, type(known[key]), type(value)),
        3
      )
    end
    settings[key] = value
  end
  return settings
end

---@param settings table From `option.settings`.
---@param body { targets?: (fun(me: Me): any[]), run: fun(me: Me, target: any): Action? }
---@return Option
function option.make(settings, body)
  local made = { settings[1], targets = body.targets, run = body.run }
  for _, key in ipairs(FOR_THE_NODE) do
    made[key] = settings[key]
  end
  for key, value in pairs(settings.decorators or {}) do
    made[key] = value
  end
  return made
end

---How a behaviour is to plan its steps in this decision.
---@param me Me
---@param settings table From `option.settings`.
---@return Route?
function option.route(me, settings)
  local route = settings.route
  if type(route) == "function" then return route(me) end
  return route
end

---The targets that a behaviour's `when` and `score` allow, the best first and otherwise in the order given.
---A behaviour that offers only a few targets chooses them with this, so that a bystander cannot hide the rest.
---@param me Me
---@param settings table From `option.settings`.
---@param targets any[]
---@param most integer
---@return any[]
function option.best(me, settings, targets, most)
  local best, scores, is_scored = {}, {}, type(settings.score) == "function"
  for _, target in ipairs(targets) do
    if #best == most and not is_scored then break end
    local is_allowed = not settings.when or settings.when(me, target)
    local score = is_allowed and (not is_scored and 0 or settings.score(me, target))
    if score then
      local place = #best + 1
      while place > 1 and scores[place - 1] < score do
        place = place - 1
      end
      table.insert(best, place, target)
      table.insert(scores, place, score)
      best[most + 1], scores[most + 1] = nil, nil
    end
  end
  return best
end

---The one target to offer. If none is allowed it is the first, so that the trace shows why.
---@param me Me
---@param settings table From `option.settings`.
---@param targets any[]
---@return any[]
function option.one_of(me, settings, targets)
  return { targets[2] and option.best(me, settings, targets, 1)[1] or targets[1] }
end

return option
