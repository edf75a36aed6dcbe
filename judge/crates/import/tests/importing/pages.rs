//! The statements of standard-input problems, in each form that people bring them in.

use insta::assert_snapshot;

use crate::support::*;

pub const PAGE: &str = r#"<!doctype html><html><head><title>x</title></head><body>
<span class="h2">B - Owls <a class="btn">Editorial</a></span>
<p>Time Limit: 3 sec / Memory Limit: 1024 MiB</p>
<span class="lang-ja"><h3>Sample Input 1</h3><pre>9</pre></span>
<span class="lang-en"><h3>Problem Statement</h3><p>Which owl is the oldest?</p>
<h3>Constraints</h3><ul><li><var>1 \leq N \leq 2 \times 10^5</var></li><li><var>-10^9 \leq A_i \leq 10^9</var></li></ul>
<h3>Input</h3><p>The input has the following format:</p>
<pre><var>N</var>
<var>A_1</var> <var>\ldots</var> <var>A_N</var>
</pre><h3>Output</h3><p>Print its age.</p>
<h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3><pre>3
1 5 2
</pre><h3>Sample Output 1</h3><pre>5
</pre><p>They sit like this:</p><pre>o O o</pre></span></body></html>"#;

pub const MARKDOWN: &str = r"# B - Owls

Time Limit: 3 sec / Memory Limit: 1024 MiB

## Constraints

- $1 \leq N \leq 2 \times 10^5$
- $-10^9 \leq A_i \leq 10^9$

## Input

> $N$
>
> $A_1$ $\ldots$ $A_N$

## Output

Print its age.

```input1
3
1 5 2
```

```output1
5
```

They sit like this:

```output1
o O o
```
";

/// As Chromium copies what KaTeX draws. `~` stands for a space of no width.
const KATEX: &str = "B - Owls Editorial\nTime Limit: 3 sec / Memory Limit: 1024 MiB\n\nProblem Statement\n\
    There are \nN\nN owls, of ages \nA\ni\nA \ni\n~\n .\n\nConstraints\n\
    1\n≤\nN\n≤\n2\n×\n10\n5\n1≤N≤2×10 \n5\n \n−\n10\n9\n≤\nA\ni\n≤\n10\n9\n−10 \n9\n ≤A \ni\n~\n ≤10 \n9\n \n\
    Input\nThe input has the following format:\n\nN\nN\nA\n1\nA \n1\n~\n  \n…\n… \nA\nN\nA \nN\n~\n \n\
    Output\nPrint its age.\n\nSample Input 1\nCopy\n3\n1 5 2\nSample Output 1\nCopy\n5\nOwl \n2\n2 wins.\n";

/// And what MathJax draws.
pub const MATHJAX: &str = "B. Owls\ntime limit per test\n3 seconds\nmemory limit per test\n1024 megabytes\n\
    input\nstandard input\noutput\nstandard output\nWhich owl is the oldest?\n\nInput\n\
    The first line contains an integer N\n (1≤N≤2⋅105\n) — the number of owls.\n\n\
    The second line contains N\n integers A1,A2,…,AN\n (−109≤Ai≤109\n).\n\nOutput\nPrint its age.\n\n\
    Example\nInputCopy\n3\n1 5 2\nOutputCopy\n5\nCodeforces (c) Copyright\n";

const DRAWN: &str = r#"<div class="problem-statement"><div class="header"><div class="title">B. Owls</div>
<div><div class="property-title">time limit per test</div>3 seconds</div>
<div><div class="property-title">memory limit per test</div>1024 megabytes</div></div>
<div class="input-specification"><div class="section-title">Input</div>
<p>The first line contains <span class="MathJax">N</span><script type="math/tex">N</script> ($$$1 \le N \le 200\,000$$$).</p>
<p>The second line contains <span class="tex-span"><i>N</i></span> integers <span class="tex-span"><i>A</i><sub><i>i</i></sub></span>
(<span class="tex-span">|<i>A</i><sub><i>i</i></sub>| &le; 10<sup>9</sup></span>).</p></div>
<div class="section-title">Output</div><p>Print its age.</p><div class="section-title">Example</div>
<div class="title">Input<div class="input-output-copier">Copy</div></div><pre><div>3</div><div>1 5 2</div></pre>
<div class="title">Output</div><pre>5<br/></pre></div>"#;

pub const SAMPLE: &str = "01.yaml\ninput: |\n  3\n  1 5 2\nexpected: |\n  5\n#";

#[test]
fn every_form_gives_the_same_problem() {
    let wanted = imported(PAGE);
    assert_snapshot!(wanted);
    let katex = KATEX.replace('~', "\u{200b}");
    for statement in [MARKDOWN, &katex, MATHJAX, DRAWN, &MATHJAX.replace('\n', "\r\n")] {
        let project = Project::empty();
        project.import(statement);
        let site = if statement.contains("per test") { "codeforces" } else { "atcoder" };
        assert!(wanted.replace("atcoder", site).ends_with(&project.stored()), "{}", project.stored());
        has(&project.import(PAGE), "b-owls: 0 added, 1 present");
    }
    has(&imported(&katex), "the prose after output 1 was left out");
}

#[test]
fn guesses_gaps_and_settings_are_named() {
    const STORY: &str = "Which owl is the oldest?";
    let judging = "it with an absolute error of at most 10−6\n. You may print each letter in any case. \
        If there are several answers, print any.";
    for (from, to, warning, keys) in [
        ("", "", "105 as 10^5, 109 as 10^9", "N=1..2e5"),
        ("2⋅105", "10300", "10300 as itself", "N=1..10300"),
        (" (−109≤Ai≤109\n)", "", "A has no upper bound", "N=1..2e5\n  A[N]=..\n"),
        ("1 5 2", "1 5", "no layout was written: line 2 of sample 1, \"1 5\",", "# layout: |\n#   N=1..2e5\n"),
        (STORY, "You are given the ages of an odd number of owls.", "not checked:\n  - You are", "unchecked_"),
        (STORY, "Given the ages, find an odd one.", "2 of 2 understood", "layout"),
        (STORY, "This is an interactive problem.", "0 added, 0 present\nwarning: it is interactive", "interactive"),
        ("its age.", judging, "needs a checker", "tolerance: 1e-6\nignore_case: true\nseveral_answers: true\n"),
    ] {
        let project = Project::empty();
        has(&project.import(&MATHJAX.replace(from, to)), warning);
        has(&project.read("cases/b-owls/problem.yaml"), keys);
    }
}

#[test]
fn a_description_before_the_examples_is_no_case() {
    has(&imported("Input\nA pair of owls.\nOutput\nThe older.\nExamples\nInput\n2 3\nOutput\n3\n"), "1 added");
}

#[test]
fn bare_blocks_are_cases() {
    has(&imported("Input:\n1 2\n\nOutput:\n3\n\nInput\n2 2\nOutput\n4\n"), "2 added");
    let labelled = stored("Input: line 1\nOutput: foo\nnote\nExplanation: So it is.");
    has(&labelled, "input: |\n  line 1\nexpected: |\n  foo\n  note\n#");
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let until = |text: &'static str, end: &str| text.split(end).next().unwrap().to_owned();
    let archive = "From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: multipart/related;\n\n--x\n\n";
    let story = "Owls hoot at night. ".repeat(10_000);
    for (source, cause) in [
        ("\n".into(), "it is empty"),
        (archive.to_owned() + PAGE, "MHTML"),
        ("Input\n1\nOutput\n1\nInput\n2\n".into(), "sample 2 has no output"),
        (until(PAGE, "\n</pre><p>They"), "sample 1 has a heading"),
        (until(MARKDOWN, "```\n\nThey"), "sample 1 has a heading"),
        ("Какая сова старше всех? Выведите её возраст.".into(), "it is in Russian"),
        (MATHJAX.replace("Which owl", &story), "more than 100 KB of prose"),
        (PAGE.replace("Which owl", &story), "more than 100 KB of prose"),
        (story + "\nInput: a = 1\nOutput: 1", "more than 100 KB of prose"),
    ] {
        let outcome = imported(&source);
        assert!(outcome.starts_with("error: ") && outcome.contains(cause), "{cause}: {outcome}");
    }
}

#[test]
fn another_language_gives_its_samples_and_limits() {
    let russian = "B. Совы\nограничение по времени на тест3 секунды\nограничение по памяти на тест1024 мегабайта\n\
        Какая сова старше всех?\nВходные данные\nДано число n.\nВыходные данные\nВыведите её возраст.\n\
        Пример\nВходные данныеСкопировать\n3\n1 5 2\nВыходные данныеСкопировать\n5\nПримечание\nЭто вторая сова.\n";
    let japanese = "B - Owls\n実行時間制限: 3 sec / メモリ制限: 1024 MB\n問題文\n最年長のフクロウは？\n入力\n整数が与えられる。\n\
        出力\n答えを書け。\n入力例 1\nCopy\n3\n1 5 2\n出力例 1\nCopy\n5\n二番目です。\n";
    let chinese = "# B - Owls\n时间限制 3.00s 内存限制 1024.00MB\n## 输入格式\n一些整数。\n## 输出格式\n最大的年龄。\n\
        ## 样例 #1\n### 样例输入 #1\n```\n3\n1 5 2\n```\n### 样例输出 #1\n```\n5\n```\n";
    for (statement, language) in [(russian, "Russian"), (japanese, "Japanese"), (chinese, "Chinese")] {
        let imported = imported(statement);
        has(&imported, &format!("it is in {language}"));
        has(&imported, SAMPLE);
        has(&imported, "time_limit: 3s\nmemory_limit: 1024MB\ncompare: unknown\n");
    }
    has(&stored(&russian.replace("её возраст", "любую из них")), "several_answers: true");
    has(&stored(&russian.replace("\n5\n", "\n5 1\n")), "several_answers: true");
    assert!(!stored(russian).contains("several_answers"));
}

#[test]
fn a_statement_tells_its_site() {
    let plain = PAGE.replace(" / Memory", ". Memory");
    let with_head = |tag: &str| plain.replace("</head>", &format!("{tag}</head>"));
    for (statement, site) in [
        (PAGE.into(), Some("atcoder")),
        (MARKDOWN.into(), Some("atcoder")),
        (plain.replace("has the following", "is given from Standard Input in the following"), Some("atcoder")),
        (MATHJAX.into(), Some("codeforces")),
        (with_head(r#"<meta content="https://atcoder.jp/contests/x" property="og:url">"#), Some("atcoder")),
        (with_head(r#"<link rel="canonical" href="https://open.kattis.com/problems/owls">"#), Some("kattis")),
        (with_head(r#"<link rel="stylesheet" href="https://codeforces.com/a.css">"#), None),
        (plain.replace("Which owl", "Which owl on AtCoder"), None),
    ] {
        let problem = stored(&statement);
        assert_eq!(problem.lines().find_map(|line| line.strip_prefix("conventions: ")), site, "{statement}");
    }
}
