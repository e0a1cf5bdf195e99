//! Random play in whole levels, each built as a tile map and as separate bodies.

use fastrand::Rng;
use graze2d::{Geometry, Moved, QueryFilter, Shape, Tile, Vec2, World};

use crate::support::cases::case_path;
use crate::support::hero::{Hero, UP, add, figures, overlaps, polygon};
use crate::support::scenes::world_of;

const EMPTY: u16 = 0;
const FULL: u16 = 1;
const ONE_WAY: u16 = 2;
const THIN_WALL: u16 = 3;
const TILE_KINDS: u16 = 9;

struct Level {
    map: World,
    bodies: World,
    /// The separate bodies that are not one-way.
    solids: World,
    /// The corners of the room that the mover cannot leave.
    room: [Vec2; 2],
}

impl Level {
    /// Rings the tiles with full ones, but with a hair-thin wall on the right.
    fn new(rows: &[Vec<u16>], size: Vec2, corner: Vec2) -> Self {
        let (columns, Vec2 { x, y }) = (rows[0].len() + 2, size);
        let mut tiles = vec![FULL; columns];
        rows.iter().for_each(|row| tiles.extend([&[FULL], &row[..], &[THIN_WALL]].concat()));
        tiles.extend(vec![FULL; columns]);
        let slopes = [
            polygon(&[[0., y], [x, y], [x, 0.]]),
            polygon(&[[0., y], [x, y], [0., 0.]]),
            polygon(&[[0., y], [x, y], [x, y / 2.]]),
            polygon(&[[0., y], [x / 2., y], [x / 4., 0.]]),
        ];
        let mut palette = vec![
            Tile::default(),
            Tile::solid(Shape::rectangle([0.0, 0.0], size)),
            Tile::one_way(Shape::rectangle([0.0, 0.0], [x, 4.0])),
            Tile::solid(Shape::rectangle([0.0, 0.0], [0.25, y])),
            Tile::solid(Shape::rectangle([0.0, y / 2.0], size)),
        ];
        palette.extend(slopes.iter().map(|slope| Tile::solid(Shape::geometry(slope))));
        let map = Geometry::tile_map(&tiles, columns as u32, size, &palette).unwrap();
        let (mut bodies, mut solids) = (world_of(&[]), world_of(&[]));
        for (index, &tile) in tiles.iter().enumerate() {
            let cell = Vec2::new((index % columns) as f32, (index / columns) as f32);
            let Some(shape) = palette[usize::from(tile)].shape else { continue };
            add(&mut bodies, &shape.at(corner + cell * size), tile == ONE_WAY);
            if tile != ONE_WAY {
                add(&mut solids, &shape.at(corner + cell * size), false);
            }
        }
        let far = Vec2::new(columns as f32 - 1.0, rows.len() as f32 + 1.0);
        let map = world_of(&[Shape::geometry(&map).at(corner)]);
        Self { map, bodies, solids, room: [corner + size, corner + far * size] }
    }

    fn random(rng: &mut Rng) -> Self {
        let mut tile = EMPTY;
        let mut next = |row: usize| {
            // Runs of one tile make the floors and seams of a real level.
            if rng.u8(..3) == 0 {
                let solid = rng.u8(..10) < if row % 4 == 3 { 8 } else { 1 };
                tile = if solid {
                    rng.u16(..TILE_KINDS + 3).saturating_sub(3).max(FULL)
                } else {
                    EMPTY
                };
            }
            tile
        };
        let rows: Vec<_> = (0..12).map(|row| (0..20).map(|_| next(row)).collect()).collect();
        let corner = [Vec2::ZERO, Vec2::new(-170.0, -99.0), Vec2::new(9e3, -4e3)][rng.usize(..3)];
        Self::new(&rows, [Vec2::splat(16.0), Vec2::new(24.0, 18.0)][rng.usize(..2)], corner)
    }

    /// Returns how many moves ended on a floor, and in how many the two worlds disagreed.
    fn play(&self, shape: Shape<'_>, rng: &mut Rng, moves: usize) -> [usize; 2] {
        let ([low, high], mut counts) = (self.room, [0; 2]);
        let (mut hero, mut motion) = (Hero::new(shape, low), Vec2::ZERO);
        for frame in 0..moves {
            if frame % 100 == 0 {
                let spot = || (low + (high - low) * Vec2::new(rng.f32(), rng.f32())).round();
                let mut spots = std::iter::repeat_with(spot);
                hero = Hero::new(
                    shape,
                    spots.find(|&at| !overlaps(&self.bodies, &shape.at(at))).unwrap(),
                );
                hero.options.up = if rng.u8(..4) == 0 { Vec2::ZERO } else { UP };
                hero.options.step_height = [0.0, 5.0, 9.0][rng.usize(..3)];
            }
            if rng.u8(..4) == 0 {
                motion = Vec2::new(rng.f32() - 0.5, rng.f32() - 0.3)
                    * [1., 8., 16., 900.][rng.usize(..4)];
                // Whole numbers hit seams and corners exactly.
                motion = if rng.bool() { motion.round() } else { motion };
            }
            hero.options.drop_through = hero.options.up == UP && rng.u8(..30) == 0;
            // A floor of the other world counts as one that has gone, which is no matter here.
            let mut twins = [(hero, &self.map), (hero, &self.bodies)];
            let [first, second] = twins.each_mut().map(|(twin, world)| {
                let moved = twin.go(world, motion);
                self.check(&hero, motion, &moved);
                moved
            });
            let alike = first.position.abs_diff_eq(second.position, 0.02)
                && first.floor.is_some() == second.floor.is_some();
            counts[0] += usize::from(first.floor.is_some());
            counts[1] += usize::from(!alike);
            hero = twins[rng.usize(..2)].0;
        }
        counts
    }

    fn check(&self, hero: &Hero<'_>, motion: Vec2, moved: &Moved) {
        let (goal, end) = (hero.position() + motion, moved.position);
        let story = || format!("{hero:?} by {motion}: {moved:?}");
        assert!(moved.recovered == Vec2::ZERO && !moved.stuck, "{}", story());
        assert!(!overlaps(&self.solids, &hero.shape.at(end)), "overlap: {}", story());
        let inside = end.cmpge(self.room[0]).all() && end.cmple(self.room[1]).all();
        assert!(inside, "tunnelled: {}", story());
        if moved.surfaces().count() == 0 {
            let hit = self.solids.cast(&hero.shape, motion, QueryFilter::default()).unwrap();
            // The mover may graze what a slightly smaller one would miss.
            let grazed = || self.solids.cast(&shrunk(hero.shape), motion, QueryFilter::default());
            assert!(hit.is_none() || grazed().unwrap().is_none(), "tunnelled: {}", story());
            assert!(end.abs_diff_eq(goal, 0.02), "stopped by nothing: {}", story());
        }
        if moved.wall.is_none() && moved.ceiling.is_none() {
            assert!((end.x - goal.x).abs() < 0.02, "held back by a floor: {}", story());
        }
        // An upright wall is real if, to one side of its point, it has solid behind and none in front.
        for wall in moved.surfaces().filter(|surface| surface.normal.y == 0.0) {
            let solid = |at| self.bodies.query_point_any(at, QueryFilter::default()).unwrap();
            let real = [Vec2::Y, Vec2::NEG_Y].into_iter().any(|side| {
                let at = |out: f32, aside: f32| wall.point + wall.normal * out + side * aside;
                (solid(at(-0.1, 0.01)) || solid(at(-0.01, 0.05)))
                    && !overlaps(&self.solids, &Shape::point(at(0.004, 0.05)))
            });
            assert!(real, "snagged: {}", story());
        }
    }
}

fn shrunk(shape: Shape<'_>) -> Shape<'_> {
    if shape.radius > 0.0 {
        return shape.rounded(shape.radius - 0.02);
    }
    Shape::rectangle([-5.98, -19.98], [5.98, -0.02]).posed(shape.pose)
}

fn play_all(levels: &[Level], moves: usize) {
    let (mut rng, each) = (Rng::with_seed(5), moves / levels.len());
    for shape in figures() {
        let counts = levels.iter().map(|level| level.play(shape, &mut rng, each));
        let [stood, unlike] = counts.fold([0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]]);
        assert!(stood > moves / 5, "{shape:?} stood in only {stood} moves");
        // A corner that meets a corner exactly, as at the mouth of a slot, may go either way.
        assert!(unlike <= moves / 10_000, "{shape:?}: tiles and bodies differ in {unlike} moves");
    }
}

#[test]
fn random_play_never_overlaps_tunnels_or_snags() {
    let mut rng = Rng::with_seed(4);
    play_all(&(0..50).map(|_| Level::random(&mut rng)).collect::<Vec<_>>(), 100_000);
}

#[test]
#[ignore = "needs GRAZE_CASES"]
fn real_levels_play_as_well() {
    let tile = |symbol| match symbol {
        '#' => FULL,
        '-' | '~' => ONE_WAY,
        _ => EMPTY,
    };
    let files = std::fs::read_dir(case_path("game/platformer2d/Levels")).unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    let levels = paths.iter().map(|path| {
        let text = std::fs::read_to_string(path).unwrap();
        let rows: Vec<_> =
            text.split_whitespace().map(|row| row.chars().map(tile).collect()).collect();
        Level::new(&rows, Vec2::new(40.0, 32.0), Vec2::ZERO)
    });
    play_all(&levels.collect::<Vec<_>>(), 20_000);
}
