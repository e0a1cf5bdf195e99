//! The cells of a map, in two levels of copy-on-write blocks, so that an edit copies only what it touches.
//!
//! A cell, chunk or region is *exposed* if it may hold an outer edge, and each has a bit for that.
//! Searches skip the rest: open sky and solid rock alike.

use std::ops::Range;

use triomphe::Arc;

use crate::error::{HeapBytes, Result, TryGrow, arc_bytes, list_bytes};
use crate::math::array::Mapped;
use crate::math::exact::number::rarely;
use crate::math::simd::dispatch::set_lanes;

/// The cells along a side of a chunk.
const CHUNK: u32 = 32;
/// The chunks along a side of a region.
const CHUNKS: u32 = 16;
/// The cells along a side of a region.
const REGION: u32 = CHUNK * CHUNKS;

#[derive(Clone, PartialEq)]
struct Chunk {
    tiles: [[u16; CHUNK as usize]; CHUNK as usize],
    exposed: [u32; CHUNK as usize],
    /// Whether an edit made it, so that it is not shared along a run. Only the count of bytes needs this.
    is_edited: bool,
}

#[derive(Clone, Default)]
struct GridRegion {
    /// `None` beyond the map.
    chunks: [[Option<Arc<Chunk>>; CHUNKS as usize]; CHUNKS as usize],
    exposed: [u16; CHUNKS as usize],
}

/// The columns and rows from `low` up to, but without, `high`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cells {
    pub low: [u32; 2],
    pub high: [u32; 2],
}

impl Cells {
    #[inline]
    pub fn single(cell: [u32; 2]) -> Self {
        Self { low: cell, high: cell.mapped(|at| at + 1) }
    }

    #[inline]
    fn range(&self, axis: usize) -> Range<u32> {
        self.low[axis]..self.high[axis]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        (self.low[0] >= self.high[0]) | (self.low[1] >= self.high[1])
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.range(0).len() * self.range(1).len()
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = [u32; 2]> + Clone {
        self.range(1).flat_map(move |row| self.range(0).map(move |column| [column, row]))
    }

    /// Up to four parts, cut at multiples of the largest power of two, so that they come to match blocks.
    #[inline]
    pub fn quarters(self) -> impl Iterator<Item = Self> {
        let cut = |axis: usize| {
            let (first, last) = (self.low[axis], self.high[axis] - 1);
            (first ^ last).checked_ilog2().map_or(first, |bit| last >> bit << bit)
        };
        let ([x, y], Self { low, high }) = ([cut(0), cut(1)], self);
        let parts = [
            (low, [x, y]),
            ([x, low[1]], [high[0], y]),
            ([low[0], y], [x, high[1]]),
            ([x, y], high),
        ];
        parts.into_iter().map(|(low, high)| Self { low, high }).filter(|part| part.count() > 0)
    }

    /// Two halves of at least two cells. Rows are parted before columns, so that every cell of the first
    /// half has a lower number than any of the second.
    pub fn halves(self) -> [Self; 2] {
        let (axis, mut halves) = (usize::from(self.range(1).len() > 1), [self; 2]);
        let middle = self.low[axis].midpoint(self.high[axis]);
        (halves[0].high[axis], halves[1].low[axis]) = (middle, middle);
        halves
    }

    /// The blocks of this size that these cells touch.
    #[inline]
    fn blocks(&self, size: u32) -> Self {
        Self {
            low: self.low.mapped(|at| at / size),
            high: self.high.mapped(|at| at.div_ceil(size)),
        }
    }

    /// The bits of the columns, if the cells lie within one block that is `size` wide, a power of two. There must be some.
    #[inline]
    fn within_block(&self, size: u32) -> Option<u32> {
        let differing = |axis: usize| self.low[axis] ^ self.high[axis].wrapping_sub(1);
        (differing(0) | differing(1) < size)
            .then(|| u32::MAX >> (32 - self.range(0).len()) << (self.low[0] % size))
    }
}

/// The tile and the exposed bit of every cell.
pub(super) struct Grid {
    pub size: [u32; 2],
    regions: Vec<Arc<GridRegion>>,
}

impl HeapBytes for Grid {
    fn heap_bytes(&self) -> usize {
        let (mut count, mut run) = (0, None);
        for chunk in self.regions.iter().flat_map(|region| region.chunks.as_flattened()).flatten() {
            // Equal chunks are stored once for each run, which only edits can interrupt.
            let is_new = chunk.is_edited || run.replace(chunk.as_ptr()) != Some(chunk.as_ptr());
            count += usize::from(is_new);
        }
        list_bytes(&self.regions)
            + self.regions.len() * arc_bytes::<GridRegion>()
            + count * arc_bytes::<Chunk>()
    }
}

/// The index of a cell's block, which is `unit` cells wide, in a parent that is `count` blocks wide.
#[inline]
fn place(cell: [u32; 2], unit: u32, count: u32) -> [usize; 2] {
    cell.mapped(|at| (at / unit % count) as usize)
}

/// `Arc::make_mut` that fails with an error when memory runs out.
fn unshared<T: Clone>(block: &mut Arc<T>) -> Result<&mut T> {
    if !block.is_unique() {
        *block = Arc::try_new(T::clone(block))?;
    }
    Ok(Arc::make_mut(block))
}

impl Grid {
    /// `cell` gives the tile of each cell, and whether it is exposed.
    pub fn new(
        size: [u32; 2],
        mut cell: impl FnMut([u32; 2]) -> Result<(u16, bool)>,
    ) -> Result<Self> {
        let all = Cells { low: [0; 2], high: size };
        let within = |block: [u32; 2], unit: u32| Cells {
            low: block.mapped(|at| at * unit),
            high: [0, 1].mapped(|axis| size[axis].min((block[axis] + 1) * unit)),
        };
        let (mut regions, mut previous) = (Vec::new(), None::<Arc<Chunk>>);
        for block in all.blocks(REGION).iter() {
            let mut region = GridRegion::default();
            for block in within(block, REGION).blocks(CHUNK).iter() {
                let mut chunk = Chunk {
                    tiles: [[0; CHUNK as usize]; CHUNK as usize],
                    exposed: [0; CHUNK as usize],
                    is_edited: false,
                };
                for at in within(block, CHUNK).iter() {
                    let ([x, y], (tile, exposed)) = (place(at, 1, CHUNK), cell(at)?);
                    chunk.tiles[y][x] = tile;
                    chunk.exposed[y] |= u32::from(exposed) << x;
                }
                let [x, y] = place(block, 1, CHUNKS);
                region.exposed[y] |= u16::from(chunk.exposed != [0; CHUNK as usize]) << x;
                // A run of equal chunks, such as the sky, is stored once.
                if previous.as_deref() != Some(&chunk) {
                    previous = Some(Arc::try_new(chunk)?);
                }
                region.chunks[y][x].clone_from(&previous);
            }
            regions.try_push(Arc::try_new(region)?)?;
        }
        Ok(Self { size, regions })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { size: self.size, regions: Vec::try_collect(self.regions.iter().cloned())? })
    }

    #[inline]
    fn region_index(&self, [column, row]: [u32; 2]) -> usize {
        (row / REGION * self.size[0].div_ceil(REGION) + column / REGION) as usize
    }

    #[inline]
    fn chunk(&self, cell: [u32; 2]) -> Option<&Chunk> {
        let [x, y] = place(cell, CHUNK, CHUNKS);
        let inside = cell[0] < self.size[0] && cell[1] < self.size[1];
        if inside { self.regions[self.region_index(cell)].chunks[y][x].as_deref() } else { None }
    }

    /// `None` beyond the map.
    #[inline]
    pub fn tile(&self, cell: [u32; 2]) -> Option<u16> {
        let [x, y] = place(cell, 1, CHUNK);
        Some(self.chunk(cell)?.tiles[y][x])
    }

    #[inline]
    pub fn is_exposed(&self, cell: [u32; 2]) -> bool {
        let [x, y] = place(cell, 1, CHUNK);
        self.chunk(cell).is_some_and(|chunk| chunk.exposed[y] >> x & 1 != 0)
    }

    /// None beyond the map.
    #[inline(always)]
    pub fn reader(&self, cell: [u32; 2]) -> Option<ChunkReader<'_>> {
        let corner = cell.mapped(|at| at / CHUNK * CHUNK);
        let chunk = self.chunk(cell)?;
        Some(ChunkReader {
            grid: self,
            chunk,
            corner,
            size: [0, 1].mapped(|axis| CHUNK.min(self.size[axis] - corner[axis])),
        })
    }

    /// The first of some columns of the map that is exposed in a row.
    #[inline]
    pub fn first_exposed(&self, columns: Range<u32>, row: u32) -> Option<u32> {
        let mut first = columns.start;
        while first < columns.end {
            let later =
                self.chunk([first, row])?.exposed[(row % CHUNK) as usize] >> (first % CHUNK);
            if later != 0 {
                return Some(first + later.trailing_zeros()).filter(|&column| column < columns.end);
            }
            first += CHUNK - first % CHUNK;
        }
        None
    }

    /// False only if none of the cells, which are some of the map's, is exposed.
    #[inline]
    pub fn may_be_exposed(&self, cells: Cells) -> bool {
        if let Some(columns) = cells.within_block(CHUNK) {
            return self.chunk(cells.low).is_some_and(|chunk| {
                cells.range(1).any(|row| chunk.exposed[(row % CHUNK) as usize] & columns != 0)
            });
        }
        let chunks = cells.blocks(CHUNK);
        chunks.within_block(CHUNKS).is_none_or(|columns| {
            let region = &self.regions[self.region_index(cells.low)];
            chunks
                .range(1)
                .any(|row| u32::from(region.exposed[(row % CHUNKS) as usize]) & columns != 0)
        })
    }

    /// The tile of the first of some cells, if they lie in one chunk, and whether any of them is exposed.
    #[inline(always)]
    pub fn survey_chunk(&self, cells: Cells) -> Option<(u16, bool)> {
        let (columns, chunk) = (cells.within_block(CHUNK)?, self.chunk(cells.low)?);
        let exposed =
            cells.range(1).fold(0, |all, row| all | chunk.exposed[(row % CHUNK) as usize]);
        let [x, y] = place(cells.low, 1, CHUNK);
        Some((chunk.tiles[y][x], exposed & columns != 0))
    }

    /// Changes a cell of the map, unless it is already so.
    pub fn set(&mut self, cell: [u32; 2], tile: u16, exposed: bool) -> Result<()> {
        if (self.tile(cell), self.is_exposed(cell)) == (Some(tile), exposed) {
            return Ok(());
        }
        let (index, [chunk_x, chunk_y], [x, y]) =
            (self.region_index(cell), place(cell, CHUNK, CHUNKS), place(cell, 1, CHUNK));
        let region = unshared(&mut self.regions[index])?;
        let chunk =
            unshared(region.chunks[chunk_y][chunk_x].as_mut().expect("the cell is in the map"))?;
        (chunk.tiles[y][x], chunk.is_edited) = (tile, true);
        chunk.exposed[y] = chunk.exposed[y] & !(1 << x) | u32::from(exposed) << x;
        let any = u16::from(chunk.exposed != [0; CHUNK as usize]);
        region.exposed[chunk_y] = region.exposed[chunk_y] & !(1 << chunk_x) | any << chunk_x;
        Ok(())
    }
}

/// Reads any cell of a grid, and those of one chunk without looking for it again.
pub(super) struct ChunkReader<'g> {
    grid: &'g Grid,
    chunk: &'g Chunk,
    corner: [u32; 2],
    /// Of the part of the chunk that is in the map.
    size: [u32; 2],
}

impl ChunkReader<'_> {
    /// `None` beyond the map.
    #[inline(always)]
    pub fn tile(&self, cell: [u32; 2]) -> Option<u16> {
        let [x, y] = [0, 1].mapped(|axis| cell[axis].wrapping_sub(self.corner[axis]));
        match (x < self.size[0]) & (y < self.size[1]) {
            true => Some(self.chunk.tiles[(y % CHUNK) as usize][(x % CHUNK) as usize]),
            false => rarely(|| self.grid.tile(cell)),
        }
    }

    /// The exposed cells among at most 64 columns of a row. None of them is before the chunk.
    #[inline(always)]
    pub fn exposed(&self, columns: Range<u32>, row: u32) -> impl Iterator<Item = [u32; 2]> {
        let Range { start, end } = columns;
        let bits = match (end - self.corner[0] <= CHUNK) & (row - self.corner[1] < CHUNK) {
            true => {
                u64::from(self.chunk.exposed[(row % CHUNK) as usize] >> (start % CHUNK))
                    & ((1 << (end - start)) - 1)
            }
            false => rarely(|| {
                columns.rev().fold(0, |bits, column| {
                    bits << 1 | u64::from(self.grid.is_exposed([column, row]))
                })
            }),
        };
        set_lanes(bits).map(move |offset| [start + offset as u32, row])
    }
}
