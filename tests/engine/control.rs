//! Actors that are controlled from outside, and forks.

use std::collections::BTreeMap;

use wyrmind::defs::Id;
use wyrmind::grid::Pos;
use wyrmind::session::Session;
use wyrmind::sim::{Action, Control, Pause};

use crate::reload::Desk;
use crate::support::{Draft, Play, assert_has};

const EAST: Pos = Pos::new(1, 0);

fn walkers(order: &str) -> Draft {
    let brain = "return function(me) me:remember('was', me.pos) math.random() return act.move(pos(1, 0)) end";
    Draft::new("...a... ...a... ...a...").thinker('a', "", brain).game(&format!("order: {order}"))
}

fn control(session: &mut Session, actors: &[Id]) {
    session.set_control(Control { player: false, actors: actors.iter().copied().collect() }).unwrap();
}

fn west(actors: &[Id]) -> BTreeMap<Id, Action> {
    actors.iter().map(|&actor| (actor, Action::step(-EAST))).collect()
}

#[test]
fn the_game_pauses_for_each_controlled_actor_in_its_turn() {
    let mut play = walkers("id").start();
    control(&mut play.session, &[1, 3, 99]);
    assert_eq!((play.session.advance().unwrap(), play.session.game.awaited()), (Pause::ForInput, vec![1]));
    assert_has(&play.session.submit_all(west(&[1, 3])).unwrap_err().to_string(), &["not waiting for a 3"]);
    play.session.submit_all(west(&[1])).unwrap();
    assert_eq!((play.map(), play.session.game.awaited()), ("..a.... ....a.. ...a...".into(), vec![3]));
    assert_eq!(play.session.submit_all(west(&[3])).unwrap(), Pause::BetweenTurns);
    assert_eq!(play.map(), "..a.... ....a.. ..a....");
}

#[test]
fn under_together_it_pauses_once_for_them_all() {
    let mut play = walkers("together").start();
    control(&mut play.session, &[1, 3]);
    assert_eq!((play.session.advance().unwrap(), play.session.game.awaited()), (Pause::ForInput, vec![1, 3]));
    assert_has(&play.session.submit_all(west(&[1])).unwrap_err().to_string(), &["a 3 needs an action"]);
    assert_eq!(play.session.submit_all(west(&[1, 3])).unwrap(), Pause::BetweenTurns);
    assert_eq!(play.map(), "..a.... ....a.. ..a....");
}

#[test]
fn control_is_saved_rewound_and_recorded() {
    for order in ["id", "shuffled", "together"] {
        let mut desk = Desk::new(&walkers(order));
        let (save, recording) = (desk.folder.path().join("a.save"), desk.folder.path().join("a.rec"));
        let step = |session: &mut Session| {
            session.advance().unwrap();
            session.submit_all(west(&session.game.awaited())).unwrap();
            session.game.world().state.hash()
        };
        let session = &mut desk.play.session;
        session.history.keep_hashes();
        control(session, &[2, 3]);
        step(session);
        session.save(&save).unwrap();
        let (middle, end) = (session.history.cursor(), step(session));
        session.write_recording(&recording).unwrap();
        let replayed = Session::replay(&recording).unwrap();
        assert_eq!((replayed.difference, replayed.session.game.world().state.hash()), (None, end));
        assert_eq!(step(&mut Session::load(&save, &desk.registry).unwrap()), end);
        session.seek(middle).unwrap();
        assert_eq!(step(session), end);
    }
}

#[test]
fn a_fork_goes_on_as_the_game_would_and_never_touches_it() {
    let loaded = crate::support::build(&[]).unwrap();
    let mut play = Play::new(loaded, "base:dungeon", 3);
    let before = play.turns(20).hash();
    let [mut twin, mut other] = [(); 2].map(|()| Play { session: play.session.fork(), decisions: vec![] });
    other
        .session
        .evaluate("world:set_tile(world.player.pos, 'water') world:remove(world:all('monster')[1])", None)
        .unwrap()
        .unwrap();
    let (twin, other) = (twin.turns(30).hash(), other.turns(30).hash());
    assert_eq!(play.hash(), before);
    assert_eq!(play.turns(30).hash(), twin);
    assert_ne!(twin, other);
}
