//! What a statement says of how its answers are judged.

use crate::notation;
use crate::patterns::groups;
use judge_problem::{Answers, Tolerance};

pub fn is_interactive(paragraphs: &[String]) -> bool {
    let says_so = regex!(r"\b(?:is an? interactive (?:problem|task)|(?:problem|task) is interactive)");
    paragraphs.iter().any(|paragraph| says_so.is_match(paragraph))
}

pub fn read(legend: &[String], output: &[String]) -> Answers {
    let legend: Vec<&str> = legend.iter().flat_map(|text| notation::sentences(text)).collect();
    let output: Vec<&str> = output.iter().flat_map(|text| notation::sentences(text)).collect();
    let on_judging = legend.iter().filter(|sentence| regex!(r"\b(?:absolute|relative)\b.*\berror").is_match(sentence));
    Answers {
        tolerance: output.iter().chain(on_judging).find_map(|sentence| tolerance(sentence)).map(Tolerance::either),
        ignores_case: output.iter().any(|sentence| allows_any_case(sentence)),
        are_several: output.iter().chain(&legend).any(|sentence| allows_several(sentence))
            || asks_for_construction(&legend, &output)
            || output.iter().any(|sentence| lets_choose(sentence)),
        ..Answers::default()
    }
}

fn allows_any_case(sentence: &str) -> bool {
    let says_so = regex!(
        r"\b(?:letter|character|print|output|answer)\w*\b.*\b(?:in|with) (?:any|arbitrary) (?:letter )?(?:case|register|capitali[sz]ation)\b",
        r"|\bmay be (?:either )?upper-?case or lower-?case|case[- ]insensitive|not case[- ]sensitive",
        r"|case (?:of (?:the |each )?letters? )?does(?: not|n't) matter"
    );
    says_so.is_match(sentence) || notation::readable(sentence).contains("yEs")
}

fn tolerance(sentence: &str) -> Option<f64> {
    let is_about_errors = regex!(
        r"\b(?:errors?|precision|accuracy|absolute or relative|relative or absolute)\b|\bdiffers? (?:from|by)|\b(?:accepted|correct) if"
    );
    let small = regex!(r"(?:(\d(?:\.\d+)?) ?\* ?)?10\^\{? ?[-—] ?(\d+)|\b(\de-\d+|0\.\d+)");
    if let Some(found) = small.captures(sentence).filter(|_| is_about_errors.is_match(sentence)) {
        let [factor, power, written] = groups(&found);
        let factor = if factor.is_empty() { "1" } else { factor };
        return if written.is_empty() { format!("{factor}e-{power}").parse().ok() } else { written.parse().ok() };
    }
    let digits = regex!(
        r"\b(?:at least|no less than|accurate to) (\d+|<numeral>) (?:correct )?(?:decimal|digits after|signs after)"
    );
    format!("1e-{}", notation::parse(&digits.captures(sentence)?[1])?).parse().ok()
}

pub fn allows_several(sentence: &str) -> bool {
    let several =
        regex!(r"\b(?:if|when|in case)\b.*\b(?:multiple|several|many|more than one|various|two or more|not unique)\b");
    let any_one = regex!(
        r"\b(?:print|output|find|choose|give|report|return)(?:ing)? (?:out )?(?:any|either|whichever|an arbitrary|one of)\b|\bany (?:one|of them)\b"
    );
    let accepted = regex!(r"\bany (?:[a-z-]+ ){0,12}(?:will be|is|are|may be) (?:accepted|considered correct)\b");
    (several.is_match(sentence) && any_one.is_match(sentence))
        || (accepted.is_match(sentence) && !sentence.contains("error"))
}

/// "Find a way to …, if there is one", where nothing says which of them.
fn asks_for_construction(legend: &[&str], output: &[&str]) -> bool {
    let asks = regex!(
        r"^(?:find|construct|create|give|show|build) (?:an?|one) (?:way|such)\b|\b(?:construct|find|show) one such\b"
    );
    let singles_one_out = regex!(r"\blexicograph|\bunique");
    legend.iter().any(|sentence| asks.is_match(sentence) && !regex!("maximi|minimi").is_match(sentence))
        && !legend.iter().chain(output).any(|sentence| singles_one_out.is_match(sentence))
}

fn lets_choose(sentence: &str) -> bool {
    let choice = regex!(
        r"\b(?:print|output|find) (?:any\b|one (?:such|of (?:them|the possible)|possible|way|solution)|an? (?:valid|possible|suitable))",
        r"|\bin (?:any|arbitrary|an arbitrary) order\b|\b(?:do not|don't|does not) (?:have|need) to (?:be )?minimi[sz]e"
    );
    choice.is_match(sentence)
        && !regex!(r"(?:not|n't|never) (?:print|output) any\b|\bany (?:extra|leading|spaces)").is_match(sentence)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(legend: &str, output: &str) -> Answers {
        read(&[notation::plain(legend)], &[notation::plain(output)])
    }

    #[test]
    fn a_setting_is_taken_only_from_words_about_judging() {
        assert_eq!(of("", r"The error must not exceed $5 \cdot 10^{-7}$.").tolerance, Some(Tolerance::either(5e-7)));
        assert_eq!(of("", "Your error may be up to 0.005.").tolerance, Some(Tolerance::either(0.005)));
        assert!(of("", "Any of `yEs` and `YES` will do.").ignores_case);
        assert!(of("If there are many such trees, find any of them.", "").are_several);
        assert!(of("Construct a way to seat the owls.", "").are_several);
        assert!(!of("Find a way to seat the owls. It can be shown to be unique.", "").are_several);
        let story = "A sensor reports an error with probability 0.1. In how many ways can you pick any two owls?";
        let output = "In either case, print the answer using lowercase letters. Do not print any extra spaces. \
            If there are multiple answers, print the smallest one without any spaces.";
        assert_eq!(of(story, output), Answers::default());
    }
}
