use indexmap::IndexMap;

use super::frame::{MetricChart, flat};
use crate::defs::Text;
use crate::sim::State;

const MAX_POINTS: usize = 600;
const MAX_CHARTS: usize = 8;

/// Each metric's latest values, by turn.
#[derive(Default)]
pub struct Series(IndexMap<Text, Vec<(f64, f64)>>);

impl Series {
    pub fn sample(&mut self, state: &State) {
        for (name, &value) in state.metrics.iter().take(MAX_CHARTS).filter(|(_, value)| value.is_finite()) {
            let (points, turn) = (self.0.entry(name.clone()).or_default(), f64::from(state.turn));
            points.truncate(points.partition_point(|&(earlier, _)| earlier < turn));
            points.drain(..points.len().saturating_sub(MAX_POINTS));
            points.push((turn, value));
        }
    }

    /// The charts as they stood in a turn.
    pub fn charts(&self, turn: u32) -> Vec<MetricChart> {
        let chart = |(name, points): (&Text, &Vec<(f64, f64)>)| MetricChart {
            name: flat(name),
            points: points[..points.partition_point(|&(when, _)| when <= turn.into())].to_vec(),
        };
        self.0.iter().map(chart).collect()
    }
}
