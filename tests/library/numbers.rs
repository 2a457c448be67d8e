//! Arithmetic on numbers, against a library that shares nothing with make24.

use make24::{Number, Op};
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use proptest::prelude::*;
use rstest::rstest;

use crate::common::*;

/// Integers with many common factors, and others at the edges of a machine word.
fn integer() -> impl Strategy<Value = i128> {
    let smooth =
        (0..24u32, 0..15u32, 0..6u32).prop_map(|(a, b, c)| (1 << a) * 3i128.pow(b) * 5i128.pow(c));
    let edge = (prop::sample::select(vec![31, 32, 62, 63, 64]), -2..3i128)
        .prop_map(|(bits, more)| (1 << bits) + more);
    (prop_oneof![0..13i128, Just(1), smooth, edge], any::<bool>())
        .prop_map(|(n, minus)| if minus { -n } else { n })
}

fn fraction() -> impl Strategy<Value = (Number, BigRational)> {
    (integer(), integer().prop_filter("a denominator", |&q| q != 0))
        .prop_map(|(p, q)| (Number::fraction(p, q).unwrap(), BigRational::new(p.into(), q.into())))
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn results_are_exact_and_in_lowest_terms((a, x) in fraction(), (b, y) in fraction()) {
        let mut pairs = vec![
            (&a + &b, &x + &y),
            (a.clone() - &b, &x - &y),
            (&a * b.clone(), &x * &y),
            (-&a, -&x),
            (a.abs(), x.abs()),
            (a.distance(&b), (&x - &y).abs()),
        ];
        prop_assert_eq!(a.apply(Op::Div, &b).is_none(), y.is_zero());
        pairs.extend(a.apply(Op::Div, &b).map(|quotient| (quotient, &x / &y)));
        for (ours, theirs) in pairs {
            prop_assert_eq!(ours.to_string(), theirs.to_string());
            prop_assert_eq!(ours, number(&theirs.to_string()));
        }
    }

    #[test]
    fn a_number_converts_to_the_integers_that_hold_it(integer in integer()) {
        let number = Number::from(integer);
        prop_assert_eq!(i128::try_from(&number), Ok(integer));
        prop_assert_eq!(i64::try_from(&number).ok(), integer.try_into().ok());
        prop_assert_eq!(u64::try_from(&number).ok(), integer.try_into().ok());
        prop_assert_eq!(u8::try_from(number).ok(), integer.try_into().ok());
    }
}

#[rstest]
#[case(0.1, Some("1/10"))]
#[case(-2.5e-3, Some("-1/400"))]
#[case(1e30, Some("1e30"))]
#[case(f64::NAN, None)]
#[case(f64::INFINITY, None)]
fn a_float_is_read_as_it_prints(#[case] float: f64, #[case] expected: Option<&str>) {
    assert_eq!(Number::try_from(float).ok(), expected.map(number));
}

#[test]
fn failures_name_the_cause() {
    assert_eq!(
        Number::fraction(1, 0).unwrap_err().to_string(),
        "a fraction cannot have the denominator 0"
    );
    assert_eq!(
        i32::try_from(number("1/2")).unwrap_err().to_string(),
        "'1/2' is not an integer that fits i32"
    );
}

/// Tables are sorted by these floats, so rounding twice would put values out of order.
#[test]
fn a_hair_beside_a_tie_decides_the_nearest_float() {
    const ONE: i128 = 1 << 53;
    for scale in (2..38).map(|power| 3i128.pow(power)) {
        for tie in [ONE + 1, ONE + 3, 2 * ONE - 3, 2 * ONE - 1] {
            for side in [-1, 1] {
                let number = Number::fraction(tie * scale + side, scale).unwrap();
                assert_eq!(number.to_f64(), (tie + side) as f64, "{number}");
            }
        }
    }
}
