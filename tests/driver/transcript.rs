//! All that a session was told, for its twin to compare.

use graze2d::ffi::*;

#[derive(Default)]
pub struct Transcript {
    words: Vec<i64>,
    /// How far a twin has read.
    replayed: Option<usize>,
    /// Whether the twin may differ where docs/meaning.md lets a host that flushes subnormals.
    lenient: bool,
    /// Whether the twin may differ in the words that it is reading now.
    excused: bool,
}

impl Transcript {
    pub fn rewound(self, lenient: bool) -> Self {
        Self { replayed: Some(0), lenient, ..self }
    }

    /// A twin leaves out the calls that failed, since they must have changed nothing.
    pub fn upcoming_refusal(&self) -> Option<graze_status> {
        Some(self.words[self.replayed?] as graze_status).filter(|&status| status < 0)
    }

    pub fn note(&mut self, what: &str, word: i64) {
        let Some(place) = &mut self.replayed else { return self.words.push(word) };
        if !self.excused {
            assert_eq!(word, self.words[*place], "{what} differs between the twins");
        }
        *place += 1;
    }

    fn note_float(&mut self, what: &str, mut value: f32) {
        if let Some(place) = self.replayed.filter(|_| self.lenient) {
            // The last bits of so small a result are subnormal.
            let first = f32::from_bits(self.words[place] as u32);
            if first.abs() < 1e-30 && (f64::from(value) - f64::from(first)).abs() <= 1e-36 {
                value = first;
            }
        }
        // A twin may flush subnormals.
        self.note(what, if value.is_normal() { value.to_bits().into() } else { 0 });
    }

    /// Notes numbers that depend on `cause`. If the first session's was subnormal, a lenient
    /// twin may get others.
    fn note_following(&mut self, cause: f32, note: impl FnOnce(&mut Self)) {
        match &mut self.replayed {
            None => self.words.push(cause.is_subnormal().into()),
            Some(place) => {
                self.excused = self.lenient && self.words[*place] == 1;
                *place += 1;
            }
        }
        note(self);
        self.excused = false;
    }
}

/// Something that the library writes. Ids and user values are left to the model.
pub trait Output: Copy + std::fmt::Debug {
    /// Checks that every float is finite, and notes every number.
    fn note(&self, field: &str, transcript: &mut Transcript);
}

impl Output for f32 {
    fn note(&self, field: &str, transcript: &mut Transcript) {
        assert!(self.is_finite(), "{field} is {self}");
        transcript.note_float(field, *self);
    }
}

impl Output for u32 {
    fn note(&self, field: &str, transcript: &mut Transcript) {
        transcript.note(field, (*self).into());
    }
}

impl Output for u64 {
    fn note(&self, _: &str, _: &mut Transcript) {}
}

impl<T: Output, const N: usize> Output for [T; N] {
    fn note(&self, field: &str, transcript: &mut Transcript) {
        self.iter().for_each(|item| item.note(field, transcript));
    }
}

impl Output for graze_shape {
    fn note(&self, _: &str, transcript: &mut Transcript) {
        self.kind.note("graze_shape.kind", transcript);
        self.radius.note("graze_shape.radius", transcript);
        self.pose.note("graze_shape.pose", transcript);
        // The corners of an oriented box are fitted to its angle.
        transcript.note_following(self.pose.angle, |transcript| {
            [self.a, self.b].note("a corner", transcript);
        });
    }
}

impl Output for graze_hit {
    fn note(&self, _: &str, transcript: &mut Transcript) {
        [self.flags, self.part].note("the flags or the part of a hit", transcript);
        self.normal.note("graze_hit.normal", transcript);
        // A face that is turned by a subnormal angle is level in a twin that flushes it.
        transcript.note_following(self.normal.x.abs().min(self.normal.y.abs()), |transcript| {
            self.fraction.note("graze_hit.fraction", transcript);
            self.point.note("graze_hit.point", transcript);
        });
    }
}

macro_rules! outputs {
    ($($name:ident: $($field:ident)*;)*) => {$(
        impl Output for $name {
            fn note(&self, _: &str, transcript: &mut Transcript) {
                $(self.$field.note(concat!(stringify!($name), ".", stringify!($field)), transcript);)*
            }
        }
    )*};
}

outputs! {
    graze_vec2: x y;
    graze_pose: position angle flags;
    graze_gap: distance point_a point_b;
    graze_surface_point: distance point normal part;

    graze_contact_point: point depth id;
    graze_contact: normal part_a part_b point_count points;
    graze_crossing: kind s t point end;
    graze_line_point: point t distance;
    graze_passage: kind t point normal part flags;
    graze_outline_crossing: point part_a part_b;
    graze_segment_crossing: a b crossing;
    graze_part_match: part relation;
    graze_index_pair: a b;
    graze_stroke: a b part;
    graze_pair: relation;
    graze_match: relation;
    graze_neighbor: gap;
    graze_event: kind fraction;
    graze_body_contact: contact;
    graze_platform: position point angle;
    graze_mover_state: floor below floor_normal remainder;
    graze_passenger: state offset flags;
    graze_surface: kind part point normal;
    graze_moved: flags surface_count position kept_motion carried recovered floor wall ceiling surfaces;
}
