---@type ActionScript
return { run = require("lib/crawl") }
