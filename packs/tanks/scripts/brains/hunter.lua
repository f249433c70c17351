-- A reactive plan: each turn, the first option that can act does. It never looks at shells.

local drive = require("lib/drive")
local gun = require("lib/gun")

return ai.brp {
  {
    "shoot",
    targets = gun.targets,
    when = function(me, target) return gun.points_at(me, me, target.pos) end,
    run = gun.fire,
  },
  {
    "aim",
    targets = gun.targets,
    run = function(me, target) return drive.face(me, gun.line(me, me.pos, target.pos) or me.facing) end,
  },
  {
    "chase",
    targets = gun.enemy_tanks,
    run = function(me, enemy) return drive.toward(me, enemy.pos) end,
  },
  {
    "raid",
    when = function(me) return me.goal end,
    run = function(me) return drive.toward(me, me.goal) end,
  },
}
