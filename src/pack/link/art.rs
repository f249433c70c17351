//! Images, sheets, fonts and the sprites that name them.

use std::sync::Arc;

use super::Linker;
use crate::defs::{Art, Cells, Font, Image, Name, Sheet, SheetCell, SpriteName};
use crate::diagnostic::{Diagnostic, Place};
use crate::pack::catalog::Definition;
use crate::pack::spec::{self, Ref};
use crate::pack::{OneOr, Origin, Pack, Section};

/// In all the loaded packs. A front end may have to hold them decoded, at four bytes each.
const MAX_PIXELS: usize = 64_000_000;

/// An image file, as far as it has been linked.
pub(super) enum ImageState {
    Valid,
    /// What is wrong has not been said yet. It is best said at a line that uses the image.
    Broken(Diagnostic, Place),
    Reported,
}

impl Pack {
    /// Where to report what is wrong with one of its images, if no line uses it.
    pub fn image_place(&self, image: Name) -> Place {
        Place::line(&self.source.file(&self.id, &format!("art/{}.png", image.bare()), &"".into()), 1)
    }
}

impl Linker<'_> {
    pub(super) fn list_images(&mut self, packs: &[Pack]) {
        let mut pixels = 0;
        for (pack, (path, file)) in
            packs.iter().flat_map(|it| it.source.images.iter().map(move |file| (it, file)))
        {
            let id = Name::new(&format!("{}:{}", pack.id, &path["art/".len()..path.len() - ".png".len()]));
            let place = pack.image_place(id);
            let state = match Image::new(file.clone(), place.file.shown.clone()) {
                Ok(_) if pixels > MAX_PIXELS => ImageState::Reported,
                Ok(image) => {
                    pixels += image.size.area();
                    if pixels > MAX_PIXELS {
                        ImageState::Broken(too_many_pixels(&image), place)
                    } else {
                        self.defs.art.insert(id, Sheet::new(Arc::new(image)));
                        ImageState::Valid
                    }
                }
                Err(problem) => ImageState::Broken(problem, place),
            };
            self.images.insert(id, state);
        }
    }

    /// Scripts may use the images that no definition does, so these must be valid too.
    pub(super) fn report_other_images(&mut self) {
        for state in self.images.values_mut() {
            if let ImageState::Broken(problem, place) = std::mem::replace(state, ImageState::Reported) {
                self.problems.push(problem.at(place));
            }
        }
    }

    /// The valid image that a name refers to.
    fn image(&mut self, name: &str, origin: Origin) -> Option<Name> {
        let (scope, name) = (self.scope(origin), Ref { origin, value: name.into() });
        let id = self.found_script(&name, |it, name| Art::find(&it.images, name, scope))?;
        let state = self.images.get_mut(id)?;
        if matches!(state, ImageState::Valid) {
            return Some(id);
        }
        if let ImageState::Broken(problem, _) = std::mem::replace(state, ImageState::Reported) {
            self.report(origin, problem);
        }
        None
    }

    /// Reports a mistake in how an image is cut. Each of its sprites would only repeat that.
    fn reject_image(&mut self, image: Name, origin: Origin, problem: Diagnostic) {
        self.report(origin, problem);
        self.images.insert(image, ImageState::Reported);
    }

    pub(super) fn sheet(&mut self, id: Name, definition: &Definition, spec: spec::SheetSpec) {
        let Some(id) = self.image(id.bare(), definition.origin) else { return };
        let mut sheet = Sheet::new(self.defs.art.sheets()[id].image.clone());
        (sheet.tint, sheet.rotate) = (spec.tint, spec.rotate);
        if spec.cell.is_some() || spec.margin.is_some() || spec.spacing.is_some() {
            let origin = spec.cell.as_ref().map_or(definition.origin, |cell| cell.origin);
            let size = match spec.cell.map(|cell| cell.value) {
                None => Cells::USUAL_SIZE,
                Some(OneOr::One(side)) => [side.0 as u16; 2],
                Some(OneOr::Many(sides)) if sides.len() == 2 => [sides[0].0 as u16, sides[1].0 as u16],
                Some(OneOr::Many(_)) => {
                    let problem = Diagnostic::new("`cell` must be one number, or a width and a height");
                    return self.reject_image(
                        id,
                        origin,
                        problem.help("write `cell: 16` or `cell: [8, 12]`"),
                    );
                }
            };
            let [margin, spacing] = [spec.margin, spec.spacing].map(|gap| gap.map_or(0, |gap| gap.0 as u16));
            match Cells::new(&sheet.image, size, margin, spacing) {
                Ok(cells) => (sheet.cells, sheet.is_cut) = (Some(cells), true),
                Err(problem) => {
                    let fix = "correct `cell`, or give the `margin` around the cells and the `spacing` between them";
                    return self.reject_image(id, origin, problem.help(fix));
                }
            }
        }
        self.defs.art.insert(id, sheet);
    }

    /// This comes before any sprite, so that `font#64` is the font's `@` whatever the size of its cells.
    pub(super) fn cut_fonts(&mut self) {
        let games = self.catalog.section(Section::Games).iter();
        for name in games.filter_map(|(_, game)| game.node.get("font")) {
            let Some(id) = name.scalar().and_then(|text| self.image(&text, name.origin)) else { continue };
            match Font::new(&self.defs.art.sheets()[id]) {
                Ok(font) => self.defs.art.insert(id, font.sheet().clone()),
                Err(problem) => self.reject_image(id, name.origin, problem),
            }
        }
    }

    pub(super) fn font(&mut self, name: Option<&Ref>) -> Option<Font> {
        let id = self.image(&name?.value, name?.origin)?;
        Font::new(&self.defs.art.sheets()[id]).ok()
    }

    pub(super) fn sprite(&mut self, field: spec::SpriteField) -> Option<SpriteName> {
        let field = field?;
        let spec::SpriteSpec { image, tint, rotate } = match field.value {
            OneOr::One(image) => spec::SpriteSpec { image: Some(image), ..Default::default() },
            OneOr::Many(spec) => spec,
        };
        let Some(Ref { origin, value: text }) = image else {
            let problem = Diagnostic::new("this sprite has no `image`");
            self.report(field.origin, problem.help("write `sprite: { image: NAME, tint: true }`"));
            return None;
        };
        let (image, cell) = SheetCell::split(&text).map_err(|problem| self.report(origin, problem)).ok()?;
        let image = self.image(image, origin)?;
        match self.defs.art.sheets()[image].check(image, cell) {
            Ok(()) => return Some(SpriteName { image, cell, tint, rotate }),
            Err(problem) if self.defs.art.sheets()[image].cells.is_none() => {
                self.reject_image(image, origin, problem)
            }
            Err(problem) => self.report(origin, problem),
        }
        None
    }
}

fn too_many_pixels(image: &Image) -> Diagnostic {
    let limit = MAX_PIXELS / 1_000_000;
    Diagnostic::new(format!(
        "with {}, the packs' images are over the limit of {limit} million pixels",
        image.shown
    ))
    .help("make some smaller, or move those that are not used out of art/")
}
