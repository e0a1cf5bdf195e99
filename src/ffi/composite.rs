//! Geometry made of other shapes: tile maps, compounds and transformed copies.

use super::geometry::register;
use super::ids::graze_geometry;
use super::shape::{Hold, graze_shape, graze_vec2};
use super::status::graze_status;
use super::support::guard::guard;
use super::support::memory::{Out, Strided, check_flags, read};
use super::support::tables::GEOMETRIES;
use crate::error::{Result, TryGrow, check_count, error};
use crate::shape::{Geometry, MAX_PALETTE, MAX_POINTS, Tile, TileEdit, Transform};

/// A tile flag: the tile is a one-way platform, which stops the character mover only from above. Every
/// other query treats it as solid.
pub const GRAZE_TILE_ONE_WAY: u32 = 1;
/// A tile flag, only with GRAZE_TILE_ONE_WAY: a mover can stand on the tile even if another one-way
/// tile lies on top of it. Without this flag, a column of full one-way tiles has only one floor, at its
/// top.
pub const GRAZE_TILE_STACKED: u32 = 2;
/// A tile flag: swap x and y within the cell, before the other two flips. In a cell that is not square,
/// the turned tile keeps its size and the corner (0, height), as in Tiled, so it may need GRAZE_TILE_CLIP.
/// The three flips are in the order of Tiled's three highest bits, so the flags of one of its tile ids are
/// (id >> 29) * GRAZE_TILE_FLIP_DIAGONAL.
pub const GRAZE_TILE_FLIP_DIAGONAL: u32 = 4;
/// A tile flag: mirror the shape along y, about the middle of the cell.
pub const GRAZE_TILE_FLIP_Y: u32 = 8;
/// A tile flag: mirror the shape along x, about the middle of the cell.
pub const GRAZE_TILE_FLIP_X: u32 = 16;
/// A tile flag: cut the shape off where it sticks out of the cell. Without it, such a shape is an error.
pub const GRAZE_TILE_CLIP: u32 = 32;

const TILE_FLAGS: [u32; 6] = [
    GRAZE_TILE_ONE_WAY,
    GRAZE_TILE_STACKED,
    GRAZE_TILE_FLIP_DIAGONAL,
    GRAZE_TILE_FLIP_Y,
    GRAZE_TILE_FLIP_X,
    GRAZE_TILE_CLIP,
];

/// An entry of a tile map's palette. All zeros is an empty cell.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct graze_tile {
    /// What the cell holds: any shape within the box from (0, 0) to the tile size. A compound holds several
    /// shapes. Arcs become polygons, with 32 edges to a circle. The shape's scale and pose are applied, and
    /// then the flips.
    pub shape: graze_shape,
    /// Any of the GRAZE_TILE_ flags.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
}

/// A new tile for one cell of a map.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct graze_tile_edit {
    /// The cell's place along x.
    pub column: u32,
    /// The cell's place along y.
    pub row: u32,
    /// An index into the map's palette.
    pub tile: u16,
    /// Must be 0.
    pub reserved: u16,
}

/// Takes the point (x, y) to x * x_axis + y * y_axis + offset.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct graze_transform {
    /// Where (1, 0) goes, before the offset.
    pub x_axis: graze_vec2,
    /// Where (0, 1) goes, before the offset.
    pub y_axis: graze_vec2,
    /// Where the origin goes.
    pub offset: graze_vec2,
}

/// Converts a list whose items name geometry, which `holds` keeps alive.
unsafe fn read_held<'h, T: Copy, U>(
    name: &str,
    (first, stride, count): (*const T, u32, u32),
    limit: usize,
    holds: &'h mut Vec<Hold>,
    convert: impl Fn(T, std::fmt::Arguments<'_>, &'h mut Hold) -> Result<U>,
) -> Result<Vec<U>> {
    check_count(name, count as usize, limit)?;
    let (items, mut list) = (Strided::new(name, first, stride, count)?, Vec::new());
    *holds = Vec::try_collect((0..count).map(|_| None))?;
    for (index, (item, hold)) in items.iter().zip(holds).enumerate() {
        list.try_push(convert(item, format_args!("{name}[{index}]"), hold)?)?;
    }
    Ok(list)
}

/// Creates a tile map from `tile_count` palette indices, row after row of `columns`. Everything is
/// copied. If `palette` is null and its count is 0, index 0 is an empty cell and 1 is a full one.
///
/// The map is the union of its tiles, so only its outer edges are surfaces. The cell at (column, row)
/// starts at that multiple of `tile_size`, rounded to floats, and its `part` is row * columns + column.
/// A map takes about 2 bytes a cell. It may have 65,536 cells a side and 2^28 in all, and its palette
/// 65,536 entries with 16,777,216 edges in all. An index outside the palette, and a count that does not
/// fill whole rows, are errors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_tile_map_create(
    tiles: *const u16,
    tile_count: u32,
    columns: u32,
    tile_size: *const graze_vec2,
    palette: *const graze_tile,
    palette_count: u32,
    out: *mut graze_geometry,
) -> graze_status {
    guard(|| {
        create_map((tiles, tile_count), columns, tile_size, (palette, palette_count), None, out)
    })
}

/// Creates a tile map as graze_tile_map_create does, and puts each palette entry on layers. `layers`
/// has `palette_count` entries, each with a bit for each layer. An entry of 0 means the layers of the
/// map's body.
///
/// In a world, whatever meets the map (a query with its filter, a mover, or another body) sees only the
/// tiles that have a layer which it does not ignore. So the side between a seen tile and an ignored one
/// is a surface. Calls without a world see every tile. Edits keep the layers, and a compound, a
/// transformed copy or a combination loses them. The entries that are not empty may have up to 32
/// different values in `layers`; more give GRAZE_ERROR_LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_tile_map_create_layered(
    tiles: *const u16,
    tile_count: u32,
    columns: u32,
    tile_size: *const graze_vec2,
    palette: *const graze_tile,
    layers: *const u64,
    palette_count: u32,
    out: *mut graze_geometry,
) -> graze_status {
    let palette = (palette, palette_count);
    guard(|| create_map((tiles, tile_count), columns, tile_size, palette, Some(layers), out))
}

unsafe fn create_map(
    (tiles, tile_count): (*const u16, u32),
    columns: u32,
    tile_size: *const graze_vec2,
    (palette, palette_count): (*const graze_tile, u32),
    layers: Option<*const u64>,
    out: *mut graze_geometry,
) -> Result<graze_status> {
    let (out, tiles, mut holds) =
        (Out::new("out", out)?, Strided::new("tiles", tiles, 0, tile_count)?, Vec::new());
    let mut palette = read_held(
        "palette",
        (palette, 0, palette_count),
        MAX_PALETTE,
        &mut holds,
        |tile, name, hold| {
            check_flags(format_args!("{name}.flags"), tile.flags, TILE_FLAGS.iter().sum())?;
            check_flags(format_args!("{name}.reserved"), tile.reserved, 0)?;
            let shape = (tile.shape != graze_shape::default())
                .then(|| tile.shape.to_shape(format_args!("{name}.shape"), hold));
            let [one_way, stacked, flip_diagonal, flip_y, flip_x, clip] =
                TILE_FLAGS.map(|flag| tile.flags & flag != 0);
            Ok(Tile {
                shape: shape.transpose()?,
                one_way,
                stacked,
                flip_diagonal,
                flip_y,
                flip_x,
                clip,
                layers: 0,
            })
        },
    )?;
    if let Some(layers) = layers {
        let layers = Strided::new("layers", layers, 0, palette_count)?;
        palette.iter_mut().zip(layers.iter()).for_each(|(tile, layers)| tile.layers = layers);
    }
    let tile_size = read("tile_size", tile_size)?.into();
    out.set(register(Geometry::tile_map_from(
        |index| tiles.get(index),
        tile_count as usize,
        columns,
        tile_size,
        &palette,
    )?)?)
}

/// Creates a copy of a tile map with some cells changed. The edits are applied in order. It shares all
/// but a few kilobytes around each edit with `map`, which stays as it is. To change a body's map, give
/// the copy to graze_body_set_shape and destroy the old one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_tile_map_edit(
    map: graze_geometry,
    edits: *const graze_tile_edit,
    edit_count: u32,
    out: *mut graze_geometry,
) -> graze_status {
    guard(|| {
        let (out, edits) = (Out::new("out", out)?, Strided::new("edits", edits, 0, edit_count)?);
        if let Some(index) = edits.iter().position(|edit| edit.reserved != 0) {
            return Err(error!(Argument, "edits[{index}].reserved must be 0"));
        }
        let edits = edits.iter().map(|graze_tile_edit { column, row, tile, .. }| TileEdit {
            column,
            row,
            tile,
        });
        out.set(register(GEOMETRIES.read("map", map)?.with_tiles(edits)?)?)
    })
}

/// Gives the palette index in one cell of a tile map. A cell outside the map is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_tile_map_get(
    map: graze_geometry,
    column: u32,
    row: u32,
    tile: *mut u32,
) -> graze_status {
    guard(|| Out::new("tile", tile)?.set(GEOMETRIES.read("map", map)?.tile(column, row)?))
}

/// Creates a compound: the union of shapes of any kinds, with up to 16,777,216 edges in all. The `part`
/// of a child is its index. An edge with solid on both sides is no surface. A compound without children
/// collides with nothing.
///
/// The children are copied, each vertex rounded to the nearest floats where its pose puts it, so
/// compounds nest to any depth and their children's geometry may be destroyed. One-way tiles become
/// solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_compound_create(
    children: *const graze_shape,
    child_stride: u32,
    child_count: u32,
    out: *mut graze_geometry,
) -> graze_status {
    guard(|| {
        let (out, mut holds) = (Out::new("out", out)?, Vec::new());
        let children = read_held(
            "children",
            (children, child_stride, child_count),
            MAX_POINTS,
            &mut holds,
            |child, name, hold| child.to_shape(name, hold),
        )?;
        out.set(register(Geometry::compound(&children)?)?)
    })
}

/// Creates a scaled, sheared, mirrored or shifted copy of any geometry, with each vertex rounded to the
/// nearest floats. Parts keep their numbers. The radii in a compound are scaled by the square root of
/// the change in area. The copy of a tile map is no tile map: it holds only the outer edges, up to
/// 16,777,216, and cannot be edited. To scale without a copy, use graze_scaled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn graze_geometry_transform(
    geometry: graze_geometry,
    transform: *const graze_transform,
    out: *mut graze_geometry,
) -> graze_status {
    guard(|| {
        let (out, graze_transform { x_axis, y_axis, offset }) =
            (Out::new("out", out)?, read("transform", transform)?);
        let transform =
            Transform { x_axis: x_axis.into(), y_axis: y_axis.into(), offset: offset.into() };
        out.set(register(GEOMETRIES.read("geometry", geometry)?.transformed(&transform)?)?)
    })
}
