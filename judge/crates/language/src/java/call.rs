//! The class that calls a submission's methods, and Java's spelling of a signature.

use super::outline::Outline;
use crate::compilation::Compilation;
use crate::declarations::{self, Declared};
use crate::{CompileError, Syntax, captured, pattern};
use judge_value::{Callable, Scalar, Signature, Type};

pub const CLASS: &str = "JudgeCall";

const UNKNOWN_SPELLING: &str = "// Only LeetCode's Java starter tells a List from an array. Compare this with it, or import the problem with it.\n";

/// A method with its types in Java. An array may be a `List`, as the source says.
struct Spelled {
    name: String,
    /// `None` for void.
    returns: Option<String>,
    parameters: Vec<String>,
}

pub fn generate(signature: &Signature, text: &str, outline: &Outline) -> String {
    let methods = spelled(signature, text, outline);
    let class = &signature.class;
    let body = match signature.constructor {
        Some(_) => sequence(&methods[0], &methods[1..]),
        None => single_call(class, &methods[0]),
    };
    format!(
        "class JudgeCall {{ public static void main(java.lang.String[] unused) throws java.lang.Throwable {{
judge.Start.begin(JudgeCall.class.getName());
judge.Driver driver = new judge.Driver();
{body}
driver.finish();
}} }}
"
    )
}

fn single_call(class: &str, method: &Spelled) -> String {
    let (reads, names) = arguments(method, "argument");
    let call = format!("solution.{}({names})", method.name);
    let (call, result, kind) = match &method.returns {
        Some(kind) => (format!("{kind} result = {call}"), "result", kind),
        None => (call, "argument0", &method.parameters[0]),
    };
    format!(
        "{reads}{class} solution = new {class}();
driver.startClock();
{call};
driver.stopClock();
driver.write({result}, {});",
        levels(kind)
    )
}

fn sequence(constructor: &Spelled, methods: &[Spelled]) -> String {
    let branch = |(position, method): (usize, &Spelled)| {
        let (reads, names) = arguments(method, "argument");
        let call = format!("solution.{}({names})", method.name);
        let call = match &method.returns {
            Some(kind) => format!("{kind} result = {call};\ndriver.write(result, {})", levels(kind)),
            None => call,
        };
        format!("case {position}: {{\n{reads}{call};\nbreak;\n}}\n")
    };
    let branches = String::from_iter((1..).zip(methods).map(branch));
    let (reads, names) = arguments(constructor, "first");
    let class = &constructor.name;
    format!(
        "int[] calls = (int[]) driver.read(int[].class, int.class);
{reads}driver.startClock();
{class} solution = new {class}({names});
for (int turn = 1; turn < calls.length; turn++) switch (calls[turn]) {{
{branches}}}
driver.stopClock();"
    )
}

/// The statements that read them, and their names with commas between.
fn arguments(method: &Spelled, stem: &str) -> (String, String) {
    let names = Vec::from_iter((0..method.parameters.len()).map(|index| format!("{stem}{index}")));
    let read = |(name, kind): (&String, &String)| format!("{kind} {name} = ({kind}) driver.read({});\n", levels(kind));
    (names.iter().zip(&method.parameters).map(read).collect(), names.join(", "))
}

/// The class of a type, of its elements, of theirs, and so on.
fn levels(kind: &str) -> String {
    let generic = kind.split_once('<').and_then(|(raw, rest)| Some((raw, rest.rsplit_once('>')?)));
    let erased = generic.map_or(kind.into(), |(raw, (_, brackets))| format!("{raw}{brackets}"));
    let element = kind.strip_suffix("[]").or(generic.map(|(_, (element, _))| element));
    format!("{erased}.class{}", element.map(|element| format!(", {}", levels(element))).unwrap_or_default())
}

/// The constructor first. Where the source has no method that fits, the usual types make javac say so.
fn spelled(signature: &Signature, text: &str, outline: &Outline) -> Vec<Spelled> {
    let classes = declarations::classes_in(text, Syntax::Java);
    // TopCoder takes the declared types alone.
    let class = classes.iter().find(|class| class.name == signature.class && signature.is_leetcode());
    let is_nested =
        |name: &str| classes.iter().any(|class| class.name == name) && !outline.types.iter().any(|top| top == name);
    // The generated class has none of the source's imports, and lies outside its class.
    let qualify = |name: &regex_lite::Captures| match &name[0] {
        "List" | "ArrayList" | "LinkedList" => format!("java.util.{}", &name[0]),
        "String" => "java.lang.String".into(),
        nested if is_nested(nested) => format!("{}.{nested}", signature.class),
        other => other.into(),
    };
    let qualified =
        |kind: &str| pattern(r"[\w.]+").replace_all(&kind.replace(char::is_whitespace, ""), qualify).into_owned();
    let spell_one = |wanted: &Callable| {
        let versions = class.into_iter().flat_map(|class| class.versions_of(wanted));
        let fitting = versions.filter(|version| fits(version, wanted));
        let best = fitting.min_by_key(|version| (version.is_private, !version.has_types_of(wanted)));
        let (returns, parameters) = match best {
            Some(best) => (best.returns.clone(), Vec::from_iter(best.parameters.iter().map(|(_, kind)| kind.clone()))),
            None => (wanted.returns.in_java(0), Vec::from_iter(wanted.types().skip(1).map(|kind| kind.in_java(0)))),
        };
        Spelled {
            name: wanted.name.clone(),
            returns: (wanted.returns != Type::Void).then(|| qualified(&returns)),
            parameters: parameters.iter().map(|kind| qualified(kind)).collect(),
        }
    };
    signature.callables().map(spell_one).collect()
}

/// A long can stand for an int, and a result is checked by its value.
fn fits(declared: &Declared, wanted: &Callable) -> bool {
    let holds = |(declared, wanted): (&Type, &Type)| declared == wanted || *declared == wanted.widened();
    declared.callable().is_ok_and(|declared| {
        declared.returns.widened() == wanted.returns.widened()
            && declared.types().zip(wanted.types()).skip(1).all(holds)
    })
}

/// The errors in the user's own file, or else what is wrong with the signature.
pub fn explain(printed: &str, build: &Compilation) -> CompileError {
    let (own, in_call) = printed.split_once(&build.path("JudgeCall.java:")).unwrap_or((printed, ""));
    let Some(signature) = build.signature.filter(|_| !own.contains(": error: ") && !in_call.is_empty()) else {
        return CompileError(own.into());
    };
    let called = captured(r"solution\.(\w+)\(", in_call).unwrap_or(&signature.methods[0].name);
    let file = build.place_of(&format!(r"[\w\]>] +{called} *\("));
    let cause = captured(r"(error: .*)", in_call).unwrap_or_default();
    let symbol = captured(r"symbol: *(.*)", in_call).map(|symbol| format!(": {symbol}")).unwrap_or_default();
    let declarations =
        Vec::from_iter(signature.callables().map(|callable| declaration(signature, callable))).join("; ");
    CompileError(format!("{file}: {cause}{symbol}\nexpected: class {} {{ {declarations} }}", signature.class))
}

/// An empty class.
pub fn template(signature: &Signature) -> String {
    let definition = |callable: &Callable| {
        let empty = match callable.returns {
            Type::Void => None,
            Type::Array(_) if signature.is_leetcode() && callable.java_types()[0].starts_with("List<") => {
                Some("new ArrayList<>()".into())
            }
            Type::Array(_) => Some(format!("new {} {{}}", callable.returns.in_java(0))),
            Type::Nodes(_) => Some("null".into()),
            Type::Scalar(Scalar::String) => Some("\"\"".into()),
            Type::Scalar(Scalar::Bool) => Some("false".into()),
            _ => Some("0".into()),
        };
        let body = empty.map(|empty| format!("        return {empty};\n")).unwrap_or_default();
        format!("    {} {{\n{body}    }}\n", declaration(signature, callable))
    };
    let is_unknown =
        |callable: &Callable| callable.lists.is_none() && callable.types().any(|kind| matches!(kind, Type::Array(_)));
    let heading = match signature.is_leetcode() {
        true if signature.callables().any(is_unknown) => UNKNOWN_SPELLING,
        true => "",
        false => "import java.util.*;\n\npublic ",
    };
    format!(
        "{heading}class {} {{\n{}}}\n",
        signature.class,
        Vec::from_iter(signature.callables().map(definition)).join("\n")
    )
}

fn declaration(signature: &Signature, callable: &Callable) -> String {
    // TopCoder has no lists.
    let lists = callable.lists.clone().filter(|_| signature.is_leetcode());
    format!("public {}", Callable { lists, ..callable.clone() }.in_java(&signature.class))
}
