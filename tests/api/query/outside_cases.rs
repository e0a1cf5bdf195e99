//! Real polygons and borders with known answers, from the folder that `GRAZE_CASES` names.

use std::collections::HashMap;
use std::str::{FromStr, SplitWhitespace};

use graze2d::{BodyOptions, Relation, Vec2, World, WorldOptions, relate};

use crate::support::cases::case_path;
use crate::support::enclosure::holds;
use crate::support::methods::{
    PAIR_METHODS, VOLUMES, Variants, assert_all_relate, assert_crossings,
};
use crate::support::real::Point;
use crate::support::{Form, Specimen};

struct Line<'t>(SplitWhitespace<'t>);

impl Line<'_> {
    fn next<T: FromStr>(&mut self) -> T {
        self.0.next().and_then(|word| word.parse().ok()).expect("a well-formed case")
    }

    fn path(&mut self) -> Vec<Vec2> {
        (0..self.next()).map(|_: usize| Vec2::new(self.next(), self.next())).collect()
    }

    fn specimen(&mut self) -> Specimen {
        Specimen::new(match self.next() {
            'P' => Form::Point(Vec2::new(self.next(), self.next())),
            'L' => Form::Polyline(self.path()),
            _ => Form::Polygon((0..self.next()).map(|_: usize| self.path()).collect()),
        })
    }
}

/// Reads each line after its id.
fn cases<T>(file: &str, mut read: impl FnMut(String, &mut Line<'_>) -> T) -> Vec<T> {
    let text = std::fs::read_to_string(case_path(file)).expect(file);
    assert!(!text.is_empty(), "{file} is empty");
    let lines = text.lines().map(|line| Line(line.split_whitespace()));
    lines.map(|mut line| read(line.next(), &mut line)).collect()
}

#[test]
#[ignore = "needs GRAZE_CASES"]
fn pairs_of_shapes() {
    cases("pairs.txt", |id, line| {
        let (a, b) = (line.specimen(), line.specimen());
        let default = relate(&a.shape(), &b.shape()).unwrap();
        assert_eq!(default != Relation::Apart, line.next::<u8>() == 1, "{id}");
        assert_all_relate((&a, &Variants::of(&a)), (&b, &Variants::of(&b)), default);
    });
}

#[test]
#[ignore = "needs GRAZE_CASES"]
fn borders_under_every_pair_of_methods() {
    let mut countries = cases("shapes.txt", |id, line| (id, line.specimen()));
    countries.retain(|(id, _)| id.starts_with("ne110-countries/"));
    let numbers: HashMap<_, _> = countries.iter().map(|(id, _)| id.clone()).zip(0..).collect();
    let mut want = cases("world.txt", |id, line| {
        let [a, b]: [u64; 2] = [id, line.next()].map(|id| numbers[&id]);
        (a.min(b), a.max(b), [Relation::Touching, Relation::Overlapping][line.next::<usize>()])
    });
    want.sort();
    let variants: Vec<_> = countries.iter().map(|(_, country)| Variants::of(country)).collect();
    for (method, _) in PAIR_METHODS {
        // The last round mixes the polygon methods.
        for round in 0..9 {
            let mut options = WorldOptions::default();
            options.method = method;
            let mut world = World::with_options(options).unwrap();
            for (index, ((_, country), variants)) in countries.iter().zip(&variants).enumerate() {
                let shape = variants.shapes(country)[if round == 8 { index % 8 } else { round }];
                world.create_body(&shape, BodyOptions::with_user(index as u64)).unwrap();
            }
            let pairs =
                world.pairs().unwrap().map(|pair| (pair.user_a, pair.user_b, pair.relation));
            assert_eq!(pairs.collect::<Vec<_>>(), want, "{method:?}, round {round}");
        }
    }
}

#[test]
#[ignore = "needs GRAZE_CASES"]
fn crossings_among_nearly_degenerate_segments() {
    let pairs = cases("segments.txt", |_, line| {
        [(); 2].map(|()| [(); 2].map(|()| Vec2::new(line.next(), line.next())))
    });
    for batch in pairs.chunks(100) {
        assert!(assert_crossings("segments.txt", batch.as_flattened()) > 0);
    }
}

#[test]
#[ignore = "needs GRAZE_CASES"]
fn areas_and_volumes() {
    cases("shapes.txt", |id, line| {
        let (specimen, area) = (line.specimen(), line.next::<f64>());
        let got = f64::from(specimen.shape().area().unwrap());
        assert!((got - area).abs() <= 1e-6 * area, "{id}: {got} for {area}");
        let Form::Polygon(rings) = specimen.form() else { panic!("{id} is no polygon") };
        let points: Vec<_> = rings.concat().into_iter().map(Point::of).collect();
        for (volume, _) in VOLUMES {
            assert!(holds(&specimen.shape().enclose(volume).unwrap(), &points, 0.0), "{id}");
        }
    });
}

#[test]
#[ignore = "needs GRAZE_CASES"]
fn validity() {
    cases("validity.txt", |id, line| {
        let (specimen, valid, reason) = (line.specimen(), line.next::<u8>(), line.next::<String>());
        let one_ring = matches!(specimen.form(), Form::Polygon(rings) if rings.len() == 1);
        // What overlapping stretches leave after they cancel may well be simple.
        if valid == 1 || reason.ends_with("cross") || reason == "self_touch" {
            assert_eq!(specimen.shape().is_simple(), Ok(valid == 1 && one_ring), "{id}");
        }
    });
}
