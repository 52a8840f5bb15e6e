//! Bytes to text. chardetng names the encoding, and encoding_rs decodes it.

use std::borrow::Cow;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The encoding is judged on this many bytes, from the first that is not ASCII.
const SAMPLE: usize = 1 << 17;

/// A file that gives no text, with what it seems to be.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TextError {
    #[error("a quote that opens on line {0} is never closed")]
    OpenQuote(usize),
    #[error("it can't be read: {0}")]
    Io(#[from] io::Error),
    #[error("it is past the limit of {} MiB for such a file", .0 >> 20)]
    TooLarge(u64),
    #[error("it is a workbook or an archive, not text")]
    Workbook,
    #[error("{0}")]
    Sheet(String),
    #[error("‹sheet› is for workbooks, and this is not one")]
    NoSheets,
    #[error("it is compressed; unpack it first")]
    Compressed,
    #[error("it is not a text file, or is UTF-16 with no byte-order mark: line {0} holds a zero byte")]
    Binary(usize),
    #[error("it begins as {encoding}, but line {line} is not; save it as UTF-8")]
    Broken { encoding: &'static str, line: usize },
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
    refuse_archive(bytes)?;
    let (mut text, encoding, is_broken) = declared.unwrap_or_else(|| encoding_of(bytes)).decode(bytes);
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    refuse_binary(&text)?;
    if is_broken {
        let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(TextError::Broken { encoding: encoding.name(), line });
    }
    Ok(Decoded { text, note: note_on(encoding).filter(|_| declared.is_none()) })
}

/// [`decode`] for text that holds data, which may have been pasted or printed.
pub(crate) fn tidied(bytes: &[u8]) -> Result<Decoded<'_>, TextError> {
    let Decoded { mut text, note } = decode(bytes, None)?;
    // What copying from a page or a chat leaves: odd spaces, invisible marks and code fences.
    if !text.is_ascii() {
        text = as_it_looks(&text).into();
    }
    if memchr::memchr(b'`', text.as_bytes()).is_some() {
        let is_fence =
            |line: &str| line.trim().strip_prefix("```").is_some_and(|rest| rest.chars().all(char::is_alphanumeric));
        text = text.lines().flat_map(|line| [if is_fence(line) { "" } else { line }, "\n"]).collect();
    }
    if let Cow::Owned(plain) = super::reprs::unwrapped(&text) {
        text = plain.into();
    }
    Ok(Decoded { text, note })
}

/// Without invisible marks, and with plain spaces for odd ones.
pub(super) fn as_it_looks(text: &str) -> String {
    let visible = text.chars().filter(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}'));
    visible.map(|c| if c.is_whitespace() && !c.is_ascii() { ' ' } else { c }).collect()
}

/// A file of any length as UTF-8. ASCII reads the same in every encoding, so none is named until it ends.
pub(crate) struct TextStream<'a> {
    source: Box<dyn Read + 'a>,
    encoding: Option<&'static Encoding>,
}

impl<'a> TextStream<'a> {
    pub fn new(mut source: impl Read + 'a) -> Result<Self, TextError> {
        let mut signature = Vec::new();
        source.by_ref().take(4).read_to_end(&mut signature)?;
        refuse_archive(&signature)?;
        Ok(Self { source: Box::new(io::Cursor::new(signature).chain(source)), encoding: None })
    }

    /// Present if the encoding was a guess.
    pub fn note(&self) -> Option<String> {
        note_on(self.encoding?)
    }
}

impl Read for TextStream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        if self.encoding.is_some() || buffer[..count].is_ascii() {
            return Ok(count);
        }
        let (mut sample, mut rest) =
            (buffer[..count].to_vec(), std::mem::replace(&mut self.source, Box::new(io::empty())));
        rest.by_ref().take(SAMPLE as u64).read_to_end(&mut sample)?;
        self.encoding = Some(encoding_of(&sample));
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(self.encoding).bom_override(true).strip_bom(true);
        self.source = Box::new(decoder.build(io::Cursor::new(sample).chain(rest)));
        self.read(buffer)
    }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

fn note_on(encoding: &'static Encoding) -> Option<String> {
    (encoding.output_encoding() != encoding_rs::UTF_8).then(|| {
        format!(
            "The file is not UTF-8, and was read as {}. If its names look wrong, save it as UTF-8.",
            encoding.name()
        )
    })
}

fn refuse_archive(bytes: &[u8]) -> Result<(), TextError> {
    match bytes {
        _ if super::workbook::is_workbook(bytes) => Err(TextError::Workbook),
        [0x1F, 0x8B, ..] | [0xFD, b'7', b'z', b'X', ..] => Err(TextError::Compressed),
        _ => Ok(()),
    }
}

pub(crate) fn refuse_binary(text: &str) -> Result<(), TextError> {
    memchr::memchr(0, text.as_bytes()).map_or(Ok(()), |place| Err(TextError::Binary(line_at(text, place))))
}

fn line_at(text: &str, place: usize) -> usize {
    text[..place].matches('\n').count() + 1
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

/// A piece of the file in quotes, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    let shown = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let start: String = text.chars().take(40).map(shown).collect();
    format!("'{start}{}'", if text.chars().nth(40).is_some() { "…" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn streamed(bytes: &[u8]) -> (String, Option<String>) {
        let (mut stream, mut text) = (TextStream::new(bytes).unwrap(), String::new());
        stream.read_to_string(&mut text).unwrap();
        (text, stream.note())
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        let files = [
            "a,b\nthé".into(),
            "\u{feff}a,b\r\nthé".into(),
            b"a,b\rth\xe9".to_vec(),
            utf16("\u{feff}a,b\r\nthé", u16::to_le_bytes),
            utf16("\u{feff}a,b\nthé", u16::to_be_bytes),
        ];
        for bytes in files {
            assert_eq!(decode(&bytes, None).unwrap().text, "a,b\nthé");
            assert_eq!(streamed(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"), "a,b\nthé");
        }
    }

    #[test]
    fn an_older_encoding_is_read_and_named_however_late_it_shows() {
        let samples = [
            (encoding_rs::WINDOWS_1252, "épée,légendaire,très rare\n"),
            (encoding_rs::SHIFT_JIS, "晴れ,くもり,雨,はずれ,当たり\n"),
            (encoding_rs::GBK, "晴天,多云,下雨,五星角色,四星武器\n"),
            (encoding_rs::WINDOWS_1251, "солнце,облачно,дождь\n"),
        ];
        for (encoding, names) in samples {
            for text in [names.to_owned(), "plain\n".repeat(50_000) + names] {
                let bytes = encoding.encode(&text).0;
                let whole = decode(&bytes, None).unwrap();
                for (read, note) in [(whole.text.into_owned(), whole.note), streamed(&bytes)] {
                    assert!(read == text && note.unwrap().contains(encoding.name()), "{}", encoding.name());
                }
            }
        }
    }

    #[test]
    fn other_files_are_named_for_what_they_are() {
        let refusal = |bytes: &[u8]| decode(bytes, None).err().unwrap();
        assert!(matches!(refusal(b"PK\x03\x04...."), TextError::Workbook));
        assert!(matches!(refusal(b"one\ntwo\0 and more"), TextError::Binary(2)));
        assert!(matches!(refusal(b"\xff\xfea\0b"), TextError::Broken { encoding: "UTF-16LE", line: 1 }));
    }
}
