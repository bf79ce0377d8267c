//! A map from QP numbers.
//!
//! Adapters hand out numbers close together, so neighbours share one entry of a `BTreeMap`. A
//! large job's tree is then some levels shallower, and stays in the cache.

use std::collections::BTreeMap;

use crate::number::QpNum;

pub struct NumberMap<T>(BTreeMap<u32, Group<T>>);

/// Those of 64 consecutive numbers that are present: a bit for each, and their values in order.
/// It has no spare room, so that scattered numbers cost little more.
struct Group<T> {
    present: u64,
    values: Box<[T]>,
}

/// The key of a number's group, and its bit there.
fn split(number: QpNum) -> (u32, u64) {
    (number.0 / u64::BITS, 1 << (number.0 % u64::BITS))
}

impl<T> Group<T> {
    fn index(&self, bit: u64) -> usize {
        (self.present & (bit - 1)).count_ones() as usize
    }

    fn get_mut(&mut self, bit: u64) -> Option<&mut T> {
        let index = (self.present & bit != 0).then(|| self.index(bit))?;
        self.values.get_mut(index)
    }

    /// Adds a value for a bit that is clear, or with `None`, removes that of a bit that is set.
    fn toggle(&mut self, bit: u64, value: Option<T>) {
        let (index, mut values) = (self.index(bit), std::mem::take(&mut self.values).into_vec());
        match value {
            Some(value) => {
                values.reserve_exact(1);
                values.insert(index, value);
            }
            None => drop(values.remove(index)),
        }
        self.values = values.into_boxed_slice();
        self.present ^= bit;
    }
}

impl<T> NumberMap<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get_mut(&mut self, number: QpNum) -> Option<&mut T> {
        let (key, bit) = split(number);
        self.0.get_mut(&key)?.get_mut(bit)
    }

    pub fn insert(&mut self, number: QpNum, value: T) {
        let (key, bit) = split(number);
        let group =
            self.0.entry(key).or_insert_with(|| Group { present: 0, values: Box::default() });
        match group.get_mut(bit) {
            Some(place) => *place = value,
            None => group.toggle(bit, Some(value)),
        }
    }

    pub fn remove(&mut self, number: QpNum) {
        let (key, bit) = split(number);
        match self.0.get_mut(&key) {
            Some(group) if group.present == bit => drop(self.0.remove(&key)),
            Some(group) if group.present & bit != 0 => group.toggle(bit, None),
            _ => {}
        }
    }

    pub fn into_values(self) -> impl Iterator<Item = T> {
        self.0.into_values().flat_map(|group| group.values)
    }
}

impl<T> Default for NumberMap<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_plain_map() {
        let (mut map, mut plain, mut random) = (NumberMap::default(), BTreeMap::new(), 1u32);
        let phases = [7, 4, 0, 7, 0, 4].into_iter().flat_map(|eighths| [eighths; 5000]);
        for (step, eighths_inserted) in phases.enumerate() {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            // Around 0 and the largest number, and in phases that fill and then empty the groups.
            let number = QpNum((random >> 24).wrapping_sub(128));
            if (random >> 16) % 8 < eighths_inserted {
                map.insert(number, step);
                plain.insert(number, step);
            } else {
                map.remove(number);
                plain.remove(&number);
            }
            let other = QpNum(number.0 ^ ((random >> 8) % 4));
            assert_eq!(map.get_mut(other), plain.get_mut(&other));
            assert_eq!(map.is_empty(), plain.is_empty());
        }
        assert!(!plain.is_empty() && map.into_values().eq(plain.into_values()));
    }
}
