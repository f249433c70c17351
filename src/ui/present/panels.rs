//! What is beside the map: the menu, the inspector, what is in view, or a watched game's metrics and params.

use crate::sim::{Filter, Thing, World};
use crate::ui::context::UiContext;
use crate::ui::frame::{SidePanel, TextLine, TextRole, flat};
use crate::ui::mode::Mode;
use crate::ui::option_list::labels;
use crate::view::Icon;

/// More than this would fit on no screen.
const MAX_LISTED: usize = 200;

pub fn panel(cx: &UiContext, world: &World) -> Option<SidePanel> {
    Some(match (cx.modes.top(), cx.driver.debugger().inspector()) {
        (Some(Mode::Menu(menu)), _) => menu.panel(),
        // The workbench has room for all that these would show.
        _ if cx.modes.zoom().is_some() || cx.bench.is_some() => return None,
        (_, Some(inspector)) => SidePanel::Inspector {
            title: flat(world.label(inspector.actor())),
            rows: inspector.rows(world),
            legend: inspector.legend(),
        },
        _ if !cx.shows_side() => return None,
        _ if cx.has_charts() => SidePanel::Metrics {
            charts: cx.driver.series().charts(world.state.turn),
            params: world
                .params()
                .map(|(name, value)| TextLine::new(TextRole::Plain, format!("{name} = {value}")))
                .collect(),
        },
        _ => in_view(world),
    })
}

fn in_view(world: &World) -> SidePanel {
    let player = world.player();
    let mut seen: Vec<&Thing> = match player {
        Some(player) => {
            world.see(player, Filter::Any, None).into_iter().filter_map(|id| world.here(id)).collect()
        }
        None => world.all(Filter::Any, None).take(MAX_LISTED).collect(),
    };
    seen.sort_by_key(|thing| world.kind(thing).is_item);
    let carried = player.iter().flat_map(|player| &player.items).filter_map(|&id| world.here(id));
    let line = |thing: &Thing| {
        let glyph = format!("{} ", world.glyph(thing).char());
        TextLine::pictured(Icon::of(world, thing), TextRole::Colored(world.color(thing)), glyph)
            .and(TextRole::Plain, world.name(thing))
            .and(TextRole::Faint, labels(world, thing))
    };
    SidePanel::InView {
        seen: seen.into_iter().take(MAX_LISTED).map(line).collect(),
        carried: carried.take(MAX_LISTED).map(line).collect(),
    }
}
