//! Finds the simplest facts that say a claim: a bound or an alphabet before a property, and that before a quantifier.

use super::fact::Fact;
use super::positions::{bare, free_indices, index_range, is_about_positions, is_plain, narrow, with_named_indices};
use super::printing::character_class;
use crate::formula::{Formula, Range, all_of, apply, distinct, is_relation, mirrored, whole};
use crate::inputs::{Form, Inputs, Kind};

/// With `is_strict`, a condition between two indices, such as `i≠j`, is left out where the claim makes sense without.
pub fn lowered(inputs: &Inputs, claim: &Formula, is_strict: bool) -> Option<Vec<Fact>> {
    let facts = Lowering { inputs, is_strict }.under(&[], claim)?;
    facts.iter().filter_map(Fact::rule).all(|rule| has_clear_indices(inputs, rule)).then_some(facts)
}

/// In a rule, a word's indices go to its own arrays and then to its characters.
fn has_clear_indices(inputs: &Inputs, rule: &Formula) -> bool {
    rule.cells().into_iter().all(|(variable, indices)| {
        let own = &inputs.variables[variable];
        let written = indices.iter().filter(|index| **index != Formula::Each).count();
        own.kind != Kind::Word || written == 0 || (written > own.arrays) == (indices.len() > own.loops.len())
    })
}

struct Lowering<'a> {
    inputs: &'a Inputs,
    is_strict: bool,
}

impl Lowering<'_> {
    fn under(&self, conditions: &[Formula], claim: &Formula) -> Option<Vec<Fact>> {
        match claim.parts() {
            ("and", parts) => {
                Some(parts.iter().map(|part| self.under(conditions, part)).collect::<Option<Vec<_>>>()?.concat())
            }
            // Each form has its own bounds.
            ("implies", [condition, consequence]) if condition.operator() == "or" && !self.inputs.forms.is_empty() => {
                self.under(conditions, &all_of(condition.split("or").iter().map(|one| one.to("implies", consequence))))
            }
            ("implies", [condition, consequence]) => {
                self.under(&distinct([conditions, condition.split("and")].concat()), consequence)
            }
            ("letter", [word @ Formula::Cell(variable, indices), listed]) => {
                let characters = Formula::Cell(*variable, [indices, &[Formula::Each][..]].concat());
                self.under(
                    conditions,
                    &all_of([characters.to("among", listed), apply("length", [word.clone()]).to("==", &whole(1))]),
                )
            }
            ("rectangular", [rows]) => Some(vec![Fact::Rectangular(rows.as_cell()?.0)]),
            ("decimals", [real, count]) => Some(vec![Fact::Decimals(real.as_cell()?.0, count.as_whole()?)]),
            ("distinct", keys) if !conditions.iter().all(|own| self.is_idle(own, claim)) => {
                Some(vec![Fact::Rule(first_among(&bare(self.inputs, &all_of(conditions.to_vec()))?, keys))])
            }
            _ => self.single(conditions, claim).or_else(|| self.distinct_among(conditions, claim)),
        }
    }

    /// "If a_i≠-1 and a_j≠-1, then a_i≠a_j" counts earlier values, where all pairs would take quadratic time.
    fn distinct_among(&self, conditions: &[Formula], claim: &Formula) -> Option<Vec<Fact>> {
        let (on_indices, on_values): (Vec<_>, Vec<_>) = conditions.iter().cloned().partition(is_about_positions);
        let [Fact::Rule(rule)] = &self.among_elements(claim, &on_indices)?[..] else { return None };
        let ("distinct", keys) = rule.parts() else { return None };
        let mut each = on_values.iter().map(|own| bare(self.inputs, own)).collect::<Option<Vec<_>>>()?;
        each.dedup();
        let [condition] = &each[..] else { return None };
        Some(vec![Fact::Rule(first_among(condition, keys))])
    }

    fn single(&self, conditions: &[Formula], claim: &Formula) -> Option<Vec<Fact>> {
        let is_needed = |condition: &&Formula| !self.is_implied_by_form(condition, claim);
        let (mut on_indices, on_values): (Vec<_>, Vec<_>) =
            conditions.iter().filter(is_needed).cloned().partition(is_about_positions);
        let claim = guarded(on_values, claim);
        let indices = free_indices(&claim);
        on_indices.retain(|condition| condition.names().iter().any(|name| indices.iter().any(|index| index == name)));
        let mut ranges = Vec::new();
        let mut is_everywhere = true;
        for index in &indices {
            let natural = index_range(self.inputs, &claim, index)?;
            let mut range = natural.clone();
            on_indices.retain(|condition| !narrow(&mut range, index, condition));
            is_everywhere &= range == natural;
            ranges.push(range);
        }
        let is_between_indices = |condition: &Formula| condition.parts().1.iter().all(|side| side.as_name().is_some());
        if is_everywhere && on_indices.iter().all(is_between_indices) {
            let is_unguarded = on_indices.is_empty() || self.is_strict;
            let simple =
                self.among_elements(&claim, &on_indices).or_else(|| self.plain(&claim).filter(|_| is_unguarded));
            if simple.is_some() {
                return simple;
            }
        }
        self.quantified(&guarded(on_indices, &claim), &indices, &ranges)
    }

    fn is_idle(&self, condition: &Formula, claim: &Formula) -> bool {
        is_about_positions(condition) || self.is_implied_by_form(condition, claim)
    }

    /// A form's condition is needed only for values that other forms share. Those share a word's alphabet too.
    fn is_implied_by_form(&self, condition: &Formula, claim: &Formula) -> bool {
        let forms = &self.inputs.forms;
        let is_named = |form: &&Form| condition.split("or").contains(&form.condition(self.inputs));
        if !forms.iter().any(|form| is_named(&form)) {
            return false;
        }
        let has = |operator| claim.descendants().iter().any(|part| part.operator() == operator);
        let owners = |variable: &usize| Vec::from_iter(forms.iter().filter(|form| form.variables.contains(variable)));
        let in_forms =
            Vec::from_iter(claim.cells().iter().map(|(variable, _)| owners(variable)).filter(|own| !own.is_empty()));
        let is_shared = |owners: &Vec<&Form>| owners.iter().any(is_named) && !owners.iter().all(is_named);
        !has("earlier") && (has("among") || in_forms.is_empty() || !in_forms.iter().all(is_shared))
    }

    fn plain(&self, claim: &Formula) -> Option<Vec<Fact>> {
        if let Some(fact) = self.of_characters(claim) {
            return Some(vec![fact]);
        }
        let claim = bare(self.inputs, claim)?;
        if let Some((variable, values)) = listed_values(&claim)
            .filter(|(variable, values)| values.len() > 1 || self.inputs.variables[*variable].kind == Kind::Word)
        {
            return Some(vec![Fact::OneOf(variable, values)]);
        }
        Some(vec![Fact::Rule(claim)])
    }

    /// A claim on all of a word's characters, or on its first or last.
    fn of_characters(&self, claim: &Formula) -> Option<Fact> {
        let (among, is_allowed) = if let ("not", [denied]) = claim.parts() { (denied, false) } else { (claim, true) };
        let ("among", [Formula::Cell(variable, indices), Formula::Text(listed)]) = among.parts() else { return None };
        let (outer, inner) = indices.split_at_checked(self.inputs.variables[*variable].loops.len())?;
        let word = bare(self.inputs, &Formula::Cell(*variable, outer.to_vec()))?;
        let is_general =
            |index: &Formula| *index == Formula::Each || (index.as_name().is_some() && !outer.contains(index));
        let Some(position) = inner.first().filter(|index| !is_general(index)) else {
            let fact = if is_allowed { Fact::Alphabet } else { Fact::Lacks };
            return Some(fact(*variable, listed.chars().collect()));
        };
        let Range { first, last } = self.inputs.next_axis(*variable, outer)?;
        let class = character_class(listed, is_allowed);
        let pattern = match position {
            _ if *position == first => format!("{class}.*"),
            _ if *position == last => format!(".*{class}"),
            _ => return None,
        };
        let pattern = if is_allowed { pattern } else { format!("({pattern})?") };
        Some(Fact::Rule(apply("matches", [word, Formula::Text(pattern)])))
    }

    /// `a_i≠a_j`, `(u_i, v_i)≠(v_j, u_j)` and `a_i<a_{i+1}`.
    fn among_elements(&self, claim: &Formula, conditions: &[Formula]) -> Option<Vec<Fact>> {
        let links = claim.split("or").iter().map(|link| self.link(link)).collect::<Option<Vec<_>>>()?;
        let Link { relation, earlier, later, .. } = links.first()?;
        if links.iter().any(|link| (link.relation, link.earlier, link.later) != (relation, earlier, later)) {
            return None;
        }
        let [ours, theirs] = [0, 1].map(|side| Vec::from_iter(links.iter().map(|link| link.sides[side].clone())));
        let are_any_two = earlier.as_name().is_some() && later.as_name().is_some();
        let is_before =
            conditions.iter().any(|own| matches!(own.about(earlier), Some(("<", other)) if other == *later));
        let is_in_order = links.len() == 1 && (later.minus(earlier) == Some(1) || is_before);
        let property = match *relation {
            "!=" if are_any_two && ours == theirs => "distinct",
            "!=" if are_any_two && links.len() == 2 && ours.iter().eq(theirs.iter().rev()) => "simple",
            "==" if are_any_two && ours == theirs && ours[0].as_cell().is_none() && self.inputs.is_method => {
                return Some(vec![Fact::Rectangular(ours[0].cells().first()?.0)]);
            }
            "<" if is_in_order && ours == theirs => "increasing",
            "<=" if is_in_order && ours == theirs => "sorted",
            _ => return None,
        };
        ours.iter().all(|side| side.as_cell().is_some()).then(|| vec![Fact::Rule(apply(property, ours))])
    }

    fn link<'f>(&self, claim: &'f Formula) -> Option<Link<'f>> {
        let (relation, [left, right]) = claim.parts() else { return None };
        let position = |side: &'f Formula| {
            let [(_, indices)] = side.cells()[..] else { return None };
            indices.split_last().filter(|_| is_relation(relation) && is_plain(self.inputs, &without_last_index(side)))
        };
        let ((ours, outer), (theirs, other_outer)) = position(left).zip(position(right))?;
        let sides = [bare(self.inputs, &without_last_index(left))?, bare(self.inputs, &without_last_index(right))?];
        let link = Link { relation, sides, earlier: ours, later: theirs };
        let is_backward = ours.minus(theirs) > Some(0);
        (outer == other_outer && ours != theirs && !ours.names().is_empty())
            .then(|| if is_backward { link.turned() } else { link })
    }

    fn quantified(&self, claim: &Formula, indices: &[String], ranges: &[Range]) -> Option<Vec<Fact>> {
        let claim = with_named_indices(self.inputs, claim);
        let mut rule = claim.clone();
        let mut free = free_indices(&claim);
        // The range of an inner index may name an outer one.
        free.sort_by_key(|index| index_range(self.inputs, &claim, index).map(|range| !range.last.names().is_empty()));
        for index in free.iter().rev() {
            let stated = indices.iter().position(|own| own == index).map(|at| ranges[at].clone());
            let Range { first, last } = stated.or_else(|| index_range(self.inputs, &claim, index))?;
            rule = apply("all", [apply("in", [Formula::Name(index.clone()), first, last]), rule]);
        }
        // Two indices of one list take quadratic time, and a matrix has that many cells anyway.
        let most_axes = claim.cells().iter().map(|(_, indices)| indices.len()).max().unwrap_or(0);
        (free.len() <= most_axes).then(|| vec![Fact::Rule(rule)])
    }
}

/// A comparison between two positions of the innermost loop.
struct Link<'f> {
    relation: &'static str,
    sides: [Formula; 2],
    earlier: &'f Formula,
    later: &'f Formula,
}

impl Link<'_> {
    fn turned(self) -> Self {
        let [left, right] = self.sides;
        Self { relation: mirrored(self.relation), sides: [right, left], earlier: self.later, later: self.earlier }
    }
}

fn without_last_index(term: &Formula) -> Formula {
    term.replaced(&|part| {
        let (variable, indices) = part.as_cell()?;
        Some(Formula::Cell(variable, [indices.split_last()?.1, &[Formula::Each]].concat()))
    })
}

/// That no earlier turn that meets the condition has these values too.
fn first_among(condition: &Formula, keys: &[Formula]) -> Formula {
    condition.to("implies", &apply("earlier", [std::slice::from_ref(condition), keys].concat()).to("==", &whole(0)))
}

fn guarded(conditions: Vec<Formula>, claim: &Formula) -> Formula {
    if conditions.is_empty() { claim.clone() } else { all_of(conditions).to("implies", claim) }
}

/// `c=0 or c=1`.
fn listed_values(claim: &Formula) -> Option<(usize, Vec<Formula>)> {
    let options = claim.split("or");
    let subject = options.first()?.parts().1.first()?;
    let value = |option: &Formula| match option.about(subject)? {
        ("==", value @ (Formula::Number(_) | Formula::Text(_))) => Some(value.clone()),
        _ => None,
    };
    Some((subject.as_cell()?.0, options.iter().map(value).collect::<Option<_>>()?))
}

/// The rules, without those that a stronger property among them says already.
pub fn without_consequences(rules: Vec<&Formula>) -> Vec<&Formula> {
    let follows = |rule: &Formula, other: &Formula| {
        let is_weaker = matches!(
            (other.operator(), rule.operator()),
            ("tree", "connected" | "simple" | "forest" | "distinct" | "!=")
                | ("simple", "distinct" | "!=")
                | ("permutation" | "increasing", "distinct")
                | ("increasing", "sorted")
        );
        let mut parts = rule.parts().1.to_vec();
        let is_alike = other.parts().1.ends_with(&parts);
        parts.reverse();
        is_weaker && (is_alike || other.parts().1.ends_with(&parts)) && (parts.len() > 1 || other.parts().1.len() == 1)
    };
    let always_holds = |rule: &Formula| matches!(rule.parts(), (">=", [left, right]) if left.operator() == "abs" && *right == whole(0));
    rules
        .iter()
        .copied()
        .filter(|rule| !always_holds(rule) && !rules.iter().any(|other| follows(rule, other)))
        .collect()
}
