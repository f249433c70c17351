//! Reading PNGs, sound and not, and fonts.

use std::fs;

use rand::RngExt;
use wyrmind::defs::{Font, Image, Name, PngFile};
use wyrmind::random::stream;

use super::{GREY, RED, describe, gallery, loaded, png, refusal, sprite_of};
use crate::support::{Draft, assert_has, wyrmind};

const CLEAR: [u8; 4] = [0; 4];

fn image(bytes: &[u8]) -> Image {
    Image::new(PngFile::new(bytes), "a.png".into()).unwrap()
}

fn pixels(image: &Image) -> &[[u8; 4]] {
    image.pixels().as_chunks().0
}

#[test]
fn every_colour_type_and_depth_reads_alike_interlaced_or_not() {
    let (size, all) = ((11, 9), [1, 2, 4, 8, 16]);
    let types = [(0, &all[..]), (2, &all[3..]), (3, &all[..4]), (4, &all[3..]), (6, &all[3..])];
    let is_lit = |x: u32, y: u32| (x * x + y).is_multiple_of(3);
    for (color_type, depths) in types {
        for (&depth, is_interlaced) in depths.iter().flat_map(|depth| [(depth, false), (depth, true)]) {
            let full = u16::MAX >> (16 - depth);
            let (lit, unlit, extras): (_, _, Vec<png::Chunk>) = match color_type {
                0 => (vec![full], vec![0], vec![(b"tRNS", vec![0, 0])]),
                2 => (vec![full, full, 0], vec![full, 0, full], vec![]),
                3 => (vec![1], vec![0], vec![(b"PLTE", vec![9, 99, 9, 255, 255, 0]), (b"tRNS", vec![0])]),
                4 => (vec![full, full], vec![full, 0], vec![]),
                _ => (vec![full, full, 0, full], vec![full, 0, 0, 0], vec![]),
            };
            let data = png::data(size, depth, is_interlaced, |x, y| {
                if is_lit(x, y) { &lit } else { &unlit }.clone()
            });
            let header = png::header(size.0, size.1, depth, color_type, is_interlaced);
            let image = image(&png::file(&[vec![header], extras, vec![data]].concat()));

            let is_grey = matches!(color_type, 0 | 4);
            let color = [255, 255, if is_grey { 255 } else { 0 }, 255];
            let cells = (0..size.1).flat_map(|y| (0..size.0).map(move |x| (x, y)));
            let wanted: Vec<_> = cells.map(|(x, y)| if is_lit(x, y) { color } else { CLEAR }).collect();
            assert_eq!(
                pixels(&image),
                wanted,
                "type {color_type}, depth {depth}, interlaced {is_interlaced}"
            );
            assert_eq!((image.is_grey(), image.verify()), (is_grey, Ok(())));
        }
    }
}

#[test]
fn only_pure_magenta_is_clear_and_one_coloured_pixel_makes_an_image_coloured() {
    let row = [GREY, [255, 0, 255, 255], [0, 200, 0, 0], [90, 90, 90, 7], [254, 0, 255, 255]];
    let [grey, coloured] = [4, 5].map(|width| image(&png::drawn(width, 1, |x, _| row[x as usize])));
    assert_eq!(pixels(&coloured), [GREY, CLEAR, CLEAR, row[3], row[4]]);
    assert!(grey.is_grey() && !coloured.is_grey());
}

#[test]
fn a_bad_image_is_named_once_at_the_line_that_uses_it() {
    let sound = png::plain(16, 16, RED);
    let mut flipped = sound.clone();
    flipped[45] ^= 1;
    let cases: [(Vec<u8>, &[&str]); 13] = [
        (vec![], &["is empty"]),
        (sound[..5].into(), &["is incomplete"]),
        (sound[..sound.len() - 1].into(), &["is incomplete", "save or copy it again"]),
        (flipped, &["is damaged", "checksum"]),
        (b"\xff\xd8\xff\xe0\0\x10JFIF".into(), &["is a JPEG", "export it as a PNG"]),
        (b"version https://git-lfs.github.com/spec/v1\n".into(), &["git lfs pull"]),
        (sound.iter().copied().filter(|&byte| byte != b'\r').collect(), &["line endings"]),
        (b"an orc".into(), &["is not a PNG"]),
        (png::hollow(0, 16), &["is damaged"]),
        (png::hollow(8193, 1), &["8193x1 pixels", "8192"]),
        (png::hollow(5000, 5000), &["5000x5000 pixels", "4096x4096"]),
        (png::file(&[png::header(1, 1, 8, 6, false)]), &["no pixels"]),
        ([sound, vec![0; 8 << 20]].concat(), &["limit of 8 MB"]),
    ];
    for (bytes, parts) in cases {
        let unused = Draft::new(".").image("art/bad.png", bytes);
        let said = refusal(
            &unused.clone().file("content/a.yaml", "items:\n  a: { sprite: bad }\n  b: { sprite: bad }"),
        );
        assert_has(&said, &[&["content/a.yaml:2: art/bad.png "], parts].concat());
        assert_eq!(said.lines().count(), 1, "{said}");
        assert_has(&refusal(&unused), &[&["art/bad.png:1: "], parts].concat());
    }
}

#[test]
fn too_many_pixels_in_all_are_refused_without_decoding_any() {
    let add = |draft: Draft, n| draft.image(&format!("art/{n}.png"), png::hollow(4096, 4096));
    let said = refusal(&(0..9).fold(Draft::new("."), add));
    assert_has(&said, &["art/3.png", "64 million pixels"]);
    assert_eq!(said.lines().count(), 1, "{said}");
}

#[test]
fn data_that_would_unpack_far_past_the_image_is_refused_or_skipped() {
    let (header, bomb) = (png::header(2, 2, 8, 0, false), png::packed(&vec![0; 4 << 20]));
    let text = (b"zTXt", [b"a\0\0", &bomb[..]].concat());
    let image = image(&png::file(&[header.clone(), text, (b"IDAT", png::packed(&[0; 999]))]));
    assert_eq!(pixels(&image), [[0, 0, 0, 255]; 4]);
    let draft = Draft::new(".").image("art/bomb.png", png::file(&[header, (b"IDAT", bomb)]));
    assert_has(&refusal(&draft), &["art/bomb.png", "far more data than its 2x2 pixels"]);
}

#[test]
fn check_finds_damage_that_checksums_do_not_and_the_game_plays_all_the_same() {
    let draft = Draft::new("a").actor('a', "sprite: bad").image("art/bad.png", png::hollow(16, 16));
    let folder = draft.on_disk();
    assert_has(&wyrmind(&folder, "check").exits(1).err, &["art/bad.png is damaged", "export it again"]);
    wyrmind(&folder, "run game --turns 1").exits(0);
    assert!(pixels(&image(&png::hollow(16, 16))).iter().all(|pixel| pixel[3] == 255), "it should not vanish");
}

#[test]
fn a_damaged_png_with_right_checksums_never_panics() {
    let data = png::data((9, 7), 4, true, |x, y| vec![(x + y) as u16 % 3]);
    let whole = [png::header(9, 7, 4, 3, true), (b"PLTE", vec![7; 9]), (b"tRNS", vec![0, 9]), data];
    let kinds = [b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"acTL", b"fcTL", b"fdAT", b"sBIT", b"iCCP"];
    let survives = |&seed: &u64| {
        let (dice, mut chunks) = (&mut stream(seed, "png"), whole.to_vec());
        for _ in 0..dice.random_range(1..3) {
            let nth = dice.random_range(0..chunks.len());
            let (kind, bytes) = &mut chunks[nth];
            let at = dice.random_range(0..=bytes.len());
            match dice.random_range(0..8) {
                0 => *kind = kinds[dice.random_range(0..kinds.len())],
                1 => bytes.truncate(at),
                2 => bytes.insert(at, dice.random()),
                3 => chunks.push(chunks[nth].clone()),
                _ => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte = dice.random_range(0..9)),
            }
        }
        let Ok(image) = Image::new(PngFile::new(&png::file(&chunks)), String::new()) else { return false };
        assert_eq!(pixels(&image).len(), image.size.area(), "seed {seed}");
        image.is_grey();
        image.verify().is_ok()
    };
    let rounds: u64 = std::env::var("FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap());
    assert!((rounds / 50..rounds * 49 / 50).contains(&((0..rounds).filter(survives).count() as u64)));
}

/// Cells of 8x12, each with a lit pixel in its middle.
fn font(background: [u8; 4], ink: [u8; 4]) -> Vec<u8> {
    png::drawn(128, 192, |x, y| if (x % 8, y % 12) == (4, 6) { ink } else { background })
}

#[test]
fn a_font_needs_no_declaration_and_has_the_cells_of_code_page_437() {
    let draft = Draft::new("a")
        .actor('a', "sprite: 'dos#1'")
        .game("font: dos")
        .image("art/dos.png", font(CLEAR, RED));
    let defs = &loaded(&draft).defs;
    let font = defs.games[Name::new("demo:game")].font.as_ref().unwrap();
    for (glyph, index) in
        [('@', 64), ('☺', 1), ('♣', 5), ('⌂', 127), ('é', 130), ('▓', 178), ('≈', 247), ('·', 250)]
    {
        let (x, y) = (index % 16 * 8, index / 16 * 12);
        assert_eq!(describe(defs, font.sprite(glyph)), format!("art/dos.png {x},{y} 8x12 tinted"));
    }
    assert_eq!(font.sprite('ж'), None);
    assert_eq!(sprite_of(defs, "demo:a"), font.sprite('☺'));
    assert_has(
        &refusal(&gallery(".").game("font: monsters/imp")),
        &["draft.yaml:2", "10x20", "16 rows of 16"],
    );
}

#[test]
fn a_font_from_a_file_gets_a_clear_background_however_it_was_saved() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("font.png");
    let (black, blue) = ([0, 0, 0, 255], [0, 0, 99, 255]);
    for (background, ink, wanted) in
        [([255, 0, 255, 255], black, black), (black, GREY, [255, 255, 255, 90]), (blue, GREY, GREY)]
    {
        fs::write(&path, font(background, ink)).unwrap();
        let font = Font::open(&path).unwrap();
        assert_eq!((pixels(font.image())[0], pixels(font.image())[6 * 128 + 4]), (CLEAR, wanted));
        assert_eq!(font.sprite('@').unwrap().image, font.image().digest);
    }
    fs::write(&path, png::hollow(128, 128)).unwrap();
    assert_has(&Font::open(&path).unwrap_err().to_string(), &["font.png is damaged"]);
    assert_has(
        &Font::open(&folder.path().join("none.png")).unwrap_err().to_string(),
        &["cannot read", "none.png"],
    );
}

#[test]
fn a_sheet_whose_characters_would_be_specks_is_not_a_font() {
    let strip = gallery(".").game("font: strip").image("art/strip.png", png::drawn(64, 16, |_, _| RED));
    assert_has(&refusal(&strip), &["4x1 pixels", "not a font"]);
}
