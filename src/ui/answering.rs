//! Sends keys, clicks and choices to the question that is open: the game's, or that of a key.

use super::context::UiContext;
use super::controls::{self, Response};
use super::event::KeyPress;
use super::mode::Mode;
use super::picker::{Picked, Picker};
use crate::defs::{Fact, Key};
use crate::sim::World;

/// Lets the top mode's picker hear something, and acts on what comes of it. It says whether that was of any use.
pub fn pick(cx: &mut UiContext, hear: impl FnOnce(&mut Picker, &World) -> Picked) -> bool {
    let session = cx.driver.session();
    let picked = match cx.modes.top_mut() {
        Some(Mode::Ask(prompt)) => hear(&mut prompt.picker, &session.game.world()),
        Some(Mode::Answer(picker)) if !cx.driver.is_spectator() => hear(picker, &session.game.world()),
        _ => Picked::Unused,
    };
    match picked {
        Picked::Unused => return false,
        Picked::Pending(why) => why.into_iter().for_each(|why| cx.driver.tell(why)),
        Picked::Answer(value) if matches!(cx.modes.top(), Some(Mode::Answer(_))) => cx.driver.answer(value),
        picked => {
            if let Some(Mode::Ask(prompt)) = cx.modes.pop() {
                let response = prompt.proceed(&cx.world(), picked);
                respond(cx, response);
            }
        }
    }
    true
}

pub fn respond(cx: &mut UiContext, response: Response) {
    match response {
        Response::Ready(action) => cx.driver.submit(action),
        Response::Asking(prompt) => cx.modes.push(Mode::Ask(prompt)),
        Response::Impossible(why) => cx.driver.tell(why),
        Response::Cancelled => {}
    }
}

/// Gives a key to the game's question, and says whether it should then do what it usually does.
///
/// A key that is not the question's closes a page and is played. Other questions let only such commands through as
/// nobody would mistake for an option.
pub fn press(cx: &mut UiContext, press: KeyPress, meant: Key) -> bool {
    let Some(picker) = cx.modes.picker().filter(|_| !cx.driver.is_spectator()) else { return true };
    let (is_page, is_text) = (picker.is_page(), picker.line().is_some());
    if press.alt && !is_text || press.ctrl && !is_text && matches!(press.key, Key::Char(_)) {
        return !press.ctrl;
    }
    if pick(cx, |picker, world| picker.press(world, press, meant)) {
        return false;
    }
    let is_the_games = controls::begin(&cx.world(), meant).is_some();
    let is_safe = matches!(meant, Key::Char(key) if key == 'q' || !(key.is_lowercase() || key.is_numeric() || ". ".contains(key)));
    match () {
        () if is_safe && !(is_page && is_the_games) => true,
        // A key that is held down must not sweep away the page that it has brought up.
        () if is_page && cx.last_key != Some(press.key) => {
            cx.driver.answer(Fact::Nil);
            cx.driver.session().game.question().is_none()
        }
        () => false,
    }
}
