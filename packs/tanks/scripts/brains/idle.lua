-- The smallest bot: a function that is given `me` and returns an action.

return function() return act.wait() end
