//! Tile maps against the polygon of their tiles.

use fastrand::Rng;
use graze2d::{
    ErrorKind, Geometry, Pose, Relation, Shape, Tile, TileEdit, Transform, Vec2, cast, cast_ray,
    distance, relate,
};

use crate::support::equivalence::assert_alike;
use crate::support::heap::BYTES;
use crate::support::{Form, Specimen};

/// For tiles 2 wide and 4 high: empty, full, halves, slopes, a diamond, a notch and a thin ledge.
const RINGS: &[&[[i32; 2]]] = &[
    &[],
    &[[0, 0], [2, 0], [2, 4], [0, 4]],
    &[[0, 2], [2, 2], [2, 4], [0, 4]],
    &[[0, 0], [1, 0], [1, 4], [0, 4]],
    &[[0, 4], [2, 0], [2, 4]],
    &[[0, 0], [2, 4], [0, 4]],
    &[[1, 0], [2, 2], [1, 4], [0, 2]],
    &[[0, 0], [2, 0], [2, 1], [1, 1], [1, 3], [2, 3], [2, 4], [0, 4]],
    &[[0, 1], [2, 1]],
];
const SIZE: Vec2 = Vec2::new(2.0, 4.0);

fn map_of(tiles: &[u16], columns: u32) -> Geometry {
    let specimens: Vec<Specimen> =
        RINGS[1..].iter().map(|ring| Specimen::new(Form::polygon(&[ring]))).collect();
    let palette: Vec<Tile<'_>> = [Tile::default()]
        .into_iter()
        .chain(specimens.iter().map(|tile| Tile::solid(tile.shape())))
        .collect();
    Geometry::tile_map(tiles, columns, SIZE, &palette).unwrap()
}

/// A ring for each tile: what neighbours share cancels.
fn polygon_of(tiles: &[u16], columns: u32) -> Specimen {
    let rings = (0..).zip(tiles).map(|(cell, &tile): (u32, _)| {
        let corner = Vec2::new((cell % columns) as f32, (cell / columns) as f32) * SIZE;
        RINGS[usize::from(tile)]
            .iter()
            .map(|&[x, y]| corner + Vec2::new(x as f32, y as f32))
            .collect()
    });
    Specimen::new(Form::Polygon(rings.collect()))
}

fn random_tile(rng: &mut Rng) -> u16 {
    if rng.bool() { rng.u16(..2) } else { rng.u16(..RINGS.len() as u16) }
}

#[test]
fn a_map_answers_like_the_polygon_of_its_tiles() {
    let mut rng = Rng::with_seed(80);
    for round in 0..60 {
        let mut tiles: Vec<u16> = (0..24)
            .map(|_| if round % 3 == 0 { rng.u16(..5).min(1) } else { random_tile(&mut rng) })
            .collect();
        tiles[0] = 1;
        let (map, polygon) = (map_of(&tiles, 6), polygon_of(&tiles, 6));
        assert_alike(
            &mut rng,
            [Shape::geometry(&map), polygon.shape()],
            (Vec2::new(6.0, 8.0), 8),
            60,
        );
    }
}

#[test]
fn edits_across_chunks_and_regions_leave_the_original_alone() {
    let mut rng = Rng::with_seed(81);
    let columns = 530;
    let original: Vec<u16> = (0..columns * 40).map(|cell| u16::from(cell / columns > 29)).collect();
    let (first, mut tiles) = (map_of(&original, columns), original.clone());
    let mut map = first.clone();
    for _ in 0..6 {
        let edits: Vec<_> = (0..20)
            .map(|_| TileEdit {
                column: rng.u32(508..516),
                row: rng.u32(28..36),
                tile: random_tile(&mut rng),
            })
            .collect();
        edits
            .iter()
            .for_each(|edit| tiles[(edit.row * columns + edit.column) as usize] = edit.tile);
        map = map.with_tiles(edits).unwrap();
        let polygon = polygon_of(&tiles, columns);
        for _ in 0..400 {
            let probe =
                Shape::point(Vec2::new(rng.u32(2024..2072) as f32, rng.u32(216..296) as f32) * 0.5);
            assert_eq!(
                relate(&probe, &Shape::geometry(&map)),
                relate(&probe, &polygon.shape()),
                "{probe:?}"
            );
            let [got, want] = [Shape::geometry(&map), polygon.shape()].map(|shape| {
                graze2d::signed_distance(probe.centroid().unwrap(), &shape).unwrap().distance
            });
            assert!((got - want).abs() < 1e-5, "{probe:?}");
        }
    }
    for cell in 0..columns * 40 {
        let both = [&first, &map].map(|map| map.tile(cell % columns, cell / columns).unwrap());
        assert_eq!(both, [original[cell as usize], tiles[cell as usize]]);
    }
}

#[test]
fn a_box_slides_over_the_seam_of_two_tiles_and_hits_name_the_tile() {
    let map = Geometry::tile_map(&[1, 1], 2, [16.0, 16.0], &[]).unwrap();
    let (floor, player) = (Shape::geometry(&map), Shape::rectangle([4.0, -12.0], [16.0, 0.0]));
    let hit = cast(&player, [4.0, 3.0], &floor).unwrap().unwrap();
    assert_eq!((hit.fraction, hit.normal, hit.part), (0.0, Vec2::NEG_Y, 0));
    assert_eq!(cast(&player, [4.0, 0.0], &floor), Ok(None));
    assert_eq!(cast_ray([20.0, -4.0], [0.0, 8.0], &floor).unwrap().map(|hit| hit.part), Some(1));
    assert_eq!(relate(&Shape::point([16.0, 8.0]), &floor), Ok(Relation::Overlapping));
}

#[test]
fn tiles_of_an_awkward_size_leave_no_seams() {
    let (columns, size) = (3000, Vec2::new(0.1, 0.3));
    let map = Geometry::tile_map(&vec![1; 2 * columns], columns as u32, size, &[]).unwrap();
    for column in 1..columns {
        let x = (column as f64 * f64::from(size.x)) as f32;
        for x in [x.next_down(), x, x.next_up()] {
            assert_eq!(
                relate(&Shape::point([x, 0.3]), &Shape::geometry(&map)),
                Ok(Relation::Overlapping)
            );
            let hit = cast_ray([x, -1.0], [0.0, 2.0], &Shape::geometry(&map)).unwrap().unwrap();
            assert_eq!((hit.fraction, hit.normal), (0.5, Vec2::NEG_Y));
        }
    }
}

#[test]
fn a_lone_tile_is_found_across_a_large_map() {
    let empty = Geometry::tile_map(&vec![0; 1100 * 700], 1100, [1.0, 1.0], &[]).unwrap();
    assert_eq!(
        distance(&Shape::point([3.0, 3.0]), &Shape::geometry(&empty)).unwrap().distance,
        f32::MAX
    );
    let map = empty.with_tiles([TileEdit { column: 1003, row: 603, tile: 1 }]).unwrap();
    assert_eq!(
        distance(&Shape::point([203.0, 3.0]), &Shape::geometry(&map)).unwrap().distance,
        1000.0
    );
    let hit = cast_ray([3.0, 3.5], [2000.0, 1200.0], &Shape::geometry(&map)).unwrap().unwrap();
    assert_eq!((hit.fraction, hit.part), (0.5, 603 * 1100 + 1003));
    assert_eq!(
        relate(&Shape::circle([0.0, 0.0], 5000.0), &Shape::geometry(&map)),
        Ok(Relation::Overlapping)
    );
}

#[test]
fn a_cell_takes_about_two_bytes_and_an_edit_a_few_kilobytes() {
    let mut rng = Rng::with_seed(84);
    let tiles: Vec<u16> = (0..1 << 20).map(|_| rng.u16(..2)).collect();
    let start = BYTES.get();
    let map = Geometry::tile_map(&tiles, 1024, SIZE, &[]).unwrap();
    let built = BYTES.get();
    let _edited =
        map.with_tiles([TileEdit { column: 40, row: 40, tile: 1 - tiles[40 * 1025] }]).unwrap();
    assert!((built - start) as f32 / tiles.len() as f32 <= 2.2);
    assert!((1..8192).contains(&(BYTES.get() - built)));
}

#[test]
fn a_sheared_copy_answers_like_the_sheared_polygon() {
    let mut rng = Rng::with_seed(82);
    let shear = Transform {
        x_axis: Vec2::new(-1.0, 0.5),
        y_axis: Vec2::new(0.0, 0.5),
        offset: Vec2::new(4.0, -6.0),
    };
    for _ in 0..10 {
        let tiles: Vec<u16> =
            [1].into_iter().chain((1..16).map(|_| random_tile(&mut rng))).collect();
        let copy = map_of(&tiles, 4).transformed(&shear).unwrap();
        let polygon = Specimen::new(
            polygon_of(&tiles, 4)
                .form()
                .mapped(|point| shear.x_axis * point.x + shear.y_axis * point.y + shear.offset),
        );
        assert_alike(&mut rng, [Shape::geometry(&copy), polygon.shape()], (Vec2::ZERO, 5), 60);
    }
}

#[test]
fn a_pose_mirrors_one_slope_into_another() {
    let slope = Specimen::new(Form::polygon(&[RINGS[4]]));
    let mirrored =
        slope.shape().posed(Pose { position: Vec2::new(2.0, 0.0), angle: 0.0, mirror: true });
    let map = Geometry::tile_map(&[0], 1, SIZE, &[Tile::one_way(mirrored)]).unwrap();
    assert_alike(
        &mut Rng::with_seed(83),
        [Shape::geometry(&map), polygon_of(&[5], 1).shape()],
        (Vec2::ONE, 2),
        100,
    );
}

#[test]
fn mistakes_are_named() {
    let message = |result: graze2d::Result<Geometry>| result.unwrap_err().message().to_owned();
    let one = |tile| Geometry::tile_map(&[0], 1, SIZE, &[Tile::default(), Tile::solid(tile)]);
    assert_eq!(
        message(Geometry::tile_map(&[0, 2], 2, SIZE, &[])),
        "tiles[1] is 2, but the palette has 2 entries"
    );
    assert_eq!(
        message(Geometry::tile_map(&[0; 5], 2, SIZE, &[])),
        "tiles has 5 entries, which do not fill rows of 2 columns"
    );
    assert!(message(Geometry::tile_map(&[0], 0, SIZE, &[])).starts_with("tiles has 1 entries"));
    assert!(message(Geometry::tile_map(&[0], 1, [0.0, 1.0], &[])).starts_with("tile_size is"));
    assert!(
        message(one(Shape::rectangle([0.0, 0.0], [3.0, 1.0])))
            .starts_with("palette[1].shape spans")
    );
    assert!(message(one(Shape::circle([1.0, 1.0], 1.25))).contains("without GRAZE_TILE_CLIP"));
    assert_eq!(
        Geometry::tile_map(&vec![0; 70_000], 1, SIZE, &[]).unwrap_err().kind(),
        ErrorKind::Limit
    );
    let map = map_of(&[1, 1], 2);
    let edit = |row, tile| map.with_tiles([TileEdit::default(), TileEdit { column: 1, row, tile }]);
    assert_eq!(message(edit(1, 0)), "edits[1].row is 1, but the map has 1 rows");
    assert_eq!(message(edit(0, 9)), "edits[1].tile is 9, but the palette has 9 entries");
    assert_eq!(
        message(Geometry::polyline(&[Vec2::ZERO]).unwrap().with_tiles([])),
        "map is a geometry, but not a tile map"
    );
}

#[test]
fn a_map_has_area_only_while_a_cell_has() {
    let ledges = map_of(&[8, 8], 1);
    let edited = |map: &Geometry, tile| map.with_tiles([TileEdit { column: 0, row: 0, tile }]);
    let filled = edited(&ledges, 1).unwrap();
    let emptied = edited(&filled, 8).unwrap();
    // Only what has no area hits a corner that it grazes.
    let corner = Shape::rectangle([5.0, 5.0], [6.0, 6.0]);
    for (map, hits) in [(&ledges, true), (&filled, false), (&emptied, true)] {
        assert_eq!(cast(&Shape::geometry(map), [9.0, 0.0], &corner).unwrap().is_some(), hits);
        assert_eq!(Shape::geometry(map).is_convex(), Ok(false));
    }
}

#[test]
fn edges_of_distant_cells_are_never_taken_for_one() {
    // A cell has 5 × 13,107 + 1 = 2^16 numbers for its edges, so cell 2^16 gets those of cell 0 again.
    let teeth = (0..13_107).map(|x| Vec2::new(x as f32, (x % 2) as f32) / 16_384.0);
    let saw = Geometry::polygon(&teeth.collect::<Vec<_>>()).unwrap();
    let [falling, rising] =
        [[0.0, 1.0], [1.0, 0.0]].map(|[a, b]| Shape::segment([a, 0.0], [b, 1.0]));
    let palette = [
        Tile::default(),
        Tile::solid(falling),
        Tile::solid(rising),
        Tile::solid(Shape::geometry(&saw)),
    ];
    let mut tiles = vec![0; 1 << 17];
    (tiles[0], tiles[1 << 16]) = (1, 2);
    let map = Geometry::tile_map(&tiles, 1 << 16, Vec2::ONE, &palette).unwrap();
    assert_eq!(Shape::geometry(&map).is_simple(), Ok(true));
}
