//! Two outlines.

use fastrand::Rng;
use glam::DVec2;
use graze2d::{
    Geometry, OutlineCrossing, Relation, Shape, Vec2, contains, outline_crossings, relate,
};

use crate::support::generate::*;
use crate::support::oracle::{Spot, Truth};
use crate::support::sampled::{Sampled, plain_or_fine_shape};
use crate::support::{Form, Specimen};

fn crossings(a: &Specimen, b: &Specimen) -> Vec<OutlineCrossing> {
    let mut found = Vec::new();
    outline_crossings(&a.shape(), &b.shape(), |crossing| found.push(crossing)).unwrap();
    found
}

fn points(a: &Specimen, b: &Specimen) -> Vec<[f32; 2]> {
    let mut found: Vec<_> =
        crossings(a, b).iter().map(|crossing| crossing.point.to_array()).collect();
    found.sort_by(|a, b| a.partial_cmp(b).unwrap());
    found
}

fn lists(found: &[[f32; 2]], point: DVec2, within: f64) -> bool {
    found.iter().any(|&other| Vec2::from(other).as_dvec2().distance(point) <= within)
}

#[test]
fn unrounded_pairs_match_the_oracle() {
    let (mut rng, mut total, mut stretches) = (Rng::with_seed(1), 0, 0);
    for _ in 0..2000 {
        let centre = centre(&mut rng);
        let [a, b] = [(); 2].map(|()| any_shape(&mut rng, centre).rounded(0.0));
        let truths = [&a, &b].map(Truth::of);
        let on_both = |spot: &Spot| truths.iter().all(|truth| truth.around(spot).is_outline());
        let (mut want, mut run_together) = (Vec::<Spot>::new(), false);
        for edge in &truths[0].edges {
            let cuts = edge.cuts(truths.iter().flat_map(|truth| &truth.edges));
            run_together |= !edge.along.is_zero()
                && cuts.windows(2).any(|pair| on_both(&edge.spot(&pair[0].midpoint(&pair[1]))));
            for spot in cuts.iter().map(|t| edge.spot(t)).filter(on_both) {
                if !want.iter().any(|known| known.is(&spot)) {
                    want.push(spot);
                }
            }
        }
        let (got, within) = (points(&a, &b), 2e-7 * (f64::from(centre.length()) + 8.0));
        let case = || format!("\n{a:?}\n{b:?}\n{got:?}");
        assert_eq!(got.len(), crossings(&b, &a).len(), "{}", case());
        let listed = want.iter().filter(|spot| lists(&got, spot.rounded(), within)).count();
        assert!(got.len() <= listed, "{}", case());
        // Where edges cancel, the oracle keeps corners in the middle of a straight stretch.
        let may_skip = run_together && [&a, &b].iter().zip(&truths).any(|(shape, truth)| {
            matches!(shape.form(), Form::Polygon(rings) if rings.concat().len() != truth.edges.len() || truth.edges.iter().any(|edge| edge.thin))
        });
        assert!(may_skip || (got.len(), listed) == (want.len(), want.len()), "{}", case());
        (total, stretches) =
            (total + got.len(), stretches + usize::from(run_together && !may_skip));
    }
    assert!(total > 2500 && stretches > 30, "{total} {stretches}");
}

#[test]
fn rounded_pairs_match_a_walk_round_one_outline() {
    let (mut rng, mut changes) = (Rng::with_seed(2), 0);
    for _ in 0..1500 {
        let a = plain_or_fine_shape(&mut rng).rounded(pick(&mut rng, &[0.25, 0.5, 1.0]));
        let b = plain_or_fine_shape(&mut rng).rounded(pick(&mut rng, &[0.0, 0.25, 0.5, 0.7]));
        let (got, reliefs) = (points(&a, &b), [&a, &b].map(Sampled::of));
        let case = || format!("\n{a:?}\n{b:?}\n{got:?}");
        assert_eq!(got.len(), crossings(&b, &a).len(), "{}", case());
        for (index, &point) in got.iter().enumerate() {
            let point = Vec2::from(point).as_dvec2();
            assert!(
                reliefs.iter().all(|sampled| sampled.height(point).abs() < 1e-5),
                "{point} {}",
                case()
            );
            // Turning can open a seam into a slit, whose two sides the exact routine tells apart.
            let has_slits = b.radius == 0.0
                && graze2d::rotation(a.pose.angle).unwrap().element_product() != 0.0;
            assert!(has_slits || !lists(&got[..index], point, 1e-5), "{point} {}", case());
        }
        for pair in reliefs[0].rims(0.03).iter().flat_map(|rim| rim.windows(2)) {
            let heights = [pair[0], pair[1]].map(|point| reliefs[1].height(point));
            if heights[0].min(heights[1]) < -1e-9
                && heights[0].max(heights[1]) > 1e-9
                && is_exposed(&reliefs[0], pair[0])
                && is_exposed(&reliefs[0], pair[1])
            {
                assert!(lists(&got, pair[0], 0.04), "{} {}", pair[0], case());
                changes += 1;
            }
        }
    }
    assert!(changes > 2000, "{changes}");
}

fn is_exposed(sampled: &Sampled, point: DVec2) -> bool {
    let steps = [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y];
    steps.iter().any(|&step| sampled.height(point + step * 1e-5) > 2e-6)
}

#[test]
fn outlines_cross_exactly_while_the_shapes_meet() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..1500 {
        let centre = centre(&mut rng);
        let [a, b] = [(); 2].map(|()| {
            pick(&mut rng, [lattice_shape, random_shape].as_slice())(&mut rng, centre)
                .rounded(pick(&mut rng, &[0.0, 0.3, 0.5]))
        });
        let at = |x: f32| a.at(a.pose.position.with_x(x));
        let meets = |x: f32| relate(&at(x).shape(), &b.shape()).unwrap() != Relation::Apart;
        if meets(a.pose.position.x) {
            let [near, far] = bisect(a.pose.position.x, centre.x + 30.0, meets).map(at);
            // One step can take a shape wholly inside.
            let within = |a: &Specimen, b: &Specimen| contains(&a.shape(), &b.shape()).unwrap();
            assert!(
                within(&near, &b) || within(&b, &near) || !crossings(&near, &b).is_empty(),
                "\n{near:?}\n{b:?}"
            );
            assert_eq!(crossings(&far, &b), [], "\n{far:?}\n{b:?}");
        }
    }
}

#[test]
fn the_plain_cases_come_out_exactly() {
    let disc = |x: f32, y: f32, radius: f32| Specimen::point([x, y]).rounded(radius);
    assert_eq!(points(&disc(0.0, 0.0, 5.0), &disc(8.0, 0.0, 5.0)), [[4.0, -3.0], [4.0, 3.0]]);
    assert_eq!(points(&disc(0.0, 0.0, 5.0), &disc(6.0, 8.0, 5.0)), [[3.0, 4.0]]);
    assert_eq!(points(&disc(0.0, 0.0, 10.0), &disc(3.0, 4.0, 5.0)), [[6.0, 8.0]]);
    assert_eq!(points(&disc(1.0, 1.0, 5.0), &disc(1.0, 1.0, 4.0)).len(), 0);
    assert_eq!(points(&disc(1.0, 1.0, 5.0), &disc(1.0, 1.0, 5.0)).len(), 1);

    let slab = Specimen::new(Form::Box(Vec2::ZERO, Vec2::new(4.0, 2.0)));
    assert_eq!(points(&slab, &slab.at([1.0, 2.0])), [[1.0, 2.0], [4.0, 2.0]]);
    assert_eq!(
        points(&slab.rounded(1.0), &slab.rounded(0.5).at([1.0, 3.5])),
        [[1.0, 3.0], [4.0, 3.0]]
    );
    let corner = slab.rounded(0.5).at([1e-45, 0.0]);
    assert_eq!(points(&corner, &disc(0.0, 3.0, 0.5)).len(), 0);
    let post =
        Specimen::new(Form::Polyline(vec![Vec2::splat(9.0), Vec2::new(1.0, 9.0), Vec2::ONE]));
    for radius in [0.0, 0.25] {
        let found = crossings(&slab.rounded(radius), &post.rounded(radius));
        assert!(
            !found.is_empty()
                && found.iter().all(|crossing| (crossing.part_a, crossing.part_b) == (2, 1))
        );
    }
}

#[test]
fn wild_magnitudes_give_finite_points() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..1000 {
        let (a, b) = (wild_shape(&mut rng), wild_shape(&mut rng));
        assert!(
            crossings(&a, &b).iter().all(|crossing| crossing.point.is_finite()),
            "\n{a:?}\n{b:?}"
        );
    }
}

/// Every rim is then within the tolerance of every other, and each point has thousands of rivals.
#[test]
fn a_radius_that_dwarfs_the_edges_still_gives_few_points() {
    let teeth = Vec::from_iter((0..40).map(|x| Vec2::new(x as f32, (x % 2) as f32)));
    let saw = Geometry::polyline(&teeth).unwrap();
    let (a, mut points) = (Shape::geometry(&saw).rounded(1e14), Vec::new());
    outline_crossings(&a, &a.at([1e14, 0.0]), |crossing| points.push(crossing.point)).unwrap();
    assert_eq!(points.len(), 2);
    assert!(points.iter().all(|point| point.abs().abs_diff_eq(Vec2::new(5e13, 8.660254e13), 1e8)));
}
