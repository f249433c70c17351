//! Writes PNGs chunk by chunk, so that a test can make every sort, and faulty ones.

use std::io::Write;

use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};

pub type Chunk = (&'static [u8; 4], Vec<u8>);

pub fn file(chunks: &[Chunk]) -> Vec<u8> {
    let mut bytes = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, data) in chunks.iter().chain(&[(b"IEND", vec![])]) {
        let (chunk, mut sum) = ([&kind[..], data].concat(), Crc::new());
        sum.update(&chunk);
        bytes.extend([&(data.len() as u32).to_be_bytes()[..], &chunk, &sum.sum().to_be_bytes()].concat());
    }
    bytes
}

pub fn header(width: u32, height: u32, depth: u8, color_type: u8, is_interlaced: bool) -> Chunk {
    let rest = [depth, color_type, 0, 0, is_interlaced.into()];
    (b"IHDR", [&width.to_be_bytes()[..], &height.to_be_bytes(), &rest].concat())
}

pub fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(vec![], Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// `samples` gives those of the pixel at a column and a row.
pub fn data(
    (width, height): (u32, u32),
    depth: u8,
    is_interlaced: bool,
    samples: impl Fn(u32, u32) -> Vec<u16>,
) -> Chunk {
    let adam7 =
        [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
    let mut rows = vec![];
    for &[left, top, across, down] in if is_interlaced { &adam7[..] } else { &[[0, 0, 1, 1]] } {
        for y in (top..height).step_by(down as usize).filter(|_| left < width) {
            let row = (left..width).step_by(across as usize).flat_map(|x| samples(x, y));
            let bits: Vec<u8> =
                row.flat_map(|it| (0..depth).rev().map(move |bit| (it >> bit & 1) as u8)).collect();
            rows.push(0);
            rows.extend(
                bits.chunks(8).map(|byte| byte.iter().enumerate().map(|(n, bit)| bit << (7 - n)).sum::<u8>()),
            );
        }
    }
    (b"IDAT", packed(&rows))
}

pub fn drawn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let row = |y| [0].into_iter().chain((0..width).flat_map(|x| pixel(x, y)).collect::<Vec<_>>());
    let rows: Vec<u8> = (0..height).flat_map(row).collect();
    file(&[header(width, height, 8, 6, false), (b"IDAT", packed(&rows))])
}

pub fn plain(width: u32, height: u32, color: [u8; 4]) -> Vec<u8> {
    drawn(width, height, |_, _| color)
}

/// Its checksums are right, but most of its pixels are missing.
pub fn hollow(width: u32, height: u32) -> Vec<u8> {
    file(&[header(width, height, 8, 6, false), (b"IDAT", packed(&[0, 9, 0, 0, 255]))])
}
