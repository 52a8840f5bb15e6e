//! Bytes to text. chardetng names the encoding, and encoding_rs decodes it.

use std::borrow::Cow;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_normalization::UnicodeNormalization;

/// The encoding is judged on this many bytes, from the first that is not ASCII.
const SAMPLE: usize = 1 << 17;

/// A file that gives no text, with what it seems to be.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TextError {
    #[error("it can't be read: {0}")]
    Io(#[from] io::Error),
    #[error("it is past the limit of {} MiB for such a file", .0 >> 20)]
    TooLarge(u64),
    #[error("it is not text (line {0}): it may be compressed, damaged, or UTF-16 with no byte-order mark")]
    NotText(usize),
}

/// A whole file, without its byte-order mark, and with every line ended by `\n` alone.
pub(crate) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Present if the encoding was a guess.
    pub note: Option<String>,
}

/// All the bytes of `source`, unless there are more than `most`.
pub(crate) fn read_bytes(source: io::Result<impl Read>, most: u64) -> Result<Vec<u8>, TextError> {
    let mut bytes = Vec::new();
    source?.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most { Err(TextError::TooLarge(most)) } else { Ok(bytes) }
}

/// `declared` is the encoding that the file itself names, if its format lets it.
pub(crate) fn decode<'a>(bytes: &'a [u8], declared: Option<&'static Encoding>) -> Result<Decoded<'a>, TextError> {
    let (mut text, encoding, is_broken) = declared.unwrap_or_else(|| encoding_of(bytes)).decode(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if let Some(place) = text.find(if is_broken { char::REPLACEMENT_CHARACTER } else { '\0' }) {
        return Err(TextError::NotText(text[..place].matches('\n').count() + 1));
    }
    let note = (declared.is_none() && encoding.output_encoding() != encoding_rs::UTF_8).then(|| {
        let name = encoding.name();
        format!("The file is not UTF-8, and was read as {name}. If its names look wrong, save it as UTF-8.")
    });
    Ok(Decoded { text, note })
}

/// A file of any length as UTF-8, given its first bytes and the rest.
pub(crate) fn decode_stream(start: Vec<u8>, rest: impl Read) -> impl Read {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(encoding_of(&start))).bom_override(true).strip_bom(true);
    decoder.build(io::Cursor::new(start).chain(rest))
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)], bytes.len() < SAMPLE / 2);
    detector.guess(None, Utf8Detection::Allow)
}

/// Whether a file begins as `.xlsx` and `.ods` files do, or as `.xls` files do.
pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..])
}

/// Without invisible marks, and with plain spaces for odd ones.
pub(crate) fn as_it_looks(text: &str) -> String {
    let visible = text.chars().filter(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}'));
    visible.map(|c| if c.is_whitespace() && !c.is_ascii() { ' ' } else { c }).collect()
}

/// What is left of a name without its letter case, its letters' width and a final full stop.
pub(crate) fn folded(name: &str) -> String {
    let name = name.trim_end_matches('.');
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.nfkc().flat_map(char::to_lowercase).collect() }
}

/// A line's number, from 1, and its text.
pub(crate) type Line<'a> = (usize, &'a str);

/// The lines that aren't blank, trimmed.
pub(crate) fn content_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut start = 0;
    let line = move |end: usize| text[std::mem::replace(&mut start, end + 1)..end].trim_ascii();
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    (1..).zip(ends.map(line)).filter(|(_, line)| !line.is_empty())
}

/// A piece of a file that is safe to show: cut to `most` characters, on one line, and with no remedy's mark in it.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    let shown = |c: char| match c {
        '\u{2039}' => '<'.into(),
        '\u{203a}' => '>'.into(),
        c if c.is_control() => c.escape_default().to_string(),
        c => c.into(),
    };
    text.chars().take(most).map(shown).chain(text.chars().nth(most).map(|_| "…".into())).collect()
}

/// A piece of the file in quotes, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    format!("'{}'", excerpt(text, 40))
}

/// Whether `word` is in a list that spaces separate.
pub(crate) fn has_word(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}
