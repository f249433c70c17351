use std::fmt::Write;

use super::{Cell, Picture};
use crate::diagnostic::printable;

const WIDTH: usize = 10;
const HEIGHT: usize = 18;

impl Picture {
    pub fn svg(&self) -> String {
        let (width, height) = (self.size.width as usize * WIDTH, self.size.height as usize * HEIGHT);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"16.6\" shape-rendering=\"crispEdges\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#0c0c10\"/>\n"
        );
        let mut glyphs = String::new();
        for (y, row) in self.rows().enumerate() {
            for (x, run) in runs(row, |a, b| a.background == b.background) {
                if let Some(fill) = run[0].background {
                    let (x, y, width) = (x * WIDTH, y * HEIGHT, run.len() * WIDTH);
                    let _ = writeln!(
                        svg,
                        r#"<rect x="{x}" y="{y}" width="{width}" height="{HEIGHT}" fill="{fill:#}"/>"#
                    );
                }
            }
            let is_alike = |a: &Cell, b: &Cell| a.color == b.color && (a.glyph == ' ') == (b.glyph == ' ');
            for (x, run) in runs(row, is_alike).filter(|(_, run)| run[0].glyph != ' ') {
                // A fixed length keeps the columns straight in whichever font the viewer has.
                let (x, y, length, fill) = (x * WIDTH, y * HEIGHT + 14, run.len() * WIDTH, run[0].color);
                let text = escape(&run.iter().map(|cell| cell.glyph).collect::<String>());
                let _ = writeln!(
                    glyphs,
                    r#"<text x="{x}" y="{y}" textLength="{length}" fill="{fill:#}">{text}</text>"#
                );
            }
        }
        svg + &glyphs + "</svg>\n"
    }
}

/// A pack's text, made safe between tags or in an attribute.
pub fn escape(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Runs of like cells, each with its first column.
fn runs(row: &[Cell], is_alike: impl FnMut(&Cell, &Cell) -> bool) -> impl Iterator<Item = (usize, &[Cell])> {
    row.chunk_by(is_alike).scan(0, |x, run| Some((std::mem::replace(x, *x + run.len()), run)))
}
