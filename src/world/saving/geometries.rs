//! Stores each content of geometry once, in the order in which bodies first use it.

use std::ops::Range;

use crate::broad::lengthen;
use crate::error::{Result, TryGrow};
use crate::math::crc32::crc32;
use crate::math::encoding::Encoder;
use crate::world::World;
use crate::world::bodies::ids::BodyId;

/// A hash table of indices into some list, with linear probing. It has room for twice its entries.
struct IndexTable(Vec<Option<u32>>);

impl IndexTable {
    fn with_room(entries: usize) -> Result<Self> {
        let mut table = Vec::new();
        lengthen(&mut table, 2 * entries, None).map(|()| Self(table))
    }

    /// The index of an item that `is_same`, or else `next`, which is then entered.
    fn find_or_enter(&mut self, hash: u32, next: usize, is_same: &dyn Fn(usize) -> bool) -> usize {
        let mut place = hash as usize % self.0.len();
        loop {
            let index = *self.0[place].get_or_insert(next as u32) as usize;
            if index == next || is_same(index) {
                return index;
            }
            place = (place + 1) % self.0.len();
        }
    }
}

/// Writes the list of geometries. Returns the number in it for each body that has a geometry.
pub(super) fn write_geometries(world: &World, out: &mut Encoder) -> Result<Vec<u32>> {
    let geometry_of = |body: BodyId| world.bodies.shape(body.slot()).core.geometry();
    let used = Vec::try_collect(world.bodies().filter_map(geometry_of))?;
    let (mut by_address, mut by_content) =
        (IndexTable::with_room(used.len())?, IndexTable::with_room(used.len())?);
    let (mut numbers, mut written, count_at) =
        (Vec::new(), Vec::<Range<usize>>::new(), out.bytes.len());
    out.count(0);
    for (index, &geometry) in used.iter().enumerate() {
        // Many bodies may share one large geometry, which must not be written out for each to compare.
        let hash = crc32(&geometry.address().to_le_bytes());
        let first = by_address.find_or_enter(hash, index, &|other| used[other] == geometry);
        if let Some(&number) = numbers.get(first) {
            numbers.try_push(number)?;
            continue;
        }
        let start = out.bytes.len();
        geometry.write(out);
        let content = &out.bytes[start..];
        let is_same = |other: usize| out.bytes[written[other].clone()] == *content;
        let number = by_content.find_or_enter(crc32(content), written.len(), &is_same);
        if number == written.len() {
            written.try_push(start..out.bytes.len())?;
        } else {
            out.bytes.truncate(start);
        }
        numbers.try_push(number as u32)?;
    }
    out.fill_in(count_at, &(written.len() as u32).to_le_bytes());
    Ok(numbers)
}
