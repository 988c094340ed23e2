//! The table that compresses eight lanes where no instruction does.

/// For each set of eight 16-bit lanes, the byte shuffle that moves them to the front.
pub(super) static PACK: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut set = 0;
    while set < 256 {
        let (mut rest, mut byte) = (set, 0);
        while rest != 0 {
            let lane = usize::trailing_zeros(rest) as u8;
            (table[set][byte], table[set][byte + 1]) = (2 * lane, 2 * lane + 1);
            (rest, byte) = (rest & (rest - 1), byte + 2);
        }
        set += 1;
    }
    table
};
