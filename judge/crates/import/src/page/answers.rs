//! What a statement says of how its answers are judged.

use super::several;
use crate::wording::Wording;
use judge_problem::{Answers, Compare, Tolerance};
use judge_statement::patterns::groups;

pub fn is_interactive(paragraphs: &[String]) -> bool {
    let says_so = regex!(r"\b(?:is an? interactive (?:problem|task)|(?:problem|task) is interactive)");
    paragraphs.iter().any(|paragraph| says_so.is_match(paragraph))
}

/// Also the output that stands for "there is none", where several are right.
pub fn read(wording: &Wording) -> (Answers, Option<String>) {
    let on_errors = regex!(r"\b(?:absolute|relative)\b.*\b(?:error|precision|accuracy|tolerance|difference)");
    let elsewhere = wording.legend.iter().chain(&wording.notes).filter(|sentence| on_errors.is_match(sentence));
    let tolerance = wording.output.iter().chain(elsewhere).find_map(|sentence| tolerance(sentence));
    let answers = Answers {
        compare: if tolerance.is_none() && has_loose_decimals(wording) { Compare::Unknown } else { Compare::Tokens },
        tolerance: tolerance.map(Tolerance::either),
        ignores_case: wording.output.iter().any(|sentence| allows_any_case(sentence))
            || wording.sentences().any(shows_mixed_case),
        are_several: several::are_several(wording),
    };
    (answers, answers.are_several.then(|| several::no_answer(wording)).flatten())
}

fn allows_any_case(sentence: &str) -> bool {
    let says_so = regex!(
        r"\b(?:letter|character|print|output|answer)\w*\b.*\b(?:in|with) (?:any|(?:an )?arbitrary|either|whatever|whichever) (?:letter )?(?:case|register|capitali[sz]ation)\b",
        r"|\b(?:may|can)\b.*\b(?:upper[ -]?(?:case)? (?:or|and) (?:in )?(?:the )?lower|lower[ -]?(?:case)? (?:or|and) (?:in )?(?:the )?upper)[ -]?case(?:[.,(]| \(|$)",
        r"|case[- ]insensitive|n[o']t case[- ]sensitive|\b(?:choose|ignores?) the (?:letter )?case\b",
        r"|\bcase (?:of .{1,40})?(?:do(?:es)?(?: not|n't) matter|is ignored|is not important)"
    );
    says_so.is_match(sentence)
}

fn shows_mixed_case(sentence: &str) -> bool {
    regex!(r"(?-i)\b(?:yEs|YeS|yeS|yES)\b").is_match(sentence)
        && !regex!(r"\bnot\b|n't|wrong|incorrect|reject").is_match(sentence)
}

fn tolerance(sentence: &str) -> Option<f64> {
    let is_about_errors = regex!(
        r"\b(?:errors?|precision|accura(?:cy|te)|tolerance|absolute or relative|relative or absolute)\b",
        r"|\bdiffer(?:s|ence)? (?:from|by|with|between)|\b(?:accepted|correct) if"
    );
    let small = regex!(r"(?:(\d(?:\.\d+)?) ?\* ?)?10\^[{(]? ?[-—] ?(\d+)|\b(\de-\d+|0\.\d+)");
    if let Some(found) = small.captures(sentence).filter(|_| is_about_errors.is_match(sentence)) {
        let [factor, power, written] = groups(&found);
        let factor = if factor.is_empty() { "1" } else { factor };
        return if written.is_empty() { format!("{factor}e-{power}").parse().ok() } else { written.parse().ok() };
    }
    let digits = regex!(
        r"\b(?:at least|not? less than|accurate to|(?:accuracy|precision) of) (\d+|<numeral>) (?:correct )?(?:decimal|(?:digits|signs|characters|places) after)"
    );
    format!("1e-{}", judge_statement::whole_number(&digits.captures(sentence)?[1])?).parse().ok()
}

/// Whether the samples print decimals, and nothing says that they are exact. The tolerance may be in a picture.
fn has_loose_decimals(wording: &Wording) -> bool {
    let is_exact = regex!(
        r"\bexactly (?:\w+ ){1,2}(?:decimal|digits? after)|trailing zero(?:e?s)? (?:after|in the (?:fraction|decimal))",
        r"|\b(?:no|not|without|omit|remove) (?:\w+ ){0,3}trailing zero",
        r"|\bround(?:ed|ing)?\b.*\b(?:to|with|at) .*\b(?:decimal|digits?|places?|tenth|hundredth|thousandth)"
    );
    let requests =
        wording.legend.iter().filter(|sentence| regex!(r"\b(?:print|output|write|answer)").is_match(sentence));
    let mut tokens = wording.sample_outputs.iter().flat_map(|output| output.split_whitespace());
    tokens.any(|token| token.contains('.') && is!(token, r"-?\d+\.\d+"))
        && !wording.output.iter().chain(requests).any(|sentence| is_exact.is_match(sentence))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wording::sentences_of;
    use judge_statement::notation;

    fn read_with(legend: &str, output: &str, sample: &str) -> (Answers, Option<String>) {
        let [legend, output] = [legend, output].map(|text| sentences_of(&[notation::plain(text)]));
        read(&Wording { legend, output, notes: Vec::new(), sample_outputs: vec![sample.into()] })
    }

    fn of(legend: &str, output: &str) -> Answers {
        read_with(legend, output, "3\n1 5 2\n").0
    }

    #[test]
    fn a_setting_is_taken_only_from_words_about_judging() {
        let story = "A sensor reports an error with probability 0.1. In how many ways can you pick any two owls?";
        let output = "In either case, print the answer using lowercase letters. Do not print any extra spaces. \
            If there are multiple answers, print the smallest one without any spaces.";
        assert_eq!(of(story, output), Answers::default());
    }

    #[test]
    fn a_tolerance_is_read_or_left_open() {
        for (output, tolerance) in [
            (r"The error must not exceed $5 \cdot 10^{-7}$.", 5e-7),
            ("Your error may be up to 0.005.", 0.005),
            ("Give the height accurate to at least $10^{-6}$.", 1e-6),
            ("Give it accurate to not less than four decimal places.", 1e-4),
        ] {
            assert_eq!(of("", output).tolerance, Some(Tolerance::either(tolerance)), "{output}");
        }
        assert_eq!(read_with("", "Print the height.", "1.50000").0.compare, Compare::Unknown);
        assert_eq!(read_with("", "Print it with exactly two digits after the point.", "1.50").0, Answers::default());
    }

    #[test]
    fn decimals_are_exact_only_if_the_answer_is_rounded() {
        for (legend, output, compare) in [
            ("The owls play several rounds.", "Print the chance of each round.", Compare::Unknown),
            ("An owl eats half of the mice, rounded down.", "Print the mean.", Compare::Unknown),
            ("An age has exactly two digits, and no trailing zeros.", "Print the mean.", Compare::Unknown),
            ("", "Print the mean number of trailing zeros.", Compare::Unknown),
            ("", "Print the mean, rounded to two decimal places.", Compare::Tokens),
            ("Round the answer to the nearest hundredth.", "Print the mean.", Compare::Tokens),
            ("", "Print the mean without trailing zeros.", Compare::Tokens),
        ] {
            assert_eq!(read_with(legend, output, "1.25").0.compare, compare, "{legend} {output}");
        }
    }

    #[test]
    fn letter_case_counts_unless_it_is_waived() {
        for output in [
            "Any of `yEs` and `YES` will do.",
            "Each letter can be in upper- or lowercase.",
            "You may choose the case of every letter.",
            "The case of the owl's name does not matter.",
        ] {
            assert!(of("", output).ignores_case, "{output}");
        }
        assert!(!of("", "`YeS` is not accepted.").ignores_case);
        assert!(!of("", "Names may have uppercase or lowercase letters. The judge is case-sensitive.").ignores_case);
    }

    #[test]
    fn a_request_for_an_object_allows_several() {
        for (legend, output) in [
            ("If there are many such trees, find any of them.", ""),
            ("If there is more than one such flight, pick any.", ""),
            ("Construct a way to seat the owls.", ""),
            ("Help them to find any nest that is dry.", "Print its coordinates."),
            ("Can the owls be seated in some way? If so, print one.", ""),
            ("Find some integers that the owls like.", "Print them."),
            ("Seat the owls, or report that it is impossible.", "Print their seats."),
            ("Seat the owls. We can prove that this is always possible.", "Print their seats."),
            ("", "Print the flight as a string. It must have at most 90 characters."),
            ("", "Print the number of moves. Then give each move as two seats."),
            ("", "Print the number of rows, and then the rows — any valid table."),
            ("", "If the owls cannot be seated, print -1. Otherwise, print $n$ integers, their seats."),
            ("", "If the owls cannot meet, print -1. Otherwise, print three integers, where they do."),
            ("Rearrange the owls so that none quarrel. If they cannot be, give up.", "Print their ages."),
            ("", "In the first line print $k$, the number of swaps. In the next $k$ lines, print the seats to swap."),
        ] {
            assert!(of(legend, output).are_several, "{legend} {output}");
        }
        for (legend, output, sample) in [
            ("Find a way to seat the owls. It can be shown to be unique.", "", "1 5 2"),
            ("It is guaranteed that an answer exists.", "Print the minimum and the maximum age.", "1 5"),
            ("Seat the owls, or report that it is impossible.", "Print how long it takes.", "7"),
            ("", "If they cannot meet, print -1. Otherwise, print two integers, the minimum time and cost.", "1 5"),
            ("Construct a nest.", "Print its minimum cost.", "7"),
            ("Can they construct a nest?", "Print `YES` or `NO`.", "YES"),
            ("", "In the first line print the number of owls. Then print $k$ integers in increasing order.", "2\n1 5"),
        ] {
            assert!(!read_with(legend, output, sample).0.are_several, "{legend} {output}");
        }
    }

    #[test]
    fn the_word_for_no_answer_is_the_one_for_a_whole_test() {
        for (output, word) in [
            ("If there is no such nest, print a single integer $-1$.", Some("-1")),
            ("Print the seats, or -1 if the owls do not fit.", Some("-1")),
            ("If it is possible, print `Yes` and the seats. Otherwise, print `No`.", Some("No")),
            ("Without a nest: Print `No`. With one: Print `Yes`, and its place.", Some("No")),
            ("If no such pair exists, print `-1 -1`.", Some("-1 -1")),
            ("If it is impossible, print `Poor owls`.", Some("Poor owls")),
            ("If there is no such seat, print 0.", Some("0")),
            ("Print $n-1$ integers. Each must be 1 or -1.", None),
            ("For each edge, print `YES` if it can stay and `NO` otherwise.", None),
        ] {
            let (_, read) = read_with("If there are several answers, print any.", output, "1 2");
            assert_eq!(read.as_deref(), word, "{output}");
        }
        assert_eq!(read_with("", "Print the least cost, or -1 if there is no way.", "7").1, None);
    }
}
