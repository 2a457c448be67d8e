//! Which results a step may make.

use super::{Magnitude, Signs, Value};
use crate::game::{Rules, Steps};

/// `--steps` and `--max-step`, for magnitudes.
#[derive(Clone)]
pub(crate) struct Filter<M> {
    pub steps: Steps,
    /// `None` also for a cap that is above all that `M` holds.
    pub cap: Option<M>,
}

impl<M: Magnitude> Filter<M> {
    #[inline(always)]
    pub fn of(rules: Rules) -> Self {
        Filter { steps: rules.steps(), cap: rules.max_step().and_then(|cap| M::of(&cap.into())) }
    }

    /// The part of a result that a step may make.
    #[inline(always)]
    pub fn apply(&self, result: Value<M>) -> Option<Value<M>> {
        let is_within = self.cap.as_ref().is_none_or(|cap| result.magnitude <= *cap);
        if is_within && result.signs.meets(Signs::BOTH) { result.allowed(self.steps) } else { None }
    }
}
