//! Random routines, played with saves and reloads, against the same code in a plain coroutine that is never run again.

use rand::RngExt;
use wyrmind::random::Stream;
use wyrmind::session::Session;
use wyrmind::sim::Tracing;

use crate::reload::Desk;
use crate::support::Draft;

const TURNS: u32 = 80;

const BRAIN: &str = "local inner = ai.routine(inner_body, { timeout = math.huge })
local node = ai.brp {
  { 'busy', when = function(me) return me.turn % 11 < 2 end, run = function() return act.tell(-1) end },
  { 'work', run = ai.routine(body(inner), { timeout = 3 }) },
}
return function(me)
  local action = node(me)
  return me.turn % 13 == 0 and act.tell(-2) or action
end";

const TELL: &str = "return { run = function(world, _, n)
  print(world.turn .. ':' .. n)
  if (world.turn // 4 + n) % 5 == 0 then return false end
end }";

const MODEL: &str = "local me, log, inner = {}, {}, {}
local thread, what, depth, since, has_acted, has_begun
local function step(name, it)
  if it ~= inner then return coroutine.yield(it) end
  depth += 1
  inner_body(step)
  depth, since, has_begun = depth - 1, nil, true
  return true
end
local function go(result)
  local ok, it = coroutine.resume(thread, result)
  assert(ok, it)
  what = coroutine.status(thread) ~= 'dead' and it or nil
end
local function decide(may_restart)
  if not thread then
    thread, depth, since, has_acted, has_begun = coroutine.create(body(inner)), 0, nil, false, false
    go(step)
  end
  while what do
    local result = if type(what) == 'function' then what(me) else what
    if type(result) == 'table' and result.tell then return result end
    if not result then
      since = since or me.turn
      if me.turn - since < 3 then return nil end
      thread = nil
      return may_restart and (has_acted or has_begun) and decide(false) or nil
    end
    if depth == 0 then since, has_begun = nil, true end
    go(result)
  end
  thread = nil
  return has_acted or nil
end
local pending
for turn = 1, TURNS do
  me.turn = turn
  local action, is_own = act.tell(-1), false
  if turn % 11 >= 2 then
    if pending then go(true) end
    pending, is_own, action = false, true, decide(true)
    if action == true and turn % 13 ~= 0 then action = decide(true) end
  end
  if turn % 13 == 0 then action, is_own = act.tell(-2), false end
  if action then table.insert(log, turn .. ':' .. action.tell) end
  if action and is_own and (turn // 4 + action.tell) % 5 == 0 then
    has_acted, since = true, since or turn
    if turn + 1 - since >= 3 then thread = nil end
  elseif action and is_own then
    has_acted, since, pending = true, nil, action == what
  end
end
return log";

/// Statements that use the locals `x` and `list`. Many steps share a name.
fn statements(random: &mut Stream, depth: u32, may_nest: bool) -> String {
    let count = random.random_range(1..5);
    let statement = |_| {
        let (name, n) =
            (["'a'", "'b'", "'n' .. x % 3"][random.random_range(0..3)], random.random_range(2..7));
        let block = |random: &mut Stream| statements(random, depth + 1, may_nest);
        match random.random_range(0..if depth < 2 { 11 } else { 7 }) {
            0 | 1 => format!("step({name}, act.tell(x))"),
            2 => format!("x = step({name}, function(me) return (x * {n} + me.turn) % 97 end)"),
            3 => format!(
                "x += step({name}, function(me) return me.turn % {n} == 0 and #list or act.tell(x + 100) end)"
            ),
            4 => format!("x += step({name}, function(me) return me.turn % {n} == 0 and 1 end)"),
            5 => format!("list = step({name}, function(me) return {{ me.turn, x, #list }} end)"),
            6 => "table.insert(list, x) x += list[1] + #list".into(),
            7 => format!("for _ = 0, x % 3 do {} end", block(random)),
            8 => format!("if x % 2 == 0 then {} else {} end", block(random), block(random)),
            9 => format!("assert(pcall(function() {} end))", block(random)),
            _ if may_nest => format!("step({name}, inner)"),
            _ => "x += 1".into(),
        }
    };
    (0..count).map(statement).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_routine_does_what_a_coroutine_would() {
    let seeds = std::env::var("WYRMIND_SEEDS").map_or(12, |seeds| seeds.parse().unwrap());
    let mut told = 0;
    for seed in 0..seeds {
        let random = &mut wyrmind::random::stream(seed, "routines");
        let [inner, first, second] = [false, true, true].map(|may_nest| statements(random, 0, may_nest));
        let bodies = format!(
            "local function inner_body(step) local x, list = 1, {{}}\n{inner}\nend
            local function body(inner) return function(step) local x, list = 2, {{}}\n{first}\n{second}\nend end\n"
        );
        let model = format!(
            "local TURNS, act = {TURNS}, {{ tell = function(n) return {{ tell = n }} end }}\n{bodies}{MODEL}"
        );
        let expected: Vec<String> = mlua::Lua::new().load(model).eval().unwrap();

        let draft = Draft::new("a").thinker('a', "", &(bodies.clone() + BRAIN)).script("actions/tell", TELL);
        let (desk, mut play) = (Desk::new(&draft), draft.start());
        let save = desk.folder.path().join("game.save");
        for _ in 0..TURNS {
            let hash = play.turns(1).hash();
            match random.random_range(0..30) {
                0 => crate::minds::reload(&mut play, &draft),
                1 => {
                    play.session.save(&save).unwrap();
                    play.session = Session::load(&save, &desk.registry).unwrap();
                }
                n => play.session.game.tracing.set(if n < 15 { Tracing::Off } else { Tracing::All }),
            }
            assert_eq!(play.hash(), hash);
        }
        assert_eq!(play.log(), expected, "seed {seed}:\n{bodies}");
        told += expected.iter().filter(|line| !line.contains('-')).count();
    }
    assert!(told > 20 * seeds as usize);
}
