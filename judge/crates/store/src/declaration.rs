//! The keys of problem.yaml that say what is called: `conventions`, `class`, and `signature` or `methods`.

use super::case_file;
use super::yaml::{Fault, Node};
use judge_problem::{Callable, Conventions, Signature, Type};

pub struct Keys<'a> {
    pub conventions: Option<&'a Node>,
    pub class: Option<&'a Node>,
    pub signature: Option<&'a Node>,
    pub methods: Option<&'a Node>,
}

impl Keys<'_> {
    pub fn are_absent(&self) -> bool {
        [self.conventions, self.class, self.signature, self.methods].iter().all(Option::is_none)
    }

    pub fn read(&self, root: &Node) -> Result<Signature, Fault> {
        let conventions = self.conventions.map(|node| node.parsed(&"conventions", Conventions::parse)).transpose()?;
        let conventions = conventions.unwrap_or_default();
        let class = self.class.map(|node| node.parsed(&"class", Signature::identifier)).transpose()?;
        let no_class = || root.fault("missing key \"class\" (a problem that reads standard input has io: stdio)");
        match (self.signature, self.methods) {
            (Some(_), Some(methods)) => Err(methods.fault("a problem has either signature or methods")),
            (Some(node), None) => {
                let usual = (conventions == Conventions::LeetCode).then(|| "Solution".into());
                let class = class.or(usual).ok_or_else(no_class)?;
                node.parsed(&"signature", |text| Signature::of_method(&class, conventions, Callable::parse(text)?))
            }
            (None, Some(node)) => {
                let callables = read_methods(node)?;
                let class = class.or_else(|| constructor(node, &callables)).ok_or_else(no_class)?;
                Signature::of_class(&class, conventions, callables)
                    .map_err(|cause| node.fault(format!("methods: {cause}")))
            }
            (None, None) if self.are_absent() => Err(no_class()),
            (None, None) => Err(root.fault("missing key \"signature\"")),
        }
    }
}

fn read_methods(node: &Node) -> Result<Vec<Callable>, Fault> {
    let parse =
        |(item, text): (&Node, String)| Callable::parse(&text).map_err(|cause| item.fault(format!("methods: {cause}")));
    node.formulas("methods")?.into_iter().map(parse).collect()
}

/// The name of the one that is written with no type.
fn constructor(node: &Node, callables: &[Callable]) -> Option<String> {
    let texts = node.formulas("methods").ok()?;
    let has_no_type = |own: &&Callable| {
        own.returns == Type::Void && texts.iter().any(|(_, text)| text.trim().starts_with(&format!("{}(", own.name)))
    };
    callables.iter().find(has_no_type).map(|constructor| constructor.name.clone())
}

pub fn render(signature: &Signature) -> String {
    let conventions = if signature.is_leetcode() { "conventions: leetcode\n" } else { "" };
    let calls = match signature.single() {
        Some(method) => format!("signature: {method}\n"),
        None => format!(
            "methods:\n{}",
            String::from_iter(signature.declarations().iter().map(|own| format!("  - {own}\n")))
        ),
    };
    format!("{conventions}class: {}\n{calls}", case_file::key(&signature.class))
}
