//! A map must be the union of its tiles, and an edited one the same as one made afresh.
#![no_main]

use graze2d::{Geometry, Shape, Tile, TileEdit, Vec2, strokes};
use graze2d_fuzz::{Input, check_law, check_union, trace};

graze2d_fuzz::target!(run);

fn run(input: &mut Input<'_>) {
    let check = input.below(4);
    let tile_size = if input.flag() { Vec2::splat(4.0) } else { input.point().abs() };
    let tile_size = tile_size.clamp(Vec2::splat(f32::from_bits(1)), Vec2::splat(1e12));
    // Quarters of the cell, so that tiles often share parts of their sides.
    let mut corner = || {
        let place = input.byte();
        let quarters = Vec2::new((place % 5).into(), (place / 5 % 5).into()) / 4.0;
        // A hair that rounding takes away in most cells.
        let hair = [Vec2::ZERO, Vec2::X, Vec2::Y][usize::from(place / 25).saturating_sub(8)];
        (quarters + hair * f32::EPSILON).min(Vec2::ONE) * tile_size
    };
    let mut outlines = [4, 2, 3, 4, 7].map(|count| Vec::from_iter((0..count).map(|_| corner())));
    outlines[0] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|at| at * tile_size).into();
    let shapes = outlines.each_ref().map(|points| Geometry::polygon(points).unwrap());
    let palette: Vec<_> = std::iter::once(Tile::default())
        .chain(shapes.iter().map(|shape| Tile::solid(Shape::geometry(shape))))
        .collect();

    // A long map crosses a block of cells.
    let long = input.below(8) == 7;
    let mut size = [1 + input.below(5), 1 + input.below(3)];
    size[0] += 30 * u32::from(long);
    size.rotate_left(input.below(2) as usize);
    let ([columns, rows], kinds) = (size, palette.len() as u32);
    let mut tiles = Vec::from_iter((0..columns * rows).map(|_| input.below(kinds) as u16));
    let first = Geometry::tile_map(&tiles, columns, tile_size, &palette).unwrap();
    let drawn = (check == 0).then(|| drawing(&first));

    let edit_count = input.below(5);
    let edit = |_| TileEdit {
        column: input.below(columns),
        row: input.below(rows),
        tile: input.below(kinds) as u16,
    };
    let edits = Vec::from_iter((0..edit_count).map(edit));
    edits.iter().for_each(|edit| tiles[(edit.row * columns + edit.column) as usize] = edit.tile);
    trace!(tile_size, outlines, columns, tiles, edits);
    let map = first.with_tiles(edits).unwrap();
    if let Some(drawn) = drawn {
        let fresh = Geometry::tile_map(&tiles, columns, tile_size, &palette).unwrap();
        return assert_eq!((drawing(&first), drawing(&map)), (drawn, drawing(&fresh)));
    }
    if check > 1 {
        return check_law(input, &map);
    }

    let cells = (0..).zip(&tiles).filter(|&(_, &tile)| tile != 0).map(|(cell, &tile)| {
        let start = Vec2::new((cell % columns) as f32, (cell / columns) as f32);
        let place = |point: &Vec2| start.as_dvec2() * tile_size.as_dvec2() + point.as_dvec2();
        let points = outlines[usize::from(tile) - 1].iter().map(|point| place(point).as_vec2());
        Geometry::polygon(&Vec::from_iter(points)).unwrap()
    });
    let cells = Vec::from_iter(cells);
    check_union(input, &map, &Vec::from_iter(cells.iter().map(Shape::geometry)));
}

fn drawing(map: &Geometry) -> Vec<(Vec2, Vec2, u32)> {
    let mut lines = Vec::new();
    strokes(&Shape::geometry(map), 0.0, |line| lines.push((line.a, line.b, line.part))).unwrap();
    lines
}
