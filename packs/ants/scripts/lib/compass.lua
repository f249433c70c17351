-- How far one step goes along each axis, for each heading from 0 to 359. A table is faster than `math.sin`.

local east, south = table.create(360), table.create(360)
for heading = 0, 359 do
  east[heading], south[heading] = math.sin(math.rad(heading)), -math.cos(math.rad(heading))
end

return { east = east, south = south }
