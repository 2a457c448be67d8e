//! The bytes of a file, unpacked, and as UTF-8 if a byte-order mark names another encoding.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

/// The longest row that is read, in bytes.
pub const LONGEST_ROW: usize = 32 << 20;

pub type Source = BufReader<Box<dyn Read>>;

/// The source's buffer holds its first line, or enough of a long one to show the format.
pub fn open(bytes: Box<dyn Read>) -> io::Result<Source> {
    const ENOUGH: usize = 4096;
    let mut source = decoded(bytes)?;
    let mut start = Vec::new();
    let has_line =
        |text: &[u8]| text.trim_ascii_start().iter().any(|&b| matches!(b, b'\n' | b'\r'));
    while start.len() < ENOUGH && !has_line(&start) && !source.fill_buf()?.is_empty() {
        start.extend_from_slice(source.buffer());
        source.consume(source.buffer().len());
    }
    Ok(buffered(Cursor::new(start).chain(source)))
}

fn decoded(bytes: Box<dyn Read>) -> io::Result<Source> {
    let mut source = buffered(bytes);
    if source.fill_buf()?.starts_with(&[0x1F, 0x8B]) {
        source = buffered(MultiGzDecoder::new(source));
    }
    match *source.fill_buf()? {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            refuse("a workbook or a zip archive")
        }
        [0x1F, 0x8B, ..] => refuse("compressed twice"),
        [0x28, 0xB5, 0x2F, 0xFD, ..]
        | [0xFD, b'7', b'z', ..]
        | [b'B', b'Z', b'h', b'1'..=b'9', ..] => refuse("compressed, but not with gzip"),
        [b'P', b'A', b'R', b'1', ..] => refuse("a Parquet file"),
        // The decoder waits for the three bytes of a mark, which a hand in a pipe may not have.
        [0..=0x7F, ..] => Ok(source),
        // Bytes that are no UTF-8 pass through, so that the reader can name their line.
        _ => Ok(buffered(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source),
        )),
    }
}

pub fn not_utf8(line: u64) -> io::Error {
    io::Error::other(format!("line {line} is not in UTF-8; save the file as UTF-8"))
}

fn buffered(bytes: impl Read + 'static) -> Source {
    BufReader::with_capacity(1 << 17, Box::new(bytes))
}

fn refuse<T>(what: &str) -> io::Result<T> {
    Err(io::Error::other(format!("it is {what}; save it as text, CSV or JSON in UTF-8")))
}
