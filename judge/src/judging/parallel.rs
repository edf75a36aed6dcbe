//! Works in parallel, and hands results over in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;

use anyhow::Result;

struct Queue<I, R, C> {
    items: std::iter::Enumerate<I>,
    /// Results that came before their turn.
    early: BTreeMap<usize, Result<R>>,
    turn: usize,
    consume: C,
    ended: Option<Result<()>>,
}

/// Runs `work` on each item, a thread for each worker, until `consume` breaks or anything fails.
///
/// Errors wait their turn too, so what happens does not depend on the number of workers.
pub fn in_order<W: Send, T, R: Send>(
    workers: &mut [W],
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) -> Result<R> + Sync,
    consume: impl FnMut(R) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let queue = Mutex::new(Queue { items: items.enumerate(), early: BTreeMap::new(), turn: 0, consume, ended: None });
    let serve = |worker: &mut W| {
        let mut finished = None;
        // Whoever finishes also consumes, which spares waking another thread for every case.
        while let Some((index, item)) = queue.lock().ok().and_then(|mut queue| queue.exchange(finished.take())) {
            finished = Some((index, work(worker, item)));
        }
    };
    std::thread::scope(|scope| {
        if let Some((first, others)) = workers.split_first_mut() {
            others.iter_mut().for_each(|worker| drop(scope.spawn(|| serve(worker))));
            serve(first);
        }
    });
    queue.into_inner().expect("a panic ends the scope above").ended.unwrap_or(Ok(()))
}

impl<I: Iterator, R, C: FnMut(R) -> Result<ControlFlow<()>>> Queue<I, R, C> {
    /// Takes a result, and gives the next item.
    fn exchange(&mut self, finished: Option<(usize, Result<R>)>) -> Option<(usize, I::Item)> {
        self.early.extend(finished);
        while self.ended.is_none() {
            let Some(result) = self.early.remove(&self.turn) else { return self.items.next() };
            self.turn += 1;
            match result.and_then(&mut self.consume) {
                Ok(ControlFlow::Continue(())) => {}
                stop => self.ended = Some(stop.map(drop)),
            }
        }
        None
    }
}
