//! The program and the arguments in an engine's command.

use std::path::Path;

/// Splits `command` as a shell would. It gives no words if a quote is not closed.
pub(crate) fn command_words(command: &str) -> Vec<String> {
    // The path of a program needs no second pair of quotes, which few people could type in cmd or PowerShell.
    let is_file = |path: &str| Path::new(path).is_file();
    if is_file(command) || is_file(&format!("{command}{}", std::env::consts::EXE_SUFFIX)) {
        return vec![command.to_owned()];
    }
    if cfg!(windows) { split_keeping_backslashes(command) } else { shell_words::split(command).unwrap_or_default() }
}

/// On Windows a backslash separates folders and escapes nothing. No command holds a NUL, so one can stand in for it.
fn split_keeping_backslashes(command: &str) -> Vec<String> {
    let words = shell_words::split(&command.replace('\\', "\0")).unwrap_or_default();
    words.iter().map(|word| word.replace('\0', r"\")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_of_a_file_is_one_word() {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("Zoë's engine").to_string_lossy().into_owned();
        assert_ne!(command_words(&program), [program.as_str()]);
        std::fs::write(&program, "").unwrap();
        assert_eq!(command_words(&program), [program]);
    }

    #[test]
    fn windows_paths_keep_their_backslashes_inside_any_quotes() {
        let words = split_keeping_backslashes(r#""C:\My Games\a.exe" 'D:\x y\' \\server\nets"#);
        assert_eq!(words, [r"C:\My Games\a.exe", r"D:\x y\", r"\\server\nets"]);
    }
}
