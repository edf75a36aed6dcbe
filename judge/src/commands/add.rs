//! `judge add`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::given::Given;
use super::prompt::Prompt;
use super::session::Session;
use super::sources::read_source;
use super::{Exit, Flags};
use crate::report::failure::{Details, answer};
use crate::report::{Terminal, run, safe};
use judge_problem::literal::parse_whole;
use judge_problem::{Case, Data, Problem, excerpt};
use judge_store::{self as store, Added, CaseFolder};

const FOLDER: &str = "custom";

/// Add a case
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge add '**.' '{\"..*\", \"*.**\"}' --expected 2\n  \
                        judge add '*' '[.*, ...*]'        take the answer from the reference\n  \
                        judge add < example.txt           read a pasted example, or a program's input")]
pub struct Add {
    /// The arguments in order, in TopCoder, JSON or YAML notation [default: from standard input]
    #[arg(value_name = "VALUE", allow_negative_numbers = true)]
    values: Vec<String>,
    /// The right answer [default: what the problem's reference returns]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, conflicts_with = "from")]
    expected: Option<String>,
    /// Take the answer from this submission
    #[arg(long, value_name = "SUBMISSION")]
    from: Option<PathBuf>,
    /// The file's name under custom/ [default: the next number]
    #[arg(long)]
    name: Option<String>,
    /// Correct the answer of the case that has this input
    #[arg(long)]
    replace: bool,
    /// What the case is for; shown when it fails
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
}

impl Add {
    pub fn execute(&self, flags: &Flags, terminal: &Terminal) -> Result<Exit> {
        let session = Session::open(flags, terminal)?;
        let from = self.from.as_deref().map(read_source).transpose()?;
        let mut problem = match &session.catalog.library.problems[..] {
            // Values are a method's, whatever files lie around.
            [only] if session.catalog.is_builtin(only) && !self.values.is_empty() && flags.problem.is_none() => {
                flags.describe_input(only.clone())?
            }
            _ => session.catalog.problem_for(from.as_ref())?,
        };
        session.settle_time_limit(&mut problem)?;
        let mut prompt = Prompt::new(terminal);
        let added = self.add(&session, &problem, &mut prompt);
        if matches!(added, Ok(Exit::Success)) || !prompt.was_used() {
            return added;
        }

        let exit = added.unwrap_or_else(|error| {
            terminal.error(&format!("{error:#}"));
            Exit::JudgeFailed
        });
        prompt.keep(&problem.name).map(|()| exit)
    }

    fn add(&self, session: &Session, problem: &Problem, prompt: &mut Prompt) -> Result<Exit> {
        let terminal = session.terminal;
        let name = self.name.as_deref().map(case_name).transpose()?;
        if problem.io.is_stdio() && !self.values.is_empty() {
            bail!("this problem reads standard input, and so does judge add: judge add --expected 42 < input.txt");
        }
        let mut given = Given::read(&problem.io, &self.values, prompt)?;
        let stated = self.expected.as_ref().map(|text| match problem.io.signature() {
            Some(signature) => {
                let kind = given.input.result_type(signature);
                parse_whole(&kind, text).map(|value| Data::result(kind, &value))
            }
            None => Ok(Data::Text(text.clone())),
        });
        let stated = stated.transpose().map_err(|cause| anyhow!("--expected: {cause}"))?;
        if let Some(Err(violation)) = problem.io.read(&given.input) {
            bail!("{violation}");
        }
        given.expected = stated.or(given.expected);
        if problem.io.is_interactive() && self.from.is_none() && problem.reference.is_none() {
            given.expected.get_or_insert(Data::Text(String::new()));
        }
        if prompt.was_used() && given.expected.is_none() && self.from.is_none() && !problem.io.is_interactive() {
            given.expected = prompt.expected(problem, &given.input)?;
        }
        let mut case = Case::new(String::new(), given.input.clone(), given.expected.clone().unwrap_or(given.input));
        case.note = self.note.clone().or(given.note);
        let solver = self.from.as_ref().or(problem.reference.as_ref());
        match (given.expected, solver) {
            (Some(_), None) => {}
            (Some(_), Some(solver)) => {
                if let Some(doubt) =
                    second_opinion(session, problem, solver, &case).unwrap_or_else(|error| Some(format!("{error:#}")))
                {
                    terminal.warn(&format!("keeping the answer as given, but {doubt}"));
                }
            }
            (None, None) => bail!(
                "{} has no reference to compute the answer; give --expected VALUE or --from SUBMISSION",
                problem.name
            ),
            (None, Some(solver)) => {
                if !compute(session, problem, solver, &mut case)? {
                    return Ok(if self.from.is_some() { Exit::SubmissionFailed } else { Exit::JudgeFailed });
                }
            }
        }
        terminal.say(safe(&save(session, problem, case, Saving { name, replaces: self.replace })?));
        Ok(Exit::Success)
    }
}

fn case_name(given: &str) -> Result<String> {
    let name = given.strip_suffix(".yaml").or(given.strip_suffix(".yml")).unwrap_or(given);
    let name = name.strip_prefix("custom/").unwrap_or(name);
    if name
        .split('/')
        .any(|part| part.is_empty() || store::is_ignored(part.as_ref()) || part.contains(char::is_control))
    {
        bail!("--name {} is not a visible file inside the problem's {FOLDER}/ folder", excerpt(given));
    }
    Ok(name.to_owned())
}

/// What the solver has against the given answer.
fn second_opinion(session: &Session, problem: &Problem, solver: &Path, case: &Case) -> Result<Option<String>> {
    let (judge, program) = (session.judge(problem)?, session.reference(solver, problem)?);
    let result = judge.judge(&mut judge.launcher()?, &program, case)?;
    Ok((!result.passed()).then(|| format!("the reference {} disagrees ({})", program.label, result.summary())))
}

/// Fills in the case's answer, or says why the solver gave none.
fn compute(session: &Session, problem: &Problem, solver: &Path, case: &mut Case) -> Result<bool> {
    let (terminal, judge, source) = (session.terminal, session.judge(problem)?, read_source(solver)?);
    let mut result = match session.build(&source, problem, false)?.program {
        Ok(program) => judge.solve(&mut judge.launcher()?, &program, &case.input)?,
        Err(error) => {
            terminal.say(run::compile_error(&error.0, 20));
            terminal.error(&format!("{} does not compile; nothing was added", source.label));
            return Ok(false);
        }
    };
    let Some(computed) = result.actual.take() else {
        terminal.say(
            Details { problem, note: None, input: &case.input, expected: None, result: &result }
                .render(terminal.width, false),
        );
        terminal.error(&format!("{} failed with {}; nothing was added", source.label, result.summary()));
        return Ok(false);
    };
    if !problem.io.is_interactive() {
        terminal.say(format!("{} answers {}", safe(&source.label), answer(problem, &computed, terminal.width)));
    }
    (case.expected, case.expected_from) = (computed, Some(source.label));
    Ok(true)
}

#[derive(Default)]
pub struct Saving {
    name: Option<String>,
    /// Whether a case with the same input and another answer gives way.
    replaces: bool,
}

/// Writes the case under `custom/`, and says what happened.
pub fn save(session: &Session, problem: &Problem, mut case: Case, saving: Saving) -> Result<String> {
    // A flag may have allowed what the problem itself does not.
    let stored = session.catalog.library.problems.iter().find(|stored| stored.place() == problem.place());
    if let Some(Err(violation)) = stored.and_then(|stored| stored.io.read(&case.input)) {
        bail!("nothing was added, since {}'s problem.yaml does not allow this input: {violation}", problem.name);
    }
    if let Some((signature, value)) = problem.io.signature().zip(case.expected.value())
        && let Err(cause) = parse_whole(&case.input.result_type(signature), &value.to_string())
    {
        bail!("nothing was added, since the answer is not of the type that {signature} returns: {cause}");
    }
    let mut problem = problem.clone();
    if session.catalog.is_builtin(&problem) {
        problem.folder = install_builtin(session.terminal)?.join(&problem.name);
    }
    if problem.is_new {
        store::create_problem(&problem, |_| Ok(()))?;
        let file = store::shown(&problem.folder.join("problem.yaml"));
        let rules = match &session.flags.rule[..] {
            [] => String::new(),
            rules => format!(", with {}; remove any rule that is not the statement's", rules.join(" and ")),
        };
        session.terminal.note(&format!("created {file}{rules}"));
    }
    let mut folder = CaseFolder::open(&problem)?;
    case.name = saving.name.map_or_else(|| folder.next_name(FOLDER), |name| folder.name_in(FOLDER, &name));
    match folder.add(case.clone())? {
        Added::New(path) => Ok(format!("Added {}", store::shown(&path))),
        Added::Duplicate(name) => Ok(format!("{name} already has this input; nothing was added")),
        Added::Conflict(name) if saving.replaces => {
            let (path, old) = folder.replace(&name, case)?;
            Ok(format!("Replaced the answer in {}; the old case is in {}", store::shown(&path), store::shown(&old)))
        }
        Added::Conflict(name) => bail!(
            "{name} has the same input and a different answer; nothing was added\n  \
             it is in {}; if it is wrong, correct it with judge add --replace",
            store::shown(&store::files_of_case(&problem, &name).remove(0))
        ),
        Added::NameTaken(name) => bail!("there is already a case called {name}; nothing was added"),
    }
}

/// Gives the built-in problem a place here, so that it can be added to.
pub fn install_builtin(terminal: &Terminal) -> Result<&'static Path> {
    let cases = Path::new("cases");
    match store::install_builtin(cases) {
        Ok(()) => terminal.note("created cases/ from the built-in Unjumpers, with its solution as the reference"),
        // Another judge got there first.
        Err(_) if cases.is_dir() => {}
        Err(error) => return Err(error),
    }
    Ok(cases)
}
