//! Turns UTF-16 into UTF-8, passes other text through, and refuses binary data.

use std::io::{self, Read};

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Unknown,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

#[derive(Debug)]
pub(super) struct Decoder<R> {
    input: R,
    encoding: Encoding,
    /// Read from the input, and not yet handed on.
    held: Vec<u8>,
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R) -> Self {
        Decoder { input, encoding: Encoding::Unknown, held: Vec::new() }
    }

    /// Like [`Read::read`], for an `out` of at least 64 bytes.
    pub fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        // Two bytes of UTF-16 become at most three of UTF-8.
        let room = out.len() / 2;
        loop {
            match self.encoding {
                Encoding::Unknown => {
                    if self.hold(room)? == 0 || self.held.len() >= 4 {
                        self.encoding = detect(&self.held);
                    }
                }
                Encoding::Bytes if self.held.is_empty() => return self.input.read(out),
                Encoding::Bytes => {
                    let held = std::mem::take(&mut self.held);
                    out[..held.len()].copy_from_slice(&held);
                    return Ok(held.len());
                }
                Encoding::Utf16(unit) => {
                    let written = self.transcode(unit, out);
                    if written > 0 {
                        return Ok(written);
                    }
                    if self.hold(room)? == 0 {
                        // Half a character at the end: the file was cut short.
                        out[0] = 0;
                        return Ok(usize::from(!std::mem::take(&mut self.held).is_empty()));
                    }
                }
            }
        }
    }

    /// Reads once, to hold at most `room` bytes.
    fn hold(&mut self, room: usize) -> io::Result<usize> {
        let before = self.held.len();
        self.held.resize(room, 0);
        let read = self.input.read(&mut self.held[before..]);
        self.held.truncate(before + read.as_ref().unwrap_or(&0));
        read
    }

    fn transcode(&mut self, unit: fn([u8; 2]) -> u16, out: &mut [u8]) -> usize {
        let (mut units, _) = self.held.as_chunks::<2>();
        if let [whole @ .., last] = units
            && (0xd800..0xdc00).contains(&unit(*last))
        {
            units = whole;
        }
        let mut written = 0;
        for c in char::decode_utf16(units.iter().copied().map(unit)) {
            let c = c.unwrap_or(char::REPLACEMENT_CHARACTER);
            written += c.encode_utf8(&mut out[written..]).len();
        }
        self.held.drain(..2 * units.len());
        written
    }
}

fn detect(start: &[u8]) -> Encoding {
    match start {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Encoding::Utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Encoding::Utf16(u16::from_be_bytes),
        _ => Encoding::Bytes,
    }
}

/// Whether no text file holds this byte. Ctrl-Z ends the files of old DOS editors.
pub(super) fn is_binary(byte: u8) -> bool {
    byte < b' ' && !matches!(byte, b'\t'..=b'\r' | 0x1a)
}
