//! Gives each open range its ends: those that follow from the rules, and else a modest guess.
//!
//! Only generating and shrinking go by them. Checking accepts whatever is not ruled out.

use judge_value::Value;

use super::implied;
use crate::alphabet::Alphabet;
use crate::expression::Relation;
use crate::fold::Fold;
use crate::measures::sizes;
use crate::model::{Bounds, Comparison, Condition, Domain, Field, FieldId, PropertyKind, Role, Schema, Term, Written};
use crate::number::{Interval, Number};
use crate::state::{State, Target};

/// Stands for no bound. Whatever follows from it is still far beyond 64 bits.
const FAR: f64 = 1e100;
const MODEST: i64 = 100;
const LETTERS: &str = "a-z";
/// Each passes bounds one rule further.
const ROUNDS: usize = 12;
/// Past this many, a guess is no longer followed through before the next, which bounds the work.
const MOST_FOLLOWED: usize = 30;

impl Schema {
    /// A sentence for each bound or alphabet that inputs are made by, though nothing states or implies it.
    pub fn guesses(&self) -> Vec<String> {
        self.closed().1
    }

    /// With no range left open, and the guesses that this took.
    pub(crate) fn closed(&self) -> (Self, Vec<String>) {
        let mut closed = self.clone();
        let mut guesses = Vec::new();
        if self.fields.iter().any(|field| open_ends(field) != [false; 2]) {
            let mut ranges = Ranges::new(self);
            guesses = ranges.close();
            (0..self.fields.len()).for_each(|field| set_ends(&mut closed, field, ranges.known[field]));
        }
        guesses.extend(closed.fields.iter_mut().filter_map(guess_alphabet));
        // The methods of a class share their parameters' constraints.
        let firsts = guesses.iter().enumerate().filter(|(at, guess)| !guesses[..*at].contains(guess));
        (closed, firsts.map(|(_, guess)| guess.clone()).collect())
    }
}

/// The lower one, and the upper one.
fn open_ends(field: &Field) -> [bool; 2] {
    field.domain.bounds().map_or([false; 2], |bounds| bounds.is_open)
}

fn is_far(end: Number) -> bool {
    end.real().abs() > 1e19
}

/// All that each field can be, as far as it has been worked out.
struct Ranges {
    /// Without the bounds that a method's types give, from which nothing should follow.
    schema: Schema,
    comparisons: Vec<Comparison>,
    /// By field: the comparisons that name it.
    of_field: Vec<Vec<usize>>,
    known: Vec<Interval>,
}

impl Ranges {
    fn new(stated: &Schema) -> Self {
        let mut schema = stated.clone();
        for bounds in schema.fields.iter_mut().filter_map(|field| field.domain.bounds_mut()) {
            let Bounds { low, high, is_open } = bounds;
            [low, high].into_iter().zip(*is_open).filter(|(_, is_open)| *is_open).for_each(|(end, _)| end.clear());
        }
        let comparisons = comparisons(&mut schema);
        let mut of_field = vec![Vec::new(); schema.fields.len()];
        for (id, comparison) in comparisons.iter().enumerate() {
            let counts = comparison.all_nodes().filter_map(|node| schema.count_of(node.awaited_loop()?));
            let mut fields =
                Vec::from_iter(counts.chain([&comparison.left.term, &comparison.right.term]).flat_map(Term::fields));
            fields.sort_unstable();
            fields.dedup();
            fields.into_iter().for_each(|field| of_field[field].push(id));
        }
        let anything = |(id, field): (FieldId, &Field)| match field.domain {
            Domain::Choice { .. } => State::new(&schema).hull(id),
            Domain::Word { .. } => Interval::between(0i64, Number::Real(FAR)),
            Domain::Whole(_) | Domain::Real { .. } => Interval::between(Number::Real(-FAR), Number::Real(FAR)),
        };
        let known = schema.fields.iter().enumerate().map(anything).collect();
        Self { schema, comparisons, of_field, known }
    }

    /// Sizes are guessed first, since other bounds often follow from them.
    fn close(&mut self) -> Vec<String> {
        self.propagate();
        let is_size = sizes(&self.schema);
        let mut fields = Vec::from_iter(0..self.known.len());
        fields.sort_by_key(|&field| !is_size[field]);
        let mut guesses = Vec::new();
        for (field, is_upper) in fields.into_iter().flat_map(|field| [(field, false), (field, true)]) {
            let end = if is_upper { self.known[field].high } else { self.known[field].low };
            if open_ends(&self.schema.fields[field])[usize::from(is_upper)] && is_far(end) {
                let guess = self.guess(field, is_upper, guesses.len() < MOST_FOLLOWED);
                let side = if is_upper { "upper" } else { "lower" };
                guesses
                    .push(format!("{} has no {side} bound; {guess} is a guess", self.schema.fields[field].measure()));
            }
        }
        guesses
    }

    /// The most modest one that the rules leave room for.
    fn guess(&mut self, field: FieldId, is_upper: bool, is_followed: bool) -> i64 {
        let before = self.known.clone();
        let candidates = candidates(before[field], is_upper);
        for &guess in candidates.iter().take(if is_followed { usize::MAX } else { 0 }) {
            self.known[field] = with_end(before[field], is_upper, guess);
            if self.propagate() {
                return guess;
            }
            self.known.clone_from(&before);
        }
        self.known[field] = with_end(before[field], is_upper, candidates[0]);
        candidates[0]
    }

    /// Says whether every rule can still be met.
    fn propagate(&mut self) -> bool {
        let state = &mut State::new(&self.schema);
        for (field, assumed) in state.assumed.iter_mut().enumerate() {
            *assumed = Some(self.known[field]);
        }
        for _ in 0..ROUNDS {
            let before = self.known.clone();
            for (id, field) in self.schema.fields.iter().enumerate() {
                let Some(bounds) = field.domain.bounds() else { continue };
                let mut range = self.known[id];
                bounds.low.iter().for_each(|bound| range.low = range.low.max(state.evaluate(&bound.term).low));
                bounds.high.iter().for_each(|bound| range.high = range.high.min(state.evaluate(&bound.term).high));
                for &comparison in &self.of_field[id] {
                    range = range.meet(state.confine_by(&self.comparisons[comparison], Target::Every(id)));
                }
                let range = rounded(&field.domain, range);
                // One in a form or a loop that cannot come up says nothing of the others.
                if range.low <= range.high {
                    self.known[id] = range;
                    state.assumed[id] = Some(range);
                }
            }
            if self.known == before {
                break;
            }
        }
        self.comparisons.iter().all(|comparison| state.can_meet(comparison))
    }
}

/// Those that bounds can follow from.
fn comparisons(schema: &mut Schema) -> Vec<Comparison> {
    let mut all = Vec::from_iter(implied::of_ranges_and_properties(schema).into_iter().map(|it| it.comparison));
    for rule in schema.rules.clone() {
        let property = match rule.condition {
            Condition::Comparison(comparison) => {
                all.push(comparison);
                continue;
            }
            Condition::Property(property) => property,
        };
        for &field in &property.fields {
            let scope = schema.fields[field].scope;
            let count =
                schema.folded(Fold::Sum, Term::whole(1), scope).filter(|_| property.kind == PropertyKind::Permutation);
            let Some(most) = property.vertices.clone().or(count).filter(|_| open_ends(&schema.fields[field])[1]) else {
                continue;
            };
            let [left, right] = [Term::of(field), most].map(|term| Written { term, text: String::new() });
            all.push(Comparison { left, relation: Relation::AtMost, right, path: schema.path(scope) });
        }
    }
    all
}

/// From the most modest outward.
fn candidates(range: Interval, is_upper: bool) -> Vec<i64> {
    let widths = std::iter::successors(Some(MODEST), |width| width.checked_mul(MODEST));
    let (low, high) = (range.low.whole(f64::ceil), range.high.whole(f64::floor));
    match is_upper {
        true => widths.map(|width| if low < width { width } else { low.saturating_add(width) }).collect(),
        // More statements allow positive numbers than any others.
        false => [1, 0]
            .into_iter()
            .filter(|&least| least < high)
            .chain(widths.map(|width| high.min(0).saturating_sub(width)))
            .collect(),
    }
}

fn with_end(range: Interval, is_upper: bool, end: i64) -> Interval {
    if is_upper { Interval { high: end.into(), ..range } } else { Interval { low: end.into(), ..range } }
}

/// To the values of the domain.
fn rounded(domain: &Domain, range: Interval) -> Interval {
    let whole = |end: Number, round| if is_far(end) { end } else { end.whole(round).into() };
    match domain {
        Domain::Real { .. } => range.to_real(),
        _ => Interval::between(whole(range.low, f64::ceil), whole(range.high, f64::floor)),
    }
}

fn set_ends(schema: &mut Schema, field: FieldId, range: Interval) {
    let Some(Bounds { low, high, is_open }) = schema.fields[field].domain.bounds_mut() else { return };
    for ((bounds, end), is_open) in [(low, range.low), (high, range.high)].into_iter().zip(is_open) {
        if std::mem::take(is_open) {
            bounds.push(Written { term: Term::Constant(end), text: end.to_string() });
        }
    }
    if schema.layout.is_none() {
        schema.choose_decimals(field);
    }
}

fn guess_alphabet(field: &mut Field) -> Option<String> {
    let is_missing = match &field.domain {
        Domain::Word { alphabet, .. } => alphabet.is_none(),
        Domain::Choice { written, .. } => written.is_empty(),
        Domain::Whole(_) | Domain::Real { .. } => false,
    };
    let letters = Alphabet::parse(LETTERS).ok().filter(|_| is_missing && field.role == Role::Value)?;
    match &mut field.domain {
        Domain::Word { alphabet, .. } => *alphabet = Some(letters),
        domain => {
            let values = letters.characters().iter().copied().map(Value::Char).collect();
            *domain = Domain::Choice { values, written: letters.to_string() };
        }
    }
    Some(format!("{} has no alphabet; {LETTERS} is a guess", field.name))
}
