//! The paths in flags and commands that a user wrote.

use std::path::Path;

/// Options whose value is a path, in the same word or the next.
const WITH_PATH: [&str; 10] =
    ["-I", "-L", "-isystem", "-iquote", "-idirafter", "-include", "-cp", "-classpath", "--class-path", "-sourcepath"];

/// Inside quotes no shell has expanded `~`, so this does, wherever a path can start. A macro's value is no path.
pub fn with_home(word: &str) -> String {
    let Some(home) = std::env::home_dir().filter(|_| word.contains('~') && !word.starts_with("-D")) else {
        return word.into();
    };
    let tilde = regex_lite::Regex::new("(^|^-[a-zA-Z]+|[=:,])~(/|$)").expect("a valid pattern");
    tilde
        .replace_all(word, |found: &regex_lite::Captures| format!("{}{}{}", &found[1], home.display(), &found[2]))
        .into_owned()
}

/// Makes the paths among `words` start from `folder`.
pub fn anchored(words: Vec<String>, folder: &Path) -> Vec<String> {
    let from_folder = |paths: &str| {
        let anchor =
            |path: &str| if path.contains('{') { path.into() } else { folder.join(path).display().to_string() };
        Vec::from_iter(paths.split(':').map(anchor)).join(":")
    };
    let mut is_value = false;
    let anchor = |word: String| {
        let word = with_home(&word);
        let follows_option = std::mem::replace(&mut is_value, WITH_PATH.contains(&word.as_str()));
        let attached = WITH_PATH[..5].iter().find(|option| word.starts_with(**option) && !is_value);
        let value_start = attached.map_or_else(|| word.find('=').map_or(0, |at| at + 1), |option| option.len());
        let (lead, value) = word.split_at(value_start);
        let names_file = value.contains(['/', '.'])
            && !word.starts_with("-D")
            && folder.is_absolute()
            && folder.join(value).exists();
        if follows_option || attached.is_some() || names_file { format!("{lead}{}", from_folder(value)) } else { word }
    };
    words.into_iter().map(anchor).collect()
}
