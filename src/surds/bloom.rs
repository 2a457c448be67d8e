//! A set of words that may wrongly say yes, about once in 20,000 times, but never wrongly says no.

/// A Bloom filter. All the bits of a key lie in one block, so a look costs one miss of the cache.
pub(super) struct BloomFilter(Vec<Block>);

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Block([u64; 4]);

impl BloomFilter {
    pub const BYTES_PER_KEY: usize = 4;

    pub fn with_room(keys: usize) -> BloomFilter {
        BloomFilter(vec![Block([0; 4]); keys * BloomFilter::BYTES_PER_KEY / size_of::<Block>() + 1])
    }

    pub fn of(keys: impl Iterator<Item = u64> + Clone) -> BloomFilter {
        let mut filter = BloomFilter::with_room(keys.clone().count());
        keys.for_each(|key| filter.insert(key));
        filter
    }

    /// One that always says yes.
    pub fn open() -> BloomFilter {
        BloomFilter(vec![Block([u64::MAX; 4])])
    }

    /// Empties a batch into the filter. A first, bare loop over its blocks lets their misses of the cache overlap.
    #[inline(never)]
    pub fn absorb(&mut self, keys: &mut Vec<u64>) {
        std::hint::black_box(keys.iter().fold(0, |sum, &key| sum ^ self.0[self.place(key).0].0[0]));
        keys.drain(..).for_each(|key| self.insert(key));
    }

    #[inline(always)]
    pub fn insert(&mut self, key: u64) {
        let (block, hash) = self.place(key);
        self.0[block].0.iter_mut().enumerate().for_each(|(word, held)| *held |= bits(hash, word));
    }

    #[inline(always)]
    pub fn may_hold(&self, key: u64) -> bool {
        let (block, hash) = self.place(key);
        let block = &self.0[block].0;
        let missing = |word: usize, held: u64| bits(hash, word) & !held;
        missing(0, block[0]) | missing(1, block[1]) == 0
            && missing(2, block[2]) | missing(3, block[3]) == 0
    }

    #[inline(always)]
    fn place(&self, key: u64) -> (usize, u64) {
        let hash = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (((u128::from(hash) * self.0.len() as u128) >> 64) as usize, hash ^ hash >> 32 ^ key)
    }
}

#[inline(always)]
fn bits(hash: u64, word: usize) -> u64 {
    1 << (hash >> (12 * word) & 63) | 1 << (hash >> (12 * word + 6) & 63)
}
