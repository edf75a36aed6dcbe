//! Decides at which choices a guard is tried.
//!
//! Those are all that it bears on, except where each try would take a pass through another loop.

use super::quotas::Quota;
use super::{Guard, Guards, limits, recall};
use crate::measures::influences;
use crate::model::{Comparison, FieldId, Node, ROOT, Schema, ScopeId, Term};
use crate::number::Number;
use crate::state::State;
use crate::term::Earlier;

impl Guards {
    /// Only fields before `end` are guarded.
    pub(super) fn add(&mut self, comparison: Comparison, is_anchored: bool, text: &str, end: FieldId) {
        let schema = &self.schema;
        // As `t == 2 implies …` is in the other forms.
        if comparison.logic().is_some_and(|condition| State::new(schema).evaluate(condition).low > Number::ZERO) {
            return;
        }
        let id = self.all.len();
        let reach = Reach::of(schema, &comparison, is_anchored);
        let earlier = reach.keyed();
        let keys = Vec::from_iter(earlier.iter().flat_map(recall::key_fields));
        for field in reach.fields().filter(|field| *field < end && !keys.contains(field)) {
            self.of_field[field].push(id);
            self.of_element[field].extend(reach.is_of_each_element(field).then_some(id));
        }
        keys.into_iter().for_each(|key| self.of_key[key].push(id));
        reach.words().into_iter().for_each(|word| self.of_letters[word].push(id));
        reach.forms().into_iter().for_each(|form| self.of_form[form].push(id));

        let is_by_position = reach.is_by_position();
        let is_limit = !is_by_position && limits::is_limit(&comparison);
        self.quotas.extend(Quota::of(schema, &comparison));
        self.all.push(Guard { comparison, text: text.into(), is_by_position, is_limit, earlier });
    }
}

/// What a comparison bears on.
struct Reach<'a> {
    schema: &'a Schema,
    comparison: &'a Comparison,
    is_anchored: bool,
    /// It must hold in each instance of this scope.
    home: ScopeId,
    /// Outside its totals, and inside them too.
    own_nodes: Vec<&'a Term>,
    all_nodes: Vec<&'a Term>,
}

impl<'a> Reach<'a> {
    fn of(schema: &'a Schema, comparison: &'a Comparison, is_anchored: bool) -> Self {
        Self {
            schema,
            comparison,
            is_anchored,
            home: comparison.path.last().copied().unwrap_or(ROOT),
            own_nodes: [comparison.left.term.nodes(), comparison.right.term.nodes()].concat(),
            all_nodes: comparison.all_nodes().collect(),
        }
    }

    /// Whether it can be tried in each instance of the scope.
    fn is_quick_in(&self, scope: ScopeId) -> bool {
        let takes_a_pass = self.own_nodes.iter().any(|node| matches!(node, Term::Quantified(_)));
        let is_inside = self.schema.encloses(self.home, scope);
        self.schema.encloses(scope, self.home) || if self.is_anchored { is_inside } else { !takes_a_pass }
    }

    fn keyed(&self) -> Vec<Earlier> {
        let keyed = |node: &&Term| match node {
            Term::Earlier(earlier) if !earlier.keys.is_empty() => Some((**earlier).clone()),
            _ => None,
        };
        self.own_nodes.iter().filter_map(keyed).collect()
    }

    fn fields(&self) -> impl Iterator<Item = FieldId> {
        let Comparison { left, right, path, .. } = self.comparison;
        let counts = path.iter().filter_map(|&scope| self.schema.count_of(scope));
        let looks_back = self.own_nodes.iter().any(|node| matches!(node, Term::Earlier(_)));
        influences(self.schema, counts.chain([&left.term, &right.term])).into_iter().filter(move |&field| {
            let scope = self.schema.fields[field].scope;
            let is_of_other_turns = looks_back && !self.schema.encloses(scope, self.home);
            self.is_quick_in(scope) && !is_of_other_turns
        })
    }

    fn is_of_each_element(&self, field: FieldId) -> bool {
        self.schema.fields[field].scope == self.home && self.all_nodes.contains(&&Term::Position(self.home))
    }

    /// Those whose letters it speaks of.
    fn words(&self) -> Vec<FieldId> {
        let word = |node: &&Term| match node {
            Term::Letter(place, ..) => Some(place.field),
            Term::Matches(place, matcher) => matcher.automaton.as_ref().map(|_| place.field),
            _ => None,
        };
        let mut words = Vec::from_iter(self.all_nodes.iter().filter_map(word));
        words.sort_unstable();
        words.dedup();
        let is_ahead = |word: FieldId| self.schema.scopes[self.home].fields.start > word;
        words.retain(|&word| {
            let letters = self.schema.letters_of(word);
            letters.is_some_and(|it| self.is_quick_in(it) && (self.schema.encloses(self.home, it) || is_ahead(word)))
        });
        words
    }

    /// Those that it holds in, and all of an `either` that it counts or picks from.
    fn forms(&self) -> Vec<ScopeId> {
        let steps = self.all_nodes.iter().filter_map(|node| node.place()).flat_map(|place| &place.steps);
        let totals = self.all_nodes.iter().filter_map(|node| node.awaited_loop());
        let entered = Vec::from_iter(steps.map(|step| step.scope).chain(totals));
        let mut concerned = Vec::new();
        for node in self.schema.scopes.iter().flat_map(|scope| &scope.nodes) {
            let Node::Either(forms) = node else { continue };
            let is_entered = forms.iter().any(|form| entered.contains(form))
                && self.schema.encloses(self.home, forms[0])
                && self.is_quick_in(forms[0]);
            concerned.extend(forms.iter().filter(|form| is_entered || self.comparison.path.contains(form)));
        }
        concerned
    }

    fn is_by_position(&self) -> bool {
        self.all_nodes.iter().any(|node| {
            matches!(node, Term::Position(_) | Term::Quantified(_) | Term::Earlier(_) | Term::Letter(..))
                || node.is_count()
                || node.place().is_some_and(|place| !place.steps.is_empty())
        })
    }
}
