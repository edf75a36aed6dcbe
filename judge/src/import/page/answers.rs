//! What a statement says of how its answers are judged.

use crate::import::notation;
use crate::problem::Answers;

pub fn is_interactive(paragraphs: &[String]) -> bool {
    let says_so = regex!(r"\b(?:is an? interactive (?:problem|task)|(?:problem|task) is interactive)");
    paragraphs.iter().any(|paragraph| says_so.is_match(paragraph))
}

pub fn read(legend: &[String], output: &[String]) -> Answers {
    let sentences = |paragraphs: &[String]| {
        Vec::from_iter(paragraphs.iter().flat_map(|text| notation::sentences(text)).map(String::from))
    };
    let output = sentences(output);
    let all = [output.clone(), sentences(legend)].concat();
    let any_case = regex!(
        r"\b(?:any|either|arbitrary) (?:letter )?(?:case|register)\b.*(?:upper|lower|letter|`)|(?:letter|print|output|answer).*\bin (?:any|either|arbitrary) (?:letter )?(?:case|register)\b",
        r"|case[- ]insensitive|not case[- ]sensitive|case (?:of (?:the |each )?letters? )?does(?: not|n't) matter"
    );
    Answers {
        tolerance: all.iter().find_map(|sentence| tolerance(sentence)),
        ignores_case: output.iter().any(|sentence| any_case.is_match(sentence)),
        are_several: all.iter().any(|sentence| allows_several(sentence))
            || output.iter().any(|sentence| lets_choose(sentence)),
    }
}

fn tolerance(sentence: &str) -> Option<f64> {
    let is_about_errors = regex!(
        r"\b(?:errors?|precision|accuracy|absolute or relative|relative or absolute)\b|\bdiffers? (?:from|by)|\b(?:accepted|correct) if"
    );
    let power = regex!(r"10\^\{? ?[-—] ?(\d+)|\b1e-(\d+)|\b0\.(0*)1\b")
        .captures(sentence)
        .filter(|_| is_about_errors.is_match(sentence));
    let digits = regex!(
        r"\b(?:at least|no less than|accurate to) (\d+|<numeral>) (?:correct )?(?:decimal|digits after|signs after)"
    );
    let places = match power {
        Some(found) => found
            .get(3)
            .map(|zeros| zeros.len() + 1)
            .or_else(|| found.get(1).or(found.get(2))?.as_str().parse().ok())?,
        None => notation::parse(&digits.captures(sentence)?[1])?.to_string().parse().ok()?,
    };
    format!("1e-{places}").parse().ok()
}

fn allows_several(sentence: &str) -> bool {
    let several = regex!(
        r"\b(?:multiple|several|many|more than one|various|two or more) (?:[a-z-]+ ){0,3}?(?:answers?|solutions?|ways|outputs?)\b|\bif there (?:are|is|exists?) (?:multiple|several|many|more than one)\b"
    );
    let any_one = regex!(r"\b(?:any|either|whichever|arbitrary)\b|\b(?:print|output|find) one\b");
    let accepted =
        regex!(r"\bany (?:[a-z-]+ ){0,12}(?:will be|is|are|may be) (?:accepted|considered correct|allowed|printed)\b");
    (several.is_match(sentence) && any_one.is_match(sentence))
        || (accepted.is_match(sentence) && !sentence.contains("error"))
}

fn lets_choose(sentence: &str) -> bool {
    regex!(
        r"\b(?:print|output|find|choose) (?:any\b|one (?:such|of (?:them|the possible)|possible|way|solution)|an? (?:valid|possible|suitable))",
        r"|\bin (?:any|arbitrary|an arbitrary) order\b|\b(?:do not|don't|does not) (?:have|need) to (?:be )?minimi[sz]e"
    )
    .is_match(sentence)
}
