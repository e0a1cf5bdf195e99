//! A tile map as bytes: the edges of its palette, and its cells in as few bits as the palette allows.
//!
//! Runs of equal cells are not packed further, so that the work of loading stays in proportion to the bytes.

use glam::Vec2;

use super::create::{check_tile_size, grid_size};
use super::palette::PreparedTile;
use super::{MAX_PALETTE, Palette, TileMap};
use crate::error::{Result, TryGrow, check_count};
use crate::math::encoding::{Decoder, Encoder, require};
use crate::shape::edge_tree::outline::LocalEdge;
use crate::shape::edge_tree::stored::{read_edges, write_edges};
use crate::shape::geometry::{Geometry, MAX_POINTS};

/// 1, 2, 4, 8 or 16, so that no cell straddles two words of 16 bits.
fn bits_per_cell(entries: usize) -> usize {
    (entries.next_power_of_two().ilog2() as usize).next_power_of_two()
}

impl TileMap {
    pub(in crate::shape) fn write(&self, out: &mut Encoder) {
        let Palette { prepared, tile_size, classes, .. } = &*self.palette;
        self.grid.size.into_iter().for_each(|count| out.u32(count));
        out.point(*tile_size);
        out.count(prepared.len());
        for tile in prepared {
            let side = tile.solid_is_left;
            out.flags(&[
                tile.one_way,
                tile.stacked,
                tile.untangled,
                side.is_some(),
                side == Some(true),
            ]);
            out.u64(classes.get(tile.class.trailing_zeros() as usize).copied().unwrap_or(0));
            // Results name the cell, so the parts of the tile's own shape are not kept. Counting up takes no bytes.
            write_edges(
                out,
                &mut tile.edges.iter().zip(0..).map(|(&edge, part)| LocalEdge { part, ..edge }),
            );
        }
        let (bits, mut word, mut used) = (bits_per_cell(prepared.len()), 0u16, 0);
        for cell in self.all_cells().iter() {
            (word, used) = (word | self.grid.tile(cell).unwrap_or(0) << used, (used + bits) % 16);
            if used == 0 {
                out.raw(&std::mem::take(&mut word).to_le_bytes());
            }
        }
        if used > 0 {
            out.raw(&word.to_le_bytes());
        }
    }
}

impl Geometry {
    pub(in crate::shape) fn read_tile_map(input: &mut Decoder<'_>) -> Result<Self> {
        let (columns, rows, tile_size) = (input.u32()?, input.u32()?, input.point()?);
        let count = (columns as usize).saturating_mul(rows as usize);
        let size = grid_size(count, columns)?;
        check_tile_size(tile_size, size)?;
        let (mut layers, mut edge_count) = (Vec::new(), 0);
        let prepared = input.list(13, MAX_PALETTE, |input| {
            let [one_way, stacked, untangled, has_side, is_left] = input.flags()?;
            layers.try_push(input.u64()?)?;
            let edges = read_edges(input)?;
            edge_count += edges.len();
            check_count("the palette's edges", edge_count, MAX_POINTS)?;
            let is_within = |point: Vec2| point.clamp(Vec2::ZERO, tile_size) == point;
            let fits = edges.iter().all(|edge| is_within(edge.from) && is_within(edge.to));
            require(fits && (one_way || !stacked), "a tile is outside its cell, or only stacked")?;
            let (solid_is_left, tile) =
                (has_side.then_some(is_left), PreparedTile::of_edges(&edges, tile_size)?);
            Ok(PreparedTile { one_way, stacked, untangled, solid_is_left, ..tile })
        })?;
        let bits = bits_per_cell(prepared.len());
        let words = input.raw(2 * count.div_ceil(16 / bits))?.as_chunks::<2>().0;
        let cells_shift = (16 / bits).ilog2();
        let tile = |cell: usize| {
            u16::from_le_bytes(words[cell >> cells_shift]) >> (cell.wrapping_mul(bits) % 16)
                & u16::MAX >> (16 - bits)
        };
        Self::of_cells(
            tile,
            size,
            Palette::of_prepared(prepared, &mut layers.into_iter(), tile_size)?,
        )
    }
}
