//! Turns a sweep's means into a plot.

use indexmap::IndexMap;

use super::plan::written;
use super::{MAX_GROUPS, Summary, SweepPlan};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::text::counted;
use crate::lab::stats::Mean;
use crate::view::plot::{Curve, MAX_LINES, Panel, Plot, Point};

/// What a plot's x is.
#[derive(Clone, Copy, PartialEq)]
pub enum Across {
    Turns,
    /// By its place among the plan's axes.
    Param(usize),
}

impl Across {
    /// What was named. Or else the first param that varies, unless the sweep is by turn.
    pub fn choose(plan: &SweepPlan, name: Option<&str>) -> Result<Across, Diagnostic> {
        let params = || plan.axes.iter().map(|axis| &*axis.param);
        let axis = match name {
            Some("turn") => None,
            Some(name) => Some(params().position(|param| param == name).ok_or_else(|| {
                Diagnostic::new(format!("cannot plot against `{name}`"))
                    .expected(name, params().chain(["turn"]))
            })?),
            None => plan.axes.iter().position(|axis| axis.values.len() > 1 && !plan.is_per_turn),
        };
        // The other columns of a list of points change with it, so each point is a line of its own.
        let is_tied =
            |axis: usize| plan.axes[axis].is_of_points && plan.axes.get(1).is_some_and(|it| it.is_of_points);
        let along = axis.filter(|&axis| !is_tied(axis)).map_or(1, |axis| plan.axes[axis].values.len() as u64);
        let lines = plan.combinations() / along;
        if lines > MAX_LINES as u64 || plan.combinations() > MAX_GROUPS {
            let most = format!("a plot takes up to {MAX_LINES} lines and {MAX_GROUPS} combinations");
            return Err(Diagnostic::new(format!("{most}, not {lines} and {}", plan.combinations()))
                .help("use --against with the param that has the most values, or sweep fewer values"));
        }
        Ok(axis.map_or(Across::Turns, Across::Param))
    }
}

/// A panel for each list of metrics, with a line for each metric and combination of the other params.
pub fn chart(plan: &SweepPlan, summary: &Summary, across: Across, panels: &[Vec<String>]) -> Plot {
    let axis = if let Across::Param(index) = across { Some((index, &plan.axes[index])) } else { None };
    let named = axis.filter(|(_, axis)| axis.values.iter().any(|value| value.as_number().is_none()));
    let panel = |metrics: &Vec<String>| {
        let mut lines: IndexMap<String, Vec<Point>> = IndexMap::new();
        for metric in metrics {
            for (&combination, group) in &summary.groups {
                let label = match plan.label(combination, axis.map(|(_, axis)| &axis.param)) {
                    label if label.is_empty() => metric.clone(),
                    label if metrics.len() > 1 => format!("{metric}, {label}"),
                    label => label,
                };
                let points = lines.entry(label).or_default();
                if let Some((index, axis)) = axis {
                    let pick = plan.picks(combination).nth(index).unwrap_or(0);
                    let x = axis.values[pick].as_number().filter(|_| named.is_none()).unwrap_or(pick as f64);
                    points.extend(group.metrics.get(metric).and_then(|mean| point(x, mean)));
                } else {
                    let course = group.courses.get(metric).into_iter().flatten();
                    points.extend(course.zip(0..).filter_map(|(mean, turn)| point(turn.into(), mean)));
                }
            }
        }
        let line = |(label, mut points): (String, Vec<Point>)| {
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            Curve { label, points }
        };
        Panel { y_label: metrics.join(", "), lines: lines.into_iter().map(line).collect() }
    };
    let counts = [(summary.cut_off * u64::from(plan.can_end), "cut off"), (summary.failed, "more failed")];
    let aside: String = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!(" ({count} {what})"))
        .collect();
    let sizes = || summary.groups.values().map(|group| group.runs).filter(|&runs| runs > 0);
    let (least, most) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
    let from = if least < most { format!("{least} to ") } else { String::new() };
    let (runs, each) = (counted(most as usize, "run"), if summary.groups.len() > 1 { " each" } else { "" });
    Plot {
        title: format!(
            "{}: means of {from}{runs}{each}{aside}, with 95% confidence intervals",
            plan.setup.game.bare()
        ),
        x_label: axis.map_or("turn".into(), |(_, axis)| axis.param.to_string()),
        categories: named.iter().flat_map(|(_, axis)| &axis.values).map(written).collect(),
        panels: panels.iter().map(panel).collect(),
    }
}

fn point(x: f64, mean: &Mean) -> Option<Point> {
    let margin = mean.margin().filter(|margin| margin.is_finite()).unwrap_or(0.0);
    (mean.count() > 0 && x.is_finite() && mean.value().is_finite()).then_some(Point {
        x,
        y: mean.value(),
        margin,
    })
}
