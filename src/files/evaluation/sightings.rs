//! Threads note the rows in any order. So the earliest row of each kind is kept, and a message never
//! depends on that order.

/// How often something was seen, and the first place.
#[derive(Default)]
pub struct Sightings {
    pub count: u64,
    pub first: Option<u64>,
}

impl Sightings {
    pub fn add(&mut self, place: u64) {
        self.count += 1;
        keep_earliest(&mut self.first, place);
    }
}

pub fn keep_earliest<T: Ord>(earliest: &mut Option<T>, candidate: T) {
    if earliest.as_ref().is_none_or(|known| candidate < *known) {
        *earliest = Some(candidate);
    }
}
