//! LeetCode's and TopCoder's sentences, each with arguments that keep to it and arguments that break it.

use judge_schema::{Generator, Method};
use judge_statement::{InputProse, Understanding, understand};
use judge_value::literal::{Cursor, Notation};
use judge_value::{Callable, Conventions, Signature, Value};

fn signature(declarations: &str) -> Signature {
    let mut callables = Vec::from_iter(declarations.split("; ").map(|text| Callable::parse(text).unwrap()));
    match callables.len() {
        1 => Signature::of_method("A", Conventions::LeetCode, callables.remove(0)).unwrap(),
        _ => Signature::of_class("A", Conventions::LeetCode, callables).unwrap(),
    }
}

fn arguments(signature: &Signature, text: &str) -> Vec<Value> {
    Cursor::new(text, Notation::Typed).arguments(signature).unwrap()
}

fn read(signature: &Signature, legend: &str, sentences: &str, example: &str) -> Understanding<Method> {
    let prose = InputProse { sentences: sentences.split(" | ").map(String::from).collect(), legend: legend.into() };
    understand(signature, &prose, &[arguments(signature, example)])
}

fn check(declarations: &str, legend: &str, table: &[(&str, &str, &str)]) {
    let signature = signature(declarations);
    let mut faults = Vec::new();
    for (sentences, valid, invalid) in table {
        let Understanding { described, unchecked, .. } = read(&signature, legend, sentences, valid);
        let admits = described.check(&arguments(&signature, invalid)).is_ok();
        let refusal = Generator::new(&described.schema).err();
        let is_right = unchecked.is_empty() && !admits && refusal.is_none();
        faults.extend((!is_right).then(|| {
            format!("{sentences}: {unchecked:?}, {admits}, {refusal:?}, {:?}", described.schema.written_rules)
        }));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn of_numbers_and_arrays() {
    check(
        "int f(int k, int[] a, int[] b)",
        "",
        &[
            ("k will be between 1 and 1,000,000,000 (10^9), inclusive.", "1 {} {}", "1000000001 {} {}"),
            ("k is less than the number of elements in a + 1", "1 {0} {}", "2 {0} {}"),
            ("a and b will each contain between 1 and 2 elements.", "1 {0} {0}", "1 {0} {0,0,0}"),
            ("Each element of a will be between 0 and k-1, inclusive.", "2 {1} {}", "2 {2} {}"),
            ("b will contain the same number of elements as a.", "1 {0} {0}", "1 {0} {}"),
            ("No two elements of a will be equal.", "1 {0,1} {}", "1 {1,1} {}"),
            ("a will contain N elements, where N is between 2 and 7, inclusive.", "1 {0,1} {}", "1 {0} {}"),
            (
                "Each element of b will be less than N, where N is the number of elements in a.",
                "1 {0,1} {1}",
                "1 {0} {1}",
            ),
            ("For each i, a[i] will be less than or equal to b[i].", "1 {0,1} {0,2}", "1 {0,3} {0,2}"),
            ("All points represented by a and b will be distinct.", "1 {0,0} {1,2}", "1 {0,0} {1,1}"),
            ("The elements of a will be in strictly ascending order.", "1 {0,1} {}", "1 {1,1} {}"),
            ("The sum of all elements of a will not exceed 2*k.", "1 {0,2} {}", "1 {1,2} {}"),
            ("1 <= n == a.length <= 2", "1 {0,1} {}", "1 {0,1,2} {}"),
            ("a.length == 2 * n | 1 <= n <= 2", "1 {0,1} {}", "1 {0,1,2} {}"),
            ("2 < 3*k <= a.length <= 50", "1 {0,0,0} {}", "2 {0,0,0} {}"),
            ("1 <= a.length <= 9 | a[0] == -1 | 0 <= a[i] < i for all 0 < i < a.length", "1 {-1,0} {}", "1 {-1,1} {}"),
            ("1 <= a.length <= 9 | 0 <= a[i], k <= 9 | k exists in a.", "1 {0,1} {}", "2 {0,1} {}"),
        ],
    );
}

#[test]
fn of_strings() {
    check(
        "int f(String[] grid, String s)",
        "",
        &[
            ("All elements of grid will have the same length.", "{ab,ba} a", "{ab,b} a"),
            ("Each character in each element of grid will be 'a', '-' or a space.", r#"{"a -"} a"#, "{ab} a"),
            ("s will consist of lowercase letters ('a'-'e') and digits only.", "{} e1", "{} f1"),
            ("s will contain between 1 and 2 lowercase letters, inclusive.", "{} ab", "{} abc"),
            (
                "Each element of grid will contain exactly M characters, where M is the number of elements in grid.",
                "{ab,ba} a",
                "{ab} a",
            ),
            ("Character i of element i of grid will be 'a'.", "{ab,ba} a", "{ab,bb} a"),
            ("Each element of grid will contain at least one 'a' or 'b'.", "{ac,b} a", "{ab,c} a"),
            ("There will be exactly two 'a' characters in grid.", "{ab,ba} a", "{ab,bb} a"),
            ("s will not contain leading or consecutive spaces.", r#"{} "a b""#, r#"{} "a  b""#),
            ("s is either \"up\" or \"down\".", "{} up", "{} own"),
            ("n == grid.length == grid[i].length | 1 <= n <= 9 | grid[i][j] == grid[j][i]", "{ab,ba} a", "{ab,aa} a"),
        ],
    );
}

#[test]
fn of_sizes_that_only_the_story_defines() {
    let legend = "You are given an m x n integer matrix field and a sorted array marks of length k.";
    check(
        "int f(int[][] field, int[] marks)",
        legend,
        &[
            ("1 <= m, n <= 2", "{{1,2}} {1}", "{{1,2,3}} {1}"),
            ("1 <= m, n <= 2", "{{1,2}} {1}", "{{1,2},{3}} {1}"),
            ("1 <= k <= 2", "{{1}} {1,2}", "{{1}} {1,2,3}"),
            ("1 <= k <= 2", "{{1}} {1,2}", "{{1}} {2,1}"),
        ],
    );
}

#[test]
fn of_names_that_the_signature_does_not_have() {
    check(
        "int f(int[][] matrix, int startTime)",
        "",
        &[
            ("1 <= arr.length <= 2", "{{1}} 1", "{{1},{1},{1}} 1"),
            ("0 <= start <= 5", "{{1}} 1", "{{1}} 6"),
            ("The number of rows in matrix is sz. | 1 <= sz <= 2", "{{1}} 1", "{{1},{1},{1}} 1"),
            ("There are at most 3 integers in all the matrix.", "{{1},{0,2}} 1", "{{1,1},{0,2}} 1"),
            ("matrix[i][j] != i", "{{1},{0,2}} 1", "{{1},{0,1}} 1"),
        ],
    );
}

#[test]
fn of_records_and_nodes() {
    let bounds = "1 <= n <= 9 | 0 <= from_i, to_i < n";
    check(
        "int f(int n, int[][] roads)",
        "There are n towns, and roads[i] = [from_i, to_i].",
        &[
            (&format!("{bounds} | There are no repeated roads."), "3 {{0,1},{1,2}}", "3 {{0,1},{1,0}}"),
            (&format!("{bounds} | roads represents a valid tree."), "3 {{0,1},{1,2}}", "3 {{0,1}}"),
            (&format!("{bounds} | All the pairs [from_i, to_i] are unique."), "3 {{0,1},{1,0}}", "3 {{0,1},{0,1}}"),
            (&format!("{bounds} | from_i < from_i+1"), "3 {{0,1},{1,0}}", "3 {{1,1},{1,0}}"),
        ],
    );
    check(
        "int f(TreeNode* root)",
        "",
        &[
            ("The number of nodes in the tree is in the range [1, 2].", "{1,2}", "{1,2,3}"),
            ("0 <= Node.val <= 5", "{1,2}", "{1,6}"),
            ("root is a valid binary search tree.", "{2,1}", "{1,2}"),
        ],
    );
}

#[test]
fn of_calls() {
    check(
        "A(); void push(int x); int pop(); int top()",
        "",
        &[
            (
                "At most 2 calls will be made to push, pop and top.",
                "{A,push} {{},{1}}",
                "{A,top,top,top} {{},{},{},{}}",
            ),
            (
                "Each test will call push with strictly increasing values of x.",
                "{A,push,top,push} {{},{1},{},{2}}",
                "{A,push,top,push} {{},{2},{},{2}}",
            ),
            ("At least one call will be made to top.", "{A,push,top} {{},{1},{}}", "{A,push} {{},{1}}"),
            (
                "pop and top will always be called on non-empty stacks.",
                "{A,push,top,pop} {{},{1},{},{}}",
                "{A,push,pop,top} {{},{1},{},{}}",
            ),
        ],
    );
}

#[test]
fn anything_doubtful_stays_text() {
    let signature = signature("int f(int n, int[] a, int[] b, String[] grid, String s)");
    for sentence in [
        "n will be between 3 and 9, inclusive.",
        "n will be between 1 and 9, inclusive, or will be lucky.",
        "n will be between 1 and 9, exclusive.",
        "n will be between 1 and M, inclusive.",
        "s will contain at least one letter that is found in grid.",
        "s is in the format \"HH:MM\".",
        "a and b will be distinct.",
        "Each element of a will be less than each element of b.",
        "All elements of a and grid will be distinct.",
        "Each element of b will be distinct.",
        "grid represents a maze.",
    ] {
        let understanding = read(&signature, "", sentence, "2 {0,1} {2,2} {ab,ba} a");
        assert_eq!(understanding.unchecked, [sentence]);
        assert!(understanding.described.schema.written_rules.is_empty(), "{sentence}");
    }
}
