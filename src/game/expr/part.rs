//! An expression as a tree.

use smallvec::SmallVec;

use super::{Expr, Token};
use crate::game::{Action, Domain, Number, Op, Step, Surd, Unary};

/// A subexpression of an [`Expr`]. Its value need not be rational, as that of `sqrt(2)` in
/// `sqrt(2) * sqrt(8)` is not.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Part<'e> {
    pub(super) postfix: &'e [Token],
}

/// What an expression is at its top.
///
/// ```
/// use make24::{Expr, Node, Part};
///
/// fn depth(node: Node) -> usize {
///     let below = |part: Part| depth(part.node());
///     match node {
///         Node::Unary(_, operand) => 1 + below(operand),
///         Node::Binary(left, _, right) => 1 + below(left).max(below(right)),
///         _ => 0,
///     }
/// }
/// assert_eq!(depth("sqrt(2) * sqrt(8) + 1".parse::<Expr>()?.node()), 3);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Node<'e> {
    /// One card.
    Card(&'e Number),
    /// Two or more cards side by side.
    Joined(&'e [Number]),
    /// Cards with a decimal point, as in `whole.fixed(repeating)`.
    Decimal {
        /// The cards before the point.
        whole: &'e [Number],
        /// Those after it.
        fixed: &'e [Number],
        /// Those that then repeat for ever.
        repeating: &'e [Number],
    },
    /// A step on one part.
    Unary(Unary, Part<'e>),
    /// A step on two parts.
    Binary(Part<'e>, Op, Part<'e>),
}

impl Node<'_> {
    /// `card`, `joined`, `decimal`, `unary` or `binary`.
    pub fn kind(&self) -> &'static str {
        match self {
            Node::Card(_) => "card",
            Node::Joined(_) => "joined",
            Node::Decimal { .. } => "decimal",
            Node::Unary(..) => "unary",
            Node::Binary(..) => "binary",
        }
    }
}

impl<'e> Part<'e> {
    /// What it is at its top.
    pub fn node(self) -> Node<'e> {
        let (last, before) = self.postfix.split_last().expect("a part has a card");
        match last {
            Token::Card(card) => Node::Card(card),
            Token::Joined(joined) => Node::Joined(&joined.cards),
            Token::Decimal(decimal) => {
                let [whole, fixed, repeating] = decimal.parts();
                Node::Decimal { whole, fixed, repeating }
            }
            Token::Unary(unary) => Node::Unary(*unary, Part { postfix: before }),
            Token::Op(op) => {
                let (left, right) = before.split_at(start_of_last(before));
                Node::Binary(Part { postfix: left }, *op, Part { postfix: right })
            }
        }
    }

    /// Its last step and the parts on either side, if that step has two operands.
    pub fn split(self) -> Option<(Part<'e>, Op, Part<'e>)> {
        if let Node::Binary(left, op, right) = self.node() { Some((left, op, right)) } else { None }
    }

    /// The exact value.
    pub fn value(self) -> Surd {
        self.evaluate(|_, _, _| {}).expect("each step of an Expr has a result")
    }

    /// The cards that it uses, from left to right. Joined cards come one by one.
    pub fn cards(self) -> impl Iterator<Item = &'e Number> {
        self.postfix.iter().flat_map(Token::cards)
    }

    /// Its steps, each after those that it depends on. Joined cards and decimals are operands here, and
    /// have no step of their own.
    pub fn steps(self) -> Vec<Step> {
        let mut steps = Vec::with_capacity(self.postfix.len() / 2);
        self.evaluate(|token, operands, result| {
            let action = match *token {
                Token::Op(op) => Action::Binary(op),
                Token::Unary(unary) => Action::Unary(unary),
                Token::Card(_) | Token::Joined(_) | Token::Decimal(_) => return,
            };
            steps.push(Step { action, operands: operands.into(), result: result.clone() });
        });
        steps
    }

    /// An expression of its own, if its value is rational.
    pub fn to_expr(self) -> Option<Expr> {
        self.value().as_number().map(|_| Expr { postfix: self.postfix.to_vec() })
    }

    pub(super) fn last_op(self) -> Option<Op> {
        if let Some(Token::Op(op)) = self.postfix.last() { Some(*op) } else { None }
    }

    /// Visits each token with its operands and its value, and returns the last value. `None` if a
    /// step has no result, which only a rewriting that is being tried may have.
    pub(super) fn evaluate(self, visit: impl FnMut(&Token, &[Surd], &Surd)) -> Option<Surd> {
        self.evaluate_within(Domain::WIDEST, visit)
    }

    pub(super) fn evaluate_within(
        self,
        domain: Domain,
        mut visit: impl FnMut(&Token, &[Surd], &Surd),
    ) -> Option<Surd> {
        let mut stack = SmallVec::<[Surd; 8]>::new();
        for token in self.postfix {
            let start = stack.len() - token.operands();
            let value = match (token, &stack[start..]) {
                (Token::Op(op), [left, right]) => left.apply(*op, right, domain)?,
                (Token::Unary(unary), [operand]) => operand.apply_unary(*unary, domain)?,
                _ => token.number()?.clone().into(),
            };
            visit(token, &stack[start..], &value);
            stack.truncate(start);
            stack.push(value);
        }
        stack.pop()
    }
}

/// Where the last subexpression of some tokens starts.
pub(super) fn start_of_last(postfix: &[Token]) -> usize {
    let mut start = postfix.len();
    let mut missing = 1;
    while missing > 0 {
        start -= 1;
        missing = missing + postfix[start].operands() - 1;
    }
    start
}
