//! Every point where a line enters, leaves or touches a shape, by an exact scan along the line.

use std::ops::ControlFlow::Continue;

use glam::Vec2;

use super::line::{Line, clamped};
use crate::error::Result;
use crate::math::exact::frame::Frame;
use crate::math::exact::predicates::Segment;
use crate::math::pose::Placement;
use crate::query::rounded::{ScanLine, scan};
use crate::shape::{Shape, ShapeView};

/// What a line does at a point of an outline. At its own end, it is what it would do if it went on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassageKind {
    /// It goes into the shape's interior.
    Enter = 1,
    /// It comes out of the interior.
    Leave = 2,
    /// Neither: a tangent, a corner, a zero-width edge, or an end of a stretch along the outline.
    Touch = 3,
}

/// A point where a line meets an outline.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Passage {
    /// Entering and leaving alternate.
    pub kind: PassageKind,
    /// The parameter on the line, clamped to the largest float.
    pub t: f32,
    /// Where it is.
    pub point: Vec2,
    /// Of length 1, pointing out of the shape. A zero-width edge's faces the oncoming line.
    pub normal: Vec2,
    /// The shape's edge, as the caller numbered it.
    pub part: u32,
    /// Whether the line runs along the outline from here to the next passage.
    pub along: bool,
}

/// Calls `visit` for every point where a line meets a shape's outline, in order along the line. A
/// stretch along the outline gives its two ends. Which points there are, their order and their kinds
/// are exact.
///
/// ```
/// use graze2d::{Line, Shape, line_passages};
///
/// let (laser, mut places) = (Line::ray([0.0, 3.0], [1.0, 3.0]), Vec::new());
/// line_passages(&laser, &Shape::circle([10.0, 0.0], 5.0), |passage| places.push(passage.t))?;
/// assert_eq!(places, [6.0, 14.0]);
/// # Ok::<(), graze2d::Error>(())
/// ```
pub fn line_passages(line: &Line, shape: &Shape<'_>, mut visit: impl FnMut(Passage)) -> Result<()> {
    line.check("line")?;
    let shape = shape.place("shape")?;
    let origin = shape.placement.position;
    let (view, frame) = (ShapeView::new(&shape, origin), Frame::new(Placement::IDENTITY, origin));
    let scan_line =
        ScanLine::new(&Segment::new(frame.vertex(line.a), frame.vertex(line.b)), line.bounded());
    let mut t = f32::MIN;
    let _ = scan(&scan_line, [&view], |here, [state]| {
        let along = state.after.is_outline() && !scan_line.is_end(1, here);
        if along && state.before.is_outline() && !scan_line.is_end(0, here) {
            return Continue(());
        }
        if let Some(surface) = state.surface(here) {
            let kind = match (state.before.is_interior(), state.after.is_interior()) {
                (false, true) if line.a != line.b => PassageKind::Enter,
                (true, false) if line.a != line.b => PassageKind::Leave,
                _ => PassageKind::Touch,
            };
            // Rounding must not undo the order.
            t = t.max(clamped(here.parameter));
            let point = (scan_line.point(here) + origin.as_dvec2()).as_vec2();
            let normal = surface.normal.as_vec2() + 0.0;
            visit(Passage { kind, t, point, normal, part: surface.part, along });
        }
        Continue(())
    });
    Ok(())
}
