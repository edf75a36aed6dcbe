//! Builds the tree that a production's template names. Some are worked out at once, and some turn out to be no reading.

use crate::formula::{Formula, Range, apply, is_arithmetic, whole};

pub fn built(operator: &'static str, mut parts: Vec<Formula>) -> Option<Formula> {
    match (operator, &parts[..]) {
        ("list", [_]) => parts.pop(),
        ("fold", [first, steps @ ..]) => steps.iter().try_fold(first.clone(), |sofar, step| match step.parts() {
            (operator, [operand]) => Some(sofar.to(operator, operand)),
            _ => None,
        }),
        // "1,000,000 (10^6)" says one number twice.
        ("again", [number, other]) => [other.clone(), whole(0).to("-", other)].contains(number).then(|| number.clone()),
        ("run", _) => run(&parts),
        ("name", [Formula::Text(name)]) => Some(Formula::Name(name.clone())),
        (_, [left, right]) if is_arithmetic(operator) => Some(left.to(operator, right)),
        _ => Some(apply(operator, parts)),
    }
}

/// From items with `dots` among them: one item with `Each` where its subscripts run, the first index, and the last.
fn run(parts: &[Formula]) -> Option<Formula> {
    let dots = parts.iter().position(|part| part.operator() == "dots")?;
    let (first, last) = (parts.first()?, parts.last()?);
    let (item, range) = generalised(first, last)?;
    let is_next = |pair: &[Formula]| {
        generalised(&pair[0], &pair[1]).is_some_and(|(_, step)| matches!(step.last.minus(&step.first), Some(1) | None))
    };
    let goes_on =
        |pair: &[Formula]| generalised(&pair[0], &pair[1]).is_some_and(|(_, step)| step.first.plus(1) == step.last);
    let is_regular = parts[..dots].windows(2).all(is_next) && parts[dots + 1..].windows(2).all(goes_on);
    is_regular.then(|| apply("run", [item, range.first, range.last]))
}

/// What two items have in common, if they differ only in subscripts, and the last of those in each.
pub fn generalised(ours: &Formula, theirs: &Formula) -> Option<(Formula, Range)> {
    let mut range = None;
    let item = merged(ours, theirs, &mut range)?;
    Some((item, range?))
}

fn merged(ours: &Formula, theirs: &Formula, range: &mut Option<Range>) -> Option<Formula> {
    let ((operator, parts), (other_operator, other_parts)) = (ours.parts(), theirs.parts());
    if ours == theirs {
        return Some(ours.clone());
    }
    if operator.is_empty() || operator != other_operator || parts.len() != other_parts.len() {
        return None;
    }
    if operator != "symbol" {
        let parts = parts.iter().zip(other_parts).map(|(ours, theirs)| merged(ours, theirs, range));
        return Some(apply(operator, parts.collect::<Option<Vec<_>>>()?));
    }
    let running = parts.iter().zip(other_parts).rposition(|(ours, theirs)| ours != theirs)?;
    if running == 0 || !parts[0].as_name()?.eq_ignore_ascii_case(other_parts[0].as_name()?) {
        return None;
    }
    range.get_or_insert(Range { first: parts[running].clone(), last: other_parts[running].clone() });
    let mut parts = parts.to_vec();
    parts[running] = Formula::Each;
    Some(apply(operator, parts))
}
