//! The points of a test set's tests and groups.

use std::collections::BTreeSet;

use super::xml::{Element, Fault};
use crate::problem_file::parse_points;
use judge_problem::excerpt;
use judge_problem::scoring::{Group, Member, Top, Worth};

/// Each test comes with its name as a case. `None` if nothing has points.
pub fn read(judging: Element, testset: Element, tests: &[(String, Element)]) -> Result<Option<Group>, Fault> {
    let is_percent = judging.attribute("treat-points-from-checker-as-percent") == Some("true");
    let top = if is_percent { Top::Percent } else { Top::Usual };
    let declared = testset.all("groups/group");
    let tests_of =
        |group: Option<&str>| Vec::from_iter(tests.iter().filter(|(_, test)| test.attribute("group") == group));
    let each_test = |group: Option<&str>| {
        let member = |(name, test): &(String, Element)| {
            Ok(Member::Case(name.clone(), Worth { top, ..Worth::of(points_of(*test)?) }))
        };
        tests_of(group).into_iter().map(member).collect::<Result<Vec<_>, Fault>>()
    };
    let mut root = Group { members: each_test(None)?, ..Group::default() };
    for name in group_names(tests) {
        let own = declared.iter().find(|group| group.attribute("name") == Some(name));
        let mut group = match own.filter(|group| group.attribute("points-policy") == Some("complete-group")) {
            Some(own) => {
                let of_tests =
                    tests_of(Some(name)).iter().map(|(_, test)| points_of(*test)).sum::<Result<f64, Fault>>()?;
                let points = if own.attribute("points").is_some() { points_of(*own)? } else { of_tests };
                Group::all_or_nothing(name.into(), points, tests_of(Some(name)).iter().map(|(case, _)| case.clone()))
            }
            None => Group { name: name.into(), members: each_test(Some(name))?, ..Group::default() },
        };
        let required = dependencies(name, &declared)?.into_iter().flat_map(|other| tests_of(Some(other)));
        group.requires = required.map(|(case, _)| case.clone()).collect();
        root.members.push(Member::Group(group));
    }
    let has_points = |element: &Element| points_of(*element).is_ok_and(|points| points > 0.0);
    Ok(declared.iter().chain(tests.iter().map(|(_, test)| test)).any(has_points).then_some(root))
}

/// In the order of their first tests.
fn group_names<'a>(tests: &[(String, Element<'a>)]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for name in tests.iter().filter_map(|(_, test)| test.attribute("group")) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn points_of(element: Element) -> Result<f64, Fault> {
    element.attribute("points").map_or(Ok(0.0), parse_points).map_err(|cause| element.fault(cause))
}

/// The groups that `name` depends on, and those that they depend on.
fn dependencies<'a>(name: &'a str, declared: &[Element<'a>]) -> Result<BTreeSet<&'a str>, Fault> {
    let called = |name: &str| declared.iter().find(|group| group.attribute("name") == Some(name));
    let mut found = BTreeSet::new();
    let mut pending = vec![name];
    while let Some(group) = pending.pop().and_then(called) {
        for dependency in group.all("dependencies/dependency") {
            let other = dependency.attribute("group").unwrap_or_default();
            if called(other).is_none() {
                return Err(dependency.fault(format!("there is no group {}", excerpt(other))));
            }
            if found.insert(other) {
                pending.push(other);
            }
        }
    }
    Ok(found)
}
