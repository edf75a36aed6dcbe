use super::*;

#[test]
fn each_constraint_is_refused_by_name() {
    let method = linked();
    let check = |text| arguments_fault(&method, text);
    assert_eq!(check("2 {0,1} {5,5} {ab,cc} 2"), "");
    assert_eq!(check("3 {0,1} {5,5} {ab,cc} 2"), "k is 3; at most count(a), which is 2");
    assert_eq!(check("0 {0,1} {5,5} {ab,cc} 2"), "k is 0; at least 1");
    assert_eq!(check("2 {0,2} {5,5} {ab,cc} 2"), "a[1] is 2; at most n-1, which is 1");
    assert_eq!(check("2 {1,1} {5,5} {ab,cc} 2"), "a[1] repeats a[0]; the elements must be distinct");
    assert_eq!(check("2 {0,1} {5} {ab,cc} 2"), "b has 1 element; exactly count(a), which is 2");
    assert_eq!(check("2 {0,1} {5,5} {ab,c} 2"), "grid[1] has 1 character; exactly the length of grid[0], which is 2");
    assert_eq!(check("2 {0,1} {5,5} {ab,c-} 2"), "grid[1] has the character '-'; only \"a-c\"");
}

#[test]
fn a_bad_bound_is_refused() {
    let signature = Signature::parse("A", "int f(int n, int[] a)").unwrap();
    let set = |text| Constraint::default().set("range", text, &signature.variables()[0].kind, &signature.variables());
    assert_eq!(set("-10^18 .. 2^63-1"), Ok(()));
    for bad in ["5..1", "1..m", "1..a", "1..count(n)", "1-50", "1..1,000", "1...5"] {
        assert!(set(bad).is_err(), "{bad}");
    }
}

#[test]
fn a_fault_in_text_has_its_line_value_and_rule() {
    let tree = "n=1..9; repeat n-1 { u=1..n v=1..n }";
    let pairs = "repeat 1..2 { a=0..9 b=0..9 }; 0 0";
    let square = "repeat 2 { r=chars(NY, 2) }";
    let table: &[(&str, &[&str], &str, &str)] = &[
        ("n=1..9; a[n]=1..9", &[], " 2 \r\n\r\n1\t2", ""),
        ("n=1..9; a[n]=1..9", &[], "3\n\n1 0 1", "line 3: a[2] is 0; at least 1"),
        ("n=1..9; a[n]=1..9", &[], "2\n1", "line 2: the input ends before a[2]"),
        ("n=1..9; a[n]=1..9", &[], "1\n1\n7", "line 3: \"7\" follows the end of the layout"),
        ("n=1..9", &[], "x", "line 1: n is \"x\"; expected an integer that fits in 64 bits"),
        ("s=chars(a-z, 1..3)", &[], "abcd", "line 1: s has 4 characters; at most 3"),
        (pairs, &[], "1 0\n0 1\n0 0", ""),
        (pairs, &[], "0 0", "line 1: the repeat has 0 turns; at least 1"),
        (pairs, &[], "1 1\n2 2\n3 3\n0 0", "line 2: the repeat goes on after 2 turns"),
        (pairs, &[], "1 1", "line 1: expected 0, found the end of the input"),
        (pairs, &["sum(a) == 3", "count(a) == 2"], "1 1\n2 2\n0 0", ""),
        ("repeat .. { s=chars(a-z, 1..9) }", &[], "ab\ncd\n", ""),
        ("c=oneof(L, R)", &[], "U", "line 1: c is \"U\"; expected one of L, R"),
        ("p=1..10^18", &["prime(p)"], "999999999999999989", ""),
        ("p=1..10^18", &["prime(p)"], "2", ""),
        ("s[2]=chars(a-z, 2)", &["matches(s, 'a.')", "sum(matches(s, '.b|c')) == 1"], "ab ac", ""),
        (
            "s=chars(a-z, 1..3)",
            &["matches(s, 'a|b')"],
            "ab",
            "line 1: matches(s, \"a|b\") is 0, which breaks matches(s, 'a|b')",
        ),
        (square, &["symmetric(r)", "diagonal(r, 'N')"], "NY\nYN", ""),
        (square, &["symmetric(r)"], "NY\nNN", "line 2: r is \"NN\": character 1 is not 'Y', which breaks symmetric(r)"),
        (
            square,
            &["diagonal(r, 'N')"],
            "NY\nYY",
            "line 2: r is \"YY\": character 2 is not 'N', which breaks diagonal(r, 'N')",
        ),
        ("p=1..10^18", &["prime(p)"], "1", "line 1: prime(p) is 0, which breaks prime(p)"),
        ("p=1..10^18", &["prime(p)"], "341550071728321", "line 1: prime(p) is 0, which breaks prime(p)"),
        ("x=real(0..1, 2)", &[], "0.125", "line 1: x is \"0.125\"; expected a number with up to 2 decimals"),
        ("either { 1 x=1..2 } or { 2 }", &[], "3", "line 1: expected 1 or 2, found \"3\""),
        ("n=2..9; p[k in 2..n]=1..k-1", &[], "3\n1 3", "line 2: p[3] is 3; at most k-1, which is 2"),
        ("n=1..9; a[n]=1..9", &["distinct(a)"], "2\n4 4", "line 2: a[2] is 4: a repeat, which breaks distinct(a)"),
        (
            "n=1..9; a[n]=1..9",
            &["permutation(a)"],
            "2\n1 3",
            "line 2: a[2] is 3: outside 1..2, which breaks permutation(a)",
        ),
        ("n=1..9; a[n]=1..9", &["sorted(a)"], "2\n2 1", "line 2: a[2] is 1: it follows 2, which breaks sorted(a)"),
        (
            "t=1..9; repeat t { n=1..9 }",
            &["sum(n) <= 10"],
            "2\n9\n2",
            "line 3: sum(n) is 11, which breaks sum(n) <= 10",
        ),
        (tree, &["tree(n, u, v)"], "3\n1 2\n3 2", ""),
        (
            tree,
            &["tree(n, u, v)"],
            "4\n1 2\n2 3\n3 1",
            "line 4: u, v is 3, 1: it closes a cycle, which breaks tree(n, u, v)",
        ),
        (tree, &["simple(u, v)"], "3\n1 2\n2 1", "line 3: u, v is 2, 1: a repeated edge, which breaks simple(u, v)"),
        (
            tree,
            &["connected(n, u, v)"],
            "3\n1 2\n2 1",
            "line 3: no path leads from 1 to 3, which breaks connected(n, u, v)",
        ),
    ];
    let said = table.iter().map(|(text, rules, input, _)| {
        layout(text, rules).read_text(input).err().map(|violation| violation.to_string()).unwrap_or_default()
    });
    assert_eq!(Vec::from_iter(said), Vec::from_iter(table.iter().map(|row| row.3)));
}

#[test]
fn a_mistake_in_a_layout_has_its_line_and_a_caret() {
    let mistake = Schema::of_layout("n=1..9\na[m]=1..9").unwrap_err();
    assert_eq!(mistake.line, 2);
    assert!(mistake.to_string().ends_with("\n    a[m]=1..9\n      ^"), "{mistake}");
    for bad in ["", "n=", "n=9..1", "a[=1..2", "repeat 2 { n=1..2", "n=1..2 n=1..2", "n=1..2 }", "s=chars(a-z)"] {
        let generator = Schema::of_layout(bad).ok().and_then(|schema| Generator::new(&schema).ok());
        assert!(generator.is_none(), "{bad}");
    }
}

#[test]
fn a_mistake_is_named_at_its_place() {
    // The caret belongs where the | is.
    for (marked, cause) in [
        ("n=1..9 m=1..n+| 1", "expected a number or a name, found a space"),
        ("n=(1 + 2|..9", "expected ), found \"..9\""),
        ("n=1..|root(9)", "there is no function root"),
        ("n=1..9 |n=1..9", "n is already defined"),
        ("c=oneof(L, |\"R)", "this quote is never closed"),
        ("x=real(0..1, |16)", "expected a number of decimals"),
        ("a[1 |..5]=1", "expected one count"),
        ("|repeat 1..5 { 1 }; n=1..9", "nothing tells where this repeat ends"),
        ("repeat 2 { |repeat 1..5 { 1 } }", "nothing tells where this repeat ends"),
        ("repeat 2 |{ 1", "this { is never closed"),
        ("either { 1 } |or=1..2", "expected or { … }"),
        ("either { 1 } or |{ x=1..2 }", "this form can start as an earlier one does"),
    ] {
        let mistake = Schema::of_layout(&marked.replace('|', "")).unwrap_err().to_string();
        let caret = format!("\n    {}^", " ".repeat(marked.find('|').unwrap()));
        assert!(mistake.starts_with(cause) && mistake.ends_with(&caret), "{mistake}");
    }
    assert!(Schema::of_layout(&"repeat 1 {".repeat(99)).unwrap_err().cause.contains("nested deeper"));
}

#[test]
fn likely_slips_are_mistakes() {
    for slip in ["s=chars(a..z, 5)", "s=chars([a-z], 5)", "n=1-100", "p=0.0..1.0"] {
        assert!(Schema::of_layout(slip).is_err(), "{slip}");
    }
    for meant in ["s=chars(\"[.]\", 5)", "s=chars(.#, 5)", "n=1..1.5*10^5 m=1..2.5e5 k=n-1 z=-1"] {
        assert!(Schema::of_layout(meant).is_ok(), "{meant}");
    }
    let mut twice = layout("n=2..6; repeat n-1 { u=1..n v=1..n }; repeat 3 { u=1..n v=1..n }", &["u != v"]);
    assert!(twice.add_rule("tree(n, u, v)").unwrap_err().cause.contains("u in several places"));
}

#[test]
fn another_languages_spelling_gets_the_right_one() {
    assert!(Schema::of_layout("n=1..9; a[n][n]=0..9").unwrap_err().cause.contains("repeat n { a[m]"));
    for (rule, advice) in [("n < 5, n > 1", "each rule on its own"), ("n < 5 && n > 1", "the words and, or")] {
        assert!(layout("n=1..9; a[n]=0..9", &[]).add_rule(rule).unwrap_err().cause.contains(advice));
    }
}
