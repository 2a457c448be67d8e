//! Numbers to and from Rust's own number types.

use super::{Number, Repr};
use crate::error::{Error, bad_input, quoted};

impl From<&Number> for Number {
    fn from(number: &Number) -> Number {
        number.clone()
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Number {
            #[inline]
            fn from(integer: $integer) -> Number {
                match i128::try_from(integer) {
                    Ok(integer) => Number::ratio(integer, 1),
                    Err(_) => Number::from_big(integer.into()),
                }
            }
        }

        impl From<&$integer> for Number {
            #[inline]
            fn from(integer: &$integer) -> Number {
                Number::from(*integer)
            }
        }

        impl TryFrom<&Number> for $integer {
            type Error = Error;

            /// Fails for a fraction, or an integer that does not fit.
            fn try_from(number: &Number) -> Result<$integer, Error> {
                let integer = match &number.0 {
                    _ if !number.is_integer() => None,
                    Repr::Small(numerator, _) => (*numerator).try_into().ok(),
                    Repr::Big(big) => big.numerator().try_into().ok(),
                };
                integer.ok_or_else(|| unfit(number, stringify!($integer)))
            }
        }

        impl TryFrom<Number> for $integer {
            type Error = Error;

            fn try_from(number: Number) -> Result<$integer, Error> {
                <$integer>::try_from(&number)
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

fn unfit(number: &Number, kind: &str) -> Error {
    bad_input!("{} is not an integer that fits {kind}", quoted(&number.to_string()))
}

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl TryFrom<$float> for Number {
            type Error = Error;

            /// Reads a float as it prints, so `0.1` is one tenth. Fails unless it is finite.
            fn try_from(float: $float) -> Result<Number, Error> {
                float.to_string().parse()
            }
        }
    )*};
}
floats!(f32 f64);
