//! Turns TeX and Unicode signs into plain notation.

/// Words that are no variable, even inside a formula.
const WORDS: [&str; 14] =
    ["min", "max", "gcd", "log", "and", "or", "if", "for", "all", "each", "is", "th", "where", "such"];

/// Deeper groups are left as they are.
const MAX_DEPTH: usize = 32;

/// Only in a formula are letters known to be variables.
pub fn convert(text: &str, is_formula: bool) -> String {
    let spelled: String = text.chars().map(respelled).collect();
    let mut converter = Converter { rest: &spelled, is_formula, depth: 0 };
    let mut out = String::new();
    while !converter.rest.is_empty() {
        converter.piece(&mut out);
    }
    // The word after a formula must not run into its last variable.
    if !is_formula && out.starts_with(|first: char| first.is_ascii_alphabetic()) { format!(" {out}") } else { out }
}

fn respelled(character: char) -> String {
    let same = match character {
        '≦' | '⩽' => '≤',
        '≧' | '⩾' => '≥',
        '＜' => '<',
        '×' | '⋅' | '·' | '∗' | '∙' | '・' => '*',
        '−' => '-',
        '–' | '―' => '—',
        '⋯' | '⋱' | '⋮' | '︙' | '：' => '…',
        '∣' => '|',
        'Σ' => '∑',
        '⟹' => '⇒',
        '，' => ',',
        '％' => '%',
        '（' => '(',
        '）' => ')',
        '’' => '\'',
        '\u{202f}' | '\u{2006}' => '\u{2009}',
        '\u{a0}' | '\u{2002}' | '\u{2003}' | '\u{3000}' => ' ',
        '\u{200b}' | '\u{2061}' | '\u{2062}' | '\u{feff}' => return String::new(),
        'α' => return "\\alpha ".into(),
        'β' => return "\\beta ".into(),
        'ℎ' => 'h',
        'ℓ' => 'l',
        '𝐴'..='𝑍' => char::from(b'A' + (character as u32 - '𝐴' as u32) as u8),
        '𝑎'..='𝑧' => char::from(b'a' + (character as u32 - '𝑎' as u32) as u8),
        other => other,
    };
    same.into()
}

struct Converter<'a> {
    rest: &'a str,
    is_formula: bool,
    depth: usize,
}

impl<'a> Converter<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|next| !wanted(next)).unwrap_or(self.rest.len()))
    }

    fn take_one(&mut self) -> &'a str {
        self.take(self.rest.chars().next().map_or(0, char::len_utf8))
    }

    fn piece(&mut self, out: &mut String) {
        if self.rest.starts_with(|first: char| first.is_ascii_alphabetic()) {
            let word = self.take_while(|next| next.is_ascii_alphabetic());
            return out.push_str(&self.word(word));
        }
        let can_nest = self.depth < MAX_DEPTH;
        let after_letter = out.chars().rev().take(2).take_while(char::is_ascii_alphabetic).count() == 1;
        match self.take_one() {
            "\\" if can_nest => out.push_str(&self.command()),
            "_" if can_nest && (self.is_formula || after_letter || self.rest.starts_with('{')) => {
                out.push_str(&format!("_{{{}}}", self.argument(true)))
            }
            "^" if can_nest && self.is_formula => out.push_str(&format!("^{{{}}}", self.argument(true))),
            "{" if self.rest.starts_with(",}") => out.push_str(&format!("{{{}", self.take(2))),
            "{" if can_nest && self.is_formula => out.push_str(&self.group()),
            "~" => out.push(' '),
            "'" if self.is_formula && out.ends_with(|last: char| last.is_ascii_alphabetic()) => out.push_str("Prime"),
            other => out.push_str(other),
        }
    }

    fn word(&self, word: &str) -> String {
        if self.is_formula && !WORDS.contains(&word) { format!("${word}") } else { word.into() }
    }

    /// After its opening brace.
    fn group(&mut self) -> String {
        let mut out = String::new();
        self.depth += 1;
        while !self.rest.is_empty() && !self.rest.starts_with('}') {
            self.piece(&mut out);
        }
        self.depth -= 1;
        self.take_one();
        out
    }

    /// TeX takes one digit, but whoever writes `2^60` means both.
    fn argument(&mut self, takes_whole_number: bool) -> String {
        self.take_while(char::is_whitespace);
        if takes_whole_number && self.rest.starts_with(|first: char| first.is_ascii_digit()) {
            return self.take_while(|next| next.is_ascii_digit()).into();
        }
        self.depth += 1;
        let argument = match self.take_one() {
            "{" => self.group(),
            "\\" if self.depth < MAX_DEPTH => self.command(),
            letter if letter.starts_with(|first: char| first.is_ascii_alphabetic()) => self.word(letter),
            other => other.into(),
        };
        self.depth -= 1;
        argument.trim().into()
    }

    /// After its backslash.
    fn command(&mut self) -> String {
        let name = match self.take_while(|next| next.is_ascii_alphabetic()) {
            "" => self.take_one(),
            name => name,
        };
        let sign = match name {
            "frac" | "dfrac" | "tfrac" => return format!("(({})/({}))", self.argument(false), self.argument(false)),
            "hspace" | "vspace" | "phantom" | "hphantom" | "color" | "textcolor" => {
                self.argument(false);
                " "
            }
            "le" | "leq" | "leqq" | "leqslant" => "≤",
            "ge" | "geq" | "geqq" | "geqslant" => "≥",
            "lt" => "<",
            "gt" => ">",
            "ne" | "neq" => "≠",
            "not" if self.rest.trim_start().starts_with('=') => {
                self.take_while(|next| next == ' ' || next == '=');
                "≠"
            }
            "in" => "∈",
            "times" | "cdot" | "ast" => "*",
            "dots" | "ldots" | "cdots" | "vdots" | "ddots" | "dotsc" | "dotsb" => "…",
            "sum" | "Sigma" => "∑",
            "Rightarrow" | "implies" | "Longrightarrow" | "rightarrow" | "to" => "⇒",
            "lbrace" | "{" => "{",
            "rbrace" | "}" => "}",
            "lfloor" => "(",
            "lceil" => " ceil(",
            "rfloor" | "rceil" => ")",
            "vert" | "lvert" | "rvert" | "mid" | "|" => "|",
            "bmod" | "mod" | "pmod" | "%" => "%",
            "equiv" => "≡",
            "min" | "max" | "#" | "_" => name,
            "," | "thinspace" => "\u{2009}",
            " " | ";" | ":" | "\\" | "quad" | "qquad" | "enspace" | "space" => " ",
            "!" | "left" | "right" | "big" | "Big" | "bigl" | "bigr" | "displaystyle" | "limits" | "rm" | "bf"
            | "it" | "text" | "textrm" | "textit" | "textbf" | "mathrm" | "mathit" | "mathbf" | "mathsf" | "bm"
            | "operatorname" | "boldsymbol" => "",
            "ell" => return self.word("l"),
            "alpha" | "beta" | "gamma" | "delta" | "theta" | "lambda" | "phi" | "varphi" | "omega" => {
                return format!("${name}");
            }
            unknown => return format!(" \\{unknown} "),
        };
        sign.into()
    }
}
