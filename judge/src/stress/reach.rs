//! How large an input the reference can finish. A brute force is slow by nature.

use std::time::Duration;

use crate::problem::schema::Extent;

/// An input this small is slow because of its numbers.
const TINY: u64 = 8;

pub struct Reach {
    /// The reference is not run beyond this.
    pub most: Extent,
    /// The largest size and the largest number that it has finished, if it has finished anything.
    pub finished: Option<Extent>,
    /// The same, of the runs that took little longer than its fastest.
    quick: Extent,
    fastest: Duration,
    time_limit: Duration,
}

impl Reach {
    pub fn new(time_limit: Duration) -> Self {
        Self { most: Extent::UNLIMITED, finished: None, quick: Extent::default(), fastest: time_limit, time_limit }
    }

    pub fn note_finished(&mut self, extent: Extent, cpu: Duration) {
        self.finished = Some(self.finished.unwrap_or_default().max(extent));
        self.fastest = self.fastest.min(cpu);
        if cpu <= self.fastest + self.time_limit / 40 {
            self.quick = self.quick.max(extent);
        }
    }

    /// Falls back to where the reference was quick: just below its limit, every run would take nearly all of that.
    pub fn note_too_slow(&mut self, extent: Extent) {
        let Self { most, quick, .. } = self;
        let size_grew = extent.size as f64 / quick.size.max(1) as f64;
        // A number that counts the values is large only because the input is.
        let numbers_grew = extent.magnitude as f64 / quick.magnitude.max(extent.size).max(1) as f64;
        let below = |slow: u64, quick: u64| if (1..slow).contains(&quick) { quick } else { slow / 2 };
        if numbers_grew > size_grew.max(1.0) || (extent.size <= TINY && extent.magnitude > TINY) {
            most.magnitude = below(extent.magnitude, quick.magnitude.min(extent.magnitude / 10));
        } else {
            most.size = below(extent.size, quick.size.min(extent.size / 2));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(slow: Extent) -> Extent {
        let mut reach = Reach::new(Duration::from_secs(2));
        reach.note_finished(Extent { size: 12, magnitude: 1000 }, Duration::from_millis(5));
        reach.note_finished(Extent { size: 20, magnitude: 90_000 }, Duration::from_millis(900));
        reach.note_too_slow(slow);
        reach.most
    }

    #[test]
    fn it_retreats_in_what_grew_to_where_it_was_quick() {
        assert_eq!(after(Extent { size: 40, magnitude: 900 }), Extent { size: 12, ..Extent::UNLIMITED });
        assert_eq!(after(Extent { size: 10, magnitude: 1 << 30 }), Extent { magnitude: 1000, ..Extent::UNLIMITED });
        assert_eq!(after(Extent { size: 9000, magnitude: 9000 }), Extent { size: 12, ..Extent::UNLIMITED });
    }
}
