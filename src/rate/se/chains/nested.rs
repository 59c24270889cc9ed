//! A trial that turns to inner chains whenever its singles and simple sets run out.
//!
//! | level | inner chains |
//! |---|---|
//! | 2 | Cycles and forcing chains |
//! | 3 | Those, and if there are none, multiple chains |
//! | 4 | Dynamic chains of level 0 |

use super::inner::{Footprint, Shortlist};
use super::inner_dynamic::DynamicSearch;
use super::inner_static::StaticSearch;
use super::proof::Inference;
use super::trial::{Contradiction, Trial};
use crate::rate::se::finds::Rules;
use crate::rate::se::geometry::size;
use crate::simd::Backend;

pub(in crate::rate::se) struct NestedTrial {
    backend: Backend,
    pub(in crate::rate::se) outer: Trial,
    /// These two are made when they are first needed.
    statics: Option<Box<StaticSearch>>,
    dynamics: Option<Box<DynamicSearch>>,
    found: Shortlist,
    footprint: Footprint,
}

impl NestedTrial {
    pub(in crate::rate::se) fn new(backend: Backend) -> Box<Self> {
        let (outer, found, footprint) = (Trial::new(backend), Shortlist::new(), Footprint::default());
        Box::new(Self { backend, outer, statics: None, dynamics: None, found, footprint })
    }

    /// [`Trial::run`], with the inner chains that the rules of the outer trial allow.
    pub(in crate::rate::se) fn run(&mut self, candidate: usize, is_on: bool, budget: u32) -> Result<(), Contradiction> {
        self.outer.run(candidate, is_on, budget)?;
        let Rules::Dynamic(level @ 2..) = self.outer.rules else { return Ok(()) };
        while self.outer.has_run_out()
            && self.backend.vectorised(
                #[inline(always)]
                || self.infer(level),
            )
        {
            self.outer.resume(budget)?;
        }
        Ok(())
    }

    /// Notes all that the simplest kind of inner chain to remove anything removes. False if there is none.
    #[inline(always)]
    fn infer(&mut self, level: u8) -> bool {
        let Self { backend, outer, statics, dynamics, found, footprint } = self;
        let (mut units, known) = (outer.units, outer.known.len());
        units.iter_mut().for_each(|mask| *mask = if size(*mask) < 2 { 0 } else { *mask });
        found.clear();
        let mut rules = Rules::Dynamic(0);
        if level < 4 {
            let statics = statics.get_or_insert_with(StaticSearch::new);
            statics.find_single(&units, found);
            rules = Rules::Static;
            if level == 3 && found.is_empty() {
                statics.find_multiple(&units, found);
                rules = Rules::Multiple;
            }
        } else {
            dynamics.get_or_insert_with(|| DynamicSearch::new(*backend)).find(&units, found);
        }
        for removals in found.in_order() {
            let chain = &removals[0].0;
            footprint.clear();
            match (rules, &statics, &mut *dynamics) {
                (Rules::Dynamic(_), _, Some(dynamics)) => dynamics.retrace(chain, footprint),
                (_, Some(statics), _) => statics.retrace(chain, &units, footprint),
                _ => unreachable!("a search has found the chain"),
            }
            let inference = Inference::Inner { rules, known, form: chain.form, goal: chain.goal };
            outer.remove_by_chain(removals.iter().map(|&(_, removed)| removed), chain.nodes, footprint, inference);
        }
        !found.is_empty()
    }
}
