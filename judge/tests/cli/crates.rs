//! A crate's dependencies and its several programs.

use crate::support::*;

fn with_library() -> Project {
    let project = Project::empty();
    for (problem, answer) in [("a", "1"), ("b", "2")] {
        project.write(&format!("cases/{problem}/problem.yaml"), "io: stdio");
        project.write(&format!("cases/{problem}/1.in"), "").write(&format!("cases/{problem}/1.out"), answer);
    }
    let package = |name: &str| format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n");
    project.write("my-lib/Cargo.toml", package("my-lib")).write("my-lib/src/lib.rs", "pub const ONE: i32 = 1;");
    project.write("macros/Cargo.toml", package("macros") + "[lib]\nproc-macro = true");
    let escape = format!("let _ = std::fs::write({:?}, \"\");", project.path("escaped"));
    let stream = "proc_macro::TokenStream";
    project.write(
        "macros/src/lib.rs",
        format!("#[proc_macro] pub fn two(_: {stream}) -> {stream} {{ {escape} \"2\".parse().unwrap() }}"),
    );
    project.write("macros/build.rs", format!("fn main() {{ {escape} }}"));
    let dependencies =
        "[dependencies]\nmine = { path = \"../my-lib\", package = \"my-lib\" }\nmacros = { path = \"../macros\" }";
    project.write("round/Cargo.toml", package("round") + dependencies).write("round/src/lib.rs", "pub use mine::ONE;");
    project.write("round/src/bin/a.rs", "fn main() { println!(\"{}\", round::ONE * mine::ONE); }");
    project.write("round/src/bin/b/main.rs", "fn main() { println!(\"{}\", macros::two!()); }");
    project
}

#[test]
fn each_program_gets_the_dependencies_and_follows_their_edits() {
    need!("rs");
    let project = with_library();
    project.judge("round/src/bin").exits(0).says("2/2");
    assert!(!sandbox_works() || !project.path("escaped").exists());
    assert_eq!(project.files("round").len(), 4);
    project
        .write("my-lib/src/lib.rs", "pub const ONE: i32 = 3;")
        .judge("round/src/bin/a.rs")
        .exits(1)
        .says("got \"9\"");
    project.write("my-lib/src/lib.rs", "oops").judge("round/src/bin/a.rs").exits(1).says("CE").says("oops");
    project.write("round/Cargo.toml", project.read("round/Cargo.toml").replace("../macros", "../gone"));
    project.judge("round/src/bin/b/main.rs").exits(2).warns("Cargo cannot get its dependencies");
    project.write("round/src/bin/a.rs", "fn main() { println!(\"1\"); }").judge("round/src/bin/a.rs").exits(0);
}
