//! Saved worlds, changed behind a right checksum. Each is refused, or loads and saves to bytes that load again.
#![no_main]

use graze2d::{QueryFilter, World};
use graze2d_fuzz::{Input, trace};

const SAVED: &[u8] = include_bytes!("../../api/world/format-1.graze");
/// The magic number, the format and the length.
const HEADER: usize = 20;

graze2d_fuzz::target!(run);

fn run(input: &mut Input<'_>) {
    let mut bytes = SAVED[..SAVED.len() - 4].to_vec();
    // After many edits, nearly every file would be refused at its first fault.
    for _ in 0..=input.below(6) {
        let place = usize::from(u16::from_le_bytes([input.byte(), input.byte()]));
        let place = HEADER + place % (bytes.len() - HEADER);
        let (removed, added) = match input.below(4) {
            0 => (1, vec![input.byte()]),
            1 => (4, input.number().to_le_bytes().to_vec()),
            2 => (usize::from(input.byte()), Vec::new()),
            _ => (0, bytes[place..].iter().take(input.byte().into()).copied().collect()),
        };
        bytes.splice(place..bytes.len().min(place + removed), added);
    }
    let length = bytes.len() as u64 + 4;
    bytes[12..HEADER].copy_from_slice(&length.to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    trace!(bytes);

    let Ok(mut world) = World::load(&bytes) else { return };
    let again = world.save().unwrap();
    assert_eq!(World::load(&again).unwrap().save().unwrap(), again);
    assert!(world.byte_count().unwrap() < 100 * bytes.len());
    world.events(&mut Vec::new()).unwrap();
    world.cast_ray([-9.0, 1.0], [300.0, 0.0], QueryFilter::default()).unwrap();
}
