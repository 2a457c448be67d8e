//! Enums that print and parse by the names of their values.

/// Implements `Display` and `FromStr`. `$what` is what a message calls the type.
macro_rules! named {
    ($type:ident, $what:literal: $($name:literal => $value:ident),+) => {
        impl std::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match text.trim().to_ascii_lowercase().as_str() {
                    $($name => Ok($type::$value),)+
                    _ => {
                        let names = [$($name),+].join(", ");
                        let text = $crate::error::quoted(text);
                        Err($crate::error::bad_input!("{} must be one of {names}, not {text}", $what))
                    }
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $($type::$value => $name,)+ })
            }
        }
    };
}

pub(crate) use named;
