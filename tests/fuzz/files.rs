//! Any bytes as a file of hands, with the usual fields and with named ones.
#![no_main]

use make24::files::FileOptions;
use make24::files::reading::exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let usual = FileOptions::default();
    let nested = FileOptions {
        cards_field: vec!["m.n".into()],
        target_field: Some("m.t.0".into()),
        ..usual.clone()
    };
    let document =
        FileOptions { rows_field: Some("a.b".into()), target_last: true, ..usual.clone() };
    for options in [usual, nested, document] {
        exercise(bytes, &options);
    }
});
