//! Random play with several movers among moving and one-way platforms, in pixels and in metres.
//! GRAZE_FRAMES sets how long it runs, and GRAZE_SEED the first level.

use fastrand::Rng;
use graze2d::{
    BodyId, Geometry, MoverOptions, Passenger, Pose, QueryFilter, Relation, Shape, Tile, Vec2,
    World, cast_ray, relate, rotation,
};

use crate::support::hero::{UP, add, overlaps, polygon};
use crate::support::scenes::world_of;

const COLUMNS: usize = 16;
const ROWS: usize = 12;
const FRAMES_PER_LEVEL: usize = 500;
const ONE_WAY: u16 = 2;

struct Player {
    shape: Shape<'static>,
    half_size: Vec2,
    options: MoverOptions,
    /// Its motion in a frame.
    speed: Vec2,
    /// Whether it has asked to drop since it last stood.
    dropping: bool,
    /// For how many moves it has neither stood nor fallen.
    hanging: u32,
}

struct Lift {
    body: BodyId,
    shape: Shape<'static>,
    size: Vec2,
    one_way: bool,
    home: Vec2,
    swing: Vec2,
    rate: f32,
}

struct Game {
    rng: Rng,
    /// A sixteenth of a tile.
    unit: f32,
    corner: Vec2,
    world: World,
    /// Only the solid tiles.
    rock: World,
    /// The top left corner and the width of each one-way tile.
    ledges: Vec<(Vec2, f32)>,
    lifts: Vec<Lift>,
    players: Vec<Player>,
    passengers: Vec<Passenger>,
    faults: Vec<String>,
    /// Whether a mover has found no free place to start from, which ends the level.
    is_full: bool,
    /// How often a mover stood, was carried, was pushed, was crushed and dropped.
    counts: [usize; 5],
}

impl Game {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let tile = [16.0, 0.16, 0.1, 0.7][rng.usize(..4)];
        let corner =
            [Vec2::ZERO, Vec2::new(-7.0, -5.0), Vec2::new(90.0, 30.0)][rng.usize(..3)] * tile;
        let (unit, mut kind) = (tile / 16.0, 0);
        let tiles = Vec::from_iter((0..COLUMNS * ROWS).map(|cell| {
            let (column, row) = (cell % COLUMNS, cell / COLUMNS);
            if rng.bool() {
                let filled = rng.u8(..20) < if row % 3 == 2 { 11 } else { 1 };
                kind =
                    if filled { [1, 1, 1, ONE_WAY, ONE_WAY, 3, 4, 5][rng.usize(..8)] } else { 0 };
            }
            if column % (COLUMNS - 1) == 0 || row % (ROWS - 1) == 0 { 1 } else { kind }
        }));
        let slopes = [0.0, tile].map(|x| polygon(&[[0.0, tile], [tile, tile], [x, 0.0]]));
        let mut palette = [
            Tile::default(),
            Tile::solid(Shape::rectangle([0.0, 0.0], [tile, tile])),
            Tile::stacked(Shape::rectangle([0.0, 0.0], [tile, tile])),
            Tile::solid(Shape::rectangle([0.0, 0.75 * tile], [tile, tile])),
            Tile::solid(Shape::geometry(&slopes[0])),
            Tile::solid(Shape::geometry(&slopes[1])),
        ];
        let build = |palette: &[Tile<'_>]| {
            let map = Geometry::tile_map(&tiles, COLUMNS as u32, [tile, tile], palette).unwrap();
            world_of(&[Shape::geometry(&map).at(corner)])
        };
        let mut world = build(&palette);
        palette[usize::from(ONE_WAY)] = Tile::default();
        let place = |cell: usize| {
            corner + Vec2::new((cell % COLUMNS) as f32, (cell / COLUMNS) as f32) * tile
        };
        let ledges =
            (0..tiles.len()).filter(|&it| tiles[it] == ONE_WAY).map(|it| (place(it), tile));
        let lifts = Vec::from_iter((0..4).map(|index| {
            let size =
                [[40.0, 4.0], [4.0, 30.0], [32.0, 2.0], [48.0, 4.0]].map(Vec2::from)[index] * unit;
            let (shape, home) =
                (Shape::rectangle(Vec2::ZERO, size), place(rng.usize(..tiles.len())));
            let swing = [Vec2::X, Vec2::Y, Vec2::new(rng.f32() - 0.5, rng.f32())][rng.usize(..3)];
            let (one_way, rate) = (index >= 2, [0.01, 0.04, 0.15][rng.usize(..3)]);
            let body = add(&mut world, &shape.at(home), one_way);
            Lift { body, shape, size, one_way, home, swing: swing * 3.0 * tile, rate }
        }));
        let (rock, ledges, players, passengers) =
            (build(&palette), ledges.collect(), vec![], vec![]);
        let (faults, counts) = (vec![], [0; 5]);
        let mut game = Self {
            rng,
            unit,
            corner,
            world,
            rock,
            ledges,
            lifts,
            players,
            passengers,
            faults,
            is_full: false,
            counts,
        };
        (0..5).for_each(|_| game.join());
        game
    }

    /// Adds a box, a capsule or a circle, which may be exactly one tile wide and one or two high.
    fn join(&mut self) {
        let (rng, unit) = (&mut self.rng, self.unit);
        let half_size =
            Vec2::from([[6.0, 10.0], [8.0, 8.0], [8.0, 16.0], [6.0, 6.0]][rng.usize(..4)]) * unit;
        let spine = Vec2::Y * (half_size.y - half_size.x);
        let shape =
            [Shape::rectangle(-half_size, half_size), Shape::capsule(-spine, spine, half_size.x)];
        let (shape, mut options) = (shape[rng.usize(..2)], MoverOptions::with_up(UP));
        options.step_height = [0.0, 4.0][rng.usize(..2)] * unit;
        options.corner_correction = [0.0, 0.0, 3.0][rng.usize(..3)] * unit;
        options.pixel_size = if rng.u8(..6) == 0 { unit } else { 0.0 };
        self.players.push(Player {
            shape,
            half_size,
            options,
            speed: Vec2::ZERO,
            dropping: false,
            hanging: 0,
        });
        self.passengers.push(Passenger::new(add(&mut self.world, &shape, false)));
        self.respawn(self.players.len() - 1);
    }

    fn respawn(&mut self, index: usize) {
        let (body, shape) = (self.passengers[index].body, self.players[index].shape);
        for _ in 0..2000 {
            let cell = Vec2::new(
                self.rng.usize(3..2 * COLUMNS - 2) as f32,
                self.rng.usize(3..2 * ROWS - 2) as f32,
            );
            let at = self.corner + cell * 8.0 * self.unit;
            if !self
                .world
                .query_shape_any(&shape.at(at), QueryFilter::default().skipping(body))
                .unwrap()
            {
                self.world.teleport(body, Pose::new(at, 0.0)).unwrap();
                (self.passengers[index], self.players[index].hanging) = (Passenger::new(body), 0);
                // It has come from nowhere, so it has passed through nothing.
                self.players[index].dropping = true;
                return;
            }
        }
        self.is_full = true;
    }

    fn position(&self, body: BodyId) -> Vec2 {
        self.world.pose(body).unwrap().position
    }

    fn figure(&self, index: usize) -> Shape<'static> {
        self.players[index].shape.at(self.position(self.passengers[index].body))
    }

    /// Whether `shape` overlaps a solid tile, a solid lift other than `but`, or another mover.
    fn meets_solid(&self, index: usize, shape: &Shape<'_>, but: Option<BodyId>) -> bool {
        let is_near = |at: Vec2| (at - shape.pose.position).abs().max_element() < 60.0 * self.unit;
        let lifts = self.lifts.iter().filter(|it| !it.one_way && Some(it.body) != but);
        let others = (0..self.players.len()).filter(|&it| it != index).map(|it| self.figure(it));
        let bodies = lifts.map(|it| it.shape.at(self.position(it.body))).chain(others);
        let mut near = bodies.filter(|it| is_near(it.pose.position));
        overlaps(&self.rock, shape)
            || near.any(|it| relate(shape, &it).unwrap() == Relation::Overlapping)
    }

    fn demand(&mut self, holds: bool, fault: &str, index: usize, story: &dyn std::fmt::Debug) {
        if !holds && !self.is_full {
            let (figure, options) = (self.figure(index), self.players[index].options);
            self.faults.push(format!(
                "{fault}: mover {index}, unit {}, {story:?}, {figure:?}, {options:?}",
                self.unit
            ));
        }
    }

    /// Checks a mover that has come from `from`, and may have gone as far as `most`.
    fn check_way(&mut self, index: usize, from: Vec2, most: f32, story: &dyn std::fmt::Debug) {
        let figure = self.figure(index);
        let way = figure.pose.position - from;
        self.demand(!self.meets_solid(index, &figure, None), "overlap", index, story);
        self.demand(way.length() <= most + 0.05 * self.unit, "thrown", index, &(way, story));
        let crossed = self.rock.cast_ray(from, way, QueryFilter::default()).unwrap();
        self.demand(crossed.is_none(), "tunnelled", index, story);
    }

    fn move_lift(&mut self, lift: usize, frame: usize) {
        let Lift { body, shape, size, one_way, home, swing, rate } = self.lifts[lift];
        let (from, to) =
            (self.position(body), home + swing * rotation(frame as f32 * rate).unwrap().y);
        // The last lift is moved as a program that does not know the call for solids would.
        if lift == self.lifts.len() - 1 {
            return self.world.set_pose(body, Pose::new(to, 0.0)).unwrap();
        }
        let options = MoverOptions::with_up(UP);
        self.world.move_solid(body, Pose::new(to, 0.0), &options, &mut self.passengers).unwrap();
        let passengers = self.passengers.clone();
        for (index, passenger) in passengers.iter().enumerate().filter(|(_, it)| it.crushed) {
            let figure = self.figure(index);
            let pressed = self.meets_solid(
                index,
                &figure.rounded(figure.radius + 0.05 * self.unit),
                Some(body),
            );
            let stood = self.world.cast_any(
                &figure,
                Vec2::Y * 0.05 * self.unit,
                QueryFilter::default().skipping(passenger.body),
            );
            // A one-way floor holds against a solid that comes down, or that wedges a round head.
            let on_head = figure.radius > 0.0 && to.y + size.y < figure.pose.position.y;
            let has_cause = !one_way && (pressed || ((to.y > from.y || on_head) && stood.unwrap()));
            self.demand(has_cause, "crushed by nothing", index, &(from, to, passenger));
        }
        for (index, passenger) in passengers.iter().enumerate().filter(|(_, it)| !it.crushed) {
            let at = self.position(passenger.body);
            let (before, story) = (at - passenger.offset, (from, to, passenger));
            if passenger.offset == Vec2::ZERO && (at - to).abs().max_element() > 70.0 * self.unit {
                continue;
            }
            // A round neighbour or a slope may each double a push.
            self.check_way(index, before, 4.0 * from.distance(to), &story);
            let crossed = cast_ray(before - from, (at - to) - (before - from), &shape).unwrap();
            self.demand(one_way || crossed.is_none(), "passed by a solid", index, &story);
        }
        for (index, it) in passengers.iter().enumerate() {
            for (count, happened) in
                self.counts[1..].iter_mut().zip([it.carried, it.pushed, it.crushed])
            {
                *count += usize::from(happened);
            }
            if it.crushed {
                self.respawn(index);
            }
        }
    }

    fn move_player(&mut self, index: usize) {
        let (unit, body) = (self.unit, self.passengers[index].body);
        let from = self.position(body);
        let (rng, player, state) =
            (&mut self.rng, &mut self.players[index], &mut self.passengers[index].state);
        if rng.u8(..20) == 0 {
            let run = (rng.f32() - 0.5) * [0.0, 2.0, 6.0, 14.0][rng.usize(..4)];
            player.speed.x = if rng.bool() { run.round() } else { run } * unit;
        }
        let jumps = state.floor.is_some() && rng.u8(..25) == 0;
        player.speed.y =
            if jumps { -7.5 * unit } else { (player.speed.y + 0.5 * unit).min(8.0 * unit) };
        player.options.drop_through = !jumps && rng.u8(..60) == 0;
        let (motion, options) = (player.speed, player.options);
        let moved = self.world.move_body(body, motion, &options, state).unwrap();
        if moved.floor.is_some() || (moved.ceiling.is_some() && motion.y < 0.0) {
            player.speed.y = 0.0;
        }
        let fell = moved.position.y > from.y + moved.carried.y;
        player.hanging =
            if moved.floor.is_some() || fell || motion.y < 0.0 { 0 } else { player.hanging + 1 };
        player.dropping |= options.drop_through;
        let (hanging, story) = (player.hanging, (from, motion, &moved));
        self.counts[0] += usize::from(moved.floor.is_some());
        self.counts[4] += usize::from(options.drop_through && moved.floor.is_none());
        self.demand(!moved.stuck && moved.recovered == Vec2::ZERO, "stuck", index, &story);
        self.demand(hanging != 10, "hangs", index, &story);
        let helps =
            2.0 * options.step_height + options.corner_correction + 4.0 * options.pixel_size;
        self.check_way(index, from, 2.0 * motion.length() + moved.carried.length() + helps, &story);
        if let Some(floor) = moved.floor {
            let figure = self.figure(index);
            let grown = figure.rounded(figure.radius + 3.0 * options.pixel_size + 0.05 * unit);
            let near = relate(&grown, &Shape::point(floor.point)).unwrap() != Relation::Apart;
            self.demand(near, "stands on air", index, &story);
        }
    }

    /// The top left corner and the width of every one-way floor.
    fn one_way_tops(&self) -> Vec<(Vec2, f32)> {
        let lifts = self.lifts.iter().filter(|it| it.one_way);
        lifts
            .map(|it| (self.position(it.body), it.size.x))
            .chain(self.ledges.iter().copied())
            .collect()
    }

    fn play(&mut self, frame: usize) {
        let (count, tops, margin) = (self.players.len(), self.one_way_tops(), 0.05 * self.unit);
        let foot = |game: &Self, it: usize| {
            game.figure(it).pose.position + Vec2::Y * game.players[it].half_size.y
        };
        let feet = Vec::from_iter((0..count).map(|it| foot(self, it)));
        // A one-way lift gives way to a mover that something keeps from rising.
        let mut held = vec![false; count];
        let mut note_held = |game: &Self, index: usize| {
            let figure = game.figure(index);
            let raised = |way: f32| figure.at(figure.pose.position + UP * way * game.unit);
            let is_blocked = |way: f32| way > 0.0 && game.meets_solid(index, &raised(way), None);
            for (top, lift) in tops.iter().zip(game.lifts.iter().filter(|it| it.one_way)) {
                // A slot that is a hair too narrow may be just where the lift would put the mover.
                let to_top = (foot(game, index).y - game.position(lift.body).y) / game.unit;
                held[index] |= (top.0.y - feet[index].y).abs() < 9.0 * game.unit
                    && [1.0, 8.0, to_top.min(8.0)].into_iter().any(is_blocked);
            }
        };
        (0..count).for_each(|index| note_held(self, index));
        (0..self.lifts.len()).for_each(|lift| self.move_lift(lift, frame));
        for index in 0..count {
            note_held(self, index);
            self.move_player(index);
        }
        let new_tops = self.one_way_tops();
        for (index, &before) in feet.iter().enumerate() {
            let after = foot(self, index);
            for (&(old, width), &(new, _)) in tops.iter().zip(&new_tops) {
                let over = |foot: Vec2, top: Vec2| (top.x..=top.x + width).contains(&foot.x);
                let passed = over(before, old)
                    && over(after, new)
                    && before.y <= old.y
                    && after.y > new.y + margin;
                let excused = self.players[index].dropping || (held[index] && new.y < old.y);
                self.demand(!passed || excused, "fell through", index, &(before, after, old, new));
            }
            self.players[index].dropping &= self.passengers[index].state.floor.is_none();
        }
    }
}

#[test]
fn nothing_tunnels_sticks_hangs_or_is_thrown() {
    let setting = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let frames = setting("GRAZE_FRAMES", 10_000);
    let (mut faults, mut counts) = (Vec::new(), [0; 5]);
    let mut played = 0;
    for seed in setting("GRAZE_SEED", 0) as u64.. {
        if played >= frames {
            break;
        }
        let mut game = Game::new(seed);
        for frame in 1..=FRAMES_PER_LEVEL {
            if game.is_full {
                break;
            }
            game.play(frame);
            played += 1;
            if let Some(fault) = game.faults.first() {
                faults.push(format!("{fault}, in frame {frame} of level {seed}"));
                break;
            }
        }
        counts = std::array::from_fn(|it| counts[it] + game.counts[it]);
    }
    assert!(faults.is_empty(), "{} levels failed:\n{}", faults.len(), faults.join("\n"));
    assert!(counts.iter().all(|&count| count > frames / 1000), "too little happened: {counts:?}");
}
