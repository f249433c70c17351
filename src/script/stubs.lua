---@meta
--# selene: allow(unused_variable)

---A cell or a direction. Positions are values: they compare, add, subtract, scale and work as table keys.
---@class Pos
---@field x integer
---@field y integer
---@operator add(Pos): Pos
---@operator sub(Pos): Pos
---@operator mul(number): Pos
---@operator div(number): Pos
---@operator unm: Pos
---@operator concat(string): string

---What a brain returns. It is valid for this decision only.
---@class Action

---@alias Target Thing|Pos
---@alias Fact boolean|number|string|Pos|Thing|table<any, any>
---@alias Combine "replace"|"keep"|"add"|"min"|"max"
---@alias Condition fun(me: Me, target: any): boolean|Target|nil
---@alias Brain Node|fun(me: Me, target: any): Action|boolean|nil

---What `me:draw` shows.
---@alias Drawable Field|Target[]|table<Target, number|boolean>

---A colour's name, "#rrggbb" or 0xrrggbb.
---@alias Color string|integer

---A list of texts, which are joined. Its colours apply to the texts that have no colour of their own.
---@class Span
---@field [integer] Text
---@field color? Color
---@field background? Color

---@alias Text string|number|Pos|Thing|Span

---A sprite with its own settings, instead of the settings of its sheet.
---@class Sprite
---@field image string A PNG under art/, such as "orc", or a cell of one, such as "tiles#17" or "tiles#3,2".
---@field tint? boolean Whether it is multiplied by the colour.
---@field rotate? boolean Whether it is drawn facing up, and is turned to a thing's `facing`.

---What is drawn over a cell.
---@class Style
---@field glyph? string|integer|false
---@field color? Color|false
---@field background? Color|false
---@field light? Color|false Multiplies both colours: white changes nothing.
---@field tint? Color|false A transparent colour over the cell.
---@field strength? number How strong the tint is, from 0 to 1. The default is 0.3.
---@field remembered? boolean In a view: it is also drawn if the player only remembers the cell.
---@field sprite? string|Sprite|false Drawn over what the cell holds. The terminal ignores it.

---One cell of an animation's frame.
---@class Mark: Style
---@field at Target

---@class Gradient
---@field range? number[] The values of the first colour and the last. The default spans 0 and the values in sight.
---@field colors? Color[] "clear" is the cell's own background.

---What a file under scripts/views/ returns.
---@alias View fun(world: World, ui: Ui)

---@class Route
---@field avoid? Target[] Cells not to enter.
---@field costs? table<string, number> Costs by tile tag. A path may go through a solid tile that has a cost here.
---@field unseen? number With `knows: seen`: the cost of a cell that the actor has never seen. Without this, paths avoid such cells.
---@field extra? Values It is added to each cell's cost.

---@class Search: Route
---@field limit? number Cells that cost more than this count as unreachable.

---A field, an amount's name, the same number everywhere, or numbers by cell with 0 elsewhere.
---@alias Values Field|string|number|table<Target, number>

---Targets, or a table from each target to its starting value.
---@alias Sources Target|Target[]|table<Target, number|boolean>

---@alias Relation "enemy"|"ally"|"neutral"

---A label, with what choosing it means.
---@class QuestionOption: Span
---@field value? any What the handler gets. The default is the label.
---@field key? string|integer One character. The default is the next free letter.
---@field disabled? Text|boolean Why it cannot be chosen.
---@field description? Text It is shown while the option is highlighted.

---With neither `options` nor `pick`, it is a page to read.
---@class Question
---@field title? Text
---@field text? Text
---@field options? (QuestionOption|Text|false)[]
---@field pick? "cell"|"direction"|"actor"|"item"|"text"
---@field range? number How far from the player the cell or actor may be.
---@field area? Pos[] Offsets to show around the cursor.
---@field tag? string What the item or actor must be.
---@field cancel? boolean If false, Esc does not close it.
---@field default? any The answer that is used when no person is playing.
---@field context? any A fact that the handler gets after the value.

---One of a node's options.
---@class Option
---@field [1] string Its name, which is unique among its siblings.
---@field run Brain Returns an action, true if it has succeeded without one, or nil if it cannot act.
---@field targets? fun(me: Me, outer: any): any[]? The option is considered once for each target.
---@field score? number|fun(me: Me, target: any): number|false|nil In `ai.utility`. Nil or false means that the option is not available.
---@field when? Condition In any node but `ai.sequence` and `ai.fsm`.
---@field done? Condition In `ai.sequence`: the step is repeated until this is true.
---@field to? Transition[] In `ai.fsm`.
---@field tries? integer After this many consecutive choices, it is skipped until its node returns nil or is left.
---@field every? integer After it acts, it is not available for this many turns.
---@field times? number It succeeds once its `run` has succeeded this many times.
---@field timeout? number It goes on until it succeeds, and fails if that takes more than this many turns.
---@field retry? number After a failure or a refusal it is tried again, up to this many times.
---@field restart? boolean After an interruption it starts from the beginning.

---@class Transition
---@field [1] string The state to go to.
---@field when? Condition

---@class Options
---@field [integer] Option
---@field goal? Condition While this is true, the node returns nil.
---@field tie? number In `ai.utility`: the winner is chosen at random from the scores that are this close to the best. The default is 0.001.
---@field stickiness? number In `ai.utility`: what is added to the last winner's score.
---@field need? integer In `ai.parallel`: how many options must succeed. The default is all.

---Does one step of a routine, and returns its result.
---@alias Step fun(name: string, what: Action|Node|(fun(me: Me, target: any): any), options?: { timeout: number }): any

---@class RoutineOptions
---@field timeout? number For how many turns it stays at a step that cannot act. The default is 10.
---@field goal? Condition While this is true, it returns nil and goes back to its start.

---What a file under scripts/actions/ returns.
---@class ActionScript
---@field cost? integer The default is 100.
---@field run fun(world: World, actor: Thing, ...: any): false?, string? Returns false and a reason to refuse.

---What a file under scripts/rules/ returns. A game's or level's `on_start`, `on_turn` and `on_turn_end` get no `self`.
---@class Rules
---@field on_start? fun(world: World, self: Thing)
---@field on_turn? fun(world: World, self: Thing)
---@field on_turn_end? fun(world: World, self: Thing)
---@field on_spawn? fun(world: World, self: Thing)
---@field on_remove? fun(world: World, self: Thing)
---@field on_move? fun(world: World, self: Thing, from: Pos)
---@field on_enter? fun(world: World, self: any, mover: Thing)
---@field on_bump? fun(world: World, self: any, mover: Thing): Action?
---@field [string] fun(world: World, self: any, ...: any): any

---What a file under scripts/generators/ returns.
---@alias Generator fun(map: Map, params: table<string, any>)

---A room that `map:dig` has made.
---@class MapRoom
---@field cells Pos[]
---@field centre Pos The cell of the room that is nearest to its middle.
---@field vault? string The vault's full id, if it is one.

---The actor that is thinking.
---@alias Me Thing

---@param x number
---@param y number
---@return Pos
function pos(x, y) end

ai = {}

---A node that is written as straight-line code. The body is run again in each decision, with the stored results.
---@param body fun(step: Step, target: any)
---@param options? RoutineOptions
---@return Node
function ai.routine(body, options) end

---Builds nodes from a POSH plan file under scripts/.
---@param path string
---@param primitives table<string, fun(me: Me): any>
---@return Node
function ai.lap(path, primitives) end

---Declares a number that a patch, `--set` or `wyrmind tune` can change, and returns it. Call it at the top of a script.
---@param name string
---@param default number
---@param least? number
---@param most? number
---@param step? number The distance between its values: 1 for whole numbers.
---@return number
function ai.tunable(name, default, least, most, step) end

---Raises an error if no pack has this tag. A library calls it when it makes an option, to find a misspelt tag early.
---A function is accepted in place of a tag.
---@param tag string|function
---@return string name The tag, or where the function is written.
---@return integer? parameters The number of parameters that the function has.
function ai.check_tag(tag) end

act = {}

---@return Action
function act.wait() end

---@param direction Pos
---@return Action
function act.move(direction) end

---@param direction Pos
---@return Action
function act.face(direction) end
