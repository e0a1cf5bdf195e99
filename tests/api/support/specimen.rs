//! A shape that owns its geometry and remembers the points it was made from.

use std::fmt;

use graze2d::{Geometry, Pose, Shape, Vec2};

/// A core as the caller gives it.
#[derive(Clone, Debug)]
pub enum Form {
    Point(Vec2),
    Segment(Vec2, Vec2),
    Box(Vec2, Vec2),
    Polyline(Vec<Vec2>),
    Polygon(Vec<Vec<Vec2>>),
}

impl Form {
    pub fn polygon(rings: &[&[[i32; 2]]]) -> Self {
        let point = |&[x, y]: &[i32; 2]| Vec2::new(x as f32, y as f32);
        Self::Polygon(rings.iter().map(|ring| ring.iter().map(point).collect()).collect())
    }

    pub fn mapped(&self, mut change: impl FnMut(Vec2) -> Vec2) -> Self {
        let mut path = |points: &Vec<Vec2>| points.iter().map(|&point| change(point)).collect();
        match self {
            Self::Polyline(points) => Self::Polyline(path(points)),
            Self::Polygon(rings) => Self::Polygon(rings.iter().map(path).collect()),
            &Self::Point(point) => Self::Point(change(point)),
            &Self::Segment(a, b) => Self::Segment(change(a), change(b)),
            &Self::Box(a, b) => Self::Box(change(a), change(b)),
        }
    }
}

/// The points of all rings, and the size of each.
pub fn flatten(rings: &[Vec<Vec2>]) -> (Vec<Vec2>, Vec<u32>) {
    (rings.concat(), rings.iter().map(|ring| ring.len() as u32).collect())
}

#[derive(Clone)]
pub struct Specimen {
    form: Form,
    geometry: Option<Geometry>,
    pub radius: f32,
    pub pose: Pose,
}

impl Specimen {
    pub fn new(form: Form) -> Self {
        let geometry = match &form {
            Form::Polyline(points) => Some(Geometry::polyline(points).unwrap()),
            Form::Polygon(rings) => {
                let (points, sizes) = flatten(rings);
                Some(Geometry::polygon_with_rings(&points, &sizes).unwrap())
            }
            _ => None,
        };
        Self { form, geometry, radius: 0.0, pose: Pose::default() }
    }

    pub fn point(point: impl Into<Vec2>) -> Self {
        Self::new(Form::Point(point.into()))
    }

    pub fn form(&self) -> &Form {
        &self.form
    }

    pub fn shape(&self) -> Shape<'_> {
        let bare = match self.form {
            Form::Point(point) => Shape::point(point),
            Form::Segment(a, b) => Shape::segment(a, b),
            Form::Box(a, b) => Shape::rectangle(a, b),
            _ => Shape::geometry(self.geometry.as_ref().unwrap()),
        };
        bare.rounded(self.radius).posed(self.pose)
    }

    pub fn rounded(&self, radius: f32) -> Self {
        Self { radius, ..self.clone() }
    }

    pub fn posed(&self, pose: Pose) -> Self {
        Self { pose, ..self.clone() }
    }

    pub fn at(&self, position: impl Into<Vec2>) -> Self {
        self.posed(Pose { position: position.into(), ..self.pose })
    }

    /// The shape after a caller has added `by` to its position in float arithmetic.
    pub fn moved(&self, by: Vec2) -> Self {
        self.at(self.pose.position + by)
    }

    /// Every length multiplied by `factor`, and rounded.
    pub fn scaled(&self, factor: f32) -> Self {
        Self::new(self.form.mapped(|point| point * factor))
            .rounded(self.radius * factor)
            .posed(Pose { position: self.pose.position * factor, ..self.pose })
    }
}

pub fn rectangle(a: [f32; 2], b: [f32; 2]) -> Specimen {
    Specimen::new(Form::Box(a.into(), b.into()))
}

pub fn segment(a: [f32; 2], b: [f32; 2]) -> Specimen {
    Specimen::new(Form::Segment(a.into(), b.into()))
}

pub fn ring(points: Vec<Vec2>) -> Specimen {
    Specimen::new(Form::Polygon(vec![points]))
}

impl fmt::Debug for Specimen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} radius {:?} {:?}", self.form, self.radius, self.pose)
    }
}
