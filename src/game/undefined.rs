//! Why a step has no result.

use std::fmt;

use super::{Domain, Exact, Op, Rules, Unary};

/// It prints as what the step does, such as `divides by zero`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undefined {
    DivisionByZero,
    FractionalExponent,
    ZeroToTheZero,
    LongPower(Domain),
    UnlikeTerms,
    NegativeUnderRoot,
    /// A root or a product of roots is past the bounds of a surd.
    LongRoot(Domain),
    IrrationalExponent,
    /// A power is past those bounds, or is a root of another degree.
    PowerIsNoSurd(Domain),
    Factorial(Unary, Domain),
}

impl Undefined {
    /// The reason, given that there is no result under these rules.
    pub fn of<V: Exact>(left: &V, op: Op, right: &V, rules: Rules) -> Undefined {
        let (a, left_roots) = left.parts();
        let (b, right_roots) = right.parts();
        let is_whole_power = left_roots == 0 && b.is_integer();
        match op {
            Op::Add | Op::Sub if left_roots != right_roots => Undefined::UnlikeTerms,
            Op::Add | Op::Sub => match left.combined(Op::Div, right, rules) {
                Some(ratio) if ratio.parts().1 == 0 => Undefined::LongRoot(rules.domain),
                _ => Undefined::UnlikeTerms,
            },
            Op::Div if b.is_zero() => Undefined::DivisionByZero,
            Op::Mul | Op::Div => Undefined::LongRoot(rules.domain),
            Op::Pow if right_roots > 0 => Undefined::IrrationalExponent,
            Op::Pow if !b.is_integer() && !rules.allows_unary(Unary::Sqrt) => {
                Undefined::FractionalExponent
            }
            Op::Pow if a.is_zero() && b.is_zero() => Undefined::ZeroToTheZero,
            Op::Pow if a.is_zero() => Undefined::DivisionByZero,
            Op::Pow if is_whole_power => Undefined::LongPower(rules.domain),
            Op::Pow if a.is_negative() && !b.is_integer() => Undefined::NegativeUnderRoot,
            Op::Pow => Undefined::PowerIsNoSurd(rules.domain),
        }
    }

    pub fn of_unary(unary: Unary, operand: &impl Exact, rules: Rules) -> Undefined {
        match unary {
            Unary::Sqrt if operand.parts().0.is_negative() => Undefined::NegativeUnderRoot,
            Unary::Sqrt | Unary::Negate => Undefined::LongRoot(rules.domain),
            Unary::Factorial | Unary::DoubleFactorial => Undefined::Factorial(unary, rules.domain),
        }
    }
}

impl fmt::Display for Undefined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Undefined::DivisionByZero => f.write_str("divides by zero"),
            Undefined::FractionalExponent => f.write_str("has an exponent that is not an integer"),
            Undefined::ZeroToTheZero => f.write_str("has 0 ^ 0, which is undefined"),
            Undefined::LongPower(Domain { digits, .. }) => write!(f, "has a power of more than {digits} digits"),
            Undefined::UnlikeTerms => f.write_str(
                "adds or subtracts unlike roots, as 1 + sqrt(2) does; only multiples of one root have a sum",
            ),
            Undefined::NegativeUnderRoot => f.write_str("takes a root of a negative number"),
            Undefined::LongRoot(domain) => write!(
                f,
                "makes a number with more than {} square roots, or more than {} digits under them",
                domain.roots(),
                domain.digits
            ),
            Undefined::IrrationalExponent => f.write_str("has an exponent that is not rational"),
            Undefined::PowerIsNoSurd(domain) => write!(
                f,
                "has a power that is no number of up to {} digits under up to {} square roots",
                domain.digits,
                domain.roots()
            ),
            Undefined::Factorial(unary, domain) => {
                let kind = unary.to_string().replace('-', " ");
                let largest = unary.products(*domain).len() - 1;
                write!(f, "takes the {kind} of other than a whole number up to {largest}")
            }
        }
    }
}
