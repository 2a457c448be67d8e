//! Any bytes as a file of hands, with the usual fields and with named ones.
#![no_main]

use make24::cli::reading::exercise;
use make24::cli::rows::FieldNames;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = |path: &str| Some(path.to_string());
    exercise(bytes, FieldNames::default());
    exercise(
        bytes,
        FieldNames { cards: name("m.n"), target: name("m.t.0"), ..FieldNames::default() },
    );
    exercise(bytes, FieldNames { rows: name("a.b"), target_last: true, ..FieldNames::default() });
});
