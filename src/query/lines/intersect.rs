//! Line-line intersection for segments, rays and infinite lines, by cross products with exact
//! signs.

use glam::Vec2;

use super::line::{Line, clamped};
use crate::error::Result;
use crate::math::exact::accurate::accurate;

/// What two lines share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrossingKind {
    /// One point, which is an end of either.
    Touch = 1,
    /// One point, which is an end of neither.
    Cross = 2,
    /// A stretch.
    Collinear = 3,
}

/// Where two lines meet. Values too large for a float are clamped to the largest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// What they share.
    pub kind: CrossingKind,
    /// The parameter of `point` on the first line.
    pub s: f32,
    /// The parameter of `point` on the second line.
    pub t: f32,
    /// The shared point. Of a stretch, its first end along the first line, or its only end, or else
    /// the first line's `a`.
    pub point: Vec2,
    /// The other end of a stretch that has two, and otherwise `point`.
    pub end: Vec2,
}

/// Where two segments, rays or infinite lines meet, if they do. The kind is exact.
///
/// ```
/// use graze2d::{Line, line_intersect};
///
/// let (floor, post) = (Line::segment([0.0, 0.0], [4.0, 0.0]), Line::segment([1.0, -1.0], [1.0, 3.0]));
/// let crossing = line_intersect(&floor, &post)?.unwrap();
/// assert_eq!((crossing.s, crossing.t), (0.25, 0.25));
/// # Ok::<(), graze2d::Error>(())
/// ```
pub fn line_intersect(first: &Line, second: &Line) -> Result<Option<Crossing>> {
    first.check("first")?;
    second.check("second")?;
    let turn = accurate!(N => {
        (N::vector(first.b) - N::vector(first.a)).cross(N::vector(second.b) - N::vector(second.a))
    });
    Ok(if turn == 0.0 { parallel(first, second) } else { oblique(first, second, turn) })
}

/// The parameter at which `line` meets the line of `other`, and the end that lies there, if any.
/// `turn` is the cross product of their directions.
fn reach(line: &Line, other: &Line, turn: f64) -> Option<(f64, Option<Vec2>)> {
    let [starts, stops] = line.bounded();
    let parameter = other.across(line.a) / turn;
    if starts && parameter <= 0.0 {
        return (parameter == 0.0).then_some((0.0, Some(line.a)));
    }
    if stops {
        let beyond = other.across(line.b) / turn;
        if beyond >= 0.0 {
            return (beyond == 0.0).then_some((1.0, Some(line.b)));
        }
    }
    Some((parameter, None))
}

/// The crossing of lines that are not parallel. `turn` is the cross product of their directions.
fn oblique(first: &Line, second: &Line, turn: f64) -> Option<Crossing> {
    let ((s, our_end), (t, their_end)) =
        (reach(first, second, turn)?, reach(second, first, -turn)?);
    let coordinate = |axis: usize| {
        let scaled = accurate!(N => {
            let (start, along) = (N::vector(second.a), N::vector(second.b) - N::vector(second.a));
            N::of(first.b[axis]) * along.cross(N::vector(first.a) - start)
                - N::of(first.a[axis]) * along.cross(N::vector(first.b) - start)
        });
        clamped(scaled / turn)
    };
    let (kind, point) = match our_end.or(their_end) {
        Some(end) => (CrossingKind::Touch, end),
        None => (CrossingKind::Cross, Vec2::new(coordinate(0), coordinate(1))),
    };
    Some(Crossing { kind, s: clamped(s), t: clamped(t), point, end: point })
}

/// What two parallel lines share. Either may be a single point.
fn parallel(first: &Line, second: &Line) -> Option<Crossing> {
    if first.across(second.a) != 0.0 || second.across(first.a) != 0.0 {
        return None;
    }
    // One coordinate orders the points of the common line.
    let between = second.a.as_dvec2() - first.a.as_dvec2();
    let directions = [first.direction(), second.direction(), between];
    let forward =
        directions.into_iter().find(|vector| vector.x != 0.0 || vector.y != 0.0).unwrap_or(between);
    let axis = forward.abs().max_position();
    let place = |point: Vec2| f64::from(point[axis]) * forward[axis].signum();
    let ends = |line: &Line| {
        let [starts, stops] = line.bounded();
        let (a, b) = (starts.then_some(line.a), stops.then_some(line.b));
        if place(line.a) <= place(line.b) { [a, b] } else { [b, a] }
    };
    let (ours, theirs) = (ends(first), ends(second));
    let shared = |end: usize| [ours[end], theirs[end]].into_iter().flatten();
    let low = shared(0).max_by(|&a, &b| place(a).total_cmp(&place(b)));
    let high = shared(1).min_by(|&a, &b| place(a).total_cmp(&place(b)));
    let kind = match low.zip(high).map(|(low, high)| place(high) - place(low)) {
        Some(length) if length < 0.0 => return None,
        Some(0.0) => CrossingKind::Touch,
        _ => CrossingKind::Collinear,
    };
    let point = low.or(high).unwrap_or(first.a);
    let parameter = |line: &Line| {
        let length = place(line.b) - place(line.a);
        if length == 0.0 { 0.0 } else { clamped((place(point) - place(line.a)) / length) }
    };
    Some(Crossing {
        kind,
        s: parameter(first),
        t: parameter(second),
        point,
        end: high.unwrap_or(point),
    })
}
