-- It looks round, and then weighs eating, gathering, walking to a heap that it knows of, and passing on news.

local choose = ai.utility {
  {
    "eat",
    score = function(me)
      local hunger = (me.turn - me.last_meal) / me.params.appetite
      return hunger > 0.5 and #me:items("apple") > 0 and hunger
    end,
    run = function(me) return act.munch(me:items("apple")[1]) end,
  },
  {
    "gather",
    when = function(me) return #me:items("apple") < me.params.basket and #me:at(me.pos, "apple") > 0 end,
    score = 0.9,
    run = function(me) return act.gather(me:at(me.pos, "apple")[1]) end,
  },
  {
    "fetch",
    targets = function(me) return #me:items("apple") < me.params.basket and me:recall("heaps") or {} end,
    score = function(me, heap) return 0.8 - me:distance(heap) / 25 end,
    run = function(me, heap) return me:step_toward(heap) end,
  },
  {
    "tell",
    every = 5,
    when = function(me) return me:remembers("heaps") and me:count("villager", 1) > 0 end,
    score = 0.7,
    run = function(me)
      local listeners = me:see("villager", 1)
      return act.tell(listeners[math.random(#listeners)], me:recall("heaps")[1])
    end,
  },
  { "wander", score = 0.1, run = function(me) return me:wander() end },
}

---@param me Me
return function(me)
  me:forget("heaps", me.pos)
  local apple = me:nearest("apple")
  if apple then me:remember("heaps", apple.pos, me.params.memory) end
  return choose(me)
end
