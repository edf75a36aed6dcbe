//! Draws the values of one input, in the order in which it is read.

use judge_value::Value;

use super::chance::{any_odd, any_pattern, borrowing};
use super::numbers::{Numbers, Stream};
use super::pattern::{Band, Odd, Pattern, Ranks};
use super::recipe::{Ingredient, Recipe, raised};
use super::sizes::{Room, counted_sizes};
use super::words;
use crate::guards::{Keys, Recall, wishes_aside};
use crate::input::Extent;
use crate::model::{Domain, Field, FieldId, ROOT, Role, ScopeId};
use crate::squares;
use crate::state::{ANY, State, text_of};
use crate::violation::Violation;
use crate::walk::Source;

const TRIES_FOR_EACH_INSTANCE: usize = 30;
/// Values drawn for one input, kept or not.
pub const MOST_WORK: usize = 20_000_000;
/// Besides one for every few values drawn.
const RETRIES: usize = 300;
/// Of guards: at the start, and for each value. Past that, nearly every value takes a long search.
const TRIES_AT_FIRST: usize = 300_000;
const TRIES_FOR_EACH_VALUE: usize = 500;

pub enum Size {
    /// Sizes go up to `reach` above their least, and the input keeps to `most` where it can.
    Varied {
        reach: i64,
        most: Extent,
    },
    Large(Recipe),
}

impl Size {
    pub fn is_varied(&self) -> bool {
        matches!(self, Self::Varied { .. })
    }
}

/// How a field's values are drawn, in one pass through its loop.
#[derive(Clone)]
pub struct Style {
    pub stream: Stream,
    band: Band,
    odd: Option<Odd>,
    pub later: Option<(Pattern, Band)>,
    /// Their share of a limit on their sum.
    pub cap: i64,
    pub letters: Vec<char>,
    /// Values that were chosen together, and the cell of the first.
    pub planned: Vec<Value>,
    pub first_planned: usize,
}

impl Style {
    fn plain() -> Self {
        Self {
            stream: Pattern::Uniform.into(),
            band: Band::Whole,
            odd: None,
            later: None,
            cap: i64::MAX,
            letters: Vec::new(),
            planned: Vec::new(),
            first_planned: 0,
        }
    }
}

/// What the fields of a small input agree on. One by one, they would hardly ever.
#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Free,
    /// Nearly all numbers are at their bounds, as an overflow may need.
    Extreme,
    /// All fields and rows have the same few values.
    Repetitive,
}

pub struct Draw<'a> {
    pub room: Room<'a>,
    pub numbers: Numbers<'a>,
    pub size: &'a Size,
    pub styles: Vec<Style>,
    /// How many values have been drawn, kept or not.
    pub work: usize,
    /// Whether it gave up because the guards were tried too often.
    pub is_bogged_down: bool,
    /// Whether all numbers are small, all are large, or each field decides.
    is_small: Option<bool>,
    pub mood: Mood,
    /// The pattern that many fields share.
    theme: Pattern,
    forms: Stream,
    pub is_retrying: bool,
    pub recall: Recall,
    /// Those that were chosen together for the current turn.
    pub next_keys: Keys,
    retries: usize,
    pub earlier_word: Vec<char>,
    pub words_drawn: usize,
}

impl<'a> Draw<'a> {
    pub fn new(room: Room<'a>, mut numbers: Numbers<'a>, size: &'a Size) -> Self {
        let mood = match numbers.rng.u8(..12) {
            0 => Mood::Extreme,
            1 => Mood::Repetitive,
            _ => Mood::Free,
        };
        let theme =
            if mood == Mood::Repetitive { Pattern::Few(numbers.rng.usize(1..=3)) } else { any_pattern(&mut numbers) };
        let (forms, shares_values) = match size {
            Size::Large(recipe) => (recipe.forms, recipe.shares_values),
            Size::Varied { .. } => {
                (numbers.pick(&[Pattern::Uniform, theme]), mood == Mood::Repetitive || numbers.rng.bool())
            }
        };
        numbers.shared = shares_values.then(Vec::new);
        Self {
            styles: vec![Style::plain(); room.guards.schema.fields.len()],
            is_small: numbers.pick(&[Some(true), Some(true), Some(false), None, None]),
            mood,
            theme,
            forms: forms.into(),
            room,
            numbers,
            size,
            work: 0,
            is_bogged_down: false,
            is_retrying: false,
            recall: Recall::default(),
            next_keys: Keys::new(),
            retries: 0,
            earlier_word: Vec::new(),
            words_drawn: 0,
        }
    }

    pub fn restyle(&mut self, field: FieldId) {
        let all_letters = self.room.guards.schema.fields[field].domain.letters();
        let (ingredient, letters) = match *self.size {
            Size::Large(ref recipe) => {
                let ingredient = if self.is_retrying { Ingredient::RANDOM } else { recipe.fields[field] };
                (ingredient, words::letters_in(ingredient.band, all_letters))
            }
            Size::Varied { reach, most } => {
                (self.small_ingredient(field, reach, most), words::some_letters(&mut self.numbers, all_letters))
            }
        };
        let Ingredient { pattern, band, odd, later, .. } = ingredient;
        self.styles[field] = Style { stream: pattern.into(), band, odd, later, letters, ..Style::plain() };
    }

    fn small_ingredient(&mut self, field: FieldId, reach: i64, most: Extent) -> Ingredient {
        let schema = &self.room.guards.schema;
        let numbers = &mut self.numbers;
        let own = borrowing(schema, numbers, field).unwrap_or_else(|| any_pattern(numbers));
        let pattern = if self.mood == Mood::Repetitive { self.theme } else { numbers.pick(&[own, own, self.theme]) };
        let in_between = (40.0 * numbers.rng.f64()).exp2() as i64;
        let magnitude = match self.is_small.unwrap_or_else(|| numbers.rng.bool()) {
            true => numbers.pick(&[2, 3, 5, 10, reach, reach.saturating_mul(2)]),
            false => numbers.pick(&[i64::MAX, i64::MAX, in_between]),
        };
        let magnitude = magnitude.min(most.magnitude.try_into().unwrap_or(i64::MAX));
        let is_extreme = self.mood == Mood::Extreme && most.magnitude == u64::MAX && !numbers.one_in(8);
        let band = match &schema.fields[field].domain {
            Domain::Whole(_) if is_extreme => numbers.pick(&[Band::Furthest, Band::Furthest, Band::High(2)]),
            Domain::Whole(_) => Band::Small(magnitude),
            real @ Domain::Real { .. } => Band::Small(real.rank(&Value::Double(magnitude as f64))),
            Domain::Choice { .. } | Domain::Word { .. } => Band::Whole,
        };
        // One that jumps to a bound would leave the magnitude behind.
        let odd = any_odd(numbers).filter(|odd| odd.step.abs() <= magnitude);
        Ingredient { pattern, band, odd, ..Ingredient::RANDOM }
    }

    /// The part of a field's range that its style draws from. It holds at least `width` ranks if the range does.
    pub fn window(&self, field: FieldId, (low, high): Ranks, width: usize) -> Ranks {
        let style = &self.styles[field];
        let (from, to) = self.scaled(field, (low, high));
        let (from, to) = style.band.of((from, to.min(style.cap).max(from)));
        let least_spread = width as i64 - 1;
        let from = from.min(to.saturating_sub(least_spread)).max(low);
        (from, to.max(from.saturating_add(least_spread)).min(high))
    }

    fn scaled(&self, field: FieldId, (low, high): Ranks) -> Ranks {
        match self.size {
            Size::Large(recipe) if self.room.guards.schema.fields[field].domain.is_whole() => {
                let [from, to] = [low, high].map(|end| raised(end, recipe.scale.numbers).clamp(low, high));
                (from, to)
            }
            _ => (low, high),
        }
    }

    fn size_rank(&mut self, state: &mut State, field: FieldId, (low, high): Ranks) -> i64 {
        match *self.size {
            Size::Large(ref recipe) => self.room.size(state, &mut self.numbers, field, (low, high), recipe),
            Size::Varied { reach, .. } => {
                let counts_tests = !counted_sizes(self.room.guards, field).is_empty() && self.numbers.rng.bool();
                let reach = if counts_tests { reach.min(2) } else { reach };
                let top = high.min(low.saturating_add(reach));
                let wanted = match self.numbers.rng.u8(..8) {
                    0 | 1 => top,
                    2 | 3 => self.numbers.mixed((low, top)),
                    _ => self.numbers.rng.i64(low..=top),
                };
                if self.numbers.one_in(8) { wanted } else { self.room.fair_share(state, field, (low, wanted)) }
            }
        }
    }

    fn number_rank(&mut self, state: &mut State, field: FieldId, ranks: Ranks) -> i64 {
        let Field { scope, domain, .. } = &state.schema.fields[field];
        let style = &mut self.styles[field];
        let is_halfway =
            |_: &mut _| place_in_loop(state, *scope).is_some_and(|(position, count)| 2 * position >= count);
        if let Some((pattern, band)) = style.later.take_if(is_halfway) {
            (style.stream, style.band) = (pattern.into(), band);
        }
        let step = matches!(style.stream.pattern, Pattern::After(_)).into();
        let window = self.window(field, ranks, 1);
        let rank = if self.is_retrying {
            self.numbers.rng.i64(ranks.0..=ranks.1)
        } else if self.takes_what_is_spare(state, field, ranks) {
            let bits = (ranks.1.abs_diff(ranks.0) as f64).log2() * self.numbers.rng.f64().powi(3);
            ranks.0.saturating_add(bits.exp2() as i64)
        } else if let Some(borrowed) = self.borrowed(state, field).map(|value| domain.rank(value).saturating_add(step))
            && (ranks.0..=ranks.1).contains(&borrowed)
        {
            borrowed
        } else if self.size.is_varied() && *scope == ROOT && self.mood != Mood::Repetitive {
            self.numbers.mixed(window)
        } else {
            self.numbers.next(&mut self.styles[field].stream, window)
        };
        let rank = self.odd_here(state, field).map_or(rank, |odd| odd.moved(rank, self.scaled(field, ranks)));
        match state.schema.fields[field].domain {
            // Round numbers collide, and are easy to read.
            Domain::Real { decimals, .. } if self.size.is_varied() && !self.is_retrying => {
                let zeros = self.numbers.pick(&[0, decimals - 2, decimals - 1, decimals]).max(0);
                let step = 10i64.saturating_pow(zeros as u32);
                rank / step * step
            }
            _ => rank,
        }
    }

    /// Where a limit is too tight to share, as one on a product is, a few elements get what there is.
    fn takes_what_is_spare(&mut self, state: &State, field: FieldId, (low, _): Ranks) -> bool {
        const TAKERS: usize = 12;
        let has_no_share = self.styles[field].cap <= low && !self.size.is_varied();
        let place = has_no_share.then(|| place_in_loop(state, state.schema.fields[field].scope)).flatten();
        place.is_some_and(|(_, count)| self.numbers.rng.usize(..count) < TAKERS)
    }

    /// The value of another field that the pattern asks for.
    pub fn borrowed<'s>(&mut self, state: &'s State, field: FieldId) -> Option<&'s Value> {
        let pattern = self.styles[field].stream.pattern;
        let (Pattern::CopyOf(source) | Pattern::After(source) | Pattern::Among(source)) = pattern else { return None };
        let scope = state.schema.fields[source].scope;
        let column = &state.input.columns[source];
        let nearest = state.instances(scope).map(|cells| cells.start..cells.end.min(column.len()));
        let values = nearest.and_then(|cells| column.get(cells)).filter(|values| !values.is_empty()).unwrap_or(column);
        match pattern {
            Pattern::Among(_) => self.numbers.rng.choice(values),
            _ if state.current[scope] != ANY => values.last(),
            _ => {
                let (position, _) = place_in_loop(state, state.schema.fields[field].scope).unwrap_or_default();
                values.get(position.checked_rem(values.len())?)
            }
        }
    }

    /// For a word, the odd letter is in this row; a number that stands alone has no pattern to break.
    pub fn odd_here(&self, state: &State, field: FieldId) -> Option<Odd> {
        let odd = self.styles[field].odd.filter(|_| !self.is_retrying)?;
        let Field { scope, domain, .. } = &state.schema.fields[field];
        let place = place_in_loop(state, *scope);
        place.map_or(domain.is_word(), |(position, count)| position == odd.position(count)).then_some(odd)
    }

    /// For a word, its length.
    fn rank(&mut self, state: &mut State, field: FieldId) -> Option<i64> {
        let guards = self.room.guards;
        let budget = self.room.budget;
        let (low, high) = Some(state.ranks(field)).filter(|(low, high)| low <= high)?;
        if low == high {
            return Some(low);
        }
        let is_size = guards.is_size[field];
        let choose = if is_size { Self::size_rank } else { Self::number_rank };
        let mut wanted = guards.sifted(field, choose(self, state, field, (low, high)).clamp(low, high), (low, high));
        if guards.allows(state, field, (wanted, wanted), budget) {
            return Some(wanted);
        }
        // The nearest allowed value would make every such value an edge.
        if (self.size.is_varied() || !is_size)
            && let Some((least, greatest)) = guards.narrowed(state, field, (low, high), budget)
            && !(least..=greatest).contains(&wanted)
        {
            wanted = choose(self, state, field, (least, greatest));
        }
        // The rules come before the budget.
        guards.settle(state, field, wanted, budget).or_else(|| guards.settle(state, field, low, u64::MAX))
    }

    /// A value that was planned gives way to the field's bounds and guards.
    fn planned(&self, state: &mut State, field: FieldId) -> Option<Value> {
        let style = &self.styles[field];
        let position = state.input.columns[field].len().checked_sub(style.first_planned)?;
        let value = style.planned.get(position)?;
        let schema = state.schema;
        let has_property = || schema.properties().any(|(_, property)| property.fields.contains(&field));
        if self.is_retrying && !has_property() {
            return None;
        }
        let domain = &state.schema.fields[field].domain;
        if domain.is_word() {
            let mut word = Vec::from_iter(text_of(value).chars());
            self.room.guards.respell(state, field, &mut word, None);
            return Some(Value::String(word.into_iter().collect()));
        }
        if !state.wishes.is_empty() && has_property() {
            state.wishes.clear();
        }
        let mut rank = domain.rank(value);
        if let Some(odd) = self.odd_here(state, field).filter(|_| !has_property()) {
            rank = odd.moved(rank, self.scaled(field, state.nonempty_ranks(field)));
        }
        self.room.guards.settle(state, field, rank, self.room.budget).map(|rank| domain.value(rank))
    }

    /// `None` if no value leaves room for the rest.
    pub fn drawn(&mut self, state: &mut State, field: FieldId) -> Option<Value> {
        if let Some(value) = self.planned(state, field) {
            return Some(value);
        }
        let rank = wishes_aside(state, |state| self.rank(state, field))?;
        let domain = &state.schema.fields[field].domain;
        if domain.is_whole() || domain.is_word() {
            self.numbers.remember(rank);
        }
        Some(match domain {
            Domain::Word { .. } => self.word(state, field, rank as usize, false),
            _ => domain.value(rank),
        })
    }

    /// Where among the forms the pattern falls.
    fn form_among(&mut self, state: &State, forms: &[ScopeId]) -> usize {
        let last = forms.len() - 1;
        let in_turn = || {
            let (position, count) = place_in_loop(state, state.schema.scopes[forms[0]].parent).unwrap_or((0, 1));
            position * forms.len() / count
        };
        match self.forms.pattern {
            Pattern::Ascending => in_turn(),
            Pattern::Descending => last - in_turn(),
            _ => self.numbers.next(&mut self.forms, (0, last as i64)) as usize,
        }
    }

    fn dead_end(&self, state: &mut State, field: FieldId) -> Violation {
        let name = &state.schema.fields[field].name;
        let rules = self.room.guards.binding_rules(state, field);
        let message = if rules.is_empty() {
            format!("the range of {name} is empty")
        } else {
            format!("no value of {name} meets {}", rules.join(" and "))
        };
        Violation::of_whole(message)
    }
}

/// Which pass this is through the nearest loop, from 0, and how many there are.
fn place_in_loop(state: &State, scope: ScopeId) -> Option<(usize, usize)> {
    let around = state.schema.loop_around(scope)?;
    let passes = state.instances(around)?;
    Some((state.current[around].checked_sub(passes.start)?, passes.len()))
}

impl Source for Draw<'_> {
    fn value(&mut self, state: &mut State, field: FieldId) -> Result<Value, Violation> {
        self.work += 1;
        self.is_bogged_down = state.tries > TRIES_AT_FIRST + TRIES_FOR_EACH_VALUE * self.work;
        if self.is_bogged_down {
            self.work += state.tries / 4;
            return Err(self.dead_end(state, field));
        }
        let value = if self.room.guards.is_key(field) { self.key(state, field) } else { self.drawn(state, field) };
        value.ok_or_else(|| self.dead_end(state, field))
    }

    fn form(&mut self, state: &mut State, forms: &[ScopeId]) -> Result<ScopeId, Violation> {
        let guards = self.room.guards;
        let possible = wishes_aside(state, |state| {
            let possible = Vec::from_iter(forms.iter().copied().filter(|&form| guards.allows_form(state, forms, form)));
            (!possible.is_empty()).then_some(possible)
        });
        let mut possible = possible.unwrap_or_else(|| forms.to_vec());
        loop {
            let form = possible.remove(self.form_among(state, &possible));
            if possible.is_empty() || guards.in_form(state, forms, form, |state| self.has_keys(state, form)) {
                return Ok(form);
            }
        }
    }

    fn begin_instance(&mut self, state: &mut State, scope: ScopeId) {
        match self.is_retrying {
            true => state.wishes.clear(),
            false => self.room.guards.make_wishes(state, scope, &mut self.numbers.rng),
        }
    }

    fn begin_scope(&mut self, state: &mut State, scope: ScopeId) {
        self.recall.reset(self.room.guards, scope);
        let schema = state.schema;
        let around = schema.loop_around(scope).unwrap_or(ROOT);
        if around != scope {
            return;
        }
        let is_own = |&field: &FieldId| {
            schema.fields[field].role != Role::Counter
                && schema.loop_around(schema.fields[field].scope).unwrap_or(ROOT) == scope
        };
        let fields: Vec<FieldId> = schema.scopes[scope].fields.clone().filter(is_own).collect();
        self.plan(state, scope, &fields);
    }

    fn end_instance(&mut self, state: &mut State, scope: ScopeId) {
        if !state.schema.written_rules.is_empty() {
            words::meet_quotas(&mut self.numbers, state, scope);
            squares::mend(state, scope);
        }
        self.is_retrying = false;
    }

    fn retries(&mut self, failures: usize) -> bool {
        self.retries += 1;
        self.is_retrying = failures > 1;
        !self.is_bogged_down
            && failures < TRIES_FOR_EACH_INSTANCE
            && self.retries < RETRIES + self.work / 2
            && self.work < MOST_WORK
    }
}
