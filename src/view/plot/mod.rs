//! Line charts with bands, as SVG.

mod scale;

use std::ops::Range;

pub use scale::Scale;

use super::escape;

/// Okabe and Ito's colours, which the colour-blind can tell apart, less their yellow.
const COLORS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const DASHES: [&str; 3] = ["none", "7 4", "2 3"];
/// How many lines have a look of their own.
pub const MAX_LINES: usize = COLORS.len() * DASHES.len();
/// A longer line is thinned, since it has more points than the panel has pixels.
const MAX_POINTS: usize = 1_000;
/// A line of up to this many points has a dot on each.
const MAX_DOTS: usize = 40;

const ACROSS: Range<f64> = 84.0..644.0;
const TITLE_HEIGHT: f64 = 48.0;
const PANEL_HEIGHT: f64 = 220.0;
/// The room for an x axis's marks and label.
const GAP: f64 = 62.0;
const LEGEND_ROW: f64 = 18.0;
/// A generous width for a character.
const LETTER: f64 = 7.5;

/// Panels, one above another, with the same x.
pub struct Plot {
    pub title: String,
    pub x_label: String,
    /// If there are any, x counts through them from 0, and points are not joined.
    pub categories: Vec<String>,
    pub panels: Vec<Panel>,
}

pub struct Panel {
    pub y_label: String,
    pub lines: Vec<Curve>,
}

pub struct Curve {
    pub label: String,
    /// By rising x.
    pub points: Vec<Point>,
}

/// The band reaches `margin` above and below `y`. All are finite.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub margin: f64,
}

/// Where a panel is, and what its axes span.
struct PlotArea {
    x: Scale,
    y: Scale,
    /// From its bottom to its top.
    up: Range<f64>,
}

impl Plot {
    pub fn svg(&self) -> String {
        let lines = || self.panels.iter().flat_map(|panel| &panel.lines);
        let x = match self.categories.len() {
            0 => Scale::over(lines().flat_map(|line| &line.points).map(|point| point.x)),
            count => Scale::of_categories(count),
        };
        let (mut body, mut top) = (text(ACROSS.start, 26.0, r#"font-size="15""#, &self.title), TITLE_HEIGHT);
        for panel in &self.panels {
            let points = panel.lines.iter().flat_map(|line| &line.points);
            let y = Scale::over(points.flat_map(|point| [point.y - point.margin, point.y + point.margin]));
            let frame = PlotArea { x, y: y.rounded(), up: top + PANEL_HEIGHT..top };
            body += &self.axes(&frame, &panel.y_label);
            for (nth, line) in panel.lines.iter().enumerate() {
                body += &self.line(&frame, line, nth, panel.lines.len());
            }
            top += (PANEL_HEIGHT + GAP).max(LEGEND_ROW * (panel.lines.len() + 1) as f64);
        }
        let longest = lines().map(|line| line.label.chars().count()).max().unwrap_or(0);
        let width = ACROSS.end + 70.0 + LETTER * longest as f64;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{top}\" viewBox=\"0 0 {width:.0} {top}\" \
             font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\" fill=\"#222\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n"
        )
    }

    fn axes(&self, frame: &PlotArea, y_label: &str) -> String {
        const CENTRED: &str = r#"text-anchor="middle""#;
        let (left, right, bottom, top) = (ACROSS.start, ACROSS.end, frame.up.start, frame.up.end);
        let (mut grid, mut labels) = (String::new(), String::new());
        for (value, label) in frame.y.marks() {
            let y = frame.y.place(value, &frame.up);
            grid += &format!("M{left} {y:.1}H{right}");
            labels += &text(left - 8.0, y + 4.0, r#"text-anchor="end""#, &label);
        }
        for (value, label) in frame.x.marks() {
            let x = frame.x.place(value, &ACROSS);
            grid += &format!("M{x:.1} {top}V{}", bottom + 4.0);
            labels += &text(x, bottom + 18.0, CENTRED, self.categories.get(value as usize).unwrap_or(&label));
        }
        labels += &text(left.midpoint(right), bottom + 38.0, CENTRED, &self.x_label);
        labels +=
            &text(-top.midpoint(bottom), 20.0, &format!(r#"{CENTRED} transform="rotate(-90)""#), y_label);
        format!(
            "<path d=\"{grid}\" stroke=\"#e4e4e4\" fill=\"none\"/>\n\
             <path d=\"M{left} {top}V{bottom}H{right}\" stroke=\"#222\" fill=\"none\"/>\n{labels}"
        )
    }

    /// The nth line of `count`, with its band and its entry in the legend.
    fn line(&self, frame: &PlotArea, line: &Curve, nth: usize, count: usize) -> String {
        let (color, dashes) = (COLORS[nth % COLORS.len()], DASHES[nth / COLORS.len() % DASHES.len()]);
        let pen = format!(r#"fill="none" stroke="{color}" stroke-width="1.8" stroke-dasharray="{dashes}""#);
        // Those of one category stand side by side.
        let shift =
            if self.categories.is_empty() { 0.0 } else { 0.5 * ((nth as f64 + 0.5) / count as f64 - 0.5) };
        let at = |point: &Point, side: f64| {
            (frame.x.place(point.x + shift, &ACROSS), frame.y.place(point.y + side * point.margin, &frame.up))
        };
        let stride = line.points.len().div_ceil(MAX_POINTS).max(1);
        let points: Vec<&Point> = line.points.iter().rev().step_by(stride).rev().collect();
        let edge =
            |side| points.iter().map(move |point| at(point, side)).map(|(x, y)| format!("{x:.1},{y:.1} "));

        let mut svg = String::new();
        if self.categories.is_empty() && points.len() > 1 {
            let (band, middle): (String, String) =
                (edge(1.0).chain(edge(-1.0).rev()).collect(), edge(0.0).collect());
            svg += &format!(
                "<polygon class=\"band\" points=\"{band}\" fill=\"{color}\" fill-opacity=\"0.2\"/>\n"
            );
            svg += &format!("<polyline points=\"{middle}\" {pen}/>\n");
        } else {
            let bars: String = edge(1.0)
                .zip(edge(-1.0))
                .map(|(high, low)| format!("M{high}m-4 0h8m-4 0L{low}m-4 0h8"))
                .collect();
            svg += &format!("<path class=\"band\" d=\"{bars}\" {pen}/>\n");
        }
        if points.len() <= MAX_DOTS || !self.categories.is_empty() {
            for (x, y) in points.iter().map(|point| at(point, 0.0)) {
                svg += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"2.6\" fill=\"{color}\"/>\n");
            }
        }
        let (x, y) = (ACROSS.end + 20.0, frame.up.end + LEGEND_ROW * (nth as f64 + 0.5));
        svg + &format!("<path d=\"M{x} {y}h24\" {pen}/>\n")
            + &text(x + 30.0, y + 4.0, r#"class="legend""#, &line.label)
    }
}

fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{}</text>\n", escape(words))
}
