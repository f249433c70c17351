base: luau
globals:
  ai: { any: true }
  act: { any: true }
  pos:
    args: [{ type: number }, { type: number }]
  require:
    args: [{ type: string }]
  math.atan:
    args: [{ type: number }, { type: number, required: false }]
