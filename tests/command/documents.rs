//! JSON documents and compressed files.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use rstest::rstest;
use serde_json::json;

use crate::pipe;

const SOLVED: &str = "3 3 8 8: 8 / (3 - 8 / 3) = 24\n1 1: no solution\n";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[rstest]
fn all_documents_read_alike(
    #[values(
        "[[3, 3, 8, 8], [1, 1]]\n",
        "[\"3 3 8 8\", \"1 1\"]",
        "[\"3,3,8,8 : 24\", \"1 1 : 7\"]",
        "[\n  {\"nums\": [3, 3, 8, 8], \"target\": 24},\n  {\"nums\": [1, 1], \"target\": 7}\n]\n",
        "\u{FEFF}\r\n[\r\n\t[\r\n3,\r\n3,\r\n8,\r\n8\r\n],\r\n[\"1\", \"A\"]]",
        "[{\"cards\": \"3 3 8 8\"}]\n[]\n[{\"cards\": \"1 1\"}]\n",
        "{\n  \"cards\": [3, 3, 8, 8]\n}\n{\n  \"cards\": [1, 1]\n}\n",
        "[\"3\", \"3\", \"8\", \"8\"]\n[\"1\", \"1\"]\n"
    )]
    text: &str,
) {
    let marked = format!("\u{FEFF}{}", text.trim_start_matches('\u{FEFF}'));
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [text.into(), gzip(text.as_bytes()), gzip(&utf16), utf16] {
        let run = pipe("", file);
        assert_eq!((run.out.as_str(), run.err.as_str(), run.code), (SOLVED, "", 0));
    }
}

#[test]
fn joined_archives_are_read_whole() {
    assert_eq!(pipe("", [gzip(b"cards\n3 3 8 8\n"), gzip(b"1 1\n")].concat()).out, SOLVED);
}

#[test]
fn a_cut_archive_keeps_the_rows_before_the_cut() {
    let mut file = gzip(b"3 3 8 8\n1 1\n");
    file.extend(&gzip(b"4 6\n")[..12]);
    let run = pipe("", file);
    assert_eq!((run.out.as_str(), run.code), (SOLVED, 2));
}

#[rstest]
#[case("[\n[4, 6],\n7,\n\"8\", null,\n[3, 8]]", json!([null, 3, 4, 4, null]), "whole hand")]
#[case("[[4, 6],\n{\"cards\": [1 2]}, [3, 8]]", json!([null, 2]), "not read from here on")]
#[case("[[4,\n6],\n", json!([null, 3]), "never closed")]
#[case("[[4, 6]]\n3 8\n", json!([null, 2]), "text follows")]
fn a_fault_has_its_line(#[case] file: &str, #[case] lines: serde_json::Value, #[case] cause: &str) {
    let run = pipe("--format json", file);
    assert_eq!((run.column("line"), run.code), (lines, 2));
    assert!(run.err.contains(cause), "{}", run.err);
}

#[test]
fn a_field_that_spans_lines_is_written_on_one() {
    let run = pipe("--format json", "[{\"cards\": [24], \"x\": {\n  \"y\": [\" a \",\n  2]\n}}]");
    assert_eq!(run.column("x"), json!([{"y": [" a ", 2]}]));
}
