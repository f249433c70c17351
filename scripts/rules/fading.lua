local overlay = require("lib/overlay")

---@type Rules
return { on_fade = overlay.lift }
