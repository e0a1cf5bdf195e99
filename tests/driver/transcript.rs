//! All that a session was told, for its twin to compare.

use graze2d::ffi::*;

#[derive(Default)]
pub struct Transcript {
    words: Vec<i64>,
    /// How far a twin has read.
    replayed: Option<usize>,
}

impl Transcript {
    pub fn rewound(self) -> Self {
        Self { replayed: Some(0), ..self }
    }

    /// A twin leaves out the calls that failed, since they must have changed nothing.
    pub fn upcoming_refusal(&self) -> Option<graze_status> {
        Some(self.words[self.replayed?] as graze_status).filter(|&status| status < 0)
    }

    pub fn note(&mut self, what: &str, word: i64) {
        let Some(place) = &mut self.replayed else { return self.words.push(word) };
        assert_eq!(word, self.words[*place], "{what} differs between the twins");
        *place += 1;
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
        // A twin may flush subnormals.
        transcript.note(field, if self.is_normal() { self.to_bits().into() } else { 0 });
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
    graze_shape: kind radius a b pose;
    graze_gap: distance point_a point_b;
    graze_surface_point: distance point normal part;
    graze_hit: flags fraction point normal part;
    graze_contact_point: point depth id;
    graze_contact: normal part_a part_b point_count points;
    graze_crossing: kind s t point end;
    graze_line_point: point t distance;
    graze_passage: kind t point normal part flags;
    graze_outline_crossing: point part_a part_b;
    graze_segment_crossing: a b crossing;
    graze_index_pair: a b;
    graze_stroke: a b part;
    graze_pair: relation;
    graze_match: relation;
    graze_neighbor: gap;
    graze_event: kind fraction;
    graze_body_contact: contact;
    graze_platform: position point angle;
    graze_mover_state: floor below floor_normal;
    graze_surface: kind part point normal;
    graze_moved: flags surface_count position kept_motion carried recovered floor wall ceiling surfaces;
}
