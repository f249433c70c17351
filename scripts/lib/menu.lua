-- The menus that most games need, made with `world:ask`.

local menu = {}

---A thing's glyph and name, in its colour.
---@param thing Thing
---@return Span
function menu.label(thing) return { thing.glyph, " ", thing.name, color = thing.color } end

---An option for each different item, with a count where there are several. Its value is the first of them.
---@param items Thing[]
---@param note? fun(item: Thing): string|false|nil Shown after the name. Items stack only if their notes are equal.
---@return QuestionOption[]
function menu.stacks(items, note)
  local options, stacks = {}, {}
  for _, item in ipairs(items) do
    local words = note and note(item) or ""
    local key = item.name .. "\n" .. words
    local stack = stacks[key] or { place = #options + 1, first = item, count = 0 }
    stacks[key], stack.count = stack, stack.count + 1
    options[stack.place] = {
      menu.label(stack.first),
      stack.count > 1 and " ×" .. stack.count or "",
      { words ~= "" and "  " .. words or "", color = "grey" },
      value = stack.first,
      description = stack.first.description,
    }
  end
  return options
end

---Asks for `y` or `n`. The handler gets true for yes. If no person is playing, the answer is no.
---@param world World
---@param event string
---@param text Text
---@param context? any
function menu.confirm(world, event, text, context)
  local options = { { "Yes", key = "y", value = true }, { "No", key = "n", value = false } }
  world:ask(event, { text = text, options = options, default = false, context = context })
end

---An `on_bump` for a game or a level, which hears every bump, of tiles too.
---@param tag string
---@param meet fun(world: World, player: Thing, other: Thing)
---@return fun(world: World, bumped: any, mover: Thing)
local function on_meeting(tag, meet)
  ai.check_tag(tag)
  return function(world, bumped, mover)
    if mover == world.player and type(bumped) == "userdata" and bumped:is(tag) then
      meet(world, mover, bumped)
    end
  end
end

---@class Reply
---@field [1] string What the player says.
---@field to? string The topic that follows. Without one, the talk ends.
---@field when? fun(world: World, player: Thing, speaker: Thing): any It is offered only while this holds.
---@field run? fun(world: World, player: Thing, speaker: Thing) What saying it does.

---@class Topic
---@field text Text What the speaker says.
---@field [integer] Reply

---Rules for a game or a level: walking into an actor that has the tag starts a talk, at the topic `start`.
---@param tag string
---@param topics table<string, Topic>
---@return Rules
function menu.dialogue(tag, topics)
  if not topics.start then error("a dialogue needs a topic called `start`", 2) end
  for _, topic in pairs(topics) do
    for _, reply in ipairs(topic) do
      if reply.to and not topics[reply.to] then error(("there is no topic `%s`"):format(reply.to), 2) end
    end
  end

  local function is_offered(reply, ...) return not reply.when or reply.when(...) end
  local function talk(world, player, speaker, name)
    local options = {}
    for _, reply in ipairs(topics[name]) do
      if is_offered(reply, world, player, speaker) then options[#options + 1] = reply[1] end
    end
    options[#options + 1] = { "Goodbye.", value = false }
    local title, context = menu.label(speaker), { speaker = speaker, topic = name }
    world:ask(
      tag,
      { title = title, text = topics[name].text, options = options, default = false, context = context }
    )
  end

  return {
    on_bump = on_meeting(tag, function(world, player, speaker) talk(world, player, speaker, "start") end),
    -- A reply is found by its words, since a reload may have changed the topics while the question was open.
    ["on_" .. tag] = function(world, player, words, context)
      for _, reply in ipairs(topics[context.topic] or {}) do
        if reply[1] == words and is_offered(reply, world, player, context.speaker) then
          if reply.run then reply.run(world, player, context.speaker) end
          if reply.to then talk(world, player, context.speaker, reply.to) end
          return
        end
      end
    end,
  }
end

---@class ShopSettings
---@field money string The player's stat that pays.
---@field price fun(item: Thing): integer What the shop asks for an item.
---@field offer? fun(item: Thing): integer|false|nil What it pays for one, if it wants it. Without this, it only sells.
---@field text? Text What the keeper says.

---Rules for a game or a level: walking into an actor that has the tag offers all that it carries for sale.
---@param tag string
---@param shop ShopSettings
---@return Rules
function menu.shop(tag, shop)
  if not (shop.money and shop.price) then error("a shop needs `money` and `price`", 2) end
  local offer = shop.offer or function() end
  local function show(world, player, keeper, is_selling)
    local purse, price, wares = player[shop.money], is_selling and offer or shop.price, {}
    for _, item in ipairs((is_selling and player or keeper):items()) do
      if price(item) then wares[#wares + 1] = item end
    end
    local options = menu.stacks(wares, function(item) return price(item) .. " " .. shop.money end)
    for _, option in ipairs(options) do
      option.disabled = not is_selling and price(option.value) > purse and "too expensive"
    end
    if shop.offer then
      table.insert(options, { is_selling and "Buy" or "Sell", key = "/", value = "switch" })
    end
    table.insert(options, { "Leave", key = ".", value = false })
    world:ask(tag, {
      title = { menu.label(keeper), is_selling and " buys" or " sells" },
      text = {
        shop.text and { shop.text, "\n" } or "",
        "You have ",
        { purse, " ", shop.money, color = "gold" },
        ".",
      },
      options = options,
      default = false,
      context = { keeper = keeper, is_selling = is_selling },
    })
  end

  return {
    on_bump = on_meeting(tag, function(world, player, keeper) show(world, player, keeper, false) end),
    ["on_" .. tag] = function(world, player, choice, context)
      local keeper, is_selling = context.keeper, context.is_selling
      if not choice then return end
      if choice == "switch" then return show(world, player, keeper, not is_selling) end
      player[shop.money] = player[shop.money] + (is_selling and offer(choice) or -shop.price(choice))
      world:give(is_selling and keeper or player, choice)
      world:say { is_selling and "You sell the " or "You buy the ", { choice.name, color = choice.color }, "." }
      show(world, player, keeper, is_selling)
    end,
  }
end

---@class Score
---@field points number
---@field text Text Who it was, and how the run ended.

---A copy with the best first, and the older first among equals. Two runs at once may leave the profile unsorted.
---@param scores Score[]?
---@param most integer
---@return Score[]
local function best(scores, most)
  local sorted = {}
  for _, score in ipairs(scores or {}) do
    local place = #sorted + 1
    while place > 1 and sorted[place - 1].points < score.points do
      place = place - 1
    end
    table.insert(sorted, place, score)
  end
  return table.move(sorted, 1, math.min(most, #sorted), 1, {})
end

local SCORES_KEPT = 10

---Adds a run to `world.profile.scores`, which keeps the ten best.
---@param world World
---@param score Score
---@return integer? place Nil if it is not among them.
function menu.add_score(world, score)
  local scores, place = best(world.profile.scores, SCORES_KEPT), 1
  while scores[place] and scores[place].points >= score.points do
    place = place + 1
  end
  table.insert(scores, place, score)
  world.profile.scores = best(scores, SCORES_KEPT)
  return place <= SCORES_KEPT and place or nil
end

---The table of high scores, as text for a page.
---@param world World
---@param most? integer How many to show. The default is all.
---@param marked? integer A place to highlight.
---@return Text
function menu.scores(world, most, marked)
  local lines = {}
  for place, score in ipairs(best(world.profile.scores, most or SCORES_KEPT)) do
    local start = ("%s%2d. %6s  "):format(place > 1 and "\n" or "", place, tostring(score.points))
    lines[place] = { start, score.text, color = place == marked and "yellow" or "light_grey" }
  end
  return lines[1] and lines or "There are no scores yet."
end

return menu
