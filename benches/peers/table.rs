//! Prints a contest, a row at a time.

pub struct Table {
    ratios: Vec<f64>,
}

impl Table {
    pub fn new(title: &str, peer: &str) -> Table {
        println!("{title:<44} {:>12} {peer:>20} {:>9}", "wyrmind", "ratio");
        Table { ratios: vec![] }
    }

    /// Takes the seconds that each side needs for the same work.
    pub fn times(&mut self, name: &str, seconds: [f64; 2]) {
        self.row(name, seconds, |seconds| match seconds {
            ..1e-3 => format!("{} µs", figure(seconds * 1e6)),
            _ => format!("{} ms", figure(seconds * 1e3)),
        });
    }

    /// The same, shown as how often the work can be done in a second.
    pub fn rates(&mut self, name: &str, seconds: [f64; 2]) {
        self.row(name, seconds, |seconds| format!("{:.0}/s", 1.0 / seconds));
    }

    /// Sums up the rows so far.
    pub fn mean(&self) {
        let mean = self.ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / self.ratios.len() as f64;
        println!("  {:<76} {:>8}x", "geometric mean", figure(mean.exp()));
    }

    pub fn agreed(&self, how: &str) {
        println!("  agreed: {how}");
    }

    fn row(&mut self, name: &str, [ours, theirs]: [f64; 2], show: impl Fn(f64) -> String) {
        println!("  {name:<42} {:>12} {:>20} {:>8}x", show(ours), show(theirs), figure(theirs / ours));
        self.ratios.push(theirs / ours);
    }
}

/// To three significant digits, or to the nearest whole number if that has more.
fn figure(number: f64) -> String {
    format!("{number:.*}", (2.0 - number.log10().floor()).clamp(0.0, 4.0) as usize)
}
