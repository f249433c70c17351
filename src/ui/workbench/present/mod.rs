//! Reads the bench into a [`Workbench`]. Nothing here can change it.

mod comparison;
mod controls;
mod mind;
mod source;
mod timeline;
mod tree;

pub use self::mind::{breakpoint_on, option_after, shown_place};
use self::timeline::Columns;
use super::frame::Workbench;
use crate::ui::context::UiContext;

pub fn workbench(cx: &UiContext) -> Option<Workbench> {
    let (bench, session) = (cx.bench.as_deref()?, cx.driver.session());
    let columns = Columns::new(session, bench.zoom);
    let (mind, source) = mind::mind(cx, bench).unzip();
    Some(Workbench {
        transport: controls::transport(cx, bench),
        timeline: columns.timeline(bench),
        band: bench.band.as_ref().map(|band| columns.band(band)),
        metrics: columns.metrics(&bench.marks.metrics),
        creatures: controls::creatures(cx, &bench.filter),
        mind,
        source: source.flatten(),
        switches: controls::switches(cx, bench),
        breakpoints: controls::breakpoints(cx),
        console: controls::console(cx),
        params: controls::params(&cx.world()),
        comparison: bench
            .comparison
            .as_ref()
            .map(|it| comparison::comparison(session, it, &cx.camera, bench.room)),
    })
}
