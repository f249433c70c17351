-- Builds the racks, puts the pickers at their docks along the top, and hands out orders.

local MARGIN = 2
-- A block is two racks back to back, with an aisle beside them and another across their end.
local BLOCK_WIDTH, BLOCK_HEIGHT = 3, 10

---Cells that are beside a rack: each is in an aisle, and not where another crosses it.
---@param world World
---@return Pos[]
local function new_order(world)
  local columns = math.floor((world.width - MARGIN) / BLOCK_WIDTH)
  local rows = math.floor((world.height - MARGIN) / BLOCK_HEIGHT)
  local order = {}
  for nth = 1, world.params.order_size do
    local x = math.random(columns) * BLOCK_WIDTH - 1
    local y = math.random(0, rows - 1) * BLOCK_HEIGHT + math.random(0, BLOCK_HEIGHT - 2)
    order[nth] = pos(MARGIN + x, MARGIN + y)
  end
  return order
end

---@type Rules
return {
  on_start = function(world)
    for y = 0, world.height - MARGIN - 1 do
      for x = 0, world.width - MARGIN - 1 do
        local is_aisle = (x + 1) % BLOCK_WIDTH == 0 or (y + 1) % BLOCK_HEIGHT == 0
        if not is_aisle then world:set_tile(pos(MARGIN + x, MARGIN + y), "rack") end
      end
    end
    for nth = 1, world.params.pickers do
      local dock = pos(nth % world.width, 0)
      world:spawn("picker", dock, { dock = dock, order = new_order(world) })
    end
    world.vars.delivered = 0
  end,

  on_delivery = function(world, picker, parcels)
    world.vars.delivered = world.vars.delivered + parcels
    world:record("delivered", world.vars.delivered)
    picker.order = new_order(world)
  end,
}
