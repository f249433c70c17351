//! Which part of the level is shown, and in what light.

use crate::defs::Font;
use crate::grid::{Pos, Size};
use crate::sim::World;
use crate::view::{Follow, Layers, Light, Overview, Picture, Viewport};

/// A view that glides shows a little more than there is room for.
const MARGIN: i32 = 2;

pub struct Camera {
    viewport: Viewport,
    light: Light,
    /// The room that the front end has for the map, and for the whole map.
    room: Size,
    overview_room: Size,
    origin: Pos,
    overview: Option<Overview>,
    /// The cell that the user has put in the middle, and where the focus was then.
    pan: Option<(Pos, Pos)>,
    has_sprites: bool,
    /// The user's own.
    font: Option<Font>,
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
            pan: None,
            has_sprites: false,
            font: None,
        }
    }

    pub fn use_sprites(&mut self, font: Option<Font>) {
        (self.has_sprites, self.font) = (true, font);
    }

    pub fn has_sprites(&self) -> bool {
        self.has_sprites
    }

    /// A picture in layers, if the front end uses sprites. One that is shrunk has no `origin`.
    pub fn layers(&self, world: &World, picture: &Picture, origin: Option<Pos>) -> Option<Layers> {
        self.has_sprites.then(|| Layers::new(world, self.light, picture, origin, self.font.as_ref()))
    }

    pub fn pan(&mut self, centre: Option<Pos>, focus: Pos) {
        self.pan = centre.map(|centre| (centre, focus));
    }

    pub fn is_panned(&self) -> bool {
        self.pan.is_some()
    }

    pub fn light(&self) -> Light {
        self.light
    }

    /// One that draws in the same way, but shows the whole of a level.
    pub fn fully_lit(&self) -> Camera {
        let (light, has_sprites, font) = (Light::Full, self.has_sprites, self.font.clone());
        Camera { light, has_sprites, font, ..Camera::new(self.viewport.follow) }
    }

    pub fn toggle_light(&mut self) {
        self.light = if self.light == Light::Full { Light::Player } else { Light::Full };
    }

    /// Changes to the next way of following, and returns it.
    pub fn change_follow(&mut self) -> Follow {
        self.viewport.follow = self.viewport.follow.next();
        self.viewport.follow
    }

    /// Forgets where it was looking.
    pub fn reset(&mut self) {
        (self.viewport, self.pan) = (Viewport::new(self.viewport.follow), None);
    }

    pub fn last_focus(&self) -> Option<Pos> {
        self.viewport.last_focus()
    }

    /// The top left cell and the size of what is shown at full size, which is nothing if the map is shrunk.
    pub fn window(&self) -> (Pos, Size) {
        match self.overview {
            Some(overview) if overview.block.area() == 1 => (overview.origin, self.overview_room),
            Some(overview) => (overview.origin, Size::default()),
            None if self.has_sprites => (
                self.origin - Pos::new(MARGIN, MARGIN),
                Size::new(self.room.width + 2 * MARGIN, self.room.height + 2 * MARGIN),
            ),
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
        self.pan = self.pan.filter(|&(_, was)| was == focus && zoom.is_none());
        if let Some((centre, _)) = self.pan {
            let Size { width, height } = world.size();
            self.origin = Pos::new(centre.x.clamp(0, width), centre.y.clamp(0, height)) - self.room.centre();
        }
        self.overview = zoom.map(|zoom| Overview::new(world, self.light, self.overview_room, zoom, focus));
    }
}
