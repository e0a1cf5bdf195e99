//! Decides when fat AABBs give way to tight ones, whose pairs the uniform grid finds anew in every frame.
//!
//! That pays while nearly all bodies move and keep leaving their fat AABBs. Tight boxes do not show when the
//! motion has calmed down, so fat ones get another try from time to time.

/// Fat AABBs cost more than the grid if more than one box in this many leaves its own in a frame.
const ESCAPE_SHARE: usize = 8;
/// After so many such frames in a row, the grid gets its memory. New bodies all escape once or twice.
const FRAMES_TO_GRID: u16 = 3;
/// After so many, boxes become tight. Those that jitter escape often until their fat AABBs have grown.
const FRAMES_TO_TIGHT: u16 = 16;
/// After so many, fat AABBs get another try.
const LEASE: u16 = 1024;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tightness {
    /// The busy frames in a row.
    frames: u16,
}

impl Tightness {
    /// Counts a frame in which so many of `boxes` have moved, and so many have left their fat AABBs.
    pub fn note_frame(&mut self, boxes: usize, moves: usize, escapes: usize) {
        let is_busy = match self.is_tight() {
            true => moves >= boxes / 2 && self.frames < LEASE,
            false => moves >= boxes / 4 * 3 && escapes > boxes / ESCAPE_SHARE,
        };
        self.frames = if is_busy { self.frames + 1 } else { 0 };
    }

    pub fn wants_grid(self) -> bool {
        self.frames >= FRAMES_TO_GRID
    }

    pub fn is_tight(self) -> bool {
        self.frames >= FRAMES_TO_TIGHT
    }
}
