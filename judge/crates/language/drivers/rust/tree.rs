//! Reads and writes a tree. The node type may be the submission's own.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::judge_driver::{Answer, Argument, Input, Output};
use crate::TreeNode;

pub type Tree = Option<Rc<RefCell<TreeNode>>>;

impl Argument<Tree> for Tree {
    fn read(input: &mut Input) -> Self {
        let blank = |_| Rc::new(RefCell::new(TreeNode { val: 0, left: None, right: None }));
        let nodes: Vec<_> = (0..input.word()).map(blank).collect();
        for node in &nodes {
            let mut node = node.borrow_mut();
            node.val = input.word() as i32;
            node.left = nodes.get(input.word() as usize).cloned();
            node.right = nodes.get(input.word() as usize).cloned();
        }
        nodes.first().cloned()
    }
}

impl Answer<Tree> for Tree {
    fn write(&self, output: &mut Output) {
        let mut nodes: Vec<_> = self.iter().cloned().collect();
        let mut positions: HashMap<_, u64> = nodes.iter().map(|root| (Rc::as_ptr(root), 0)).collect();
        let mut words = Vec::new();
        while let Some(node) = nodes.get(words.len() / 3).cloned() {
            let node = node.borrow();
            words.push(node.val as u64);
            for child in [&node.left, &node.right] {
                words.push(child.as_ref().map_or(u64::MAX, |child| {
                    *positions.entry(Rc::as_ptr(child)).or_insert_with(|| {
                        nodes.push(child.clone());
                        nodes.len() as u64 - 1
                    })
                }));
            }
        }
        output.word(nodes.len() as u64);
        words.into_iter().for_each(|word| output.word(word));
    }
}
