//! Which line holds what.

use judge_value::arbitrary;
use proptest::prelude::*;

use crate::support::*;

#[test]
fn pictures_of_the_input() {
    for (input, constraints, sample, wanted) in [
        (r"$N$ $K$", r"$1 \le K \le N \le 2.5 \times 10^5$", "3 2", "N=1..25e4 K=1..N"),
        (
            r"$N$ | $A_0$ $A_1$ $\ldots$ $A_{N-1}$",
            r"$1 \le N \le 9$ | $|A_i| < 2^{4}$ | $A_i \ne A_j$ $(i \ne j)$",
            "2\n-3 4",
            "N=1..9; A[N]=-15..15 | distinct(A)",
        ),
        (
            r"$H$ $W$ | $c_{1,1}c_{1,2}\dots c_{1,W}$ | $\vdots$ | $c_{H,1}\dots c_{H,W}$",
            r"$H$ and $W$ are integers between $1$ and $9$. | $c_{i,j}$ is `#` or `S`. | There is exactly one `S` in the grid.",
            "2 2\n#S\n##",
            r##"H=1..9 W=1..9; repeat H { c=chars("#S", W) } | occurs(c, "S") == 1"##,
        ),
        (
            r"$N$ | $d_{1,2}$ $\ldots$ $d_{1,N}$ | $d_{2,3}$ $\ldots$ $d_{2,N}$ | $:$ | $d_{N-1,N}$",
            r"$2 \le N \le 9$ | $0 \le d_{i,j} \le 5$",
            "3\n1 2\n3",
            "N=2..9; repeat i in 1..N-1 { d[N-i]=0..5 }",
        ),
        (r"$N$ | $P_2$ $\ldots$ $P_N$", r"$2 \le N \le 9$ | $1 \le P_i < i$", "3\n1 2", "N=2..9; P[i in 2..N]=1..i-1"),
        (
            r"$T$ | $\mathrm{case}_1$ | $\vdots$ | $\mathrm{case}_T$ | Each case has this form: | $N$ | $S$",
            r"$1 \le T, N \le 9$ | $S$ is a string of length $N$ consisting of `0` and `1`. | The sum of $N$ over all cases is at most $20$.",
            "2\n2\n10\n1\n1",
            "T=1..9; repeat T {; N=1..9; S=chars(01, N); } | sum(N) <= 20",
        ),
        (
            r"$Q$ | $query_1$ | $\vdots$ | $query_Q$ | A query is one of these: | $1$ $l$ $r$ | $2$ $l$",
            r"$1 \le Q \le 9$ | $1 \le l \le r \le 7$",
            "2\n1 2 3\n2 5",
            "Q=1..9; repeat Q {; either {; 1 l=1..7 r=l..7; } or {; 2 l=1..7; }; }",
        ),
        (
            r"$N$ $M$ | $u_1$ $v_1$ | $\vdots$ | $u_M$ $v_M$",
            r"$2 \le N \le 9$ | $1 \le M \le \frac{N(N-1)}{2}$ | $1 \le u_i, v_i \le N$ | The graph is simple and connected.",
            "3 2\n1 2\n3 2",
            "N=2..9 M=1..N*(N-1)/2; repeat M { u=1..N v=1..N } | simple(u, v) | connected(N, u, v)",
        ),
        (
            r"$X$",
            r"$X$ is between $1$ and $9$, or $-1$. | $X + 1 \equiv 0 \pmod 2$",
            "3",
            "X=-1..9 | X >= 1 and X <= 9 or X == -1 | (X+1)%2 == 0",
        ),
        (r"$X$", r"$1 \le X < 10^{100}$", "12", r#"X=chars(0-9, 1..100) | matches(X, "[^0].*")"#),
        (r"$X$", r"$0 \le X \le 9$ | $X$ is a real number with at most two decimal places.", "1.5", "X=real(0..9, 2)"),
    ] {
        assert_eq!(shown(&read("", constraints, input, &[sample]).unwrap()), wanted);
    }
}

#[test]
fn descriptions_in_prose() {
    for (input, sample, wanted) in [
        (
            r"The first line has an integer $t$ ($1 \le t \le 5$) — the number of test cases. | The only line of each test case contains two even integers $a$ and $b$ ($2 \le a, b \le 8$, $a \ne b$).",
            "2\n2 4\n8 6",
            "t=1..5; repeat t { a=2..8 b=2..8 } | a%2 == 0 | b%2 == 0 | a != b",
        ),
        (
            r"The first line contains $n$ ($2 \le n \le 9$). The second line contains $n - 1$ distinct integers $w_2, \ldots, w_n$ ($1 \le w_i \le 50$), the weights.",
            "3\n7 1",
            "n=2..9; w[n-1]=1..50 | distinct(w)",
        ),
        (
            r"The first line contains integers $n$, $m$ ($1 \le n, m \le 9$). Then $n$ lines follow. Each line contains $m$ characters: `.` for grass, `x` for a stone.",
            "2 3\n.x.\nxx.",
            r#"n=1..9 m=1..9; repeat n { s=chars(".x", m) }"#,
        ),
        (
            r"The first line contains $t$ ($1 \le t \le 5$). Each test case consists of two integers $n$, $m$ ($1 \le n, m \le 8$). The sum of $n$ and the sum of $m$ over all test cases do not exceed $9$.",
            "2\n2 4\n1 3",
            "t=1..5; repeat t { n=1..8 m=1..8 } | sum(n) <= 9 | sum(m) <= 9",
        ),
        (
            r"The input has a string $s$ of length $n$ ($1 \le n \le 40$), consisting of lowercase Latin letters.",
            "owl",
            "s=chars(a-z, 1..40)",
        ),
        (
            r"The first line contains $n$ ($2 \le n \le 9$). Each of the next $n-1$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$). These edges form a tree. The last line contains two integers $u$, $v$ ($0 \le u < v \le 4$).",
            "3\n1 2\n1 3\n0 4",
            "n=2..9; repeat n-1 { u=1..n v=1..n }; u_2=0..3 v_2=u_2+1..4 | tree(n, u, v)",
        ),
        (
            r"The first line has $n$ ($1 \le n \le 9$). Each of the next $n$ lines starts with an integer $k_i$ ($0 \le k_i \le 3$). Then $k_i$ integers $a_{i,j}$ ($1 \le a_{i,j} \le n$) follow.",
            "2/0/2 1 2",
            "n=1..9; repeat n { k=0..3 a[k]=1..n }",
        ),
        (
            r"The first line has $q$ ($1 \le q \le 9$). Each of the next $q$ lines starts with an integer $t$. If $t = 1$, two integers $l$, $r$ ($1 \le l \le r \le 7$) follow. If $t = 2$, the line has a string $s$ ($|s| \le 3$) of lowercase letters.",
            "2/1 2 3/2 ab",
            "q=1..9; repeat q {; either {; 1 l=1..7 r=l..7; } or {; 2 s=chars(a-z, 1..3); }; }",
        ),
        (
            r"The input consists of at most $50$ test cases. Each test case is a line with two integers $a$ and $b$ ($1 \le a, b \le 9$). The input ends with a line of two zeros.",
            "1 2/3 4/0 0",
            "repeat 1..50 { a=1..9 b=1..9 }; 0 0",
        ),
    ] {
        assert_eq!(shown(&read("", "", input, &[sample]).unwrap()), wanted);
    }
}

#[test]
fn a_defeat_names_its_line_and_keeps_what_came_before() {
    let input = r"The first line has $n$ ($1 \le n \le 9$). The second line has $n$ integers $a_i$ ($0 \le a_i \le 5$). Then a poem follows.";
    let defeat = read("", "", input, &["2/1 2/owls at dusk/sleep"]).err().unwrap();
    assert!(defeat.cause.starts_with("line 3 of sample 1, \"owls at dusk\","), "{}", defeat.cause);
    assert_eq!(defeat.start.as_deref(), Some("n=1..9\na[n]=0..5"));
    assert!(read("", "", ONE, &["2", "2 3"]).err().unwrap().cause.starts_with("line 1 of sample 2"));
}

const PIECES: &[&str] = &[
    "$",
    "$n$",
    "$a_i$",
    "$a_1$",
    "$a_n$",
    r"$\ldots$",
    " | ",
    "(",
    ")",
    "{",
    "}",
    "_",
    "^",
    r"\le",
    r"\frac",
    "1",
    "10^{99}",
    "|",
    "`",
    " and ",
    ", ",
    " is ",
    " integers ",
    " lines ",
    "The first line contains ",
    "The next ",
    " sum of ",
    " distinct ",
    ". ",
    "—",
    "é",
];

proptest! {
    #![proptest_config(arbitrary::seeded())]

    #[test]
    fn whatever_is_made_of_noise_fits_the_sample(input in arbitrary::noise(PIECES), constraints in arbitrary::noise(PIECES)) {
        let input = format!("The first line contains $n$. {input}");
        for sample in ["2", "2\n3 4"] {
            if let Ok(understanding) = read("", &constraints, &input, &[sample]) {
                prop_assert!(understanding.described.read_text(sample).is_ok());
            }
        }
    }
}
