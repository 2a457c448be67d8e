//! Rewrites an expression as a person would write it.
//!
//! Sums and products are *chains* of terms. A chain is written flat, with what is added before what is
//! subtracted: `9 - (2 - 1)` becomes `9 + 1 - 2`. Only where that would break a rule, or make a negative
//! number or a fraction, are the other ways to group its terms tried. Those may also write a term as its
//! own negative, so that `(1 - 3) * 4 + 9` becomes `9 - (3 - 1) * 4`.

use std::cmp::Ordering;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::draft::{Drafts, Id};
use super::{Expr, Token};
use crate::game::{Number, Op, Rules, Unary};

impl Expr {
    /// The same formula, with the fewest fractions, then negative steps, and then brackets.
    pub(crate) fn tidied(self, rules: Rules) -> Expr {
        self.rewritten_for(rules).unwrap_or(self)
    }

    /// [`tidied`](Expr::tidied) for an expression that may break the rules. `None` if every way to write
    /// it does.
    pub(crate) fn rewritten_for(&self, rules: Rules) -> Option<Expr> {
        let mut writer =
            Writer { source: self, drafts: Drafts::new(rules), written: SmallVec::new() };
        writer.written.resize(self.postfix.len(), [None; 2]);
        let whole = writer.part(self.postfix.len() - 1, false)?;
        Some(writer.drafts.expression(whole))
    }
}

struct Writer<'e> {
    source: &'e Expr,
    drafts: Drafts<'e>,
    /// What [`Writer::part`] has returned for each token, and for its negative.
    written: SmallVec<[[Option<Option<Id>>; 2]; 12]>,
}

/// A sum or a product, with the brackets between its terms opened.
#[derive(Clone)]
struct Chain {
    /// `+` or `*`
    op: Op,
    /// `-` or `/`
    inverse: Op,
    terms: SmallVec<[Term; 6]>,
}

#[derive(Clone, Copy)]
struct Term {
    /// Its last token in the source.
    end: usize,
    draft: Id,
    /// Whether it is subtracted, or divides.
    is_inverse: bool,
}

/// Some terms of a chain, with a bit for each.
type Group = u64;

/// The best drafts of a group, by whether it is inverted and then by whether it is negated. For a sum
/// those are the same thing, and only the first index is used.
type Forms = [[Option<Id>; 2]; 2];

/// Every grouping of up to so many terms is tried. In a longer chain, only neighbours are grouped.
const MOST_SHUFFLED_TERMS: usize = 6;

impl Writer<'_> {
    /// The best draft of the subexpression that ends at a token, or of its negative.
    fn part(&mut self, end: usize, is_negated: bool) -> Option<Id> {
        if let Some(known) = self.written[end][usize::from(is_negated)] {
            return known;
        }
        let best = match &self.source.postfix[end] {
            Token::Op(Op::Pow) => self.power(end, is_negated),
            Token::Op(op) => self.chain(end, *op, is_negated),
            Token::Unary(unary) => self.unary(end, *unary, is_negated),
            _ if is_negated => None,
            leaf => self.drafts.leaf(leaf).map(|draft| self.drafts.keep(draft)),
        };
        self.written[end][usize::from(is_negated)] = Some(best);
        best
    }

    fn unary(&mut self, end: usize, unary: Unary, is_negated: bool) -> Option<Id> {
        // `-(2 - 5)` is `5 - 2`.
        let without_sign =
            if unary == Unary::Negate { self.part(end - 1, !is_negated) } else { None };
        if is_negated {
            return without_sign;
        }
        let with_sign =
            self.part(end - 1, false).and_then(|operand| self.drafts.unary(unary, operand));
        self.drafts.better(without_sign, with_sign)
    }

    fn power(&mut self, end: usize, is_negated: bool) -> Option<Id> {
        let exponent = self.part(end - 1, false)?;
        let integer = self.drafts[exponent].value.as_number().filter(|number| number.is_integer());
        let base_may_be_negated: &[bool] = match (integer.map(Number::is_odd), is_negated) {
            (Some(true), true) => &[true],
            (_, true) => &[],
            (Some(false), false) => &[false, true],
            (_, false) => &[false],
        };
        let mut best = None;
        for &is_base_negated in base_may_be_negated {
            if let Some(base) = self.part(self.source.left_of(end), is_base_negated) {
                self.drafts.improve(&mut best, base, Op::Pow, exponent);
            }
        }
        best
    }

    fn chain(&mut self, end: usize, last_op: Op, is_negated: bool) -> Option<Id> {
        let (op, inverse) =
            if last_op.is_additive() { (Op::Add, Op::Sub) } else { (Op::Mul, Op::Div) };
        let mut chain = Chain { op, inverse, terms: SmallVec::new() };
        self.gather(&mut chain, end, false)?;
        let as_found = (chain.terms.len() > MOST_SHUFFLED_TERMS).then(|| chain.clone());
        if !self.drafts.rules().is_in_order() {
            chain.terms.sort_by(|a, b| self.order(op, a, b));
        }
        if !is_negated && let Some(flat) = self.flat(&chain) {
            return Some(flat);
        }
        // The source's own grouping may be the only legal one, and it groups neighbours as they were found.
        let best = self.regrouped(&chain, is_negated);
        let fallback = as_found.and_then(|chain| self.regrouped(&chain, is_negated));
        let drafts = [best, fallback].into_iter().flatten();
        drafts.min_by_key(|&draft| self.drafts[draft].flaws)
    }

    /// Adds the terms of the subexpression that ends at a token, from left to right.
    fn gather(&mut self, chain: &mut Chain, end: usize, is_inverse: bool) -> Option<()> {
        match self.source.op_at(end).filter(|&op| op == chain.op || op == chain.inverse) {
            Some(op) => {
                self.gather(chain, self.source.left_of(end), is_inverse)?;
                self.gather(chain, end - 1, is_inverse != (op == chain.inverse))
            }
            None => {
                let draft = self.part(end, false)?;
                chain.terms.push(Term { end, draft, is_inverse });
                Some(())
            }
        }
    }

    /// The terms that add to the result come before those that take away from it.
    fn order(&self, op: Op, a: &Term, b: &Term) -> Ordering {
        let takes_away = |term: &Term| {
            term.is_inverse != (op == Op::Add && self.drafts[term.draft].value.is_negative())
        };
        takes_away(a).cmp(&takes_away(b)).then_with(|| self.drafts.order(a.draft, b.draft))
    }

    /// The terms from left to right, if that is legal and no other grouping can have fewer flaws.
    fn flat(&mut self, chain: &Chain) -> Option<Id> {
        let (first, rest) = chain.terms.split_first().filter(|(first, _)| !first.is_inverse)?;
        let mut flat = first.draft;
        for term in rest {
            if flat != first.draft && self.drafts[flat].is_fraction() {
                return None;
            }
            let op = if term.is_inverse { chain.inverse } else { chain.op };
            let longer = self.drafts.binary(flat, op, term.draft)?;
            flat = self.drafts.keep(longer);
        }
        (self.drafts[flat].flaws.negatives == 0).then_some(flat)
    }

    fn regrouped(&mut self, chain: &Chain, is_negated: bool) -> Option<Id> {
        let all = Group::MAX >> (Group::BITS as usize - chain.terms.len());
        let forms = self.forms(chain, all, &mut HashMap::new());
        let negated = usize::from(is_negated);
        if chain.op == Op::Add { forms[negated][0] } else { forms[0][negated] }
    }

    /// The last step of a group joins two smaller groups. So this is `fork` again, on one formula.
    fn forms(&mut self, chain: &Chain, group: Group, memo: &mut HashMap<Group, Forms>) -> Forms {
        if group.is_power_of_two() {
            return self.forms_of_term(chain, chain.terms[group.trailing_zeros() as usize]);
        }
        if let Some(&forms) = memo.get(&group) {
            return forms;
        }
        let mut forms = Forms::default();
        for right in self.right_operands(chain, group) {
            let lefts = self.forms(chain, group ^ right, memo);
            let rights = self.forms(chain, right, memo);
            for (left_inverted, left_negated, left) in each_form(lefts) {
                for (right_inverted, right_negated, right) in each_form(rights) {
                    let op = if left_inverted == right_inverted { chain.op } else { chain.inverse };
                    let best = &mut forms[left_inverted][left_negated ^ right_negated];
                    self.drafts.improve(best, left, op, right);
                }
            }
        }
        memo.insert(group, forms);
        forms
    }

    fn forms_of_term(&mut self, chain: &Chain, term: Term) -> Forms {
        let mut forms = Forms::default();
        let inverted = usize::from(term.is_inverse);
        let negative = self.part(term.end, true);
        if chain.op == Op::Add {
            forms[inverted][0] = Some(term.draft);
            forms[1 - inverted][0] = negative;
        } else {
            forms[inverted] = [Some(term.draft), negative];
        }
        forms
    }

    /// The parts of a group that may stand after its last operator. The last term comes first, so that
    /// it wins a tie.
    fn right_operands(&self, chain: &Chain, group: Group) -> Vec<Group> {
        let is_in_order = self.drafts.rules().is_in_order();
        if !is_in_order && chain.terms.len() <= MOST_SHUFFLED_TERMS {
            return (1..group).rev().filter(|part| part & !group == 0).collect();
        }
        let cuts = group.trailing_zeros() + 1..=group.ilog2();
        let mut parts: Vec<Group> = cuts.rev().map(|cut| group >> cut << cut).collect();
        if !is_in_order {
            let firsts: Vec<Group> = parts.iter().map(|last| group ^ last).collect();
            parts.extend(firsts);
        }
        parts
    }
}

/// Each form that exists, with its two indices.
fn each_form(forms: Forms) -> impl Iterator<Item = (usize, usize, Id)> {
    let indices = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter();
    indices
        .filter_map(move |(inverted, negated)| Some((inverted, negated, forms[inverted][negated]?)))
}
