//! Whether several answers are right, and which word then says that there is none.
//!
//! Many statements only imply it, by asking for an object and not for a number. A miss blames a right program, and a
//! false alarm only turns WA into UNSURE, so such a request counts unless something singles one object out.

use crate::choice::{self, allows_several, denies_existence, lets_choose, singles_one_out};
use crate::wording::Wording;
use judge_statement::patterns::first_group;

/// Of the story, which is where it says what to do.
const LAST_SENTENCES: usize = 10;

/// What the samples print.
#[derive(PartialEq)]
enum Printed {
    /// Yes, no, or other words that the statement lists.
    Verdicts,
    /// One on a line.
    Numbers,
    Objects,
}

pub fn are_several(wording: &Wording) -> bool {
    let output = wording.output.join(" ");
    if wording.sentences().any(allows_several) || wording.output.iter().any(|sentence| lets_choose(sentence)) {
        return true;
    }
    let names_quantity = regex!(
        r"\b(?:m(?:in|ax)im|smallest|largest|least|greatest|number of|how many|modulo|sum|cost|length|expected|probab|the answer)"
    );
    let printed = printed(&wording.sample_outputs, &output);
    if printed != Printed::Verdicts && !asks_for_quantity(wording) && bounds_the_answer(&output) {
        return !singles_one_out(wording) || asks_for_any(wording);
    }
    if printed == Printed::Verdicts || (printed == Printed::Numbers && names_quantity.is_match(&output)) {
        return false;
    }
    let has_parts = wording.sample_outputs.iter().any(|output| !is!(output.trim(), r"-?[\d.]{1,40}"));
    let is_implied = || {
        asks_for_construction(wording)
            || (printed == Printed::Objects && describes_witness(wording, &output))
            || (has_parts
                && !asks_for_quantity(wording)
                && (choice::leaves_a_choice(wording) || promises_an_answer(wording)))
    };
    asks_for_any(wording) || (!singles_one_out(wording) && is_implied())
}

/// For a statement that cannot be read, whether its samples leave room for that.
pub fn may_be_several(wording: &Wording) -> bool {
    printed(&wording.sample_outputs, "") == Printed::Objects
}

fn printed(outputs: &[String], description: &str) -> Printed {
    let is_verdict = |line: &&str| is!(line, "yes|no|possible|impossible");
    let is_listed =
        |line: &&str| !line.contains(|sign: char| sign.is_ascii_digit()) && description.contains(&format!("`{line}`"));
    let lines =
        Vec::from_iter(outputs.iter().flat_map(|output| output.lines()).map(str::trim).filter(|line| !line.is_empty()));
    let others = Vec::from_iter(lines.iter().filter(|line| !is_verdict(line) && !is_listed(line)));
    let affirms = lines.iter().any(|line| is!(line, "yes|possible"));
    match () {
        () if others.is_empty() && !lines.iter().all(|line| is!(line, "no|impossible")) => Printed::Verdicts,
        () if !others.is_empty() && !affirms && others.iter().all(|line| is!(line, r"-?[\d.]{1,40}")) => {
            Printed::Numbers
        }
        () => Printed::Objects,
    }
}

fn asks_for_any(wording: &Wording) -> bool {
    let describes = regex!(
        r"(?:^|\band |— |, |\()any (?:\w+ ){0,2}(?:valid|suitable|possible|such|appropriate|correct|optimal|<object>)\b",
        r"|\b(?:choose|of) any (?:of them|valid|suitable|optimal)\b|\border of .* does(?: not|n't) matter"
    );
    let accepts_another = regex!(
        r"\b(?:also|too|as well) (?:be )?(?:accepted|considered correct)|\b(?:also an?|another|other) (?:valid|correct|accepted) (?:answer|output)"
    );
    let is_about_spelling = |sentence: &str| regex!(r"case\b|error|\d\.\d|`yes`").is_match(sentence);
    wording.legend.iter().any(|sentence| choice::asks_for_any(sentence))
        || wording.output.iter().any(|sentence| describes.is_match(sentence))
        || wording.notes.iter().any(|sentence| accepts_another.is_match(sentence) && !is_about_spelling(sentence))
}

/// "Construct a graph such that…", near the end of the story.
fn asks_for_construction(wording: &Wording) -> bool {
    let asks = regex!(
        r"^(?:find|create|give|show|build) (?:an?|one) (?:way|such)\b|(?:^|, |\b(?:to|and|please|should|must) )construct (?:an?|it|one)\b",
        r"|\bfind such an?\b|\b(?:print|output|find) an? (?:[\w-]+ ){0,2}<object>\b.*\b(?:such that|that satisf|satisfying|at most)"
    );
    let is_a_step = regex!(r"\b(?:after|then|will)\b");
    let asks_for_count = wording.output.len() == 1 && regex!(r"number of|modulo").is_match(&wording.output[0]);
    let mut last = wording.legend.iter().rev().take(LAST_SENTENCES);
    !asks_for_count && last.any(|sentence| asks.is_match(sentence) && !is_a_step.is_match(sentence))
}

/// Whether the first thing to print is a measure, or the answer to a query.
fn asks_for_quantity(wording: &Wording) -> bool {
    let names =
        regex!(r"\b(?:the|its|their) (?:m(?:in|ax)im|smallest|largest|sum|expected|probab|value)|modulo|\bquer");
    wording.output.first().is_none_or(|sentence| names.is_match(sentence))
}

/// "An answer always exists", which is seldom said of one that is only to be computed.
fn promises_an_answer(wording: &Wording) -> bool {
    let promises = regex!(
        r"\b(?:guaranteed|prove[dn]?|shown?)\b.*(?:\b(?:answer|solution|such an? [\w ]{1,30}?) (?:always )?exists\b",
        r"|\b(?:always (?:exists|is)|there (?:always )?exists) (?:an?|such|at least one)\b|\balways possible)"
    );
    let last = wording.legend.iter().rev().take(choice::CLOSING_SENTENCES);
    last.chain(&wording.output).any(|sentence| promises.is_match(sentence))
}

/// Only an answer of the solver's own making needs a limit on its size, or a form for its steps.
fn bounds_the_answer(output: &str) -> bool {
    let bounds = regex!(
        r"\b(?:must|should) (?:(?:be|have|contain) (?:at most|no more than)|not exceed) [^.]{1,20}\b(?:characters|operations|moves|steps|lines)\b",
        r"|\b(?:length|size) of your\b|\b(?:print|output) an? (?:\w+ )?program\b",
        r"|\bnumber of (?:operations|moves|steps)\b.*\b(?:each|i-th) (?:operation|move|step)\b"
    );
    bounds.is_match(output)
}

/// Whether the output is an object that shows that something can be done, or a list in no stated order.
fn describes_witness(wording: &Wording, output: &str) -> bool {
    let is_sought = regex!(
        r"\b(?:the|an?) (?:required|desired|sought|restored|recovered|shuffled|reordered|suitable|optimal|correspond\w+) (?:\w+ of the )?<object>\b",
        r"|\b(?:sequence|list|description) of (?:the )?(?:operations|moves|swaps|steps|actions)\b[^.]*\b(?:that|which|to)\b",
        r"|\blines\b[^.]*\b(?:each|i-th|the) (?:operation|move|swap)|\b(?:is|form) an? (?:permutation|reordering) of\b",
        r"|\b(?:of|in) your (?:<object>|program|construction)\b|\byou (?:wish|want|choose|chose|have chosen|will use)\b"
    );
    let meets_conditions = |sentence: &String| {
        regex!(r"\b(?:print|output)\b.*\b(?:satisf(?:y|ies|ying|ied)|meets?)\b").is_match(sentence)
            && !regex!(r"number of|how many|^if|error").is_match(sentence)
    };
    let is_counted_list = regex!(
        r"\b(?:first line|first,? (?:print|output)|(?:print|output) (?:an?|the|one) (?:single )?(?:integer|number) \w\b)[^.]*\bnumber of\b",
        r".*\b(?:next|following|then|after (?:that|it)|second line)\b[^.]*\b(?:[a-z] (?:[a-z-]+ ){0,3}(?:lines|integers|numbers)|indices|descri\w+)\b"
    );
    let follows_existence = regex!(
        r"(?:otherwise|else|`yes`|exists|s possible)[^.]*\.?[^.]*\b(?:print|output|contain)[^.]*",
        r"\b(?:\d?[a-z](?: ?[-+] ?1)?|(<numeral>)) (?:[a-z-]+ ){0,3}(?:integers|numbers|lines|characters|indices)\b"
    );
    // A fixed count of numbers may as well be a few measures.
    let names_optimum = regex!(r"\b(?:m(?:in|ax)im|smallest|largest)").is_match(output);
    let shows_existence =
        follows_existence.captures(output).is_some_and(|found| found.get(1).is_none() || !names_optimum);
    let lists_in_order = regex!(
        r"(?:ascending|increasing|descending|decreasing|sorted) order|order of (?:in|de)creasing|(?:each|every|i-th) (?:query|request)"
    );
    let has_many_tokens = wording.sample_outputs.iter().any(|output| output.split_whitespace().nth(1).is_some());
    let may_not_exist = wording.output.iter().any(|sentence| denies_existence(sentence) || affirms_existence(sentence));
    has_many_tokens
        && !lists_in_order.is_match(output)
        && (is_sought.is_match(output)
            || wording.output.iter().any(meets_conditions)
            || is_counted_list.is_match(output)
            || (may_not_exist && shows_existence))
}

fn affirms_existence(sentence: &str) -> bool {
    regex!(r"\b(?:if|whether)\b.*\b(?:possible|exists?|can|there (?:is|are))\b").is_match(sentence)
}

/// "If there is no such tree, print -1", or "Otherwise, print `NO`".
pub fn no_answer(wording: &Wording) -> Option<String> {
    let may_exist = wording.output.iter().any(|sentence| affirms_existence(sentence));
    let is_of_one_element = regex!(r"\b(?:each|every|i-th) (?:edge|vertex|element|cell|road|person|item)");
    let of_sentence = |sentence: &String| {
        let denies = denies_existence(sentence);
        let is_the_other_case = may_exist && regex!(r"\b(?:otherwise|else|or|other case)\b").is_match(sentence);
        let usual = usual_word(sentence).filter(|_| denies || is_the_other_case || affirms_existence(sentence));
        usual.or_else(|| own_word(sentence)).filter(|_| !is_of_one_element.is_match(sentence))
    };
    // Where `Yes` comes before the object, `No` needs no sentence of its own.
    let beside_yes = || {
        let mut words = wording.output.iter().filter_map(|sentence| usual_word(sentence));
        let affirms = wording.output.iter().any(|sentence| regex!(r"`yes`").is_match(sentence));
        let is_of_whole_test = !wording.output.iter().any(|sentence| is_of_one_element.is_match(sentence));
        words.find(|word| is!(word, "no")).filter(|_| affirms && is_of_whole_test)
    };
    wording.output.iter().find_map(of_sentence).or_else(beside_yes).or_else(|| {
        let mut requests = wording.legend.iter().filter(|sentence| regex!(r"\b(?:print|output)\b").is_match(sentence));
        requests.find_map(|sentence| usual_word(sentence).filter(|_| denies_existence(sentence)))
    })
}

fn usual_word(sentence: &str) -> Option<String> {
    let word = regex!(
        r"`((?:no|none|not possible|impossible|unsolvable)\b[^`]{0,20}|-1(?: -1)*)`|(?-i:\b(NO|IMPOSSIBLE)\b)",
        r"|(?:^|\b(?:print|output|or|integer|number|value|containing|contain|line|with|and):? )([-—] ?1(?: -1)*)(?:[ ,;)]|\.?$|\. )"
    );
    let found = word.captures(sentence)?;
    // "-1 and -1" is a part of a longer line.
    let is_repeated = regex!(r"-1`? and `?-1").is_match(sentence);
    first_group(&found).filter(|_| !is_repeated).map(|word| word.replace('—', "-").replace("- ", "-"))
}

/// Any word will do where the sentence says nothing else.
fn own_word(sentence: &str) -> Option<String> {
    let is_impossible = regex!(
        r"^(?:if|in case)\b[^,]*(?:\bno (?:such|solution|answer|way)|\bimpossible|n[o']t (?:exist|possible))[^`]*",
        r"\b(?:print|output)\b[a-z :]*(?:`([^`]+)`|\b(0(?: 0)*)\b)[^`\d]*$"
    );
    first_group(&is_impossible.captures(sentence)?).map(String::from)
}
