patches:
  base:dungeon: { append: { rules: [meter] } }
