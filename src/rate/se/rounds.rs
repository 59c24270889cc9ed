//! The rounds that solve one puzzle, and so rate it.
//!
//! A round takes the first technique that changes anything, and raises the *ceiling* to its cheapest instance, even if
//! a later technique has a cheaper one. It then applies all of that technique's instances within the ceiling at once.
//! The last ceiling is the rating.

use super::chains::dynamic::DynamicChains;
use super::chains::implications::Implications;
use super::chains::{dynamic, forcing, multiple};
use super::finds::{Effect, Finds};
use super::patterns::locked::Locked;
use super::patterns::sets::Promising;
use super::patterns::wings::Pivots;
use super::patterns::{aligned, grave, loops, singles};
use super::position::Position;
use super::rating::SeRating;
use super::technique::{HIDDEN_IN_LINE, Technique};
use crate::cancel::{Cancel, Cancelled};
use crate::rate::cells::Cells;
use crate::simd::Backend;

/// Why the rounds ended before the puzzle was solved.
pub(super) enum Halt {
    AboveLimit,
    /// From Nishio on, what is found depends on the disguise. The rounds must go on from this ceiling in the minlex form.
    NeedsMinlex(SeRating),
    /// No technique changes anything.
    Stuck,
    Cancelled,
}

impl From<Cancelled> for Halt {
    fn from(Cancelled: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// How far the rounds may go.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    /// The highest rating that is of interest, in tenths.
    pub(super) limit: u8,
    pub(super) is_minlex: bool,
    pub(super) cancel: &'a Cancel,
}

/// One thread's working memory.
pub(super) struct Rounds {
    backend: Backend,
    finds: Finds,
    /// These two are made when a puzzle first needs them.
    implications: Option<Box<Implications>>,
    dynamic: Option<DynamicChains>,
}

impl Rounds {
    pub(super) fn new(backend: Backend) -> Self {
        Self { backend, finds: Finds::default(), implications: None, dynamic: None }
    }

    /// Solves a position that steps up to `ceiling` have led to, and returns the last ceiling.
    pub(super) fn rate(
        &mut self,
        position: &mut Position,
        mut ceiling: SeRating,
        scope: Scope<'_>,
    ) -> Result<SeRating, Halt> {
        loop {
            self.backend.vectorised(
                #[inline(always)]
                || singles::place_all(position, ceiling.tenths()),
            );
            if position.open.is_empty() {
                return Ok(ceiling);
            }
            self.finds.restart(ceiling.tenths());
            if ceiling.tenths() < HIDDEN_IN_LINE {
                singles::find_in_houses(position, &mut self.finds);
            }
            ceiling = self.finish_round(position, ceiling, scope)?;
            self.apply(position);
        }
    }

    /// Finds the instances of the next round, singles included, and the ceiling after it. Ratings come out as by
    /// [`rate`](Self::rate), which places the singles within the ceiling without listing them.
    pub(super) fn next(
        &mut self,
        position: &mut Position,
        ceiling: SeRating,
        scope: Scope<'_>,
    ) -> Result<(&Finds, SeRating), Halt> {
        self.finds.restart(ceiling.tenths());
        singles::find_in_houses(position, &mut self.finds);
        if self.finds.cheapest().is_none() && ceiling.tenths() >= Technique::NakedSingle.base() {
            singles::find_naked(position, &mut self.finds);
        }
        let ceiling = self.finish_round(position, ceiling, scope)?;
        Ok((&self.finds, ceiling))
    }

    /// Applies the instances of the latest round.
    pub(super) fn apply(&self, position: &mut Position) {
        let mut placed = Cells::NONE;
        for find in self.finds.chosen() {
            match find.effect {
                Effect::Place(cell) => placed |= Cells::only(cell),
                Effect::Remove(cells, digits) => position.remove(cells, digits),
            }
        }
        if !placed.is_empty() {
            position.place(placed);
        }
    }

    /// Searches on unless the round has found singles, and returns the new ceiling.
    fn finish_round(&mut self, position: &mut Position, ceiling: SeRating, scope: Scope<'_>) -> Result<SeRating, Halt> {
        if self.finds.cheapest().is_none() {
            self.backend.vectorised(
                #[inline(always)]
                || self.search(position, ceiling, scope),
            )?;
        }
        match self.finds.cheapest().ok_or(Halt::Stuck)? {
            cheapest if cheapest.tenths() > scope.limit => Err(Halt::AboveLimit),
            cheapest => Ok(if cheapest.tenths() > ceiling.tenths() { cheapest } else { ceiling }),
        }
    }

    /// Tries the techniques after the hidden singles, in order, until one finds anything.
    #[inline(always)]
    fn search(&mut self, position: &mut Position, ceiling: SeRating, scope: Scope<'_>) -> Result<(), Halt> {
        use Technique::*;
        position.survey();
        let (position, finds, backend) = (&*position, &mut self.finds, self.backend);
        let is_below = |technique: Technique| ceiling.tenths() < technique.base();
        // Each of these serves several techniques.
        let (locked, mut promising, mut pivots) = (Locked::new(position), Promising::default(), None);
        for &technique in &Technique::ALL[DirectPointing as usize..] {
            if technique.base() > scope.limit {
                return Err(Halt::AboveLimit);
            }
            match technique {
                // A direct form adds nothing once the ceiling has reached the plain one.
                DirectPointing if !is_below(Pointing) => {}
                DirectClaiming if !is_below(Claiming) => {}
                DirectHiddenPair if !is_below(HiddenPair) => {}
                DirectHiddenTriple if !is_below(HiddenTriple) => {}
                // These are found earlier, or together with the technique before them.
                NakedSingle if !is_below(NakedSingle) => {}
                LastCell | HiddenSingle | UniqueLoop | ForcingChain | NestedChain => {}

                DirectPointing | DirectClaiming | Pointing | Claiming => locked.find(technique, position, finds),
                NakedSingle => singles::find_naked(position, finds),
                DirectHiddenPair | DirectHiddenTriple | NakedPair | XWing | HiddenPair | NakedTriple | Swordfish
                | HiddenTriple | NakedQuad | Jellyfish | HiddenQuad => promising.find(technique, position, finds),
                XyWing | XyzWing | AlignedPair => {
                    let pivots = match &pivots {
                        Some(pivots) => pivots,
                        None => pivots.insert(Pivots::new(position)),
                    };
                    pivots.find(technique, position, finds);
                }
                UniqueRectangle => loops::find(position, finds),
                Bug => grave::find(position, finds),
                Cycle => forcing::find(position, self.implications.get_or_insert_with(Implications::new), finds),
                AlignedTriple => aligned::find(position, finds),
                Nishio if !scope.is_minlex => return Err(Halt::NeedsMinlex(ceiling)),
                Nishio => self.dynamic.get_or_insert_with(|| DynamicChains::new(backend)).find_nishio(position, finds),
                MultipleChains => {
                    multiple::find(position, self.implications.get_or_insert_with(Implications::new), finds);
                }
                DynamicChain => {
                    for level in 0..=dynamic::HIGHEST_LEVEL {
                        if finds.cheapest().is_some() {
                            break;
                        } else if dynamic::of_level(level).1 > scope.limit {
                            return Err(Halt::AboveLimit);
                        }
                        let chains = self.dynamic.get_or_insert_with(|| DynamicChains::new(backend));
                        chains.find(level, position, finds, scope.cancel)?;
                    }
                }
            }
            if finds.cheapest().is_some() {
                break;
            }
        }
        Ok(())
    }
}
