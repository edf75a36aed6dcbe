//! Looks ahead: which values of a field leave room for the rest of the input.
//!
//! Every rule, and what every range and property implies, becomes a comparison. It guards each field that it
//! depends on, and is tried on intervals for what has not been chosen yet.

use super::brackets::is_bracket;
use super::expression::Relation;
use super::fold::Fold;
use super::measures::{influences, size_of, sizes};
use super::model::{
    Bounds, Comparison, Condition, Domain, FieldId, Place, Property, PropertyKind, ROOT, Role, Schema, ScopeId, Term,
    Written,
};
use super::number::{Number, Operator};
use super::sentinels;
use super::sieve::Sieve;
use super::state::State;

/// How many values in a row a rule such as `prime(p + 2)` may rule out.
const LONGEST_GAP: usize = 2000;

/// As the end of the fields that a comparison guards.
const ALL_FIELDS: FieldId = usize::MAX;

struct Guard {
    comparison: Comparison,
    text: String,
}

pub struct Guards {
    /// With the totals that the guards add.
    pub schema: Schema,
    /// Whether a field sets a count or a length. A word of no fixed length does.
    pub is_size: Vec<bool>,
    all: Vec<Guard>,
    of_field: Vec<Vec<usize>>,
    sieves: Vec<Option<Sieve>>,
    /// What [`Extent::size`](super::Extent) will be, and whether each field affects that.
    size: Term,
    pub affects_size: Vec<bool>,
}

impl Guards {
    pub fn new(schema: &Schema) -> Self {
        let mut schema = schema.clone();
        schema.rules.extend(sentinels::rules(&schema));
        let size = size_of(&mut schema, ROOT);
        let influences = influences(&schema, [&size]);
        let mut guards = Self {
            is_size: sizes(&schema),
            all: Vec::new(),
            of_field: vec![Vec::new(); schema.fields.len()],
            sieves: (0..schema.fields.len()).map(|field| Sieve::of_field(&schema, field)).collect(),
            affects_size: (0..schema.fields.len()).map(|field| influences.contains(&field)).collect(),
            size,
            schema,
        };
        (0..guards.schema.fields.len()).for_each(|field| guards.add_range(field));
        for rule in guards.schema.rules.clone() {
            match &rule.condition {
                Condition::Comparison(comparison) => guards.add(comparison.clone(), &rule.text, ALL_FIELDS),
                Condition::Property(property) => {
                    for &field in &property.fields {
                        guards.add_property(property, field, rule.checked_in, &rule.text);
                    }
                }
            }
        }
        guards
    }

    /// Only fields before `end` are guarded.
    fn add(&mut self, comparison: Comparison, text: &str, end: FieldId) {
        let counts = comparison.path.iter().filter_map(|&scope| self.schema.count_of(scope));
        let influences = influences(&self.schema, counts.chain([&comparison.left.term, &comparison.right.term]));
        for field in influences.into_iter().filter(|&field| field < end) {
            self.of_field[field].push(self.all.len());
        }
        self.all.push(Guard { comparison, text: text.into() });
    }

    fn imply(&mut self, left: Term, relation: Relation, right: Term, scope: ScopeId, text: &str, end: FieldId) {
        let [left, right] = [left, right].map(|term| Written { term, text: String::new() });
        self.add(Comparison { left, relation, right, path: self.schema.path(scope) }, text, end);
    }

    /// A range must not be empty.
    fn add_range(&mut self, id: FieldId) {
        let field = self.schema.fields[id].clone();
        let Some(bounds) = field.domain.bounds().filter(|_| field.role != Role::Counter) else { return };
        for low in &bounds.low {
            for high in bounds.high.iter().filter(|high| *high != low) {
                let text = format!("the range {}..{} of {}", low.text, high.text, field.name);
                self.imply(low.term.clone(), Relation::AtMost, high.term.clone(), field.scope, &text, id);
            }
        }
    }

    /// A property bounds how many values there can be.
    fn add_property(&mut self, property: &Property, field: FieldId, scope: ScopeId, text: &str) {
        let declared = self.schema.fields[field].clone();
        if property.kind == PropertyKind::Brackets {
            if declared.domain.letters().iter().all(|&letter| is_bracket(letter)) {
                let parity = Term::Length(Place::of(field)).apply(Operator::Remainder, Term::whole(2));
                self.imply(parity, Relation::Equal, Term::whole(0), scope, text, ALL_FIELDS);
            }
            return;
        }
        let Some(count) = self.schema.folded(Fold::Sum, Term::whole(1), declared.scope) else {
            // Outside any loop, it is about a word's characters.
            let letters = declared.domain.letters().len() as i128;
            if property.kind != PropertyKind::Sorted && letters > 0 {
                let length = Term::Length(Place::of(field));
                self.imply(length, Relation::AtMost, Term::whole(letters), scope, text, ALL_FIELDS);
            }
            return;
        };
        if let Some((relation, bound)) = self.bound_on_count(property) {
            let around = self.schema.loop_around(declared.scope);
            let end = around.map_or(field, |around| self.schema.scopes[around].fields.start);
            self.imply(count, relation, bound, scope, text, end);
        }
    }

    fn bound_on_count(&self, property: &Property) -> Option<(Relation, Term)> {
        use {Operator::*, PropertyKind::*};
        let less_one = |term: Term| term.apply(Subtract, Term::whole(1));
        match property.kind {
            Distinct | Permutation | Increasing => {
                let each = property.fields.iter().map(|&field| self.choices(field));
                let each: Vec<Term> = each.collect::<Option<_>>()?;
                let rows = each.into_iter().reduce(|a, b| a.apply(Multiply, b))?;
                Some((Relation::AtMost, rows))
            }
            Tree => Some((Relation::Equal, less_one(property.vertices.clone()?))),
            Connected => Some((Relation::AtLeast, less_one(property.vertices.clone()?))),
            Simple => {
                let vertices = self.vertices(property)?;
                let ordered_pairs = vertices.clone().apply(Multiply, less_one(vertices));
                Some((Relation::AtMost, ordered_pairs.apply(Divide, Term::whole(2))))
            }
            Forest => Some((Relation::AtMost, Term::Max(vec![less_one(property.vertices.clone()?), Term::whole(0)]))),
            Acyclic | Bipartite => {
                let vertices = property.vertices.clone()?;
                let has_no_repeats = self.schema.properties().any(|(_, other)| {
                    matches!(other.kind, Simple | Distinct)
                        && other.fields.iter().all(|end| property.fields.contains(end))
                });
                let pairs = match property.kind {
                    Acyclic => vertices.clone().apply(Multiply, less_one(vertices)).apply(Divide, Term::whole(2)),
                    _ => vertices.apply(Power, Term::whole(2)).apply(Divide, Term::whole(4)),
                };
                Some((
                    Relation::AtMost,
                    if has_no_repeats { pairs } else { pairs.apply(Multiply, Term::whole(i64::MAX.into())) },
                ))
            }
            Reaches => {
                let [source, first, last] = property.route.clone()?;
                let is_elsewhere = source.compare(Relation::Unequal, first.clone());
                let all_targets_but_one = last.clone().apply(Subtract, first.clone());
                let has_target = Term::And(vec![is_elsewhere, first.compare(Relation::AtMost, last)]);
                Some((Relation::AtLeast, Term::Max(vec![all_targets_but_one, has_target])))
            }
            Sorted | Symmetric | Diagonal | Brackets => None,
        }
    }

    fn choices(&self, field: FieldId) -> Option<Term> {
        let all = choices(&self.schema.fields[field].domain)?;
        let Some(sieve) = self.sieves[field] else { return Some(all) };
        Some(Term::Min(vec![all, Term::whole(sieve.most_within(State::new(&self.schema).ranks(field)))]))
    }

    fn vertices(&self, graph: &Property) -> Option<Term> {
        let ends = graph.fields.iter().map(|&field| ends(&self.schema.fields[field].domain));
        let (lows, highs) = ends.collect::<Option<(Vec<_>, Vec<_>)>>()?;
        Some(Term::count_between(Term::Min(lows), Term::Max(highs)))
    }

    /// Names the first rule that no input can meet, even on its own.
    pub fn contradiction(&self) -> Option<String> {
        let state = &mut State::new(&self.schema);
        let impossible = self.all.iter().find(|guard| !state.can_meet(&guard.comparison))?;
        Some(format!("no input can meet {}", impossible.text))
    }

    /// The rules that keep the field from either end of its range.
    pub fn binding_rules(&self, state: &mut State, field: FieldId) -> Vec<&str> {
        let (low, high) = state.ranks(field);
        let mut binding = Vec::new();
        for guard in self.of_field[field].iter().map(|&guard| &self.all[guard]) {
            let is_allowed =
                |rank| self.with_trial(state, field, (rank, rank), |state| state.can_meet(&guard.comparison));
            if ![low, high].into_iter().all(is_allowed) && !binding.contains(&guard.text.as_str()) {
                binding.push(guard.text.as_str());
            }
        }
        binding
    }

    pub fn least_size(&self) -> u64 {
        State::new(&self.schema).evaluate(&self.size).low.whole(f64::ceil).max(0) as u64
    }

    /// Whether a form, once chosen, can be completed.
    pub fn allows_form(&self, state: &mut State, form: ScopeId) -> bool {
        let outside = std::mem::replace(&mut state.current[form], state.finished[form]);
        let mut guards = self.all.iter().filter(|guard| guard.comparison.path.contains(&form));
        let allows = guards.all(|guard| state.can_meet(&guard.comparison));
        state.current[form] = outside;
        allows
    }

    fn with_trial(
        &self,
        state: &mut State,
        field: FieldId,
        (low, high): (i64, i64),
        test: impl FnOnce(&mut State) -> bool,
    ) -> bool {
        state.trial = Some((field, self.schema.fields[field].domain.numbers(low, high)));
        let passes = test(state);
        state.trial = None;
        passes
    }

    fn is_within_budget(&self, state: &mut State, field: FieldId, budget: u64) -> bool {
        !self.affects_size[field]
            || budget == u64::MAX
            || state.evaluate(&self.size).low <= Number::Whole(budget.into())
    }

    pub fn is_guarded(&self, field: FieldId) -> bool {
        let domain = &self.schema.fields[field].domain;
        (self.affects_size[field] || !self.of_field[field].is_empty())
            && (domain.is_numeric() || domain.bounds().is_some())
    }

    /// Whether the field's next value may have a rank in this range, in an input whose size is at most `budget`.
    pub fn allows(&self, state: &mut State, field: FieldId, ranks: (i64, i64), budget: u64) -> bool {
        let test = |state: &mut State| {
            self.of_field[field].iter().all(|&guard| state.can_meet(&self.all[guard].comparison))
                && self.is_within_budget(state, field, budget)
        };
        !self.is_guarded(field) || self.with_trial(state, field, ranks, test)
    }

    /// Whether these ranks may be the next values of these fields. The loop must be at its next instance.
    pub fn allows_row(&self, state: &mut State, fields: &[FieldId], ranks: &[i64]) -> bool {
        let scope = self.schema.fields[fields[0]].scope;
        let outside = std::mem::replace(&mut state.current[scope], state.finished[scope]);
        let mut cells: Vec<(FieldId, i64)> = fields.iter().copied().zip(ranks.iter().copied()).collect();
        cells.retain(|&(field, _)| self.schema.fields[field].scope == scope);
        cells.sort_unstable();
        let mut placed = 0;
        for &(field, rank) in &cells {
            let (low, high) = state.ranks(field);
            if !((low..=high).contains(&rank) && self.allows(state, field, (rank, rank), u64::MAX)) {
                break;
            }
            state.input.columns[field].push(self.schema.fields[field].domain.value(rank));
            placed += 1;
        }
        for &(field, _) in &cells[..placed] {
            state.input.columns[field].pop();
        }
        state.current[scope] = outside;
        placed == cells.len()
    }

    /// Whether no upper limit is passed if the field has this rank, and what lies ahead is as the state assumes.
    pub fn is_within_limits(&self, state: &mut State, field: FieldId, rank: i64, budget: u64) -> bool {
        let test = |state: &mut State| {
            let mut limits = self.of_field[field].iter().filter_map(|&guard| as_limit(&self.all[guard].comparison));
            limits.all(|(used, most)| state.evaluate(used).low <= state.evaluate(most).high)
                && self.is_within_budget(state, field, budget)
        };
        !self.is_guarded(field) || self.with_trial(state, field, (rank, rank), test)
    }

    /// The first rank on the way from `from` to `to` that is not ruled out together with all before it.
    fn first_possible(&self, state: &mut State, field: FieldId, from: i64, to: i64, budget: u64) -> Option<i64> {
        let mut is_ruled_out = |end: i64| !self.allows(state, field, (from.min(end), from.max(end)), budget);
        if !is_ruled_out(from) {
            return Some(from);
        }
        let last_ruled_out = last_where(from, to, &mut is_ruled_out);
        (last_ruled_out != to).then(|| if to < from { last_ruled_out - 1 } else { last_ruled_out + 1 })
    }

    /// The range without the ends that are ruled out. It may still have gaps.
    pub fn narrowed(
        &self,
        state: &mut State,
        field: FieldId,
        (low, high): (i64, i64),
        budget: u64,
    ) -> Option<(i64, i64)> {
        let least = self.first_possible(state, field, low, high, budget)?;
        Some((least, self.first_possible(state, field, high, least, budget)?))
    }

    /// The first allowed rank on the way from `from` to `to`.
    fn first_allowed(&self, state: &mut State, field: FieldId, mut from: i64, to: i64, budget: u64) -> Option<i64> {
        for _ in 0..LONGEST_GAP {
            from = self.sieves[field].map_or(Some(from), |sieve| sieve.first(from, to))?;
            match self.first_possible(state, field, from, to, budget)? {
                same if same == from => return Some(from),
                further => from = further,
            }
        }
        None
    }

    /// The nearest rank that the field's sieve lets through. Other rules may still refuse it.
    pub fn sifted(&self, field: FieldId, wanted: i64, (low, high): (i64, i64)) -> i64 {
        let nearest = |sieve: Sieve| sieve.first(wanted, low).or_else(|| sieve.first(wanted, high));
        self.sieves[field].and_then(nearest).unwrap_or(wanted)
    }

    /// The allowed rank that is nearest to `wanted`, preferring those below it.
    pub fn settle(&self, state: &mut State, field: FieldId, wanted: i64, budget: u64) -> Option<i64> {
        let (low, high) = state.ranks(field);
        if low >= high {
            return (low == high).then_some(low);
        }
        let wanted = wanted.clamp(low, high);
        self.first_allowed(state, field, wanted, low, budget)
            .or_else(|| self.first_allowed(state, field, wanted, high, budget))
    }
}

/// The furthest point from `from` toward `to` at which `holds` still does, given that it holds at `from`.
pub fn last_where(from: i64, to: i64, holds: &mut dyn FnMut(i64) -> bool) -> i64 {
    let next = from + (i128::from(to) - i128::from(from)).signum() as i64;
    if from == to || !holds(next) {
        return from;
    }
    if holds(to) {
        return to;
    }
    let mut good = next;
    let mut bad = to;
    while good.abs_diff(bad) > 1 {
        // The answer is often near, so the steps start short.
        let step = (good.abs_diff(bad) / 2).min(good.abs_diff(from).saturating_mul(7)) as i64;
        let middle = if bad < good { good - step } else { good + step };
        if holds(middle) { good = middle } else { bad = middle }
    }
    good
}

/// What is used up and the most there is, if the comparison is like `n * m <= 10^6` or `sum(n) == k`.
fn as_limit(comparison: &Comparison) -> Option<(&Term, &Term)> {
    let has_total = |side: &Written| side.term.nodes().iter().any(|leaf| matches!(leaf, Term::Total(_)));
    let (used, most) = match comparison.relation {
        Relation::Equal if !has_total(&comparison.left) => (&comparison.right, &comparison.left),
        Relation::Less | Relation::AtMost | Relation::Equal => (&comparison.left, &comparison.right),
        Relation::AtLeast | Relation::Greater => (&comparison.right, &comparison.left),
        Relation::Unequal => return None,
    };
    let is_limit =
        !used.text.is_empty() && !used.is_constant() && (has_total(used) || matches!(most.term, Term::Constant(_)));
    is_limit.then_some((&used.term, &most.term))
}

fn ends(domain: &Domain) -> Option<(Term, Term)> {
    domain.bounds().filter(|bounds| !bounds.low.is_empty() && !bounds.high.is_empty()).map(Bounds::ends)
}

/// At least as many as the values that a field can have.
fn choices(domain: &Domain) -> Option<Term> {
    match domain {
        Domain::Choice { values, .. } => Some(Term::whole(values.len() as i128)),
        Domain::Whole(_) => ends(domain).map(|(low, high)| Term::count_between(low, high)),
        Domain::Word { length, alphabet: Some(_) } if length.low == length.high => {
            Some(Term::whole(domain.letters().len() as i128).apply(Operator::Power, ends(domain)?.1))
        }
        Domain::Word { .. } | Domain::Real { .. } => None,
    }
}
