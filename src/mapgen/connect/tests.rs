//! Connection of layouts that are drawn, not generated.

use super::*;
use crate::defs::{Algorithm, Defs, Generator, Name, Rooms, Spot, Style, Tiles};
use crate::grid::{Regions, Size};

/// Digits are floor, and `X` cannot be dug. Gives the layout with what was dug as `+`.
fn joined(rows: &[&str], ground: Hardness, seed: u64) -> Result<Vec<String>, Diagnostic> {
    let (size, tile) = (Size::new(rows[0].len() as i32, rows.len() as i32), Name::new("tile"));
    let generator = Generator {
        size,
        style: Style::BuiltIn(Algorithm::Rooms(Rooms { room_size: 3..=3, density: 0.0 })),
        tiles: Tiles { floor: tile, wall: tile, rock: tile, path: tile, door: tile, stairs: tile },
        names_floor: false,
        connects: true,
        doors: None,
        loops: 0.0,
        start: Spot::Random,
        stairs: Spot::None,
        calm: 0,
        vaults: vec![],
    };
    let defs = Defs::default();
    let mut site = Site::new(&defs, &generator);
    let drawn = |at: Pos| char::from(rows[at.y as usize].as_bytes()[at.x as usize]);
    for at in size.cells() {
        site.open.set(at, drawn(at).is_ascii_digit());
        site.diggable.set(at, site.diggable.get(at) && drawn(at) != 'X');
    }
    connect(&mut site, ground, &mut crate::random::stream(seed, "test"), &mut |_, _| {})?;
    assert!(Regions::of_bits(&site.open).runs().all(|(_, _, region)| region == 0));
    let glyph = |at: Pos| if site.paths.contains(&at) { '+' } else { drawn(at) };
    Ok((0..size.height).map(|y| (0..size.width).map(|x| glyph(Pos::new(x, y))).collect()).collect())
}

/// Joining 0 to 1, 1 to 2 and 2 to 3 through rock alone fails here, since 3 and 0 span the whole height.
#[test]
fn suites_that_lie_as_1_3_0_2_are_joined() {
    let layout = [
        "#######################",
        "#######333###000#######",
        "#111###333###000###222#",
        "#111###333###000###222#",
        "#######333###000#######",
        "#######################",
    ];
    for ground in [Hardness::Even, Hardness::Rough, Hardness::Winding(1.0)] {
        (0..50).for_each(|seed| drop(joined(&layout, ground, seed).unwrap()));
    }
    let dug = joined(&layout, Hardness::Even, 1).unwrap().concat();
    assert!(
        ["1+++3", "3+++0", "0+++2"].iter().all(|path| dug.contains(path)) && dug.matches('+').count() == 9
    );
}

#[test]
fn a_path_goes_as_far_round_as_it_must() {
    let layout = ["#########", "#0#X#1X##", "###XXXX##", "#########", "#########"];
    assert!(joined(&layout, Hardness::Even, 1).is_err());
    let layout = ["#########", "#0X1#####", "##XXXXX##", "#########", "#########"];
    let dug = ["#########", "#0X1++++#", "#+XXXXX+#", "#+++++++#", "#########"];
    assert_eq!(joined(&layout, Hardness::Even, 1).unwrap(), dug);
}

#[test]
fn what_cannot_be_joined_is_named() {
    let layout = ["###############", "#0##1#X#2##3#3#", "######X########", "###############"];
    let problem = joined(&layout, Hardness::Even, 1).unwrap_err();
    assert_eq!(problem.message, "suites 0, 1 cannot be joined to suites 2, 3");
}
