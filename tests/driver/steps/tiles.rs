//! Tile maps, their edits, and the cells or children that a shape meets.

use graze2d::Vec2;
use graze2d::ffi::*;

use super::Steps;
use crate::model::{Geometry, Tiles, Traits};
use crate::oracle::relation;
use crate::session::Driver;
use crate::support::c_api::CShape;
use crate::support::generate::pick;
use crate::support::{Form, Specimen};
use crate::values::LIMIT;

pub const STEPS: Steps = &[(2, create), (2, edit), (2, get), (3, parts)];

/// A shape that stays within a cell of this size.
fn tile_shape(d: &mut Driver, size: Vec2) -> CShape {
    let mut share = || pick(&mut d.rng, &[0.0, 0.0, 0.25, 0.5, 1.0, 1.0]);
    let [a, b, c] = [(); 3].map(|()| size * Vec2::new(share(), share()));
    let form = match d.rng.u32(..7) {
        0 => return CShape(graze_shape::default()),
        1 => Form::Segment(a, b),
        2 => Form::Box(a, b),
        3 | 4 => Form::Polygon(vec![vec![a, b, c]]),
        _ => Form::Box(Vec2::ZERO, size),
    };
    let mut shape = CShape::new(&Specimen::new(form));
    if d.one_in(4) {
        let position = size.with_y(0.0).into();
        shape.0.pose = graze_pose { position, angle: 0.0, flags: GRAZE_POSE_MIRROR };
    }
    shape
}

fn create(d: &mut Driver) -> Option<()> {
    let (mut columns, rows) = (d.size(4, 80), d.size(3, 5));
    let least = (d.style.scale / 2.0).max(8.0 * d.least_positive());
    let mut size = Vec2::new(d.length(), d.length()).map(|side| side.max(least).min(LIMIT / 128.0));
    let shapes = d.several(6, |d| tile_shape(d, size));
    let flags = [GRAZE_TILE_ONE_WAY, GRAZE_TILE_ONE_WAY | GRAZE_TILE_STACKED];
    let tile = |shape: &CShape| {
        let flags = flags.get(d.rng.usize(..12)).copied().unwrap_or(0);
        let flags = flags + d.perhaps(|d| d.rng.u32(..8)) * GRAZE_TILE_FLIP_DIAGONAL;
        // A diagonal flip can take a shape out of a cell that is not square.
        let flags = flags | if flags & GRAZE_TILE_FLIP_DIAGONAL != 0 { GRAZE_TILE_CLIP } else { 0 };
        if d.one_in(8) && shape.0.kind != 0 {
            let radius = d.perhaps(|_| size.min_element() / 4.0);
            let pose = d.pose_at((size / 4.0).into());
            let shape = graze_shape { radius, pose, ..shape.0 };
            return graze_tile { shape, flags: flags | GRAZE_TILE_CLIP, reserved: 0 };
        }
        graze_tile { shape: shape.0, flags, reserved: 0 }
    };
    let mut palette = Vec::from_iter(shapes.iter().map(tile));
    let palette_count = if palette.is_empty() { 2 } else { palette.len() as u16 };
    let mut cells = Vec::from_iter((0..columns * rows).map(|_| d.rng.u16(..palette_count)));
    if d.spoils_argument() {
        match (d.rng.u32(..6), palette.iter_mut().rfind(|tile| tile.flags & GRAZE_TILE_CLIP == 0)) {
            (0, _) => *d.rng.choice(&mut cells)? = palette_count,
            (1, _) => columns = pick(&mut d.rng, &[0, columns * rows + 1, u32::MAX]),
            (2, _) => size.y *= pick(&mut d.rng, &[0.0, -1.0]),
            (3, Some(tile)) => tile.shape.radius = size.x,
            (4, Some(tile)) => tile.shape.pose.position.y = size.y * 2.0,
            _ => cells.clear(),
        }
    }
    let (count, entries) = (cells.len() as u32, palette.len() as u32);
    let (tiles, size, first) = (d.array(&cells), d.input(size.into()), d.packed(&palette));
    let ids = if d.one_in(3) {
        let each = Vec::from_iter((0..entries).map(|_| d.perhaps(Driver::layers)));
        let layers = d.array(&each);
        let ids = create!(
            d,
            graze_tile_map_create_layered(tiles, count, columns, size, first, layers, entries)
        )?;
        // The model of a world gives each body one set of layers.
        if each.iter().any(|&layers| layers != 0) {
            assert_eq!(ids.map(|id| graze_geometry_destroy(id)), [GRAZE_OK; 2]);
            return Some(());
        }
        ids
    } else {
        create!(d, graze_tile_map_create(tiles, count, columns, size, first, entries))?
    };
    let has_one_way_tiles = palette.iter().any(|tile| tile.flags & GRAZE_TILE_ONE_WAY != 0);
    let tiles = Some(Tiles { cells, columns, palette_count });
    d.keep(ids, Traits { has_one_way_tiles, depth: 1, tiles });
    Some(())
}

/// A map, or at times another geometry, which must be refused.
fn map(d: &mut Driver) -> Option<(Geometry, Tiles)> {
    let (maps, others): (Vec<_>, Vec<_>) =
        d.geometries.iter().cloned().partition(|geometry| geometry.content.traits.tiles.is_some());
    let map = d.rng.choice(maps)?;
    let tiles = map.content.traits.tiles.clone()?;
    Some((d.rng.choice(others).filter(|_| d.spoils_argument()).unwrap_or(map), tiles))
}

fn edit(d: &mut Driver) -> Option<()> {
    let (map, mut tiles) = map(d)?;
    let mut edits = d.several(20, |d| {
        let (cell, tile) =
            (d.rng.u32(..tiles.cells.len() as u32), d.rng.u16(..tiles.palette_count));
        tiles.cells[cell as usize] = tile;
        graze_tile_edit {
            column: cell % tiles.columns,
            row: cell / tiles.columns,
            tile,
            reserved: 0,
        }
    });
    if d.spoils_argument() {
        edits.push(graze_tile_edit { tile: tiles.palette_count, ..Default::default() });
    }
    let count = edits.len() as u32;
    let ids = create!(d, graze_tile_map_edit(d.handle(map.id), d.packed(&edits), count))?;
    d.keep(ids, Traits { tiles: Some(tiles), ..map.content.traits });
    Some(())
}

fn get(d: &mut Driver) -> Option<()> {
    let (map, Tiles { cells, columns, .. }) = map(d)?;
    let (cell, rows) = (d.rng.u32(..cells.len() as u32), cells.len() as u32 / columns);
    let (column, row) =
        (d.constant(cell % columns, columns - 1), d.constant(cell / columns, rows - 1));
    let tile = ask!(d, graze_tile_map_get(d.handle(map.id), column, row))?;
    assert_eq!(tile, cells[cell as usize].into());
    Some(())
}

fn parts(d: &mut Driver) -> Option<()> {
    let (a, b) = (d.shape(), d.shape());
    let parts = whole_list!(d, graze_relate_parts(d.input(a), d.input(b)))?;
    assert!(parts.is_sorted_by(|first, second| first.part < second.part));
    // A point on a seam only touches each part, but overlaps their union.
    let (closest, whole) = (parts.iter().map(|found| found.relation).max(), relation(&a, &b));
    assert!(closest.map_or(whole == GRAZE_APART, |closest| closest <= whole), "{a:?} {b:?}");
    Some(())
}
