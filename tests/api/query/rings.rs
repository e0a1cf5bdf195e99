//! The rings and the islands of a shape's area.

use fastrand::Rng;
use graze2d::{Geometry, Relation, Shape, Vec2, distance, relate};

use crate::support::generate::{any_shape, directions};
use crate::support::images::{Image, solid_pixels};
use crate::support::rings::{area, assert_sound, edges_of, split};
use crate::support::{Form, Specimen};

#[test]
fn rings_stand_where_the_shape_does_and_turn_the_same_way_in_a_mirror() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..400 {
        let case = any_shape(&mut rng, Vec2::ZERO);
        let rings = split(&case.shape().rings(1e-3).unwrap());
        let signed: f32 = edges_of(&rings).iter().map(|[a, b]| a.perp_dot(*b) / 2.0).sum();
        let want = case.shape().area().unwrap();
        assert!((signed - want).abs() < 0.05, "{signed}, not {want}: {case:?}");
        for &corner in rings.iter().flatten() {
            let depth =
                distance(&Shape::point(corner), &case.shape().rounded(0.0)).unwrap().distance
                    - case.radius;
            assert!((-1.01e-3..1e-5).contains(&depth), "{corner} is {depth} away: {case:?}");
        }
    }
}

#[test]
fn islands_are_what_a_flood_fill_finds() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..200 {
        let image = Image::random(&mut rng, 14);
        let mut cells =
            Vec::from_iter(solid_pixels(&image.sprite()).into_iter().map(|(_, cell)| cell.floor()));
        let islands =
            Shape::geometry(&Geometry::mask(&image.sprite()).unwrap()).islands(0.0).unwrap();
        assert!(islands.is_sorted_by(|a, b| area(a) >= area(b)));
        for island in &islands {
            assert_sound(island, &cells);
            let holds = |cell: &Vec2| {
                relate(&Shape::point(cell + 0.5), &Shape::geometry(island)) != Ok(Relation::Apart)
            };
            let mut flooded = vec![cells.swap_remove(cells.iter().position(holds).unwrap())];
            for next in 0.. {
                let Some(&cell) = flooded.get(next) else { break };
                flooded.extend(cells.extract_if(.., |other| other.distance(cell) == 1.0));
            }
            assert!(
                flooded.iter().all(holds) && area(island) == flooded.len() as f32,
                "{flooded:?}"
            );
        }
        assert_eq!(cells, []);
    }
}

#[test]
fn an_island_in_a_lake_is_a_piece_of_its_own() {
    let ring = |radius: f32| Vec::from_iter(directions(12).map(|way| way * radius));
    let target = Specimen::new(Form::Polygon([1.0, 2.0, 3.0, 4.0, 5.0].map(ring).to_vec()));
    let areas =
        Vec::from_iter(target.shape().islands(0.0).unwrap().iter().map(|it| area(it).round()));
    assert_eq!(areas, [27.0, 15.0, 3.0]);
    assert_eq!(Shape::segment([0.0, 0.0], [1.0, 1.0]).islands(0.0), Ok(Vec::new()));
}
