//! What a clause says: the operators that the grammar's productions are written in.

use std::collections::BTreeSet;

use super::arrangement::{alike, coprime, distinct, ordered, permutation, symmetric};
use super::comparisons::{among, anagram, chain, character_range, either, link, unpadded};
use super::context::{Context, gathered, mapped, only};
use super::counting::{count, opened, simplified, total};
use super::graphs;
use super::states::{default_condition, has_state, is_of_type};
use super::symbols::{at, characters};
use super::terms::{number, terms};
use crate::facts::{alphabet, bare, character_class, is_about_positions};
use crate::formula::{Formula, all_of, apply, is_relation, joined, whole};
use crate::inputs::{Kind, Variable};

/// These are said of a subject's members together. Anything else is said of each.
const COLLECTIVE: [&str; 9] =
    ["distinct", "coprime", "alike", "ordered", "rising", "symmetric", "together", "present", "present-in-set"];

/// The claim that a reading makes. It leaves its definitions and its subject in the context.
pub fn meaning(context: &mut Context, reading: &Formula) -> Option<Formula> {
    context.indices = indices(context, reading);
    let topic = context.topic.clone();
    let said = claim(context, reading, &topic)?;
    Some(match &context.form {
        Some(form) => form.to("implies", &said),
        None => said,
    })
}

/// The letters that stand for positions: `i` and `j`, and any other subscript that names nothing.
fn indices(context: &Context, reading: &Formula) -> Vec<String> {
    let is_taken = |name: &str| {
        let is_named = |own: &Variable| own.base == name && own.place <= context.place;
        let is_fixed = |own: &Variable| own.fixed.iter().any(|fixed| fixed.names() == [name]);
        context.alias(name).is_some() || context.inputs.variables.iter().any(|own| is_named(own) || is_fixed(own))
    };
    let picking = reading.descendants().into_iter().filter(|part| ["symbol", "at"].contains(&part.operator()));
    let subscripts = picking.flat_map(|part| part.parts().1[1..].iter().flat_map(Formula::names));
    let picked = subscripts.filter(|name| is!(name, "(?-i)[ij]") || (is!(name, "(?-i)[a-z]") && !is_taken(name)));
    picked.chain(["i", "j"].into_iter().filter(|name| !is_taken(name))).map(String::from).collect()
}

fn claims(context: &mut Context, readings: &[Formula], it: &[Formula]) -> Option<Vec<Formula>> {
    mapped(readings, |reading| claim(context, reading, it))
}

fn claim(context: &mut Context, reading: &Formula, it: &[Formula]) -> Option<Formula> {
    let inputs = context.inputs;
    let things = |phrases: &[Formula]| gathered(phrases, |phrase| terms(context, phrase, it));
    let of_each = |phrases: &[Formula], said: &dyn Fn(&Formula) -> Option<Formula>| {
        Some(all_of(mapped(&things(phrases)?, said)?))
    };
    let of_values = |name, phrases: &[Formula], more: &[Formula], kind| {
        of_each(phrases, &|term| {
            (inputs.kind(term) == kind).then(|| apply(name, [&[inputs.values(term)], more].concat()))
        })
    };
    match reading.parts() {
        ("and" | "list" | "together", parts) => Some(all_of(claims(context, parts, it)?)),
        ("or", parts) => Some(either(claims(context, parts, it)?)),
        // A list is out of order if any two neighbours are, and not only if all are.
        ("not", _) if reading.descendants().iter().any(|part| COLLECTIVE.contains(&part.operator())) => None,
        ("not", parts) => all_of(claims(context, parts, it)?).negated(),
        ("implies", [condition, consequence]) => {
            let condition = claim(context, condition, it)?;
            let outer = context.form.replace(condition.clone());
            let consequence = claim(context, consequence, it);
            context.form = outer;
            Some(condition.to("implies", &consequence?))
        }
        ("only-at", [position, said]) => {
            Some(claim(context, said, it)?.replaced(&|part| at(inputs, part, position))).filter(|_| !inputs.is_method)
        }
        ("where", [condition, consequence]) => {
            let condition =
                claim(context, condition, it).filter(|own| own.split("and").iter().all(is_about_positions))?;
            Some(condition.to("implies", &claim(context, consequence, it)?))
        }
        ("positions-only", parts) => claims(context, parts, it)?
            .iter()
            .flat_map(|own| own.split("and"))
            .all(is_about_positions)
            .then(|| all_of([])),
        ("is", [subject, predicates @ ..]) => {
            let members = terms(context, subject, it)?;
            // "The ends are distinct" may be said of one row's values, of the rows, or of all the values.
            let is_distinct = predicates.iter().flat_map(Formula::descendants).any(|own| own.operator() == "distinct");
            if is_distinct && subject.operator() == "called" && members.len() > 1 {
                return None;
            }
            if subject.descendants().iter().all(|part| part.operator() != "it") {
                context.topic = members.clone();
            }
            said_of(context, &members, predicates)
        }
        ("across", parts) => {
            context.is_over_tests = true;
            Some(all_of(claims(context, parts, it)?))
        }
        ("between", [low, high]) => {
            let it_is = apply("it", []);
            Some(all_of([link(context, &it_is, ">=", low, it)?, link(context, &it_is, "<=", high, it)?]))
        }
        ("or-each", [class]) => {
            claim(context, &apply("is", [apply("characters", [apply("it", [])]), class.clone()]), it)
                .or_else(|| claim(context, class, it))
        }
        ("chain", parts) => chain(context, parts, it),
        (relation, [left, right]) if is_relation(relation) => link(context, left, relation, right, it),
        ("among", [Formula::Text(listed)]) => Some(all_of(mapped(it, |term| among(inputs, term, listed))?)),
        (kind @ ("characters-from" | "codes-from"), ends) => {
            let listed = character_range(context, ends, kind == "codes-from")?;
            Some(all_of(mapped(it, |term| among(inputs, term, &listed))?))
        }
        // The first k letters, for any k that the input has.
        ("first-letters", [Formula::Text(letters), count]) => {
            first_letters(context, letters, &number(context, count, it)?, it)
        }
        ("kind", [kind]) => Some(all_of(mapped(it, |term| of_kind(context, term, kind.operator()))?)),
        ("explains", phrases) => {
            let is_variable = |term: &Formula| {
                !term.is_constant()
                    && term
                        .cells()
                        .iter()
                        .all(|(_, own)| own.iter().all(|index| index.cells().is_empty() && index.shift().0.is_some()))
            };
            things(phrases).is_none_or(|all| all.iter().all(is_variable)).then(|| all_of([]))
        }
        ("prime", phrases) => of_values("prime", phrases, &[], Kind::Integer),
        ("brackets", phrases) => of_each(phrases, &|word| {
            let is_spelled = word.as_cell().is_some_and(|(variable, _)| alphabet(variable, context.facts).is_some());
            let round = among(inputs, &characters(inputs, word)?, "()").filter(|_| !is_spelled);
            Some(all_of(round.into_iter().chain([apply("brackets", [inputs.values(word)])])))
        }),
        ("matches", [phrase, pattern]) => {
            of_values("matches", std::slice::from_ref(phrase), std::slice::from_ref(pattern), Kind::Word)
        }
        ("decimals", [places]) => of_values("decimals", &[apply("it", [])], std::slice::from_ref(places), Kind::Real),
        ("affix", [end, Formula::Text(text)]) => {
            let text = regex_lite::escape(text);
            let pattern = if end.operator() == "start" { text + ".*" } else { format!(".*{text}") };
            of_values("matches", &[apply("it", [])], &[Formula::Text(pattern)], Kind::Word)
        }
        ("unpadded", phrases) => of_each(phrases, &|term| unpadded(context, term)),
        ("anagram", [Formula::Text(letters)]) => Some(all_of(mapped(it, |word| anagram(inputs, word, letters))?)),
        ("power-of-two", phrases) => {
            of_each(phrases, &|term| Some(whole(1 << 62).to("%", &inputs.values(term)).to("==", &whole(0))))
        }
        ("symmetric", phrases) => of_each(phrases, &|matrix| symmetric(inputs, matrix)),
        ("varied", phrases) => {
            of_each(phrases, &|list| Some(total(context, "min", list)?.to("<", &total(context, "max", list)?)))
        }
        // "x is in the array", of each x.
        ("member-of", lists) => {
            let lists = things(lists)
                .filter(|lists| lists.iter().all(|list| inputs.is_array(list) || inputs.kind(list) == Kind::Word))?;
            let pairs = Vec::from_iter(it.iter().flat_map(|member| lists.iter().map(move |list| (member, list))));
            let has = |(member, list): &(&Formula, &Formula)| {
                let is_single = member.as_cell()?.1.is_empty() && !inputs.is_array(member);
                holds(context, list, &apply("it", []).to("==", member), &at_least_one()).filter(|_| is_single)
            };
            Some(all_of(mapped(&pairs, has)?))
        }
        ("holds-each", [amount, predicates @ ..]) => {
            let each = predicates.iter().map(|predicate| apply("holds", [amount.clone(), predicate.clone()]));
            claim(context, &all_of(each), it)
        }
        ("about-graph", parts) => {
            let (nouns, said): (Vec<Formula>, Vec<Formula>) =
                parts.iter().cloned().partition(|part| part.as_name().is_some());
            let with_nouns = said.iter().map(|own| apply("graph", [own.parts().1, &nouns].concat()));
            claim(context, &all_of(with_nouns), it).filter(|_| !said.is_empty())
        }
        ("rectangular", phrases) => {
            of_each(phrases, &|term| Some(apply("rectangular", [term.clone()])).filter(|_| inputs.is_method))
        }
        ("distinct", phrases) => distinct(inputs, &things(phrases)?),
        ("coprime", phrases) => coprime(inputs, &things(phrases)?),
        ("alike", phrases) => alike(inputs, &things(phrases)?),
        ("ordered", [relation]) => ordered(inputs, it, relation.operator()),
        // "Ascending" allows repeats for some authors. LeetCode says so when it means strictly.
        ("rising", [strictly, loosely]) => {
            ordered(inputs, it, if context.is_strict && !inputs.is_method { strictly } else { loosely }.operator())
        }
        ("permutation", ends) => {
            let ends = mapped(ends, |end| number(context, end, it))?.try_into().ok();
            Some(all_of(mapped(it, |term| permutation(context, term, ends.clone()))?))
        }
        ("holds", [amount, predicate]) => Some(all_of(mapped(it, |whole| holds(context, whole, predicate, amount))?)),
        ("count", [amount, members, predicate]) => {
            let members = terms(context, members, it)?;
            how_many(context, &members, predicate, amount)
        }
        ("count-where", [amount, condition]) => {
            let condition = claim(context, condition, it)?;
            count_where(context, &condition, amount)
        }
        ("covers", [first, last]) => {
            let (first, last) = (number(context, first, it)?.as_whole()?, number(context, last, it)?.as_whole()?);
            let has = |value| apply("holds", [at_least_one(), apply("it", []).to("==", &whole(value))]);
            (last.checked_sub(first)? < MOST_COVERED).then(|| claim(context, &all_of((first..=last).map(has)), it))?
        }
        ("graph", [property, parts @ ..]) => {
            let (nouns, vertices): (Vec<&Formula>, Vec<&Formula>) =
                parts.iter().partition(|part| part.as_name().is_some());
            let vertex = |phrase: &&Formula| {
                if phrase.operator() == "anywhere" { Some((*phrase).clone()) } else { number(context, phrase, it) }
            };
            let nouns = Vec::from_iter(nouns.iter().filter_map(|noun| noun.as_name()));
            graphs::claim(context, property.operator(), &nouns, &mapped(&vertices, vertex)?)
        }
        ("this-type", _) => context.form.clone(),
        ("type", types) => Some(joined("or", mapped(types, |written| is_of_type(context, written))?)),
        (state @ ("present" | "present-in-set" | "absent"), phrases) => {
            let values = Vec::from_iter(things(phrases)?.iter().flat_map(|value| value.split("tuple").to_vec()));
            has_state(context, &values, state)
        }
        ("on-removing", [said]) => Some(default_condition(context)?.to("implies", &claim(context, said, it)?)),
        _ => None,
    }
}

/// "Each of 1 to 4 occurs" takes a rule for each.
const MOST_COVERED: i128 = 10;

fn said_of(context: &mut Context, members: &[Formula], predicates: &[Formula]) -> Option<Formula> {
    let mut said = Vec::new();
    for predicate in predicates.iter().flat_map(|predicate| predicate.split("and")) {
        match COLLECTIVE.contains(&predicate.operator()) {
            true => said.push(claim(context, predicate, members)?),
            false => said.extend(mapped(members, |member| claim(context, predicate, std::slice::from_ref(member)))?),
        }
    }
    Some(all_of(said))
}

fn of_kind(context: &Context, term: &Formula, kind: &str) -> Option<Formula> {
    let inputs = context.inputs;
    let is_text = |member: &Formula| matches!(inputs.kind(member), Kind::Word | Kind::Character);
    let suits = match kind {
        "text" => term.split("tuple").iter().all(is_text),
        "array" => inputs.variable(term).is_some_and(|own| !own.loops.is_empty() || is_text(term)),
        "integer" if is_text(term) && context.is_strict => {
            return among(inputs, &characters(inputs, term)?, "0123456789");
        }
        _ => !term.is_constant(),
    };
    suits.then(|| all_of([]))
}

fn first_letters(context: &Context, letters: &str, count: &Formula, it: &[Formula]) -> Option<Formula> {
    let allowed = |count: usize| Some(all_of(mapped(it, |term| among(context.inputs, term, letters.get(..count)?))?));
    if let Some(count) = count.as_whole() {
        return allowed(count.try_into().ok()?);
    }
    let [character] = it else { return None };
    let rank = apply("ord", [character.clone()]).to("-", &apply("ord", [Formula::Text(letters[..1].into())]));
    Some(all_of([allowed(letters.len())?, rank.to("<", count)]))
}

/// That so many of an array's values, or of a word's characters, are as the predicate says.
fn holds(context: &mut Context, whole: &Formula, predicate: &Formula, amount: &Formula) -> Option<Formula> {
    let inputs = context.inputs;
    let (variable, indices) = whole.as_cell()?;
    // A value in a repeat stands for the list of them.
    let is_list = !inputs.is_array(whole) && inputs.kind(whole) != Kind::Word;
    let outer = if is_list { inputs.test_loops(variable) } else { indices.len() };
    let of = |context: &mut Context, member: Formula| {
        let (member, indices) = opened(&member, outer);
        let condition = claim(context, predicate, &[member])?;
        if let ("among", [_, Formula::Text(listed)]) = condition.parts()
            && *amount == at_least_one()
            && inputs.kind(whole) == Kind::Word
            && !inputs.is_array(whole)
        {
            return Some(apply(
                "matches",
                [whole.clone(), Formula::Text(format!(".*{}.*", character_class(listed, true)))],
            ));
        }
        compared_count(context, &[count(inputs, &indices, &condition)?], amount)
    };
    let as_substring = |context: &mut Context| {
        let ("==", [_, text @ Formula::Text(_)]) = predicate.parts() else { return None };
        let occurs = apply("occurs", [inputs.each(variable), text.clone()]);
        let is_none = *amount == apply("it", []).to("==", &crate::formula::whole(0));
        (inputs.kind(whole) == Kind::Word && (is_none || outer == 0))
            .then(|| compared_count(context, &[occurs], amount))?
    };
    let of_characters = characters(inputs, whole).and_then(|character| of(context, character));
    of_characters.or_else(|| of(context, inputs.values(whole))).or_else(|| as_substring(context))
}

fn at_least_one() -> Formula {
    apply("it", []).to(">=", &whole(1))
}

fn compared_count(context: &mut Context, counts: &[Formula], amount: &Formula) -> Option<Formula> {
    let sum = counts.iter().cloned().reduce(|sum, next| sum.to("+", &next))?;
    Some(simplified(claim(context, amount, &[sum])?))
}

/// "At least one a_i is positive", "exactly one of a, b and c is 0".
fn how_many(context: &mut Context, members: &[Formula], predicate: &Formula, amount: &Formula) -> Option<Formula> {
    let inputs = context.inputs;
    let mut conditions = Vec::new();
    let mut counts = Vec::new();
    for member in members {
        // "One of a_i and b_i" is said of each i.
        let is_of_each = members.len() > 1 && !member.names().is_empty();
        let outer = if is_of_each { usize::MAX } else { inputs.test_loops(member.cells().first()?.0) };
        let (member, indices) = opened(&inputs.values(member), outer);
        let condition = claim(context, predicate, &[member])?;
        counts.push(count(inputs, &indices, &condition));
        conditions.push(condition);
    }
    let is_at_least_one = *amount == at_least_one();
    match counts.into_iter().collect::<Option<Vec<_>>>() {
        Some(counts) => compared_count(context, &counts, amount),
        None => (is_at_least_one && conditions.len() > 1).then(|| joined("or", conditions)),
    }
}

/// "There is exactly one i such that a_i=0", "there is a query of type 2".
fn count_where(context: &mut Context, condition: &Formula, amount: &Formula) -> Option<Formula> {
    let condition = all_of(condition.split("and").iter().filter(|part| !is_about_positions(part)).cloned());
    let (variable, _) = condition.cells().into_iter().max_by_key(|(_, indices)| indices.len())?;
    let (condition, _) = opened(&condition, context.inputs.test_loops(variable));
    let indices = Vec::from_iter(BTreeSet::from_iter(condition.names()).into_iter().map(String::from));
    let count = count(context.inputs, &indices, &condition).filter(|_| {
        indices.len() == 1 || bare(context.inputs, &condition).is_some() || only(condition.cells()).is_some()
    })?;
    compared_count(context, &[count], amount)
}
