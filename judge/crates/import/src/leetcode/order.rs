//! What a LeetCode statement says of the order of its result.

use crate::Example;
use crate::wording::Wording;
use judge_problem::{Answers, Compare, Data};
use judge_value::literal::{Cursor, Notation};
use judge_value::{Signature, Type, Value};

pub enum Order {
    Compared(Compare),
    /// Some orders are right and others are not, which only a checker can tell.
    Conditional,
}

pub fn read(wording: &Wording, signature: &Signature, examples: &[Example]) -> Order {
    let mentions = Vec::from_iter(wording.sentences().filter(|sentence| may_free_order(sentence)));
    let (permissions, doubts): (Vec<&str>, Vec<&str>) = mentions.iter().partition(|sentence| frees_order(sentence));
    let results = signature.methods.iter().map(|method| &method.returns);
    let lists = Vec::from_iter(results.filter(|kind| matches!(kind, Type::Array(_))));
    let is_in_place = signature.single().is_some_and(|method| method.returns == Type::Void);
    let is_settled = permissions.is_empty() && wording.legend.iter().any(|sentence| gives_each_its_place(sentence));
    let may_be_free = !mentions.is_empty() && !is_settled;
    match lists[..] {
        [] if may_be_free && is_in_place => Order::Conditional,
        [] => Order::Compared(Compare::Tokens),
        _ if !may_be_free && asks_for_a_set(&wording.legend, signature) => Order::Compared(Compare::Unknown),
        _ if !may_be_free => Order::Compared(Compare::Tokens),
        _ if mentions.iter().any(|sentence| has_condition(sentence)) => Order::Conditional,
        _ if permissions.is_empty() => Order::Compared(Compare::Unknown),
        [list] if has_rows(list) => Order::Compared(levels(&permissions, &doubts, &wording.legend, examples)),
        [_] if wording.legend.iter().any(|sentence| asks_for_sorting(sentence)) => Order::Conditional,
        [_] => Order::Compared(Compare::AnyOrder),
        // One setting serves all of a class's methods, and the words may be about only one.
        _ => Order::Compared(Compare::Unknown),
    }
}

fn has_rows(list: &Type) -> bool {
    matches!(list.element(0), Some(Type::Array(_)))
}

/// Whether it surely is the result whose order is free, and not the input or the steps.
fn frees_order(sentence: &str) -> bool {
    let says_so = regex!(
        r"\b(?:(?:be|is|are) (?:returned|output)|(?:answer|output|result)s?(?: list| array)? (?:can|may) be(?: given| listed)?) in <free order>",
        r"|\border (?:of|in) (?:the |your )?(?:output|answer|result|returned)\b.*\b(?:do(?:es)? ?n[o'’]t matter|is not important|irrelevant)",
        r"|\bnot matter the order\b.*\breturn|\border [io]n which\b.*\breturn.*\bn[o'’]t matter",
        r"|(?:^|, )any order (?:of the (?:output|answer|result) )?(?:is|will be) accept"
    );
    let returned = regex!(r".*\breturn (.*?),? in <free order>").captures(sentence);
    says_so.is_match(sentence) || returned.is_some_and(|found| is_one_phrase(&found[1]))
}

/// Whether no other verb stands between "return" and "in any order", which could then belong to that one.
fn is_one_phrase(returned: &str) -> bool {
    let has_clause = regex!(
        r"\b(?:if|by|after|when|while|once|you|be|lexicographic\w*)\b",
        r"|\b(?:of|for|from|with) (?:the |all |these )?(?:operations|swaps|moves|steps|queries)\b"
    );
    let is_participle =
        |word: &str| is!(word, r"\w{2,}(?:ed|ing)|made|done|taken|given|built|put") && !word.ends_with("string");
    let words = Vec::from_iter(returned.split(' '));
    // After one of these it is an adjective, as in "the missing numbers".
    let is_verb = |pair: &[&str]| is_participle(pair[1]) && !is!(pair[0], "the|an?|all|of|possible|unique|distinct");
    let is_relative = regex!(r"\b(?:that|which|whose|where)\b").is_match(returned);
    let is_a_set = regex!(r"\b(?:all|every|list of)\b").is_match(returned);
    !has_clause.is_match(returned) && !words.windows(2).any(is_verb) && (is_a_set || !is_relative)
}

fn gives_each_its_place(sentence: &str) -> bool {
    regex!(r"\breturn the lexicographically \w+ (?:\w+ )?(?:array|list|sequence|permutation)\b|\b(?:answer|ans|result|res)\[[a-z]\] (?:is|=)")
        .is_match(sentence)
}

fn may_free_order(sentence: &str) -> bool {
    let says_so = regex!(
        r"\b<free order>|\b(?:ordered|ties? (?:\w+ ){0,4}?)arbitrarily",
        r"|order\b.*\b(?:do(?:es)? ?n[o'’]t matter|is not important|irrelevant)|\bnot matter the order"
    );
    let is_of_result = regex!(
        r"\b(?:return\w*|answers?|outputs?|results?|solution|sorted|accepted|valid|correct|ties?|appear|listed)\b",
        r"|(?:^|\bthat |, )(?:the |their )?order (?:do|is)"
    );
    let is_of_steps = regex!(
        r"\b(?:by|after|when|while|if you) \w+ing\b[^,]*\b(?:any|arbitrary) order",
        r"|\b(?:any|arbitrary) order,? (?:and|then) return|\b(?:input|given)\b[^,]* (?:is|are|be)\b(?: given| listed)? in (?:any|arbitrary|no particular) order"
    );
    says_so.is_match(sentence)
        && (frees_order(sentence) || (is_of_result.is_match(sentence) && !is_of_steps.is_match(sentence)))
}

fn has_condition(permission: &str) -> bool {
    let is_qualified =
        regex!(r"\border,? (?:that|which|in which|where|[as][so] long as|provided|such that|satisfying|if)\b");
    let is_for_ties = regex!(r"\b(?:ties?|tied|(?:with|ha(?:s|ve|ving)|of|at|are) (?:the same|(?:an )?equal))\b");
    // "If there is a tie, return all of them" asks for a set.
    is_qualified.is_match(permission) || (is_for_ties.is_match(permission) && !regex!(r"\ball\b").is_match(permission))
}

fn asks_for_sorting(sentence: &str) -> bool {
    let asks = regex!(
        r"\breturn\w*\b.*\b(?:(?:sorted|ordered) (?:by|in|from)|in (?:ascending|descending|increasing|decreasing) order)\b"
    );
    asks.is_match(sentence)
}

/// Of a list of rows whose order is free at some level. `doubts` may be about something else.
fn levels(permissions: &[&str], doubts: &[&str], legend: &[String], examples: &[Example]) -> Compare {
    let request = legend.iter().map(String::as_str).filter(|sentence| is_request(sentence));
    let request = Vec::from_iter(request.chain(permissions.iter().copied())).join("\n").replace("range [", "");
    let frees_items = permissions.iter().any(|sentence| names_items(sentence));
    let frees_rows = permissions.iter().any(|sentence| !names_items(sentence) || names_both_levels(sentence));
    let rows_have_roles =
        regex!(r"\b(?:answer|ans|result|res)\[\w\] (?:is|contains|should)\b").is_match(&legend.join("\n"));
    // The noun must be what is asked for, and not a part of it, as in "the ways to split it into groups".
    let are_sets = regex!(
        r"(?m)\b(?:return|find|generate|list) (?:an? (?:list|array) of )?(?:(?:all|of|the|possible|unique|distinct|valid|different|connected) )*",
        r"(?:subsets|combinations|groups|components)\b|(?:^|, )group (?:the|all|together)\b"
    );
    let are_sequences = regex!(
        r"\b(?:permutations|paths|(?:sub)?sequences|coordinates|cells|points|positions|intervals|rows|consecutive|contiguous)\b",
        r"|\b(?:first element|sorted|in order|(?:ascending|descending|increasing) order|order of .* matters)\b|[\[(]\w+(?:, ?\w+)+[\])]"
    );
    match () {
        () if rows_have_roles => Compare::AnyOrderInner,
        // Rows of one width may be records, and "the indices" then a word for those.
        () if !frees_rows && have_one_width(examples) => Compare::Unknown,
        () if !frees_rows => Compare::AnyOrderInner,
        () if examples.iter().any(has_rows_that_only_order_tells_apart) => Compare::AnyOrder,
        () if frees_items || examples.iter().any(accepts_reordered_items) => Compare::AnyOrderNested,
        () => match (are_sets.is_match(&request), are_sequences.is_match(&request)) {
            (true, false) => Compare::AnyOrderNested,
            (false, true) if !doubts.iter().any(|sentence| names_items(sentence)) => Compare::AnyOrder,
            _ => Compare::AnyOrderMaybeNested,
        },
    }
}

fn is_request(sentence: &str) -> bool {
    regex!(r"\b(?:returns?|returned|find|generate|output)\b|(?:^|, )(?:list|group) ").is_match(sentence)
}

/// Whether it is the values in a row whose order it frees.
fn names_items(permission: &str) -> bool {
    let names = regex!(
        r"\b(?:the|its|their) (?:indices|integers|numbers|values|ids)\b(?: \w+){0,7} in (?:any|arbitrary) order",
        r"|\b(?:within|inside|in|per|of) (?:each|an?|every) \w+.*\border|\border\b.*\b(?:within|inside|in) (?:each|an?|every)\b",
        r"|\beach (?:list|row|group|array)\b|\bthe order of the \w+ and the order of"
    );
    let withholds = regex!(r"\bmatters\b|\bmust\b|\bsorted\b");
    names.is_match(permission) && !withholds.is_match(permission)
}

fn names_both_levels(permission: &str) -> bool {
    regex!(r"\band (?:the|their|its|so|of)\b|\bboth\b|\balso (?:be|in)\b").is_match(permission)
}

fn have_one_width(examples: &[Example]) -> bool {
    let results = Vec::from_iter(examples.iter().filter_map(|example| example.answer().value()));
    let mut widths = results.iter().flat_map(Value::elements).map(|row| row.elements().len());
    widths.next().is_none_or(|first| widths.all(|width| width == first))
}

fn has_rows_that_only_order_tells_apart(example: &Example) -> bool {
    let repeats = |compare| {
        let sorted = example.answer().normalised(Answers { compare, ..Answers::default() });
        sorted.map(|sorted| sorted.elements().windows(2).filter(|pair| pair[0] == pair[1]).count())
    };
    repeats(Compare::AnyOrderNested) != repeats(Compare::AnyOrder)
}

fn accepts_reordered_items(example: &Example) -> bool {
    !allows_all_shown(example, Compare::AnyOrder) && allows_all_shown(example, Compare::AnyOrderNested)
}

/// Whether this comparison passes the other answers that the explanation accepts.
pub fn allows_all_shown(example: &Example, compare: Compare) -> bool {
    let answers = Answers { compare, ..Answers::default() };
    let Data::Values(packed) = example.answer() else { return true };
    let Some(kind) = packed.types().last() else { return true };
    let note = example.case.note.as_deref().unwrap_or_default();
    let acceptances = regex!(r"\n|\. ")
        .split(note)
        .filter(|line| regex!(r"\baccept|\b(?:also|other)\b.*\b(?:valid|correct)\b").is_match(line));
    let literals =
        acceptances.flat_map(|line| regex!(r"(?:^| )\[").find_iter(line).map(|start| &line[start.start()..]));
    let mut shown = literals.filter_map(|literal| Cursor::new(literal, Notation::Typed).value(kind).ok());
    shown.all(|other| Some(answers.normalised(kind, other)) == example.answer().normalised(answers))
}

/// "Return all the words that…", with no word on their order. The site takes any for most such problems, but not for all.
fn asks_for_a_set(legend: &[String], signature: &Signature) -> bool {
    let asks = regex!(
        r"\b(?:returns?|find|generate)(?: +[\w-]+){0,6} +(?:all|every)\b|^list all\b",
        r"|\breturns? (?:the|an? (?:\w+ )?(?:list|array|set) (?:of|containing))(?: [\w-]+){0,4} \w+s\b(?: [^.:]{0,50})? (?:that|which|who|whose|with|where)\b"
    );
    let fixes_order = regex!(
        r"\b(?:order(?:ed)?|sort(?:ed)?|lexicographic\w*|respectively|in sequence|ith|quer(?:y|ies))\b",
        r"|\b(?:answer|ans|result|res)\[\w\] [^=]|\bfrom \w+ to (?:right|left|bottom|top)\b|\bof (?:length|size) \w+\b"
    );
    legend.iter().enumerate().any(|(at, sentence)| {
        let Some(request) = asks.find(sentence).map(|found| &sentence[found.start()..]) else { return false };
        // In a class, the later sentences are about its other methods.
        let later = if signature.single().is_some() { &legend[at + 1..] } else { &[] };
        let is_ordered = fixes_order.is_match(request) || later.iter().any(|later| fixes_order.is_match(later));
        !is_ordered && !regex!(r"\bfor (?:each|every)\b|\bafter\b").is_match(request)
    })
}
