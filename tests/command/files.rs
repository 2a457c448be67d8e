//! Files as people really save them.

use rstest::rstest;
use serde_json::json;

use crate::pipe;

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[rstest]
#[case::csv("cards,target\n3 3 8 8,24\n1 1,7\n")]
#[case::quoted("\"nums\",\"target\"\n\"[3, 3, 8, 8]\",\"24\"\n\"1,1\",\"7\"")]
#[case::semicolons("sep=;\nNumbers;TARGET\n3,3,8,8;24\n1 1;7.0\n")]
#[case::tabs("Puzzles\t Target \n3 3 8 8\t\n1 1\t7\n")]
#[case::windows("\u{FEFF}cards,target,,\r\n3 3 8 8,24,,\r\n,,,\r\n\r\n1 1,7,,\r\n")]
#[case::old_mac("cards,target\r3 3 8 8,24\r1 1,7\r")]
#[case::title("Puzzles,\nMade on 2024-01-05,\n\ncards,target\n3 3 8 8,24\ncards,target\n1 1,7\n")]
#[case::one_to_a_column("Card 1,card_2,c3,c4,target\n3,3,8,8,24\nA,1,,,7\n")]
#[case::json("{\"nums\": [3, 3, 8, 8]}\n\n{\"Cards\": \"1 1\", \"target\": \"7\"}\n")]
#[case::pasted("```csv\ncards,target\n３ ３ ８ ８,２４\n1 1,7\n```\n")]
#[case::utf16(utf16("\u{FEFF}cards\ttarget\r\n3 3 8 8\t24\r\n1 1\t7\r\n", u16::to_le_bytes))]
#[case::utf16_big_endian(utf16("\u{FEFF}cards,target\n3 3 8 8,24\n1 1,7\n", u16::to_be_bytes))]
fn all_forms_read_alike(#[case] file: impl Into<Vec<u8>>) {
    let run = pipe("", file);
    assert_eq!(
        (run.out.as_str(), run.code),
        ("3 3 8 8: 8 / (3 - 8 / 3) = 24\n1 1: no solution\n", 0),
        "{}",
        run.err
    );
}

#[rstest]
#[case("", "id,goal\n1,24\n", "names no cards")]
#[case("", "My hands\n[{\"cards\": [1]}]\n", "must start the file")]
#[case("", "PK\x03\x04", "workbook")]
#[case("", "cards,target\n1,2,3,4,24\n", "line 2: the row has 5 fields")]
#[case("", "cards,note\n1 2,\"open\n3 4,x\n", "line 2: a quote")]
#[case("", "cards;target\n1 2;1,5\n", "line 2: target: '1,5' is not a number")]
#[case("", "cards,target,Target\n1 2,3,4\n", "two fields are named 'Target'")]
#[case("", "{\"cards\": [1, null]}\n", "line 1: card 2")]
#[case("", "{\"cards\": [1]}\n{\"cards\"\n", "line 2: not a JSON object")]
#[case("", "cards;target\n1 2;3.000\n", "'3.000' reads two ways")]
#[case("", "1\u{A0}200 5\n", "reads two ways")]
#[case("check", "1 2 3 4\n", "no column named answer")]
fn faults_are_named(#[case] command: &str, #[case] file: &str, #[case] cause: &str) {
    let run = pipe(command, file);
    assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
}

/// The first has `1×2×3×4` in GBK.
#[rstest]
#[case::gbk(*b"cards,answer\n4 6,4*6\n1 2 3 4,1\xA1\xC12\xA1\xC13\xA1\xC14\n", 3)]
#[case::windows_1252(*b"cards,answer\n4 6,4\xD76\n", 2)]
#[case::json(*b"[\n{\"cards\": [4, 6], \"answer\": \"4\xD76\"}]", 2)]
#[case::utf16_without_mark(utf16("cards,answer\n4 6,4*6\n", u16::to_le_bytes), 1)]
fn another_encoding_is_named_with_its_line(#[case] file: impl Into<Vec<u8>>, #[case] line: u32) {
    let run = pipe("check", file);
    let message = format!("line {line} is not in UTF-8; save the file as UTF-8");
    assert!(run.code == 2 && run.err.contains(&message), "{}", run.err);
}

#[test]
fn other_fields_are_kept_even_in_a_bad_row() {
    let file = "{\"id\": 12345678901234567890123, \"cards\": [24], \"status\": [1]}\n{\"id\": \"b\", \"cards\": \"?\", \"late\": 1}\n";
    let run = pipe("--format json", file);
    assert!(run.out.contains(r#""id":12345678901234567890123,"input_status":[1]}"#), "{}", run.out);
    assert_eq!(run.rows()[1]["id"], json!("b"));
    assert!(pipe("--format csv", file).out.ends_with(",2,b,,\"{\"\"late\"\":1}\"\n"));
}

#[rstest]
#[case("name,card1,card2,card3,card4\nann,A,A,4,6\nbob,3,3,8,8\n", json!(["solved", "solved"]))]
#[case("name,card1,card2,card3,card4\nann,A,A,4,x\nbob,3,3,8,8\n", json!(["error", "solved"]))]
#[case("kind,cards\npuzzle,3 3 8 8\npuzzle,1 2 3 4\n", json!(["solved", "solved"]))]
#[case("a,b,c,d,e,f,g\n1,1,1,1,1,1,24\n", json!(["solved"]))]
#[case("id,cards\n1,\"3 3 8 8\n2,1 2 3 4\n", json!(["error", "solved"]))]
#[case("id,cards\n1,\"3 3 8 8\n2,1 1\n3,\"4 6\"\n", json!(["error", "unsolvable", "solved"]))]
fn no_row_is_lost(#[case] file: &str, #[case] statuses: serde_json::Value) {
    assert_eq!(pipe("--format json", file).column("status"), statuses);
}

#[test]
fn every_row_of_endless_quotes_is_an_error() {
    let run = pipe("", format!("cards,note\n{}", "1\",\"2\n".repeat(30_000)));
    assert!(run.err.contains("30000 of 30000 rows bad"), "{}", run.err);
}

#[test]
fn json_numbers_are_never_rounded() {
    let run = pipe(
        "--format json",
        "{\"cards\": [9007199254740993, 0.1], \"target\": 900719925474099.3}",
    );
    assert_eq!(run.column("status"), json!(["solved"]));
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let file = "cards,answer,@who\n-3 -8,-3*-8,=HYPERLINK(1)\n4 6,\"4*6\n\n= 24\",José\n";
    let graded = pipe("check --format csv", file).out;
    assert_eq!(
        graded,
        "cards,target,correct,verdict,value,message,status,line,answer,'@who\n\
         '-3 -8,24,true,correct,24,makes 24,,,'-3*-8,'=HYPERLINK(1)\n\
         4 6,24,true,correct,24,makes 24,,,\"4*6\n\n= 24\",José\n"
    );
    assert_eq!(pipe("check --format json", graded).column("correct"), json!([true, true]));
}
