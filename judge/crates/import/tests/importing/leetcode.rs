//! LeetCode's statements, in each form and with each language's code.

use insta::assert_snapshot;

use crate::support::*;

const COPIED: &str = "9001. Lantern Pairs
Medium
Topics

Given an array glow, sorted in non-decreasing order, list each pair of places that holds k. Return the answer in any order.

Example 1:

Input: glow = [1,2,2], k = 3
Output: [[0,1],[0,2]]
Explanation: Both hold 3.
Example 2:

Input: glow = [5], k = 0
Output: []

Constraints:

1 <= glow.length <= 105
-231 <= glow[i] <= 231 - 1
0 <= k <= 2 * 104

Follow up: Is it quick?
";

pub const HTML: &str = r#"<h1>9001. Lantern Pairs</h1><p>Given an array <code>glow</code>, <b>sorted in non-decreasing order</b>,
list each pair of places that holds <code>k</code>. Return the answer in <strong>any order</strong>.</p>
<p><strong class="example">Example 1:</strong></p><pre>
<strong>Input:</strong> glow = [1,2,2], k = 3
<strong>Output:</strong> [[0,1],[0,2]]
<strong>Explanation:</strong> Both hold 3.</pre>
<p><strong class="example">Example 2:</strong></p><div class="example-block">
<p><strong>Input:</strong> <span class="example-io">glow = [5], k = 0</span></p>
<p><strong>Output:</strong>&nbsp;<span class="example-io">[]</span></p></div>
<p><strong>Constraints:</strong></p><ul><li><code>1 &lt;= glow.length &lt;= 10<sup>5</sup></code></li>
<li><code>-2<sup>31</sup> &lt;= glow[i] &lt;= 2<sup>31</sup> - 1</code></li><li><code>0 &lt;= k &lt;= 2 * 10<sup>4</sup></code></li></ul>"#;

const MARKDOWN: &str = r"# 9001. Lantern Pairs

Given an array `glow`, **sorted in non-decreasing order**, list each pair of places that holds `k`. Return the answer in **any order**.

**Example 1:**

```
Input: glow = [1,2,2], k = 3
Output: [[0,1],[0,2]]
Explanation: Both hold 3.
```

**Example 2:**

> **Input:** glow = \[5\], k = 0
> **Output:** \[\]

**Constraints:**

- `1 <= glow.length <= 10^5`
- `-2<sup>31</sup> <= glow[i] <= 2<sup>31</sup> - 1`
* `0 <= k <= 2 * 10^4`
";

pub const STARTERS: [(&str, &str); 4] = [
    (
        "cpp",
        "class Solution {\npublic:\n    vector<vector<int>> lanternPairs(vector<int>& glow, int k) {\n        \n    }\n};",
    ),
    ("java", "class Solution {\n    public List<List<Integer>> lanternPairs(int[] a, int k) {\n    }\n}"),
    ("py", "class Solution:\n    def lanternPairs(self, glow: List[int], k: int) -> List[List[int]]:\n        "),
    ("rs", "impl Solution {\n    pub fn lantern_pairs(glow: Vec<i32>, k: i32) -> Vec<Vec<i32>> {\n    }\n}"),
];

const PROBLEM: &str = r#"format: 1
conventions: leetcode
class: Solution
signature: vector<vector<int>> lanternPairs(vector<int> glow, int k)
time_limit: 2s
memory_limit: 256MB
compare: any-order
constraints:
  glow: {count: 1..100000, range: -2147483648..2147483647}
  k: {range: 0..20000}
rules:
  - "sorted(glow)"
"#;

/// The problem.yaml of a statement with one example, from its signature on, without the limits.
fn problem(method: &str, legend: &str, example: &str, constraints: &[&str]) -> String {
    let text = format!("{legend}\n\nExample 1:\n{example}\n\nConstraints:\n{}\n\n{method}", constraints.join("\n"));
    let stored = stored(&text);
    let lines = stored.split_once("problem.yaml\n").unwrap().1.lines().skip(3);
    Vec::from_iter(lines.filter(|line| !line.contains("_limit")).map(str::trim)).join("\n")
}

pub fn cpp(method: &str) -> String {
    format!("class Solution {{\npublic:\n    {method} {{\n    }}\n}};")
}

#[test]
fn every_form_and_language_gives_one_problem() {
    let first = "note: \"Both hold 3.\"\ninput:\n  glow: [1, 2, 2]\n  k: 3\nexpected: [[0, 1], [0, 2]]\n";
    for (language, code) in STARTERS {
        let wanted = match language {
            "py" => PROBLEM.replace("time_limit", "long_results: true\ntime_limit"),
            "java" => PROBLEM.replace("vector<vector<int>>", "List<List<Integer>>").replace("vector<int>", "int[]"),
            _ => PROBLEM.into(),
        };
        for statement in [COPIED, HTML, MARKDOWN] {
            let with_code = format!("{statement}\n\n{code}").replace('\n', "\r\n");
            for (source, code) in [(statement, Some(code)), (&with_code, None)] {
                let project = Project::with(&[("a.txt", source)]);
                has(&project.import_file("a.txt", None, code), "2 added, 0 present, 3 of 3 understood");
                assert_eq!(project.read("cases/lantern-pairs/problem.yaml"), wanted, "{source}");
                assert_eq!(project.read("cases/lantern-pairs/archived/01.yaml"), first);
            }
        }
    }
}

#[test]
fn a_second_import_adds_to_the_problem_with_that_title_alone() {
    let project = Project::empty();
    let with_code = format!("{COPIED}\n{}", STARTERS[0].1);
    has(&project.import(COPIED), "give --signature FILE");
    has(&project.import(&with_code), "105 as 10^5");
    has(&project.import(COPIED), "lantern-pairs: 0 added, 2 present");
    let sequel = with_code.replace("Lantern Pairs", "Lantern Pairs II").replace("[[0,1],[0,2]]", "[]");
    has(&project.import(&sequel), "lantern-pairs-ii (new)");
}

#[test]
fn constraints_reach_grids_trees_edges_and_calls() {
    let grid = problem(
        &cpp("double f(vector<vector<char>>& grid, int c)"),
        "Owls.",
        "Input: grid = [[\"#\"]], c = 0\nOutput: 0.50000",
        &["m == grid.length", "n == grid[i].length", "1 <= m, n <= 30", "grid[i][j] is '#' or '.'.", "0 <= c < n"],
    );
    let tree = problem(
        &cpp("int f(TreeNode* root)"),
        "Given the root of a binary search tree, prune it.",
        "Input: root = [2,1]\nOutput: 1",
        &[
            "The number of nodes in the tree is in the range [0, 104].",
            "-9 <= Node.val <= 9",
            "All the values in the tree are unique.",
        ],
    );
    let edges = problem(
        &cpp("int f(int n, vector<vector<int>>& roads)"),
        "Towns form a tree, where roads[i] = [ai, bi, costi].",
        "Input: n = 2, roads = [[0,1,5]]\nOutput: 1",
        &["2 <= n <= 50", "roads.length == n - 1", "roads[i].length == 3", "0 <= ai, bi < n", "1 <= costi <= 9"],
    );
    let calls = problem(
        "class Jar:\n    def __init__(self, size: int):\n    def drop(self, coin: int) -> None:\n    def peek(self) -> int:\n",
        "Design a jar.",
        "Input\n[\"Jar\", \"drop\"]\n[[2], [3]]\nOutput\n[null, null]",
        &["1 <= size <= coin <= 99", "At most 104 calls will be made to drop and peek.", "The owls are awake."],
    );
    assert_snapshot!([grid, tree, edges, calls].join("\n\n"));
}

#[test]
fn a_parameter_in_a_formula_may_have_an_english_name() {
    for name in ["points", "digits", "values", "size", "total"] {
        let method = cpp(&format!("int f(int {name}, int k)"));
        let example = format!("Input: {name} = 2, k = 1\nOutput: 4");
        let yaml = problem(&method, "Count.", &example, &[&format!("0 <= {name} <= 9"), &format!("1 <= k <= {name}")]);
        assert!(yaml.ends_with(&format!("{name}: {{range: 0..9}}\nk: {{range: 1..{name}}}")), "{yaml}");
    }
}

/// The setting, the statement's words, and its example's output.
const JUDGING: &str = "\
any-order-nested       | List the subsets. Return them in any order. | [[1],[1,2]]
any-order              | List the subsets, shuffled. Return them in any order. | [[2,1],[1,2]]
any-order-nested       | Return all links in any order. | [[1,2]] / Explanation: [[2,1]] is also accepted.
any-order              | Owls live in groups. Return the triplets [id, age, nest] in any order. | [[1,2,3]]
any-order-maybe-nested | Return the flocks. You may return them in any order. | [[1,2]]
any-order-inner        | Find the old and the young. You can return the ids of the owls in any order. | [[1],[2,3]]
any-order-inner        | answer[0] is the old, and answer[1] the young. The lists may be returned in any order. | [[1],[2]]
any-order-nested       | Return the flocks in any order, and the owls within each flock too. | [[1],[2,3]]
several                | Return the nests, sorted by height. Return them in any order that meets this. | [[1,2]]
several                | Return the owls by age. Owls with the same age may be returned in any order. | [1,2]
any-order              | Return the oldest. If there is a tie, return all of them in any order. | [1,2]
unknown                | Return all owls that hoot. | [1,2]
exact                  | Return all owls that hoot, sorted by age. | [1,2]
several                | Rearrange the owls so that none quarrel. If they cannot be, give up. | [1,2]
several                | Return the k owls with the largest wings. | [1,2]
unknown                | Return the k owls with the largest wings. Ties go to the older. | [1,2]
several                | Find any seating with no quarrel. | [1,2]
several, or []         | Return any seating, or an empty array if there is none. | [1]
exact                  | You may visit the owls in any order. List their nests. | [[1]]
several                | If there are multiple answers, return any of them. | [[1]]
exact                  | Swap them in any order, and return the smallest result. | [[1]]
exact                  | Return the ages after feeding the owls in any order. | [1]
exact                  | Return the lexicographically smallest array if the swaps can be applied in any order. | [1]
exact                  | Swap in any order to get the result. Return the lexicographically smallest array. | [1]
exact                  | The ids may appear in any order. Return answer, where answer[i] is the age of owl i. | [1]
unknown                | Return the final array. The ages are not sorted and appear in arbitrary order. | [1]
unknown                | Return the ages of the owls fed and counted in any order. | [1]
unknown                | Return the ages that remain if the owls leave in any order. | [1]
unknown                | Return the result of the swaps in any order. | [1]
unknown                | Return the ages. The order does not matter. | [1]
any-order              | Return the missing ages in any order. | [1]
any-order              | Return all owls that hoot, in any order. | [1]
any-order              | Feed them in any order, and return the answer in any order. | [1]
any-order              | List the owls. The order of the output does not matter. | [1]
any-order-maybe-nested | Return all the ways to cut n into groups of digits. You may return the answer in any order. | [[1,2]]
exact                  | Only one valid answer exists. | [[1]]
exact                  | An owl picks a nest at random. Return the number of outcomes. | 1
";

#[test]
fn the_statement_says_how_answers_are_judged() {
    for row in JUDGING.lines() {
        let [setting, legend, output] = Vec::from_iter(row.split(" | "))[..] else { panic!("{row}") };
        let wanted = match setting.trim() {
            "exact" => String::new(),
            "several" => "several_answers: true".into(),
            "several, or []" => "several_answers: true\nno_answer: \"[]\"".into(),
            compare => format!("compare: {compare}"),
        };
        let depth = output.chars().take_while(|&sign| sign == '[').count();
        let method = cpp(&format!("{} f(int n)", ["int", "vector<int>", "vector<vector<int>>"][depth]));
        let yaml = problem(&method, legend, &format!("Input: n = 2\nOutput: {}", output.replace(" / ", "\n")), &[]);
        assert_eq!(Vec::from_iter(yaml.lines().skip(1)).join("\n"), wanted, "{legend}");
    }
}

#[test]
fn a_condition_that_only_the_story_states_is_listed() {
    let is_listed = |legend: &str| {
        let bounds = ["1 <= a.length <= 9", "0 <= a[i] <= 9"];
        let yaml = problem(&cpp("int f(vector<int>& a)"), legend, "Input: a = [1,1,2]\nOutput: 2", &bounds);
        yaml.contains(&format!("unchecked_constraints:\n- \"{legend}\""))
    };
    assert!(is_listed("You are given ages a, of which all except one come in pairs."));
    assert!(is_listed("You are given an array a with the following properties:"));
    assert!(is_listed("One owl of a full row was removed."));
    assert!(is_listed("The oldest owl is guaranteed to be the only one of its age."));
    assert!(!is_listed("Given a sorted array a, return its longest palindrome."));
    let strict = "Given an array a sorted in strictly increasing order, count it.";
    let yaml = problem(&cpp("int f(vector<int>& a)"), strict, "Input: a = [1,2]\nOutput: 2", &[]);
    assert!(yaml.contains("increasing"), "{yaml}");
}

#[test]
fn what_is_promised_of_the_input_is_kept_or_listed() {
    let legend =
        "Given the root of a binary search tree with duplicates, count its owls. You may assume that owls sleep.";
    let constraints = ["s consists of digits, symbols and spaces.", "Note:", "a does not have leading zeros."];
    let example = "Input: root = [2,1], s = \"1+\", a = [1,0]\nOutput: 1";
    let yaml = problem(&cpp("int f(TreeNode* root, string s, vector<int>& a)"), legend, example, &constraints);
    let rest = "rules:\n- \"count(a) > 1 implies a[0] != 0\"\n- \"sorted(root)\"\nunchecked_constraints:\n- \"You may assume that owls sleep.\"";
    assert!(yaml.contains("0-9:;<=>?@") && yaml.ends_with(rest), "{yaml}");
}

#[test]
fn pythons_types_are_settled_by_the_statement() {
    let code = "class Solution:\n    def f(self, board: List[List[str]], words: List[str], n: int) -> int:\n";
    let example = "Input: board = [[\"a\"]], words = [\"a\"], n = 1\nOutput: 5000000000";
    let yaml = problem(code, "Owls.", example, &["1 <= words[i].length <= 9", "1 <= n <= 1015"]);
    assert!(
        yaml.starts_with("signature: long long f(vector<vector<char>> board, vector<string> words, long long n)"),
        "{yaml}"
    );
}

#[test]
fn a_python_parameter_is_long_where_its_bounds_pass_an_int() {
    let code = "class Solution:\n    def f(self, a: List[List[int]], n: int, k: int) -> bool:\n";
    let example = "Input: a = [[1,2]], n = 2, k = 1\nOutput: true";
    for (constraint, parameters) in [
        ("1 <= k <= 5 * 10^9", "vector<vector<int>> a, int n, long long k"),
        ("-10^12 <= k <= 9", "vector<vector<int>> a, int n, long long k"),
        ("1 <= k <= n * (n + 1) / 2", "vector<vector<int>> a, int n, long long k"),
        ("k is an owl's age, which never gets to 10^15.", "vector<vector<int>> a, int n, long long k"),
        ("0 <= a[i][1] <= 2^32 - 1", "vector<vector<long long>> a, int n, int k"),
        ("-2^31 <= k <= 2^31", "vector<vector<int>> a, int n, int k"),
    ] {
        let yaml = problem(code, "Owls.", example, &["1 <= n <= 10^5", "a[i].length == 2", constraint]);
        assert!(yaml.starts_with(&format!("signature: bool f({parameters})")), "{constraint}\n{yaml}");
    }
}

#[test]
fn odd_layouts_and_strings_are_read_as_they_are() {
    let text = "Owls.\nExample 1:\nInput: rows =\n[\n [\"<div> **a**  b\"]\n]\nOutput: 1\nConstraints:\n1 <= rows.length <= 210\n\
        class Solution:\n    def f (self, rows: List[List[str]]) -> int:\n";
    let imported = imported(text);
    has(&imported, "210 as itself (not a power)");
    has(&imported, "rows: [[\"<div> **a**  b\"]]");
}

#[test]
fn what_cannot_be_judged_is_refused_by_name() {
    for (method, example, cause) in [
        ("int f(Node* root)", "Input: root = [1,null,3]\nOutput: 2", "unknown type \"Node\""),
        ("int f(TreeNode* root, TreeNode* p)", "Input: root = [1], p = 1\nOutput: 2", "named by its value"),
        ("bool f(ListNode* head)", "Input: head = [1], pos = 0\nOutput: true", "pos is no argument"),
        ("int f(vector<int>& a)", "Input: a = [1,1]\nOutput: 1, a = [1,_]", "a.txt:5: unexpected"),
        ("int f(vector<int>& a)", "Input: a = [1,1]\nOutput: 1\nExample 2:\nInput: a = [1,", "a.txt:7"),
        ("int f(int a)", "Input: a = 1\nOutput: 1\nExample 2:\nImput: a = 2\nOutput: 1", "a.txt:8: this Output"),
    ] {
        let project = Project::with(&[("a.txt", &format!("Owls.\n\nExample 1:\n{example}"))]);
        has(&project.import_file("a.txt", None, Some(&cpp(method))), cause);
        assert_eq!(project.stored(), "");
    }
}
