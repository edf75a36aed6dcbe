//! Which problems a source is written for.

use std::cell::LazyCell;
use std::path::Path;

use judge_language::Source;
use judge_language::declarations::{self, Class, Declared};
use judge_problem::{Callable, Io, Method, Problem};
use judge_store::{Clues, Solutions};

/// Those that pass `test`, unless none does.
pub fn preferring(problems: Vec<&Problem>, test: impl Fn(&Problem) -> bool) -> Vec<&Problem> {
    let passing: Vec<&Problem> = problems.iter().copied().filter(|problem| test(problem)).collect();
    if passing.is_empty() { problems } else { passing }
}

/// All that could tie the source, or the `--problem` given with it, to a problem in `root`.
pub fn clues(source: &Source, problem: Option<&str>, root: &Path) -> Clues {
    let solutions = Solutions::of(root);
    let own_names = source.names();
    let mut names = Vec::from_iter(own_names.iter().map(String::as_str).chain(solutions.problem_of(&source.path)));
    if let Some(name) = problem {
        names.push(name);
        names.extend([name, &name.to_uppercase()].into_iter().filter_map(|file| solutions.problem_of(Path::new(file))));
    }
    let classes = Vec::from_iter(source.classes()).join(" ");
    Clues::new(&names, &format!("{} {classes}", source.text()), problem)
}

/// A whole program tells only by its file's or folder's name.
pub fn written_for<'a>(problems: &[&'a Problem], source: &Source) -> Vec<&'a Problem> {
    let classes = source.classes();
    let names = source.names();
    let declared = LazyCell::new(|| declarations::classes(&source.text()));
    let is_named = |problem: &Problem| names.iter().any(|name| problem.is_titled(name));
    let fitting = problems.iter().copied().filter(|problem| match &problem.io {
        Io::Call(_) if !source.language.facts().has_driver => false,
        // There, nearly every class has one name.
        Io::Call(Method { signature, .. }) if signature.is_leetcode() && signature.single().is_some() => {
            defines(&declared, problem, |class, own, _| class.is_entry(own))
                || (classes.contains(&signature.class) && is_named(problem))
        }
        // A macro may stand for the class's name.
        Io::Call(Method { signature, .. }) => {
            classes.contains(&signature.class) || (signature.class == names[0] && source.mentions_methods(signature))
        }
        Io::Stdio { .. } | Io::Interactive { .. } => names.iter().any(|name| problem.is_called(name)),
    });
    let signs: [&dyn Fn(&Problem) -> bool; 6] = [
        // A helper class or method may share its name with another problem's.
        &|problem| problem.io.signature().is_some_and(|signature| source.mentions_methods(signature)),
        &|problem| problem.is_titled(&names[0]),
        &is_named,
        &|problem| defines(&declared, problem, |class, own, _| !class.is_helper(own)),
        &|problem| defines(&declared, problem, |_, own, wanted| own.has_types_of(wanted)),
        &|problem| problem.is_called(&names[0]),
    ];
    signs.into_iter().fold(fitting.collect(), |left, sign| if left.len() > 1 { preferring(left, sign) } else { left })
}

/// Whether the problem's class has each of its methods, in a version that passes `test`.
fn defines(classes: &[Class], problem: &Problem, test: impl Fn(&Class, &Declared, &Callable) -> bool) -> bool {
    let Some(signature) = problem.io.signature() else { return false };
    classes.iter().filter(|class| class.name == signature.class).any(|class| {
        signature.methods.iter().all(|wanted| class.versions_of(wanted).into_iter().any(|own| test(class, own, wanted)))
    })
}
