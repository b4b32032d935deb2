//! What a detector declares about itself, from which a grader works out its shortcuts.
//!
//! A basic deduction is never lost by making another first: it is still there afterwards, or has
//! become a simpler one. Fill one cell of a naked pair, and the other is a naked single. So rungs
//! that come with all the simpler ones that they `need` reach the same grid in any order.

use crate::engine::grid::{Element, SmallSet};

macro_rules! basics {
    ($($basic:ident)*) => {
        /// The techniques that shortcuts know, roughly from the cheapest to find.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Basic { $($basic,)* }

        impl Basic {
            pub(crate) const ALL: &[Self] = &[$(Self::$basic,)*];
        }
    };
}

basics! {
    FullHouse BoxSingle LineSingle NakedSingle
    Pointing Claiming DirectPointing DirectClaiming LockedPair LockedTriple
    NakedPair HiddenPair DirectPair XWing
    NakedTriple HiddenTriple DirectTriple Swordfish
    NakedQuad HiddenQuad Jellyfish
    XyWing XyzWing AlignedPair AlignedTriple SimpleChain BruteForce
}

use Basic::*;

pub(crate) type Basics = SmallSet<Basic>;

impl Element for Basic {
    #[inline(always)]
    fn from_bit(bit: usize) -> Self {
        Self::ALL[bit]
    }

    #[inline(always)]
    fn bit(self) -> usize {
        self as usize
    }
}

impl Basics {
    pub(crate) const HIDDEN_SINGLES: Self = Self::of(&[BoxSingle, LineSingle]);
    pub(crate) const SINGLES: Self = Self::of(&[FullHouse, BoxSingle, LineSingle, NakedSingle]);

    pub(crate) const fn of(basics: &[Basic]) -> Self {
        match basics {
            [] => Self::EMPTY,
            [first, rest @ ..] => Self::from_bits(1 << *first as u32 | Self::of(rest).bits()),
        }
    }

    /// The naked subsets, from singles up to a size.
    pub(super) fn naked(size: usize) -> Self {
        Self::of(&[NakedSingle, NakedPair, NakedTriple, NakedQuad][..size])
    }

    pub(super) fn hidden(size: usize) -> Self {
        Self::of(&[BoxSingle, LineSingle, HiddenPair, HiddenTriple, HiddenQuad][..=size])
    }

    pub(super) fn fish(size: usize) -> Self {
        Self::of(&[LineSingle, XWing, Swordfish, Jellyfish][..size])
    }

    /// The techniques that find nothing where these find nothing, other than these themselves.
    pub(crate) fn covered(self) -> Self {
        const COVERS: [(Basic, &[Basic]); 8] = [
            (FullHouse, &[NakedSingle]),
            (FullHouse, &[BoxSingle, LineSingle]),
            (DirectPointing, &[BoxSingle, Pointing]),
            // Direct claiming always comes with a hidden single or a direct pointing.
            (DirectClaiming, &[BoxSingle, LineSingle, DirectPointing]),
            (DirectClaiming, &[LineSingle, Claiming]),
            (DirectPair, &[BoxSingle, LineSingle, HiddenPair]),
            (DirectTriple, &[BoxSingle, LineSingle, HiddenTriple]),
            (LockedPair, &[NakedPair]),
        ];
        let holds = |(_, cover): &&(Basic, &[Basic])| Self::of(cover).is_subset(self);
        COVERS.iter().filter(holds).map(|cover| cover.0).collect()
    }
}

/// A rung that declares nothing is always searched, one step at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Declaration {
    /// It finds nothing but these. If it has `needs`, it finds all of them.
    pub(crate) finds: Basics,
    /// The techniques with which it reaches the same grid in any order, if there are such.
    pub(crate) needs: Option<Basics>,
    /// No deduction has a larger size.
    pub(crate) largest: u32,
}

impl Declaration {
    pub(crate) const NONE: Self = Self { finds: Basics::EMPTY, needs: None, largest: u32::MAX };

    pub(super) fn new(finds: Basic, needs: &[Basic]) -> Self {
        Self { finds: Basics::only(finds), needs: Some(Basics::of(needs)), ..Self::NONE }
    }

    /// For a technique whose order of steps may matter.
    pub(super) fn ordered(finds: Basic) -> Self {
        Self { finds: Basics::only(finds), ..Self::NONE }
    }

    /// For one size of a `family`, which needs the smaller sizes and perhaps some `others`.
    pub(super) fn sized(family: fn(usize) -> Basics, size: usize, others: Basics) -> Self {
        Self {
            finds: family(size) - family(size - 1),
            needs: Some(family(size - 1) | others),
            ..Self::NONE
        }
    }
}
