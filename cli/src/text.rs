//! Output that stays text, whatever the names in it hold.

use std::ffi::OsStr;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// A reader that has had enough, such as `head`, is no error.
pub fn print(text: &[u8]) -> anyhow::Result<()> {
    match std::io::stdout().write_all(text) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// The last part of `path`, as text.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether a terminal would act on it, or it would break or reorder a line.
pub fn is_control(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line, with each control character written as an escape.
pub fn visible(line: &str) -> String {
    let show = |letter: char| {
        if is_control(letter) { letter.escape_default().to_string() } else { letter.into() }
    };
    line.chars().map(show).collect()
}

/// One word of a shell command, with no control character in it.
pub fn quote(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    let plain = word.to_str().filter(|word| !word.chars().any(is_control));
    if let Some(Ok(quoted)) = plain.map(shlex::try_quote) {
        return quoted.into();
    }
    let escape = |&byte: &u8| match byte {
        b'/' | b'.' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    };
    let escaped: String = word.as_bytes().iter().map(escape).collect();
    // Every shell knows the second form, but it drops a newline at the end.
    if word.as_bytes().ends_with(b"\n") {
        format!("$'{escaped}'")
    } else {
        format!("\"$(printf '{escaped}')\"")
    }
}
