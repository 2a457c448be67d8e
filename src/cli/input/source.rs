//! The bytes of a file, unpacked and, if they were UTF-16, as UTF-8.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

/// The longest row that is read, in bytes.
pub const LONGEST_ROW: usize = 32 << 20;

pub type Source = BufReader<Box<dyn Read>>;

/// The source's buffer holds its first line, or enough of a long one to show the format.
pub fn open(bytes: Box<dyn Read>) -> io::Result<Source> {
    const ENOUGH: usize = 4096;
    let (mut source, mut start) = (decoded(bytes)?, Vec::new());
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
    let utf16 = match *source.fill_buf()? {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            return refuse("a workbook or a zip archive");
        }
        [0x1F, 0x8B, ..] => return refuse("compressed twice"),
        [0x28, 0xB5, 0x2F, 0xFD, ..]
        | [0xFD, b'7', b'z', ..]
        | [b'B', b'Z', b'h', b'1'..=b'9', ..] => {
            return refuse("compressed, but not with gzip");
        }
        [b'P', b'A', b'R', b'1', ..] => return refuse("a Parquet file"),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return refuse("in UTF-32"),
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        [0xEF, 0xBB, 0xBF, ..] => {
            source.consume('\u{FEFF}'.len_utf8());
            return Ok(source);
        }
        _ => return Ok(source),
    };
    Ok(buffered(DecodeReaderBytesBuilder::new().encoding(Some(utf16)).build(source)))
}

fn buffered(bytes: impl Read + 'static) -> Source {
    BufReader::with_capacity(1 << 17, Box::new(bytes))
}

fn refuse<T>(what: &str) -> io::Result<T> {
    Err(io::Error::other(format!("it is {what}; save it as text, CSV or JSON in UTF-8")))
}
