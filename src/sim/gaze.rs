use crate::grid::Pos;

/// An actor's point of view.
#[derive(Clone, Copy)]
pub(super) struct Gaze {
    pub from: Pos,
    /// `None` for one who sees all.
    pub radius: Option<i32>,
    /// Where it faces, and the cosine of the widest angle from there at which it sees.
    pub cone: Option<(Pos, f64)>,
}

impl Gaze {
    /// The cone's edges and its own cell are in it.
    #[inline]
    pub fn faces(self, at: Pos) -> bool {
        self.cone.is_none_or(|(facing, cosine)| {
            let way = at - self.from;
            let along = f64::from(way.x) * f64::from(facing.x) + f64::from(way.y) * f64::from(facing.y);
            along >= (cosine - 1e-9) * way.distance(Pos::ZERO) * facing.distance(Pos::ZERO)
        })
    }
}
