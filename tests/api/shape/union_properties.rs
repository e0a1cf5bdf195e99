//! The properties and volumes of tile maps and compounds are those of the union of their parts.

use std::f32::consts::PI;

use fastrand::Rng;
use graze2d::{Geometry, Shape, Tile, Vec2, Volume};

use crate::support::enclosure::holds;
use crate::support::generate::{between, lattice_point, pick, random_point};
use crate::support::methods::VOLUMES;
use crate::support::real::Point;

#[track_caller]
fn assert_alike(tested: Shape<'_>, known: Shape<'_>, case: &str) {
    let (area, want) = (tested.area().unwrap(), known.area().unwrap());
    assert!((area - want).abs() <= 1e-4 * want, "{area}, not {want}: {case}");
    assert!(tested.centroid().unwrap().distance(known.centroid().unwrap()) < 1e-3, "{case}");
    assert_eq!(tested.is_convex(), known.is_convex(), "{case}");
    assert_eq!(tested.is_simple(), known.is_simple(), "{case}");
    assert_eq!(tested.convex_hull(), known.convex_hull(), "{case}");
    assert_eq!(tested.enclose(Volume::Box), known.enclose(Volume::Box), "{case}");
}

#[test]
fn overlapping_boxes_and_their_tiles_are_like_the_polygon_of_their_cells() {
    let (mut rng, mut simple) = (Rng::with_seed(18), 0);
    for _ in 0..300 {
        let corners: Vec<_> = (0..rng.usize(1..6))
            .map(|_| lattice_point(&mut rng, 2) + 2.0)
            .map(|low| [low, low + lattice_point(&mut Rng::with_seed(low.x as u64), 1) + 2.0])
            .collect();
        let cells = (0..49).map(|cell| Vec2::new((cell % 7) as f32, (cell / 7) as f32));
        let solid =
            |cell: &Vec2| corners.iter().any(|[a, b]| (cell.cmpge(*a) & cell.cmplt(*b)).all());
        let square = |cell| [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| corner + cell);
        let points: Vec<_> = cells.clone().filter(solid).flat_map(square).collect();
        let polygon = Geometry::polygon_with_rings(&points, &vec![4; points.len() / 4]).unwrap();

        let tiles: Vec<_> = cells.map(|cell| u16::from(solid(&cell))).collect();
        let palette = [Tile::default(), Tile::solid(Shape::rectangle(Vec2::ZERO, Vec2::ONE))];
        let map = Geometry::tile_map(&tiles, 7, Vec2::ONE, &palette).unwrap();
        let mut children: Vec<_> = corners.iter().map(|&[a, b]| Shape::rectangle(a, b)).collect();
        children
            .extend([Shape::segment(corners[0][0], corners[0][1]), Shape::point(corners[0][0])]);
        let radius = pick(&mut rng, &[0.0, 0.0, 0.5]);
        let known = Shape::geometry(&polygon).rounded(radius);
        for tested in [map, Geometry::compound(&children).unwrap()] {
            assert_alike(Shape::geometry(&tested).rounded(radius), known, &format!("{corners:?}"));
        }
        simple += usize::from(known.is_simple().unwrap());
    }
    assert!((50..250).contains(&simple), "{simple}");
}

/// The even-odd fill of two rings leaves out what both cover, and the union counts it once.
#[test]
fn two_triangles_obey_inclusion_and_exclusion() {
    let mut rng = Rng::with_seed(19);
    for round in 0..1000 {
        let mut draw = || {
            if round % 2 == 0 { lattice_point(&mut rng, 2) } else { random_point(&mut rng, 2.0) }
        };
        let points = [(); 6].map(|()| draw());
        let [a, b] = [&points[..3], &points[3..]].map(|ring| Geometry::polygon(ring).unwrap());
        let union = Geometry::compound(&[Shape::geometry(&a), Shape::geometry(&b)]).unwrap();
        let odd = Geometry::polygon_with_rings(&points, &[3, 3]).unwrap();
        let [a, b, union, odd] = [a, b, union, odd].map(|it| Shape::geometry(&it).area().unwrap());
        assert!((2.0 * union - a - b - odd).abs() < 1e-5, "{points:?}");
    }
}

#[test]
fn children_keep_their_own_radii() {
    let mut rng = Rng::with_seed(20);
    for _ in 0..100 {
        let (small, large) = (between(&mut rng, 0.0, 1.0), between(&mut rng, 1.0, 4.0));
        let far = Vec2::from_angle(rng.f32() * 7.0) * 9.0;
        let discs = [(Vec2::ZERO, large), (far, small), (far * 0.01, 0.5)];
        let compound =
            Geometry::compound(&discs.map(|(at, radius)| Shape::circle(at, radius))).unwrap();
        let (shape, squares) = (Shape::geometry(&compound), small * small + large * large);
        assert!((shape.area().unwrap() / (PI * squares) - 1.0).abs() < 1e-4);
        assert!(shape.centroid().unwrap().distance(far * small * small / squares) < 1e-3);

        let volumes = VOLUMES.map(|(kind, _)| shape.enclose(kind).unwrap());
        for (volume, (at, radius)) in volumes.iter().flat_map(|v| discs.map(|disc| (v, disc))) {
            assert!(holds(volume, &[Point::of(at)], radius));
        }
        let length = 9.0 + small + large;
        assert!((2.0 * volumes[1].radius / length - 1.0).abs() < 1e-6);
        assert!(volumes[2].area().unwrap() <= 1.0002 * length * 2.0 * large);
    }
}
