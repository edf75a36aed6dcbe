//! What a schema is made of, once its names have been looked up.

use std::ops::Range;

pub use super::domain::{Bounds, Domain, Written};
use super::expression::Relation;
use super::fold::Fold;
pub use super::term::{FieldId, Place, ScopeId, Term};
use super::term::{Known, Slot, Total};

pub const ROOT: ScopeId = 0;

#[derive(Clone, Debug, PartialEq)]
pub struct Schema {
    pub(crate) fields: Vec<Field>,
    pub(crate) scopes: Vec<Scope>,
    pub(crate) rules: Vec<Rule>,
    /// How many [`Slot`]s its terms have.
    pub(crate) slots: usize,
    /// For a method: where its arguments are. For a sequence of calls: the constructor's, then each method's.
    pub(crate) calls: Vec<Call>,
    /// The text that it was read from, unless it is a method's.
    pub layout: Option<String>,
    /// The rules that were added to it, as they were written.
    pub written_rules: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub scope: ScopeId,
    pub domain: Domain,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Value,
    /// The `k` of `k in 2..n`, which is not in the input.
    Counter,
    /// These are of the array argument of the same name. Its number of elements.
    /// In a layout, it is the number of turns of a repeat that has no count in the input.
    Count,
    /// That of one of its rows, or of all of them.
    Width,
    /// Of all its strings.
    SharedLength,
    /// Of a node of a tree. The nodes go from left to right, so any depths make a tree.
    Depth,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub scope: ScopeId,
    pub arguments: Vec<Part>,
}

/// The fields that hold an argument, or an element of one.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Value(FieldId),
    /// A row with a field for each column.
    Row(Vec<FieldId>),
    Array {
        /// `None` for a row whose width is shared.
        count: Option<FieldId>,
        /// The width or the length that its elements share.
        shared: Option<FieldId>,
        scope: ScopeId,
        element: Box<Part>,
    },
    Tree {
        count: Option<FieldId>,
        scope: ScopeId,
        value: FieldId,
        depth: FieldId,
    },
}

/// The whole input, the body of a loop, one form of an `either`, or the letters of a word that a rule looks into.
/// Each pass through it is an instance.
#[derive(Clone, Debug, PartialEq)]
pub struct Scope {
    pub parent: ScopeId,
    pub repetition: Option<Repetition>,
    pub nodes: Vec<Node>,
    /// Its own and those of the scopes inside it.
    pub fields: Range<FieldId>,
    /// The word whose letters it stands for. Such a scope has no nodes, and nothing in an input.
    pub word: Option<FieldId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Repetition {
    /// The number of the first instance.
    pub first: Term,
    pub count: Term,
    pub counter: Option<FieldId>,
    /// Whether it is `a[n]`, whose elements messages name by number.
    pub is_array: bool,
    /// If its count is not in the input: the tokens that end it, or none for the end of the input.
    pub sentinel: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Field(FieldId),
    Literal(String),
    LineEnd,
    Loop(ScopeId),
    Either(Vec<ScopeId>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub text: String,
    /// At the end of each instance of this scope, all that the rule speaks of is known.
    pub checked_in: ScopeId,
    pub condition: Condition,
    /// Whether it comes from `constraints`, and not from `rules`.
    pub is_constraint: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Comparison(Comparison),
    Property(Property),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub left: Written,
    pub relation: Relation,
    pub right: Written,
    /// The scopes from below the root down to the one in each instance of which it must hold.
    pub path: Vec<ScopeId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    pub kind: PropertyKind,
    pub fields: Vec<FieldId>,
    /// How many a graph has.
    pub vertices: Option<Term>,
    /// For `reaches`: where the paths start, and the first and the last vertex that they lead to.
    pub route: Option<[Term; 3]>,
    /// What is on the diagonal.
    pub letter: Option<char>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PropertyKind {
    Distinct,
    Permutation,
    Sorted,
    Increasing,
    Tree,
    Simple,
    Connected,
    Acyclic,
    Reaches,
    Bipartite,
    Forest,
    /// Of each word, wherever it is.
    Brackets,
    /// Both of a square of words.
    Symmetric,
    Diagonal,
}

impl PropertyKind {
    pub fn is_of_square(self) -> bool {
        matches!(self, Self::Symmetric | Self::Diagonal)
    }

    pub fn is_of_graph(self) -> bool {
        matches!(self, Self::Simple | Self::Reaches) || self.counts_vertices()
    }

    pub fn counts_vertices(self) -> bool {
        matches!(self, Self::Tree | Self::Connected | Self::Acyclic | Self::Bipartite | Self::Forest)
    }
}

impl Schema {
    pub(crate) fn empty() -> Self {
        let root = Scope { parent: ROOT, repetition: None, nodes: Vec::new(), fields: 0..0, word: None };
        Self {
            fields: Vec::new(),
            scopes: vec![root],
            rules: Vec::new(),
            slots: 0,
            calls: Vec::new(),
            layout: None,
            written_rules: Vec::new(),
        }
    }

    pub(crate) fn add_field(&mut self, field: Field) -> FieldId {
        let id = self.fields.len();
        for scope in self.path(field.scope).into_iter().chain([ROOT]) {
            self.scopes[scope].fields.end = id + 1;
        }
        if field.role != Role::Counter {
            self.scopes[field.scope].nodes.push(Node::Field(id));
        }
        self.fields.push(field);
        id
    }

    /// A loop is added to its parent's nodes; the form of an `either` is not.
    pub(crate) fn add_scope(&mut self, parent: ScopeId, repetition: Option<Repetition>) -> ScopeId {
        let id = self.scopes.len();
        if repetition.is_some() {
            self.scopes[parent].nodes.push(Node::Loop(id));
        }
        let fields = self.fields.len()..self.fields.len();
        self.scopes.push(Scope { parent, repetition, nodes: Vec::new(), fields, word: None });
        id
    }

    /// The scope of a word's letters, if a term speaks of them.
    pub(crate) fn letters_of(&self, word: FieldId) -> Option<ScopeId> {
        self.scopes.iter().position(|scope| scope.word == Some(word))
    }

    pub(crate) fn add_letters(&mut self, word: FieldId) -> ScopeId {
        self.letters_of(word).unwrap_or_else(|| {
            let parent = self.fields[word].scope;
            let fields = word..word + 1;
            self.scopes.push(Scope { parent, repetition: None, nodes: Vec::new(), fields, word: Some(word) });
            self.scopes.len() - 1
        })
    }

    /// The number of a word's first letter: 1 in a layout, and 0 in a method.
    pub(crate) fn first_letter(&self) -> i64 {
        self.calls.is_empty().into()
    }

    pub(crate) fn add_slot(&mut self) -> Slot {
        self.slots += 1;
        Slot(self.slots - 1)
    }

    pub(crate) fn total(&mut self, fold: Fold, over: ScopeId, term: Term) -> Total {
        Total { slot: self.add_slot(), fold, over, known: self.known(&term, over), term, first_only: false }
    }

    /// When the term has its last value in an instance of `scope`.
    pub(crate) fn known(&self, term: &Term, scope: ScopeId) -> Known {
        let awaited = Vec::from_iter(term.all_nodes().into_iter().filter_map(Term::awaited_loop));
        let is_later = term.fields().iter().any(|&field| field >= self.scopes[scope].fields.end)
            || awaited.iter().any(|&other| other != scope && self.encloses(other, scope));
        match (is_later, awaited.contains(&scope)) {
            _ if !term.free_variables().is_empty() => Known::ByPosition,
            (true, _) => Known::Later,
            (false, true) => Known::WithLoop,
            (false, false) => Known::WithInstance,
        }
    }

    /// Whether it is a word. A letter is not: it has a code.
    pub(crate) fn is_text(&self, term: &Term) -> bool {
        match term {
            Term::Value(place) => !self.fields[place.field].domain.is_numeric(),
            Term::Whichever(terms) => self.is_text(&terms[0]),
            other => matches!(other, Term::Text(_)),
        }
    }

    /// If the term tells which method a call is to, the names that its values stand for, from 1.
    pub(crate) fn methods_of(&self, term: &Term) -> Option<Vec<&str>> {
        let tags = Vec::from_iter(self.calls.iter().skip(1).map(|call| self.scopes[call.scope].fields.start));
        let name = |&tag: &FieldId| match &self.fields[tag].domain {
            Domain::Choice { written, .. } => written.as_str(),
            _ => "",
        };
        match term {
            Term::Whichever(terms) => self.methods_of(&terms[0]),
            Term::Value(place) if tags.contains(&place.field) => Some(tags.iter().map(name).collect()),
            _ => None,
        }
    }

    pub(crate) fn named(&self, name: &str) -> Vec<FieldId> {
        let is_named = |&field: &FieldId| {
            self.fields[field].name == name && matches!(self.fields[field].role, Role::Value | Role::Counter)
        };
        (0..self.fields.len()).filter(is_named).collect()
    }

    /// Folds a term of `scope` over the nearest loop; `None` if there is none.
    pub(crate) fn folded(&mut self, fold: Fold, term: Term, scope: ScopeId) -> Option<Term> {
        let outside = self.scopes[self.loop_around(scope)?].parent;
        Some(self.folded_within(fold, term, scope, outside))
    }

    /// Folds it over all the instances of `scope` in one of `outer`.
    pub(crate) fn folded_within(&mut self, fold: Fold, mut term: Term, mut scope: ScopeId, outer: ScopeId) -> Term {
        while scope != outer {
            term = Term::Total(self.total(fold, scope, term).into());
            scope = self.scopes[scope].parent;
        }
        term
    }

    /// From below the root down to `scope`.
    pub(crate) fn path(&self, scope: ScopeId) -> Vec<ScopeId> {
        let upward = std::iter::successors(Some(scope), |&scope| Some(self.scopes[scope].parent));
        let mut path: Vec<ScopeId> = upward.take_while(|&scope| scope != ROOT).collect();
        path.reverse();
        path
    }

    /// A scope encloses itself too.
    pub(crate) fn encloses(&self, outer: ScopeId, inner: ScopeId) -> bool {
        outer == ROOT || self.path(inner).contains(&outer)
    }

    /// Whether the scope is the loop of an `a[n]`.
    pub(crate) fn is_array(&self, scope: ScopeId) -> bool {
        self.scopes[scope].repetition.as_ref().is_some_and(|repetition| repetition.is_array)
    }

    /// How many instances a loop has; `None` for any other scope.
    pub(crate) fn count_of(&self, scope: ScopeId) -> Option<&Term> {
        self.scopes[scope].repetition.as_ref().map(|repetition| &repetition.count)
    }

    /// Whether there is more to it than a method's `constraints`.
    pub fn has_layout_or_rules(&self) -> bool {
        self.layout.is_some() || !self.written_rules.is_empty()
    }

    /// The nearest loop that is `scope` or lies around it.
    pub(crate) fn loop_around(&self, scope: ScopeId) -> Option<ScopeId> {
        let upward = std::iter::successors(Some(scope), |&scope| Some(self.scopes[scope].parent));
        upward.take_while(|&scope| scope != ROOT).find(|&scope| self.scopes[scope].repetition.is_some())
    }

    /// The two ends of each edge: as a property names them, or else the first two neighbours that are numbered alike.
    pub(crate) fn edges(&self) -> Option<[FieldId; 2]> {
        if let Some((_, graph)) = self.properties().find(|(_, property)| property.kind.is_of_graph()) {
            return Some([graph.fields[0], graph.fields[1]]);
        }
        let are_vertices = |pair: &[Field]| {
            let Domain::Whole(bounds) = &pair[0].domain else { return false };
            let is_counted = bounds.high.iter().any(|bound| !bound.is_constant());
            let is_row = self.loop_around(pair[0].scope).is_some_and(|scope| !self.is_array(scope));
            is_counted && is_row && (pair[0].scope, &pair[0].domain) == (pair[1].scope, &pair[1].domain)
        };
        self.fields.windows(2).position(are_vertices).map(|first| [first, first + 1])
    }

    pub(crate) fn has_graph(&self) -> bool {
        self.edges().is_some()
    }

    pub(crate) fn has_forms(&self) -> bool {
        self.scopes.iter().flat_map(|scope| &scope.nodes).any(|node| matches!(node, Node::Either(_)))
    }

    pub(crate) fn properties(&self) -> impl Iterator<Item = (&Rule, &Property)> {
        self.rules.iter().filter_map(|rule| match &rule.condition {
            Condition::Property(property) => Some((rule, property)),
            Condition::Comparison(_) => None,
        })
    }
}

impl Field {
    /// What its bounds are on, as a rule would spell that.
    pub fn measure(&self) -> String {
        match self.role {
            Role::Count => format!("count({})", self.name),
            Role::Width => format!("width({})", self.name),
            _ if self.domain.is_word() || self.role == Role::SharedLength => format!("length({})", self.name),
            _ => self.name.clone(),
        }
    }
}

impl Comparison {
    /// That a condition holds in each instance of the last of `path`.
    pub fn of_condition(condition: Written, path: Vec<ScopeId>) -> Self {
        Self { left: condition, relation: Relation::Equal, right: Written::whole(1), path }
    }

    /// All that its sides are made of, inside totals too.
    pub fn all_nodes(&self) -> impl Iterator<Item = &Term> {
        [&self.left, &self.right].into_iter().flat_map(|side| side.term.all_nodes())
    }

    /// The condition, if it was made of one.
    pub fn logic(&self) -> Option<&Term> {
        let is_true = self.relation == Relation::Equal && self.right.term == Term::whole(1);
        Some(&self.left.term).filter(|left| is_true && left.is_logic())
    }
}
