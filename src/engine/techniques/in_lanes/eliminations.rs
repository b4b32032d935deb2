//! Intersections, subsets and fish on whole grids, in which singles have nothing left to do.
//!
//! Each is written for rows and boxes, and sees columns in the transposed grid. A filled cell takes
//! part with its one digit, so a subset of one size includes the smaller ones, which it needs anyway.
//! A direct technique removes just the candidates that leave its hidden single.

use crate::engine::lanes::{
    DIGITS, FIELD, GUARDS, LaneSet, Lanes, ONES, where_empty, without_lowest,
};
use crate::engine::techniques::Basic::{self, *};

/// The length of an array for a house: a power of two, so that an index needs no check.
const ROOM: usize = 16;

/// Applies a technique once to every lane. Returns the lanes that it has changed.
#[inline(always)]
pub(super) fn apply<V: Lanes>(technique: Basic, words: &mut [V; 27]) -> LaneSet {
    let mut cells = *words;
    for word in &mut cells {
        *word = *word & V::splat(DIGITS);
    }
    let is_fish = matches!(technique, XWing | Swordfish | Jellyfish);
    for turn in 0..2 {
        if turn == 0 && is_fish {
            swap_digits_and_columns(&mut cells);
        } else if matches!(technique, Pointing | Claiming | DirectPointing) {
            intersections(technique, &mut cells);
        } else if matches!(technique, LockedPair | LockedTriple) {
            locked_subsets(technique, &mut cells);
        } else {
            subsets(technique, &mut cells, if turn == 0 { 6 } else { 3 });
        }
        cells = transposed(&cells);
        if turn == 1 && is_fish {
            swap_digits_and_columns(&mut cells);
        }
    }
    let mut removed = V::splat(0);
    for (word, &left) in words.iter_mut().zip(&cells) {
        let left = *word & (left | V::splat(GUARDS));
        (*word, removed) = (left, removed | *word ^ left);
    }
    V::ALL & !removed.equal_lanes(V::splat(0))
}

#[inline(always)]
fn transposed<V: Lanes>(words: &[V; 27]) -> [V; 27] {
    let mut turned = [V::splat(0); 27];
    for (row, column) in (0..9).map(|index| (index / 3, index % 3)) {
        for band in 0..3 {
            let mut word = V::splat(0);
            for stack in 0..3 {
                let field = words[9 * row + 3 * stack + column] >> (FIELD * band) & V::splat(0x1ff);
                word = word | field << (FIELD * stack as u32);
            }
            turned[9 * column + 3 * band as usize + row] = word;
        }
    }
    turned
}

/// Gives each row a word per digit, with a bit per column. Transposed, that is a house per digit
/// with a cell per row, whose subsets are the fish.
#[inline(always)]
fn swap_digits_and_columns<V: Lanes>(words: &mut [V; 27]) {
    for row in words.as_chunks_mut::<9>().0 {
        for distance in 1..9 {
            for low in 0..9 - distance {
                let high = low + distance;
                let differ = (row[low] >> distance as u32 ^ row[high]) & V::splat(ONES << low);
                (row[low], row[high]) = (row[low] ^ differ << distance as u32, row[high] ^ differ);
            }
        }
    }
}

#[inline(always)]
fn intersections<V: Lanes>(technique: Basic, words: &mut [V; 27]) {
    let zero = V::splat(0);
    // The digits of the three cells that each row shares with each box, and those it has twice.
    let (mut once, mut twice) = ([[zero; 3]; 3], [[zero; 3]; 3]);
    for (index, &[a, b, c]) in words.as_chunks::<3>().0.iter().enumerate() {
        once[index / 3][index % 3] = a | b | c;
        twice[index / 3][index % 3] = V::majority(a, b, c);
    }
    for (index, triad) in words.as_chunks_mut::<3>().0.iter_mut().enumerate() {
        let (row, stack) = (index / 3, index % 3);
        let (upper, lower) = (once[(row + 1) % 3], once[(row + 2) % 3]);
        let (left, right) = ((stack + 1) % 3, (stack + 2) % 3);
        let mut kept = match technique {
            Claiming => (upper[left] | upper[right]) & (lower[left] | lower[right]),
            _ => (upper[left] | lower[left]) & (upper[right] | lower[right]),
        };
        if technique == DirectPointing {
            let repeated = twice[(row + 1) % 3][stack] | twice[(row + 2) % 3][stack];
            kept = kept | repeated | upper[stack] & lower[stack];
        }
        for word in triad {
            *word = *word & kept;
        }
    }
}

#[inline(always)]
fn locked_subsets<V: Lanes>(technique: Basic, words: &mut [V; 27]) {
    for index in 0..9 {
        let [a, b, c] = words.as_chunks::<3>().0[index];
        let mut locked = within::<V, 3>(a | b | c);
        if technique == LockedPair {
            let pairs = [within::<V, 2>(b | c), within::<V, 2>(a | c), within::<V, 2>(a | b)];
            for (slot, &pair) in pairs.iter().enumerate() {
                words[3 * index + slot] = words[3 * index + slot] & !pair;
            }
            locked = pairs[0] | pairs[1] | pairs[2];
        }
        for (other, triad) in words.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            if (other / 3 == index / 3) != (other % 3 == index % 3) {
                for word in triad {
                    *word = *word & !locked;
                }
            }
        }
    }
}

/// Searches the first `count` of three words of rows and three of boxes.
#[inline(always)]
fn subsets<V: Lanes>(technique: Basic, words: &mut [V; 27], count: usize) {
    for number in 0..count {
        let (first, down) = if number < 3 { (9 * number, 3) } else { (3 * (number - 3), 9) };
        let mut house = [V::splat(0); ROOM];
        for (slot, cell) in house[..9].iter_mut().enumerate() {
            *cell = words[first + slot / 3 * down + slot % 3];
        }
        if matches!(technique, NakedPair | XWing) {
            naked::<V, 2>(&mut house);
        } else if matches!(technique, NakedTriple | Swordfish) {
            naked::<V, 3>(&mut house);
        } else if matches!(technique, NakedQuad | Jellyfish) {
            naked::<V, 4>(&mut house);
        }
        match technique {
            HiddenPair | XWing => hidden::<V, 1, false>(&mut house),
            HiddenTriple | Swordfish => hidden::<V, 2, false>(&mut house),
            HiddenQuad | Jellyfish => hidden::<V, 3, false>(&mut house),
            DirectPair => hidden::<V, 1, true>(&mut house),
            DirectTriple => hidden::<V, 2, true>(&mut house),
            _ => {}
        }
        for (slot, &cell) in house[..9].iter().enumerate() {
            words[first + slot / 3 * down + slot % 3] = cell;
        }
    }
}

/// The ways to split a house: the slots of `SIZE` cells, then those of the others.
#[inline(always)]
fn splits<const SIZE: usize>() -> &'static [[u32; 9]] {
    let (splits, count): &([[u32; 9]; 126], usize) = &const {
        let (mut splits, mut count, mut set) = ([[0; 9]; 126], 0, 0u32);
        while set < 512 {
            if set.count_ones() as usize == SIZE {
                let (mut next, mut slot) = ([SIZE, 0], 0);
                while slot < 9 {
                    let side = (set >> slot & 1) as usize;
                    splits[count][next[side]] = slot;
                    next[side] += 1;
                    slot += 1;
                }
                count += 1;
            }
            set += 1;
        }
        (splits, count)
    };
    &splits[..*count]
}

/// All digits in the fields that have at most `MOST`, and none in the others.
#[inline(always)]
fn where_few<V: Lanes>(mut digits: V, most: usize) -> V {
    for _ in 0..most {
        digits = without_lowest(digits);
    }
    where_empty(digits)
}

#[inline(always)]
fn within<V: Lanes, const MOST: usize>(digits: V) -> V {
    digits & where_few(digits, MOST)
}

#[inline(always)]
fn naked<V: Lanes, const SIZE: usize>(house: &mut [V; ROOM]) {
    let mut removed = [V::splat(0); ROOM];
    for slots in splits::<SIZE>() {
        let mut digits = V::splat(0);
        for &slot in &slots[..SIZE] {
            digits = digits | house[slot as usize % ROOM];
        }
        let locked = within::<V, SIZE>(digits);
        for &slot in &slots[SIZE..] {
            removed[slot as usize % ROOM] = removed[slot as usize % ROOM] | locked;
        }
    }
    for (cell, &removed) in house[..9].iter_mut().zip(&removed) {
        *cell = *cell & !removed;
    }
}

/// Tries each set of `FIRST` cells with each later cell as the last.
#[inline(always)]
fn hidden<V: Lanes, const FIRST: usize, const IS_DIRECT: bool>(house: &mut [V; ROOM]) {
    let (zero, mut removed) = (V::splat(0), [V::splat(0); ROOM]);
    // The digits with at most 0, 1, ... places.
    let mut rare = [V::splat(DIGITS); 6];
    for &cell in &house[..9] {
        for most in (1..FIRST + 3).rev() {
            rare[most] = rare[most] & !cell | rare[most - 1];
        }
        rare[0] = rare[0] & !cell;
    }
    for slots in splits::<FIRST>().iter().take_while(|slots| slots[FIRST - 1] < 8) {
        // The same for the places outside the set.
        let (mut outside, mut from_first) = (rare, zero);
        for (taken, &slot) in slots[..FIRST].iter().enumerate() {
            for most in 0..FIRST + 2 - taken {
                outside[most] = outside[most] | outside[most + 1] & house[slot as usize % ROOM];
            }
        }
        for last in slots[FIRST - 1] as usize + 1..9 {
            let confined = outside[0] | outside[1] & house[last];
            let mut victims = !(confined | where_few(confined, FIRST));
            if IS_DIRECT {
                victims = victims & (outside[1] | outside[2] & house[last]);
            }
            (removed[last], from_first) = (removed[last] | victims, from_first | victims);
        }
        for &slot in &slots[..FIRST] {
            removed[slot as usize % ROOM] = removed[slot as usize % ROOM] | from_first;
        }
    }
    for (cell, &removed) in house[..9].iter_mut().zip(&removed) {
        *cell = *cell & !removed;
    }
}
