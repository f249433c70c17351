pools and braziers never cut a level in two:
  game: dungeon
  size: [30, 20]
  generator: rooms
  spawns: { pool_site: 25, brazier_site: 25 }
  seeds: 1..10
  turns: 1
  expect:
    - lua: |
        (function()
          local solids = 0
          for index = 0, world.width * world.height - 1 do
            local cell = pos(index % world.width, math.floor(index / world.width))
            if world:tile_is(cell, "low") then solids = solids + 1 end
            if not (world:tile_is(cell, "solid") or world:path(world.player, cell)) then return false end
          end
          return solids > 10
        end)()
