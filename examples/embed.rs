use wyrmind::{Engine, Error};

/// Plays the Wolf-Sheep model, then goes back and asks what a cull would have done.
fn main() -> Result<(), Error> {
    let mut game = Engine::default().start("wolf_sheep", 7, &[("initial_wolves", "20")])?;
    while game.turn() < 40 {
        game.advance()?;
    }
    println!("{}\n{:?} sheep", game.map().join("\n"), game.metric("sheep"));

    game.rewind(20)?;
    game.evaluate("for _, wolf in ipairs(world:all('wolf')) do world:remove(wolf) end")?;
    while game.turn() < 40 {
        game.advance()?;
    }
    println!("{:?} sheep, had the wolves gone at turn 20", game.metric("sheep"));
    assert_eq!(game.metric("wolves"), Some(0.0));
    Ok(())
}
