---@meta
--# selene: allow(unused_variable, incorrect_standard_library_use, unscoped_variables, global_usage)
-- The sandbox's library, where it differs from that of Lua 5.1.

_G = {}
_VERSION = "Luau"

---@generic T
---@param value? T
---@param message? any
---@param ... any
---@return T
---@return any ...
function assert(value, message, ...) end

---@param message any
---@param level? integer
function error(message, level) end

---@param value any
---@return table
function getmetatable(value) end

---@param target table
---@param metatable? table
---@return table
function setmetatable(target, metatable) end

---@generic T: table, V
---@param list T
---@return fun(list: V[], index?: integer): integer, V
---@return T
---@return integer
function ipairs(list) end

---@generic T: table, K, V
---@param map T
---@return fun(map: table<K, V>, key?: K): K, V
---@return T
function pairs(map) end

---@generic K, V
---@param map table<K, V>
---@param key? K
---@return K?
---@return V?
function next(map, key) end

---@param body function
---@param ... any
---@return boolean
---@return any ...
function pcall(body, ...) end

---@param body function
---@param handler function
---@param ... any
---@return boolean
---@return any ...
function xpcall(body, handler, ...) end

---@param ... any
function print(...) end

---@param path string
---@return unknown
function require(path) end

---@param index integer|"#"
---@param ... any
---@return any ...
function select(index, ...) end

---@overload fun(text: string, base: integer): integer?
---@param value any
---@return number?
function tonumber(value) end

---@param value any
---@return string
function tostring(value) end

---@param value any
---@return "nil"|"boolean"|"number"|"string"|"table"|"function"|"thread"|"userdata"|"vector"
function type(value) end

---@generic T
---@param list T[]
---@param first? integer
---@param last? integer
---@return T ...
function unpack(list, first, last) end

---@param a any
---@param b any
---@return boolean
function rawequal(a, b) end

---@param map table
---@param key any
---@return any
function rawget(map, key) end

---@param value table|string
---@return integer
function rawlen(value) end

---@param map table
---@param key any
---@param value any
---@return table
function rawset(map, key, value) end

---@class bit32lib
---@field band fun(...: number): integer
---@field bor fun(...: number): integer
---@field bxor fun(...: number): integer
---@field btest fun(...: number): boolean
---@field bnot fun(x: number): integer
---@field byteswap fun(x: number): integer
---@field countlz fun(x: number): integer
---@field countrz fun(x: number): integer
---@field arshift fun(x: number, by: number): integer
---@field lrotate fun(x: number, by: number): integer
---@field lshift fun(x: number, by: number): integer
---@field rrotate fun(x: number, by: number): integer
---@field rshift fun(x: number, by: number): integer
---@field extract fun(x: number, first: number, width?: number): integer
---@field replace fun(x: number, bits: number, first: number, width?: number): integer
bit32 = {}

---@class utf8lib
---@field charpattern string
---@field char fun(...: integer): string
---@field codepoint fun(text: string, first?: integer, last?: integer): ...: integer
---@field codes fun(text: string): fun(): integer, integer
---@field len fun(text: string, first?: integer, last?: integer): integer?, integer?
---@field offset fun(text: string, nth: integer, from?: integer): integer?
utf8 = {}

---@class mathlib
---@field atan fun(y: number, x?: number): number
---@field clamp fun(x: number, low: number, high: number): number
---@field isfinite fun(x: number): boolean
---@field isinf fun(x: number): boolean
---@field isnan fun(x: number): boolean
---@field lerp fun(from: number, to: number, share: number): number
---@field log fun(x: number, base?: number): number
---@field map fun(x: number, low: number, high: number, new_low: number, new_high: number): number
---@field noise fun(x: number, y?: number, z?: number): number
---@field round fun(x: number): integer
---@field sign fun(x: number): integer
---@field e number
---@field nan number
---@field phi number
---@field sqrt2 number
---@field tau number

---@class stringlib
---@field rep fun(text: string, times: integer, separator?: string): string
---@field split fun(text: string, separator?: string): string[]

---@class tablelib
---@field clear fun(map: table)
---@field clone fun(map: table): table
---@field freeze fun(map: table): table
---@field find fun(list: table, value: any, from?: integer): integer?
---@field isfrozen fun(map: table): boolean

-- The server would call these deprecated, unless they are assigned to.

---@type fun(x: any): integer?
math.tointeger = function() end

---@type fun(x: any): "integer"|"float"|nil
math.type = function() end

---@type fun(format: string, ...: any): string
string.pack = function() end

---@type fun(format: string): integer
string.packsize = function() end

---@type fun(format: string, text: string, from?: integer): ...: any
string.unpack = function() end

---@type fun(length: integer, value?: any): table
table.create = function() end

---@type fun(from: table, first: integer, last: integer, at: integer, to?: table): table
table.move = function() end

---@type fun(...: any): table
table.pack = function() end

---@type fun(list: table, first?: integer, last?: integer): ...: any
table.unpack = function() end

---@type fun(thread: thread): boolean, any
coroutine.close = function() end

---@type fun(): boolean
coroutine.isyieldable = function() end
