//! A game loop of a program's own: it drives the red tanks, and asks a scripted blue one what it was thinking.

use wyrmind::{Engine, Error, Game, GameAction};

fn main() -> Result<(), Error> {
    let mut game = Engine::default().start("tanks", 3, &[("time_limit", "60")])?;
    game.control(game.tagged("red_tank")?.iter().map(|tank| tank.id))?;
    while !game.is_over() {
        match game.awaited() {
            awaited if awaited.is_empty() => game.advance()?,
            awaited => {
                let orders = awaited.into_iter().map(|tank| Ok((tank, best_action(&game, tank)?)));
                game.submit(orders.collect::<Result<Vec<_>, Error>>()?)?;
            }
        }
        game.check()?;
    }
    println!("{}\nturn {}: {:?}", game.map().join("\n"), game.turn(), game.outcome());

    game.rewind(10)?;
    if let Some(why) = game.tagged("blue_tank")?.first().and_then(|tank| game.why(tank.id)) {
        println!("In turn 10, a blue tank thought:\n{}", why.text);
    }
    Ok(())
}

/// Tries each of a tank's actions in a fork, where the other red tanks wait, and takes the one that ends best.
fn best_action(game: &Game, tank: u32) -> Result<GameAction, Error> {
    let (wait, mut best) = (game.action("wait", &[])?, None);
    for action in game.actions(tank)? {
        let mut future = game.fork();
        let order = |id| (id, if id == tank { action.clone() } else { wait.clone() });
        future.submit(game.awaited().into_iter().map(order))?;
        let score = score(&future, tank, &action);
        if best.as_ref().is_none_or(|(highest, _)| score > *highest) {
            best = Some((score, action));
        }
    }
    Ok(best.map_or(wait, |(_, action)| action))
}

/// It is best to fire at an enemy that is straight ahead, and next best to near one. It goes by what the tank senses.
fn score(game: &Game, tank: u32, action: &GameAction) -> i32 {
    let Ok(senses) = game.senses(tank) else { return i32::MIN };
    let (me, mut others) = (&senses.me, senses.sees.iter());
    let Some(enemy) = others.find(|it| it.team.is_some() && it.team != me.team) else { return 0 };
    let (across, down) = (enemy.pos.0 - me.pos.0, enemy.pos.1 - me.pos.1);
    let is_shot = (across.signum(), down.signum()) == me.facing && action.name() == "fire";
    let is_facing = across * me.facing.0 + down * me.facing.1 > 0;
    10 * i32::from(is_shot) + i32::from(is_facing) - 2 * (across.abs() + down.abs())
}
