//! A sentence is read, or passed over as an explanation or a permission, or listed.

use crate::support::*;

const INPUT: &str = r"The first line has $n$ ($1 \le n \le 9$). The second line has $n$ integers $h_i$ ($1 \le h_i \le 9$) — the heights.";
const PLAIN: &str = "n=1..9; h[n]=1..9";

fn after(sentence: &str) -> String {
    shown(&read("", "", &format!("{INPUT} {sentence}"), &["2/1 2"]).unwrap())
}

#[test]
fn explanations_and_permissions_are_passed_over() {
    let sentences = [
        "Here $h_i$ denotes the height of owl $i$.",
        "Two owls may have the same height.",
        "The values can be repeated.",
        "It is possible for two owls to have the same height.",
        "The heights are not necessarily distinct.",
        "It is not guaranteed that an answer exists.",
        "It is not guaranteed that all $h_i$ are distinct.",
        "`#` stands for a wall.",
        "Hacks are disabled.",
        "The array might contain duplicate elements.",
        "Several owls can sit on one branch.",
        "There are no other constraints.",
        "The owls are numbered from $1$ to $n$.",
        "If $h_i = 1$, the $i$-th owl sleeps.",
        "It can be shown that an answer always exists.",
        "Use a 64-bit type.",
    ];
    assert_eq!(Vec::from_iter(sentences.into_iter().filter(|sentence| after(sentence) != PLAIN)), [""; 0]);
}

#[test]
fn a_rule_may_look_like_a_permission_or_follow_one() {
    for sentence in [
        "The heights may not be repeated.",
        "The heights cannot coincide.",
        "No two owls have the same height.",
        "The heights may be large and are distinct.",
        "It is not guaranteed that the heights are sorted, but they are distinct.",
    ] {
        assert_eq!(after(sentence), format!("{PLAIN} | distinct(h)"), "{sentence}");
    }
}

#[test]
fn what_no_rule_can_say_is_listed() {
    let sentences = [
        "It is guaranteed that the answer fits in a 32-bit integer.",
        "It is guaranteed that it is possible to make all owls happy.",
        "It is possible to split the owls into two equal groups.",
        "The array can be split into two parts with equal sums.",
        "Each owl can see at most one other.",
        "An owl may not be taller than its mother.",
        "The heights can only be lucky.",
        "All test cases have an answer.",
        "The heights represent a mountain.",
        "The heights are in the format `hh:mm`.",
        "The $i$-th owl is not shorter than its nest.",
        "Some owl is a giant.",
        "The heights are pairwise coprime.",
        "The heights are not sorted in descending order.",
        "The heights may be equal unless the owls are adjacent.",
        "Neighbouring heights may differ by up to 2.",
        "The owls are numbered from the shortest to the tallest.",
        "The last owl is the tallest.",
        "The heights follow a pattern.",
        "The heights form a mountain.",
        "Every owl is reachable from the root.",
        "If $n = 2$, then the array has no peak.",
        "The $i$-th owl is taller than the previous one.",
        "The product of the heights fits in long long.",
        "No two adjacent heights are both even.",
        r"The heights are a permutation of the integers from $-2^{126} - 2^{126}$ to $1$.",
        "It is possible for the owls to reach the nest.",
        "It is possible to have a total height of $n$ or more.",
        "There are at least $n$ free nests in total.",
        "The owls are given in order of their age.",
        "Two owls may have the same height, but three may not.",
        r"$h_i + h_j \le 9$",
        r"$h_1 + \dots + h_{n-1} \le 50$",
    ];
    let is_lost = |sentence: &&str| !after(sentence).starts_with(&format!("{PLAIN} | ? "));
    assert_eq!(Vec::from_iter(sentences.into_iter().filter(is_lost)), [""; 0]);
}

#[test]
fn a_sentence_on_a_known_line_is_no_new_line() {
    let input = r"The first line has $n$ ($1 \le n \le 9$). Each of the next $n$ lines has a string of $n$ characters, each `.` or `#`. Each row contains at least one character `.`.";
    assert_eq!(fault(&read("", "", input, &["2/.#/#."]).unwrap(), "2/../##"), None);
}

#[test]
fn what_several_values_are_called_does_not_say_which_of_them_differ() {
    let input = r"The first line has $n$ ($1 \le n \le 9$). Each of the next $n$ lines has $l$ and $r$ ($1 \le l, r \le 9$) — the ends of a road.";
    for sentence in ["All the ends are distinct.", "All 2n endpoints are distinct.", "All the weights are distinct."] {
        let understanding = read("", "", &format!("{input} {sentence}"), &["2/1 2/3 4"]).unwrap();
        assert_eq!(shown(&understanding), format!("n=1..9; repeat n {{ l=1..9 r=1..9 }} | ? {sentence}"));
    }
}

#[test]
fn nothing_is_adopted_that_a_sample_breaks() {
    let understanding = read("", r"$1 \le N \le 9$ | $1 \le A_i \le 5$", ARRAY, &["1/6"]).unwrap();
    assert_eq!(shown(&understanding), "N=1..9; A[N]=.. | ? 1 ≤ A_i ≤ 5");
}

#[test]
fn the_story_counts_too() {
    let input = r"$N$ | $P_1$ $\ldots$ $P_N$ | $S$";
    let constraints = r"$1 \le N \le 9$ | $1 \le P_i \le N$ | $S$ consists of digits.";
    let story = r"You get a permutation $P$ and a string $S$ of length $N$. It is guaranteed that an owl can fly.";
    let wanted = "N=1..9; P[N]=1..N; S=chars(0-9, N) | permutation(P) | ? It is guaranteed that an owl can fly.";
    assert_eq!(shown(&read(story, constraints, input, &["2/2 1/07"]).unwrap()), wanted);
    let convex =
        shown(&read("You are given a convex polygon.", r"$1 \le N, X_i, Y_i \le 9$", ROWS, &["1/1 1"]).unwrap());
    assert!(convex.ends_with(" | ? You are given a convex polygon."), "{convex}");
}

#[test]
fn what_a_tree_implies_is_said_of_the_other_edges() {
    let input = r"$N$ $M$ | $a_1$ $b_1$ | $\vdots$ | $a_{N-1}$ $b_{N-1}$ | $c_1$ $d_1$ | $\vdots$ | $c_M$ $d_M$";
    let constraints = r"$2 \le N, M \le 9$ | $1 \le a_i, b_i, c_i, d_i \le N$ | $G$ has no multiple edges.";
    let understanding = read("", constraints, input, &["3 2/1 2/2 3/1 2/1 3"]).unwrap();
    assert_eq!(fault(&understanding, "2 2/1 2/1 2/2 1"), None);
}

#[test]
fn a_graph_is_only_what_the_statement_says_it_is() {
    let input = r"$N$ | $L_1$ $R_1$ | $\vdots$ | $L_{N-1}$ $R_{N-1}$ | $u_1$ $v_1$ | $\vdots$ | $u_{N-1}$ $v_{N-1}$";
    let with = |story| {
        shown(&read(story, r"$2 \le N \le 9$ | $1 \le L_i, R_i, u_i, v_i \le N$", input, &["2/1 2/1 2"]).unwrap())
    };
    assert!(with("You are given a tree.").ends_with("} | tree(N, u, v)"), "{}", with("You are given a tree."));
    assert!(with("Determine whether the graph is a tree.").ends_with('}'));
}
