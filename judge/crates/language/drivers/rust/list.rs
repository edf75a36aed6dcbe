//! Reads and writes a list. The node type may be the submission's own.

use crate::judge_driver::{Answer, Argument, Input, Output};
use crate::ListNode;

pub type List = Option<Box<ListNode>>;

impl Argument<List> for List {
    fn read(input: &mut Input) -> Self {
        let nodes: Vec<[u64; 2]> = (0..input.word()).map(|_| [input.word(), input.word()]).collect();
        nodes.into_iter().rev().fold(None, |next, [val, _]| Some(Box::new(ListNode { val: val as i32, next })))
    }
}

impl Answer<List> for List {
    fn write(&self, output: &mut Output) {
        let nodes = std::iter::successors(self.as_ref(), |node| node.next.as_ref());
        output.word(nodes.clone().count() as u64);
        for (next, node) in (1..).zip(nodes) {
            output.word(node.val as u64);
            output.word(if node.next.is_some() { next } else { u64::MAX });
        }
    }
}
