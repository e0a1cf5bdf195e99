//! Turns a mask of eight lanes into a list, without a branch.

/// For each mask, the positions of its set bits, lowest first, and then zeros.
pub(crate) static LANE_NUMBERS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut mask = 0;
    while mask < 256 {
        let (mut rest, mut count) = (mask, 0);
        while rest != 0 {
            table[mask][count] = rest.trailing_zeros() as u8;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        mask += 1;
    }
    table
};
