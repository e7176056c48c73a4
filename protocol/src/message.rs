use std::fmt;

/// One line: a command, and arguments that are flags or `name=value`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    command: String,
    arguments: Vec<(String, Option<String>)>,
}

impl Message {
    /// A command without arguments.
    pub fn new(command: &str) -> Self {
        Self { command: command.to_owned(), arguments: Vec::new() }
    }

    /// Adds `name=value`.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.arguments.push((name.to_owned(), Some(value.to_string())));
        self
    }

    /// Adds `name=value` if there is a value.
    #[must_use]
    pub fn with_some(self, name: &str, value: Option<impl ToString>) -> Self {
        value.into_iter().fold(self, |message, value| message.with(name, value))
    }

    /// Adds a flag.
    #[must_use]
    pub fn flag(mut self, name: &str) -> Self {
        self.arguments.push((name.to_owned(), None));
        self
    }

    /// Reads any text as well as it can. `None` for a blank line.
    pub fn parse(line: &str) -> Option<Self> {
        let (command, mut rest) = split_word(line.trim_start_matches('\u{feff}').trim());
        let mut message = Self::new(&command.to_ascii_lowercase());
        while !rest.is_empty() {
            let name_end =
                rest.find(|it: char| it == '=' || it.is_whitespace()).unwrap_or(rest.len());
            let name = rest[..name_end].to_ascii_lowercase();
            rest = rest[name_end..].trim_start();
            let value = rest.strip_prefix('=').map(|after| {
                let (value, after) = message.split_value(&name, after);
                rest = after.trim_start();
                value.to_owned()
            });
            message.arguments.push((name, value));
        }
        (!command.is_empty()).then_some(message)
    }

    fn split_value<'a>(&self, name: &str, text: &'a str) -> (&'a str, &'a str) {
        let trimmed = text.trim_start();
        if let Some(quoted) = trimmed.strip_prefix('"') {
            return quoted.split_once('"').unwrap_or((quoted, ""));
        }
        // Some clients leave a value with spaces unquoted. It then runs to the next known name.
        let followers: &[&str] = match (self.command.as_str(), name) {
            ("set-param", "value") => &[" name="],
            ("pos", "moves" | "fen") => &[" pos=", " fen=", " moves="],
            _ if trimmed.len() < text.len() && split_word(trimmed).0.contains('=') => {
                return ("", trimmed);
            }
            _ => return split_word(trimmed),
        };
        let (value, rest) = text
            .split_at(followers.iter().filter_map(|it| text.find(it)).min().unwrap_or(text.len()));
        (value.trim(), rest)
    }

    /// The first word.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// The last value given for `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.arguments.iter().rfind(|it| it.0 == name)?.1.as_deref()
    }

    /// Whether `name` is there, as a flag or with a value.
    pub fn has(&self, name: &str) -> bool {
        self.arguments.iter().any(|it| it.0 == name)
    }

    /// The value of `name` as a finite number, with a decimal point or comma.
    pub fn number(&self, name: &str) -> Option<f64> {
        number(self.get(name)?)
    }
}

pub(crate) fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Hub has no escapes, so what would end a value or a line, or trip a client, is replaced.
impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let to_client = matches!(self.command.as_str(), "id" | "param" | "info");
        let harmless = |letter: char| match letter {
            '"' => '\'',
            '=' if to_client => ':',
            _ if letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}') => ' ',
            _ => letter,
        };
        let word = |text: &str| {
            text.replace(
                |it: char| it.is_whitespace() || it.is_control() || "=\"".contains(it),
                "_",
            )
        };
        out.write_str(&word(&self.command))?;
        for (name, value) in &self.arguments {
            write!(out, " {}", word(name))?;
            let Some(value) = value else { continue };
            let value: String = value.chars().map(harmless).collect();
            let plain = !value.is_empty()
                && word(&value) == value
                && !matches!(name.as_str(), "pv" | "message" | "values");
            if plain { write!(out, "={value}")? } else { write!(out, "=\"{value}\"")? }
        }
        Ok(())
    }
}
