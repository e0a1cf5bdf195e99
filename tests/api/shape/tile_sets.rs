//! Tiles as artists make them, and the cells or children that a shape meets.

use fastrand::Rng;
use graze2d::{Core, Geometry, Relation, Shape, Tile, Vec2, relate, relate_parts, signed_distance};

use crate::support::equivalence::assert_alike;
use crate::support::generate::{
    any_shape, lattice_point, lattice_pose, lattice_shape, pick, random_point, random_pose,
};
use crate::support::heap::CALLS;
use crate::support::specimen::ring;
use crate::support::{Form, Specimen};

/// A hook in a cell of size 1, which no flip takes to itself.
const HOOK: [[f32; 2]; 5] = [[0.0, 0.0], [1.0, 0.0], [1.0, 0.25], [0.25, 0.5], [0.0, 0.75]];

fn parts(a: &Shape<'_>, b: &Shape<'_>) -> Vec<(u32, Relation)> {
    let mut list = Vec::new();
    relate_parts(a, b, |found| list.push((found.part, found.relation))).unwrap();
    list
}

/// The parts that `probe` meets when each is a shape of its own, scaled, rounded and posed as `whole` is.
fn one_by_one(
    probe: &Shape<'_>,
    parts: &[(u32, Geometry)],
    whole: &Shape<'_>,
) -> Vec<(u32, Relation)> {
    let Core::Scaled(_, scale) = whole.core else { panic!("{whole:?} is not scaled") };
    let relations = parts.iter().map(|(part, geometry)| {
        (*part, relate(probe, &Shape { core: Core::Scaled(geometry, scale), ..*whole }).unwrap())
    });
    relations.filter(|&(_, relation)| relation != Relation::Apart).collect()
}

fn anywhere<'g>(rng: &mut Rng, geometry: &'g Geometry) -> Shape<'g> {
    let scale = pick(rng, &[[1.0, 1.0], [1.0, 1.0], [-0.5, 1.0], [0.7, 0.3]]);
    let pose = pick(rng, [lattice_pose, lattice_pose, random_pose].as_slice())(rng, Vec2::ZERO);
    Shape::geometry(geometry).scaled(scale).rounded(pick(rng, &[0.0, 0.0, 0.5])).posed(pose)
}

#[test]
fn the_eight_flips_swap_first_and_then_mirror() {
    let mut rng = Rng::with_seed(170);
    for bits in 0..8 {
        let size = Vec2::splat(4.0);
        let hook = ring(HOOK.map(|point| Vec2::from(point) * size).into());
        let mut tile = Tile::solid(hook.shape());
        [tile.flip_diagonal, tile.flip_y, tile.flip_x] = [1, 2, 4].map(|bit| bits & bit != 0);
        let flipped = HOOK.map(|[x, y]| {
            let (x, y) = if tile.flip_diagonal { (y, x) } else { (x, y) };
            Vec2::new(if tile.flip_x { 1.0 - x } else { x }, if tile.flip_y { 1.0 - y } else { y })
        });
        let full = Tile::solid(Shape::rectangle(Vec2::ZERO, size));
        let map = Geometry::tile_map(&[0, 1], 2, size, &[tile, full]).unwrap();
        let square = [[1.0, 0.0], [2.0, 0.0], [2.0, 1.0], [1.0, 1.0]].map(Vec2::from);
        let known = Specimen::new(
            Form::Polygon(vec![flipped.into(), square.into()]).mapped(|at| at * size),
        );
        assert_eq!(Shape::geometry(&map).convex_hull(), known.shape().convex_hull());
        assert_alike(&mut rng, [Shape::geometry(&map), known.shape()], (size * 0.5, 3), 20);
    }
}

#[test]
fn a_diagonal_flip_in_an_oblong_cell_keeps_the_size_and_the_lower_left_corner() {
    let mut rng = Rng::with_seed(169);
    // The cell, a box in it, whether x and y are mirrored, where that goes, and whether it was cut.
    for (size, given, mirrors, want, is_cut) in [
        ([4., 8.], [0., 0., 1., 3.], [false, false], [0., 4., 3., 5.], false),
        ([4., 8.], [0., 5., 1., 8.], [true, false], [0., 4., 3., 5.], false),
        ([4., 8.], [0., 0., 1., 8.], [false, true], [0., 7., 4., 8.], true),
        ([8., 4.], [5., 0., 8., 1.], [true, false], [3., 1., 4., 4.], false),
        ([8., 4.], [0., 0., 8., 4.], [true, true], [0., 0., 4., 4.], true),
    ] {
        let [given, want] = [given, want].map(|[a, b, c, d]| Shape::rectangle([a, b], [c, d]));
        let mut tile = Tile::solid(given);
        (tile.flip_diagonal, [tile.flip_x, tile.flip_y]) = (true, mirrors);
        assert_eq!(Geometry::tile_map(&[0], 1, size, &[tile]).is_err(), is_cut);
        tile.clip = true;
        let map = Geometry::tile_map(&[0], 1, size, &[tile]).unwrap();
        assert_eq!(Shape::geometry(&map).convex_hull(), want.convex_hull());
        assert_alike(&mut rng, [Shape::geometry(&map), want], (Vec2::from(size) * 0.5, 3), 10);
    }
}

#[test]
fn the_cells_that_a_shape_meets_are_those_that_it_meets_one_by_one() {
    let mut rng = Rng::with_seed(171);
    let full = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let rings = [&full[..], &HOOK, &full[1..], &[[0.0, 0.5], [1.0, 0.5]]]
        .map(|points| ring(points.iter().map(|&point| point.into()).collect()));
    let mut palette = Vec::from_iter(rings.iter().map(|ring| Tile::solid(ring.shape())));
    palette.push(Tile::default());
    let mut listed = 0;
    for round in 0..30 {
        let common = [0, 4][round % 2];
        let tiles = Vec::from_iter(
            (0..90).map(|_| pick(&mut rng, &[common, common, common, common, 0, 1, 2, 3])),
        );
        let map = Geometry::tile_map(&tiles, 10, Vec2::ONE, &palette).unwrap();
        let cells = Vec::from_iter((0..90u32).filter_map(|cell| {
            let shape = rings.get(usize::from(tiles[cell as usize]))?.shape();
            let corner = [(cell % 10) as f32, (cell / 10) as f32];
            Some((cell, Geometry::compound(&[shape.at(corner)]).unwrap()))
        }));
        for _ in 0..40 {
            let whole = anywhere(&mut rng, &map);
            let near = whole.centroid().unwrap().round() + lattice_point(&mut rng, 2);
            let probe = pick(&mut rng, [lattice_shape, any_shape].as_slice())(&mut rng, near);
            let got = parts(&probe.shape(), &whole);
            assert_eq!(
                got,
                one_by_one(&probe.shape(), &cells, &whole),
                "{probe:?} {whole:?} {tiles:?}"
            );
            listed += got.len();
        }
    }
    assert!(listed > 5000, "{listed}");
}

#[test]
fn a_long_diagonal_lists_its_cells_in_rock_and_none_in_the_sky() {
    let tiles = Vec::from_iter((0..600 * 600).map(|cell| u16::from(cell >= 300 * 600)));
    let map = Geometry::tile_map(&tiles, 600, Vec2::ONE, &[]).unwrap();
    let (laser, mut next, before) = (Shape::segment([0.0, 0.0], [600.0, 600.0]), 300, CALLS.get());
    relate_parts(&laser, &Shape::geometry(&map), |found| {
        if found.relation == Relation::Overlapping {
            assert_eq!(found.part, next * 601);
            next += 1;
        }
    })
    .unwrap();
    // The first search of a process reads the environment.
    assert!(next == 600 && CALLS.get() <= before + 1);
}

#[test]
fn the_children_that_a_shape_meets_are_those_that_it_meets_one_by_one() {
    let mut rng = Rng::with_seed(172);
    let mut listed = 0;
    for _ in 0..60 {
        let specimens = [(); 6].map(|()| any_shape(&mut rng, Vec2::ZERO));
        let shapes = specimens.each_ref().map(Specimen::shape);
        let [nested, empty] = [&shapes[4..], &[]].map(|shapes| Geometry::compound(shapes).unwrap());
        let children =
            [&[Shape::geometry(&empty), Shape::geometry(&nested)], &shapes[..4]].concat();
        let compound = Geometry::compound(&children).unwrap();
        let alone = Vec::from_iter(
            (0..).zip(children.iter().map(|child| Geometry::compound(&[*child]).unwrap())),
        );
        for _ in 0..20 {
            let (whole, probe) = (anywhere(&mut rng, &compound), any_shape(&mut rng, Vec2::ZERO));
            let got = parts(&probe.shape(), &whole);
            assert_eq!(
                got,
                one_by_one(&probe.shape(), &alone, &whole),
                "{probe:?} {whole:?} {specimens:?}"
            );
            listed += got.len();
        }
    }
    assert!(listed > 1500, "{listed}");
    let ball = Shape::circle(Vec2::ZERO, 1.0);
    assert_eq!(parts(&ball.at([2.0, 0.0]), &ball), [(0, Relation::Touching)]);
}

#[test]
fn a_tile_of_several_shapes_is_their_union_and_leaves_no_seam() {
    let wire = Shape::segment([2.0, 0.0], [2.0, 3.0]);
    let boxes =
        [([0.0, 2.0], [3.0, 4.0]), ([1.0, 2.0], [4.5, 4.25])].map(|(a, b)| Shape::rectangle(a, b));
    let several = Geometry::compound(&[boxes[0], boxes[1], wire]).unwrap();
    let mut tile = Tile::solid(Shape::geometry(&several));
    let refusal = Geometry::tile_map(&[0, 0], 2, [4.0, 4.0], &[tile]).unwrap_err().to_string();
    assert!(
        refusal.starts_with("palette[0].shape") && refusal.contains("GRAZE_TILE_CLIP"),
        "{refusal}"
    );
    tile.clip = true;
    let map = Geometry::tile_map(&[0, 0], 2, [4.0, 4.0], &[tile]).unwrap();
    let known = [Shape::rectangle([0.0, 2.0], [8.0, 4.0]), wire, wire.at([4.0, 0.0])];
    let known = Geometry::compound(&known).unwrap();
    let shapes = [Shape::geometry(&map), Shape::geometry(&known)];
    assert_alike(&mut Rng::with_seed(173), shapes, (Vec2::new(4.0, 2.0), 4), 150);
}

#[test]
fn a_clipped_tile_is_what_its_shape_has_within_the_cell() {
    let mut rng = Rng::with_seed(174);
    let (size, mut inside) = (Vec2::new(3.0, 2.5), 0);
    let cell = Shape::rectangle(Vec2::ZERO, size);
    for _ in 0..150 {
        let specimens = [(); 2].map(|()| any_shape(&mut rng, Vec2::ONE));
        let several = Geometry::compound(&specimens.each_ref().map(Specimen::shape)).unwrap();
        let shape = if rng.bool() { specimens[0].shape() } else { Shape::geometry(&several) };
        let mut tile = Tile::solid(shape);
        tile.clip = true;
        let map = Geometry::tile_map(&[0], 1, size, &[tile]).unwrap();
        assert_eq!(graze2d::contains(&cell, &Shape::geometry(&map)), Ok(true), "{specimens:?}");
        for _ in 0..20 {
            let point = size * (random_point(&mut rng, 0.49) + 0.5);
            let depth = -signed_distance(point, &shape).unwrap().distance;
            let is_inside =
                relate(&Shape::point(point), &Shape::geometry(&map)) != Ok(Relation::Apart);
            // Arcs are right to a two-hundredth of their radius.
            assert!(depth.abs() < 0.006 || is_inside == (depth > 0.0), "{point} {specimens:?}");
            inside += usize::from(is_inside);
        }
    }
    assert!(inside > 500, "{inside}");
}

#[test]
fn a_round_tile_that_fills_its_cell_needs_no_clipping() {
    let ball = Tile::solid(Shape::circle([8.0, 8.0], 8.0));
    let map = Geometry::tile_map(&[0], 1, [16.0, 16.0], &[ball]).unwrap();
    assert!((199.0..201.1).contains(&Shape::geometry(&map).area().unwrap()));
}
