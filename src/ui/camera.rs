//! Which part of the level is shown, and in what light.

use crate::grid::{Pos, Size};
use crate::sim::World;
use crate::view::{Follow, Light, Overview, Viewport};

pub struct Camera {
    viewport: Viewport,
    light: Light,
    /// The room that the front end has for the map, and for the whole map.
    room: Size,
    overview_room: Size,
    origin: Pos,
    overview: Option<Overview>,
}

impl Camera {
    pub fn new(follow: Follow) -> Camera {
        let (room, overview_room, origin) = Default::default();
        Camera {
            viewport: Viewport::new(follow),
            light: Light::Player,
            room,
            overview_room,
            origin,
            overview: None,
        }
    }

    pub fn light(&self) -> Light {
        self.light
    }

    pub fn toggle_light(&mut self) {
        self.light = if self.light == Light::Full { Light::Player } else { Light::Full };
    }

    /// Changes to the next way of following, and gives it.
    pub fn change_follow(&mut self) -> Follow {
        self.viewport.follow = self.viewport.follow.next();
        self.viewport.follow
    }

    /// Forgets where it was looking.
    pub fn reset(&mut self) {
        self.viewport = Viewport::new(self.viewport.follow);
    }

    pub fn last_focus(&self) -> Option<Pos> {
        self.viewport.last_focus()
    }

    /// The top left cell and the size of what is shown at full size, which is nothing if the map is shrunk.
    pub fn window(&self) -> (Pos, Size) {
        match self.overview {
            Some(overview) if overview.block.area() == 1 => (overview.origin, self.overview_room),
            Some(overview) => (overview.origin, Size::default()),
            None => (self.origin, self.room),
        }
    }

    /// What is shown instead, if it is the whole map.
    pub fn overview(&self) -> Option<Overview> {
        self.overview
    }

    pub fn resize(&mut self, room: Size) {
        *(if self.overview.is_some() { &mut self.overview_room } else { &mut self.room }) = room;
    }

    /// Follows a cell. With a zoom, it shows the whole map.
    pub fn aim(&mut self, world: &World, focus: Pos, zoom: Option<u32>) {
        if self.room.area() > 0 {
            self.origin = self.viewport.aim(focus, self.room, world.size());
        }
        self.overview = zoom.map(|zoom| Overview::new(world, self.light, self.overview_room, zoom, focus));
    }
}
