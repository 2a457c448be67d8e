//! Any bytes as a file of hands, with the usual fields and with named ones.
#![no_main]

use make24::cli::reading::exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    exercise(bytes, None, None);
    exercise(bytes, Some("m.n".into()), Some("m.t.0".into()));
});
