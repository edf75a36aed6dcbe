//! Makes a failing input as small as it can, and keeps it valid.

mod columns;
mod cuts;
mod runs;
mod search;
mod values;
mod words;

pub use search::Trial;

use crate::edit::Editor;
use crate::guards::Guards;
use crate::input::Input;
use crate::model::Schema;
use search::Search;

/// `test` sees only valid inputs, each simpler than the last one that failed. Returns that one.
pub fn shrink(schema: &Schema, failing: Input, test: &mut dyn FnMut(&Input) -> Trial) -> Input {
    let mut guards = Guards::new(&schema.closed().0);
    // An input from elsewhere may lie beyond the guesses.
    if guards.schema.fields != schema.fields && Editor::new(&guards).repair(&failing).as_ref() != Some(&failing) {
        guards = Guards::new(schema);
    }
    let mut search = Search::new(Editor::new(&guards), failing, test);
    loop {
        let steps = search.steps;
        // In a plain input most cuts give the same candidate, which is run once.
        if cuts::trim_everything(&mut search) {
            columns::simplify_all_at_once(&mut search);
        }
        cuts::cut_everything(&mut search);
        cuts::cut_equal_pieces(&mut search);
        columns::simplify_all_at_once(&mut search);
        if cuts::cut_with_extreme_values(&mut search) {
            continue;
        }
        values::simplify_everything(&mut search);
        if search.steps == steps {
            values::rearrange(&mut search);
        }
        if search.steps == steps || search.is_over {
            return search.best;
        }
    }
}
