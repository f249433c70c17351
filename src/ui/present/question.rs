//! The question that is open: its box, or its marks on the map, and how to answer it.

use crate::defs::{Color, Fact, RichText};
use crate::grid::Pos;
use crate::sim::{QuestionForm, QuestionOption};
use crate::ui::context::UiContext;
use crate::ui::frame::{Dialog, ListOption, TextField, TextLine, TextRole, flat};
use crate::ui::picker::Picker;
use crate::view::{Icon, Picture};

const RANGE: Color = Color(0x40, 0x60, 0xa0);
const AREA: Color = Color(0xf0, 0x70, 0x20);
/// How many characters of a question on the map may come before the keys that answer it. The rest come after.
const MAX_LEAD: usize = 60;

fn is_on_map(picker: &Picker) -> bool {
    picker.cursor().is_some() || matches!(picker.question().form, QuestionForm::Direction)
}

pub fn dialog(cx: &UiContext) -> Option<Dialog> {
    let picker = cx.modes.picker().filter(|picker| !is_on_map(picker))?;
    let (question, list) = (picker.question(), picker.list());
    let mut text = lines(&question.text);
    text.extend(picker.impossibility().map(|why| TextLine::new(TextRole::Faint, format!("({why})"))));
    let label = match &question.default {
        Fact::Nil => "> ".into(),
        default => format!("[{}] > ", flat(default)),
    };
    let (world, is_of_items) = (cx.world(), matches!(question.form, QuestionForm::Item(_)));
    let icon = |option: &QuestionOption| match option.value {
        Fact::Thing(item) if is_of_items => Icon::of(&world, world.here(item)?),
        _ => None,
    };
    Some(Dialog {
        title: TextLine::rich(TextRole::Heading, &question.title),
        text,
        scroll: picker.scroll.line(),
        options: list.page().filter_map(|index| list.get(index)).map(|it| option(it, icon(it))).collect(),
        highlighted: list.highlighted() - list.page().start,
        detail_scroll: list.detail_scroll(),
        line: picker.line().map(|line| TextField { label, text: flat(line.text()), cursor: line.cursor() }),
    })
}

fn lines(text: &RichText) -> Vec<TextLine> {
    text.lines()
        .iter()
        .filter(|_| text.bytes() > 0)
        .map(|line| TextLine::rich(TextRole::Plain, line))
        .collect()
}

fn option(
    QuestionOption { label, description, key, disabled, .. }: &QuestionOption,
    icon: Option<Icon>,
) -> ListOption {
    let faint = TextRole::Faint;
    let label = match disabled {
        None if icon.is_some() => TextLine::pictured(icon, faint, "").and_rich(TextRole::Plain, label),
        None => TextLine::rich(TextRole::Plain, label),
        Some(why) if why.bytes() == 0 => TextLine::rich(faint, label),
        Some(why) => TextLine::rich(faint, label).and(faint, " (").and_rich(faint, why).and(faint, ")"),
    };
    let key = key.filter(|key| flat(key) == key.to_string());
    ListOption { key, label, description: lines(description), is_disabled: disabled.is_some() }
}

/// `aimed_at` says what is under the cursor.
pub fn hint(picker: &Picker, aimed_at: impl FnOnce(Pos) -> String) -> TextLine {
    let (question, role) = (picker.question(), TextRole::Notice);
    let words = Vec::from_iter([&question.title, &question.text].into_iter().filter(|it| it.bytes() > 0));
    let how = match (&question.form, picker.cursor(), picker.list().pages()) {
        _ if picker.is_page() && !picker.scroll.is_at_end() => {
            return TextLine::new(role, "Space shows more, Enter continues.");
        }
        _ if picker.is_page() => return TextLine::new(role, "Enter continues."),
        (_, Some(at), _) => format!("at {}? Tab next, Enter chooses.", aimed_at(at)),
        (QuestionForm::Direction, ..) if words.is_empty() => "which way?".into(),
        (QuestionForm::Direction, ..) => "Press a direction.".into(),
        (QuestionForm::Text, ..) => "Type, then press Enter.".into(),
        (QuestionForm::Item(_), _, (_, 1)) if words.is_empty() => "which item?".into(),
        (QuestionForm::Item(_), _, (page, pages)) if words.is_empty() => {
            format!("which item? Page {page} of {pages}: Tab shows the next.")
        }
        (_, _, (_, 1)) => "Press an option's key, or use the arrows and Enter.".into(),
        (_, _, (page, pages)) => {
            format!("Press an option's key. Page {page} of {pages}: Tab shows the next.")
        }
    };
    let mut hint = TextLine::default();
    if words.is_empty() && (is_on_map(picker) || matches!(question.form, QuestionForm::Item(_))) {
        hint = hint.and(role, format!("{}: ", question.event));
    }
    let (mut words, mut length) = (words.into_iter().filter(|_| is_on_map(picker)).peekable(), 0);
    while let Some(lead) = words.next_if(|it| length + it.to_string().chars().count() <= MAX_LEAD) {
        let plain = lead.to_string();
        length += plain.chars().count();
        hint = hint
            .and_rich(role, lead)
            .and(role, if plain.ends_with(['.', '?', '!', ':']) { " " } else { ": " });
    }
    hint = hint.and(role, how).and(role, if picker.may_cancel() { " Esc cancels." } else { "" });
    words.fold(hint, |hint, rest| hint.and(role, " ").and_rich(TextRole::Plain, rest))
}

/// Tints the cells in range, and the area around the cursor. `origin` is the level's cell at the picture's top left.
pub fn mark_aim(picker: &Picker, origin: Pos, picture: &mut Picture) {
    let Some((aim, cursor)) = picker.question().aim().zip(picker.cursor()) else { return };
    let in_range = picture.size.cells().filter(|&at| aim.range.is_some() && picker.is_in_range(origin + at));
    let area = aim.area.iter().map(|&offset| (cursor + offset - origin, AREA, 0.55));
    for (at, color, share) in in_range.map(|at| (at, RANGE, 0.2)).chain(area) {
        let Some(cell) = picture.get_mut(at).filter(|cell| color == AREA || cell.glyph != ' ') else {
            continue;
        };
        cell.mark(color, share, (color == AREA).then_some('*'));
    }
}
