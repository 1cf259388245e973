//! Bytes as text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Text in UTF-8, or in the older encoding that its letters suggest.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| encoding_of(bytes).decode(bytes).0, Cow::Borrowed)
}

/// The older encoding that fits `sample` best.
pub(crate) fn encoding_of(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// Drops what is invisible, and undoes a word processor's dashes and spaces.
pub(crate) fn plain_form(character: char) -> Option<char> {
    match character {
        '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}' => None,
        '\u{2010}'..='\u{2014}' | '\u{2212}' => Some('-'),
        _ if character != '\t' && character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}
