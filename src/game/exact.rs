//! What code needs of a number in order to serve both [`Number`] and [`Surd`]. Rules without glyphs
//! use the first, and so pay nothing for the second.

use std::hash::Hash;

use super::{Number, Op, Rules, Surd, Unary};

pub(crate) trait Exact:
    From<Number> + Into<Surd> + Clone + Eq + Hash + Send + Sync + 'static
{
    /// `self op right`, if that is defined. The rules give only the domain, and whether an exponent may be a fraction.
    fn combined(&self, op: Op, right: &Self, rules: Rules) -> Option<Self>;
    /// The result of a unary step, if it is defined.
    fn unary(&self, unary: Unary, rules: Rules) -> Option<Self>;
    fn negated(&self) -> Self;
    /// Whether the rules let a step make this.
    fn is_allowed(&self, rules: Rules) -> bool;
    /// The rational under the roots, and the number of roots.
    fn parts(&self) -> (&Number, u8);
}

impl Exact for Number {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn combined(&self, op: Op, right: &Number, rules: Rules) -> Option<Number> {
        self.apply_inlined(op, right, rules.domain)
    }

    fn unary(&self, unary: Unary, rules: Rules) -> Option<Number> {
        Surd::from(self.clone()).apply_unary(unary, rules.domain)?.into_number()
    }

    #[inline]
    fn negated(&self) -> Number {
        -self
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_allowed(&self, rules: Rules) -> bool {
        rules.allows_result(self)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn parts(&self) -> (&Number, u8) {
        (self, 0)
    }
}

impl Exact for Surd {
    #[inline]
    fn combined(&self, op: Op, right: &Surd, rules: Rules) -> Option<Surd> {
        let takes_a_root = op == Op::Pow && !right.radicand().is_integer();
        if takes_a_root && !rules.allows_unary(Unary::Sqrt) {
            None
        } else {
            self.apply(op, right, rules.domain)
        }
    }

    fn unary(&self, unary: Unary, rules: Rules) -> Option<Surd> {
        self.apply_unary(unary, rules.domain)
    }

    fn negated(&self) -> Surd {
        Surd::negated(self)
    }

    #[inline]
    fn is_allowed(&self, rules: Rules) -> bool {
        match self.as_number() {
            Some(number) => rules.allows_result(number),
            None => {
                rules.allows_roots() && rules.max_step().is_none_or(|most| self.is_within(most))
            }
        }
    }

    #[inline]
    fn parts(&self) -> (&Number, u8) {
        (self.radicand(), self.roots())
    }
}
