--# selene: allow(incorrect_standard_library_use)
-- Builds the standard library that packs see: the pure part of Luau's, with its holes closed.

local host, globals = ...
local charge, out_of_memory, entries = host.charge, host.out_of_memory, host.entries

local type, select, error, unpack = type, select, error, table.unpack
local real_pairs, real_pcall, real_xpcall = pairs, pcall, xpcall

local KEPT = "assert bit32 coroutine error getmetatable ipairs math next rawequal rawget rawlen rawset "
  .. "select setmetatable string table tonumber tostring type unpack utf8 _VERSION"

local sandbox = { ai = host.ai, pos = host.pos, print = host.print }
for name in KEPT:gmatch("%S+") do
  sandbox[name] = globals[name]
end

local format = string.format
function string.format(pattern, ...)
  local count, values = select("#", ...), { ... }
  for i = 1, count do
    if type(values[i]) ~= "number" then values[i] = tostring(values[i]) end
  end
  return format(pattern, unpack(values, 1, count))
end

-- Running out of memory depends on the machine, so no script may catch it and carry on.
local function checked(ok, ...)
  if not ok and ... == "not enough memory" then out_of_memory() end
  return ok, ...
end

function sandbox.pcall(...) return checked(real_pcall(...)) end

function sandbox.xpcall(body, handler, ...)
  local function guarded(problem) return handler(select(2, checked(false, problem))) end
  return checked(real_xpcall(body, guarded, ...))
end

local create, resume = coroutine.create, coroutine.resume
function coroutine.resume(...) return checked(resume(...)) end

local function unwrap(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

function coroutine.wrap(body)
  local thread = create(body)
  return function(...) return unwrap(checked(resume(thread, ...))) end
end

function sandbox.pairs(target) return real_pairs(type(target) == "userdata" and entries(target) or target) end

-- Luau lacks these parts of plain Lua.
local atan2, floor, repeated = math.atan2, math.floor, string.rep
function math.atan(y, x) return atan2(y, x or 1) end

function math.tointeger(value) return type(value) == "number" and value == floor(value) and value or nil end

function math.type(value) return type(value) == "number" and (value % 1 == 0 and "integer" or "float") or nil end

function string.rep(text, times, separator)
  if separator == nil or times < 1 then return repeated(text, times) end
  return repeated(text .. separator, times - 1) .. text
end

-- A builtin is one step whatever its input, and cannot be interrupted. These can take long, so they pay first.
local function metered(library, name, work)
  local builtin = library[name]
  library[name] = function(...)
    local amount = work(...)
    if amount > 1024 then charge(amount / 64) end
    return builtin(...)
  end
end

local function size(value)
  local kind = type(value)
  return kind == "string" and #value or kind == "table" and #value or 1
end

local function count(value) return tonumber(value) or 0 end

local function search(text, wanted) return size(text) * (1 + size(wanted) / 64) end

metered(string, "find", search)
metered(string, "split", search)
metered(string, "rep", function(text, times, between) return (size(text) + size(between)) * count(times) end)
metered(table, "create", function(length) return 16 * count(length) end)
metered(table, "sort", function(list) return 256 * size(list) end)
metered(table, "move", function(_, first, last) return 16 * (count(last) - count(first)) end)

math.random = host.random
function math.randomseed() error("each actor's stream is seeded for you: choose a game's seed with --seed", 2) end

return sandbox
