//! Unicode's raised and lowered characters, as in `10⁵` and `aᵢ`.

/// The sign that introduces them in TeX, the characters, and what each stands for.
const SCRIPTS: [(char, &str, &str); 2] =
    [('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱᵏᵐⁿᴷᴹᴺ", "0123456789+-ikmnKMN"), ('_', "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₗₘₙₜ", "0123456789+-ijklmnt")];

/// `spell` gets `^` or `_`, and a run of them in plain characters.
pub fn spelled_scripts(text: &str, spell: impl Fn(char, &str) -> String) -> String {
    if text.is_ascii() {
        return text.into();
    }
    let characters = Vec::from_iter(text.chars().map(plain));
    let runs = characters.chunk_by(|(a, _), (b, _)| a == b).map(|run| {
        let text = String::from_iter(run.iter().map(|(_, character)| character));
        run[0].0.map(|sign| spell(sign, &text)).unwrap_or(text)
    });
    runs.collect()
}

fn plain(character: char) -> (Option<char>, char) {
    let find = |(sign, small, plain): &(char, &str, &str)| {
        let (_, plain) = small.chars().zip(plain.chars()).find(|(small, _)| *small == character)?;
        Some((Some(*sign), plain))
    };
    SCRIPTS.iter().filter(|_| !character.is_ascii()).find_map(find).unwrap_or((None, character))
}
