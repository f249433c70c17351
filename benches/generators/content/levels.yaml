levels:
  built_in: { generator: caves }
  dug: { generator: by_name, params: { draw: dug } }
  lua_caves: { generator: by_name, params: { draw: caves } }
  lua_rooms: { generator: by_name, params: { draw: rooms } }
  lua_maze: { generator: by_name, params: { draw: maze } }
  lua_walk: { generator: by_name, params: { draw: walk } }
  lua_cells: { generator: by_name, params: { draw: cells } }
