//! The CRC-32 of zlib and PNG, four bytes at a time ("slicing by four").

/// Entry `[k][b]` is the remainder of the byte `b` followed by `k` zero bytes.
static TABLES: [[u32; 256]; 4] = {
    let (mut tables, mut entry) = ([[0; 256]; 4], 0);
    while entry < 4 * 256 {
        let (mut remainder, mut bits) = (entry as u32 % 256, 8 + entry / 256 * 8);
        while bits > 0 {
            (remainder, bits) = (remainder >> 1 ^ ((remainder & 1) * 0xEDB8_8320), bits - 1);
        }
        tables[entry / 256][entry % 256] = remainder;
        entry += 1;
    }
    tables
};

pub(crate) fn crc32(bytes: &[u8]) -> u32 {
    let entry = |zeros: usize, bits: u32| TABLES[zeros][bits as usize % 256];
    let (words, rest) = bytes.as_chunks::<4>();
    let sum = words.iter().fold(u32::MAX, |sum, &word| {
        let bits = sum ^ u32::from_le_bytes(word);
        entry(3, bits) ^ entry(2, bits >> 8) ^ entry(1, bits >> 16) ^ entry(0, bits >> 24)
    });
    !rest.iter().fold(sum, |sum, &byte| sum >> 8 ^ entry(0, sum ^ u32::from(byte)))
}
