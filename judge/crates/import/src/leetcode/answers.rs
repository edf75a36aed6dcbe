//! What a LeetCode statement says of how its answers are judged.

use super::text::Statement;
use crate::{Example, page};
use judge_problem::{Answers, Compare, Scalar, Signature, Tolerance, Type};

pub fn read(statement: &Statement, signature: &Signature, examples: &[Example]) -> Answers {
    let sentences = Vec::from_iter(regex!(r"\n|\. ").split(&statement.text));
    // Beside a number, the other answer in an explanation is another way to reach it.
    let is_witness =
        signature.methods.iter().any(|own| own.returns.has_elements() || own.returns == Type::Scalar(Scalar::String));
    let has_doubles = signature.returns_doubles();
    let compare = order(&sentences, statement.legend(), signature, examples);
    // Where order is free, an explanation's other answer is the same one in another order.
    let heeds_explanations = is_witness && !compare.ignores_order();
    Answers {
        compare,
        tolerance: has_doubles.then(|| Tolerance::either(signature.conventions.double_tolerance())),
        are_several: sentences
            .iter()
            .any(|sentence| allows_several(sentence) || (heeds_explanations && shows_another(sentence))),
        ..Answers::default()
    }
}

fn order(sentences: &[&str], legend: &str, signature: &Signature, examples: &[Example]) -> Compare {
    let is_free = |sentence: &&str| {
        let says_so = regex!(
            r"\b(?:return\w*|answers?|outputs?|results?|solution|sorted)\b.*\b(?:any|arbitrary) order",
            r"|\b(?:any|arbitrary) order\b.*\b(?:accepted|valid|correct)\b"
        );
        let is_irrelevant = regex!(r"order\b.*\b(?:does ?n[o']t matter|is not important|irrelevant)");
        let is_of_result = regex!(r"\b(?:return\w*|answers?|outputs?|results?|solution)\b");
        says_so.is_match(sentence) || (is_irrelevant.is_match(sentence) && is_of_result.is_match(sentence))
    };
    let results = signature.methods.iter().map(|method| &method.returns).filter(|kind| matches!(kind, Type::Array(_)));
    let Some(result) = results.max_by_key(|kind| kind.depth()).filter(|_| sentences.iter().any(is_free)) else {
        return Compare::Tokens;
    };
    // A permutation, a path or a cell has an order of its own.
    let are_sets =
        regex!(r"\b(?:triplets|quadruplets|subsets|combinations|group (?:the|all)|groups|critical connections)\b");
    let is_nested = result.depth() > 1 && result.nodes().is_none() && are_sets.is_match(legend);
    if is_nested && !examples.iter().any(has_rows_that_only_order_tells_apart) {
        Compare::AnyOrderNested
    } else {
        Compare::AnyOrder
    }
}

fn has_rows_that_only_order_tells_apart(example: &Example) -> bool {
    let repeats = |compare| {
        let sorted = example.case.expected.normalised(Answers { compare, ..Answers::default() });
        sorted.map(|sorted| sorted.elements().windows(2).filter(|pair| pair[0] == pair[1]).count())
    };
    repeats(Compare::AnyOrderNested) != repeats(Compare::AnyOrder)
}

fn allows_several(sentence: &str) -> bool {
    let says_so = regex!(
        r"\breturn (?:any|either|one of)\b|\bany (?:valid|such|possible|one) (?:answer|solution|result|array|string)|\bmultiple (?:valid )?(?:answers|solutions)\b.*\b(?:any|accept)",
        r"|\b(?:returns?|picks?|generates?|chooses?|selects?|randomly)\b.*\b(?:random|equal(?:ly)? (?:probab|likel))"
    );
    !regex!(r"\border\b").is_match(sentence) && (says_so.is_match(sentence) || page::allows_several(sentence))
}

fn shows_another(sentence: &str) -> bool {
    let says_so = regex!(
        r"\b(?:also|another)\b(?: \w+){0,3} (?:accept\w*|(?:valid|correct|possible) (?:answer|solution|output|result)s?)\b",
        r"|\b(?:is|are) also (?:valid|correct)\b|\bone (?:possible|valid) (?:answer|solution|output)"
    );
    says_so.is_match(sentence) && !regex!(r"\border\b|\b(?:only|exactly) one\b").is_match(sentence)
}
