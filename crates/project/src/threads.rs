//! Work on threads, with results in order.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, mpsc};
use std::thread;

use crate::cache::lock;

/// How many groups the threads may run ahead of a slow one, which bounds the results that wait in memory.
const MOST_AHEAD: usize = 64;

const MOST_THREADS: usize = 512;
/// In the units of `weight`.
const LARGEST_GROUP: usize = 16;

/// As much as the main thread has on Linux and macOS.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on groups of items, and hands the results to `take` on this thread, in order, until that fails.
///
/// An ordinary item has a `weight` of 1. Much heavier ones start first, so that no thread is left alone with one.
pub(crate) fn in_order<T: Sync, R: Send, E>(
    items: &[T],
    jobs: Option<NonZeroUsize>,
    weight: impl Fn(&T) -> usize,
    work: impl Fn(&[T]) -> Vec<R> + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let threads = match items.len() {
        0 | 1 => 1,
        count => jobs
            .or_else(|| thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(count)
            .min(MOST_THREADS),
    };
    let groups = groups(items, threads, &weight);
    let mut take = |results: Vec<R>| results.into_iter().try_for_each(&mut take);
    if threads == 1 {
        return groups.iter().try_for_each(|group| take(work(group)));
    }
    let (ask, asked) = mpsc::channel::<usize>();
    let asked = Mutex::new(asked);
    thread::scope(|scope| {
        // Both ends are dropped as this closure returns, which stops the threads.
        let (ask, (answer, answers)) = (ask, mpsc::channel());
        let start = |_: &usize| {
            let (answer, asked, work, groups) = (answer.clone(), &asked, &work, &groups);
            let serve = move || {
                while let Ok(index) = { lock(asked).recv() } {
                    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(groups[index])));
                    if answer.send((index, result)).is_err() {
                        break;
                    }
                }
            };
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, serve).is_ok()
        };
        if (0..threads).take_while(start).count() == 0 {
            return groups.iter().try_for_each(|group| take(work(group)));
        }
        let most_ahead = MOST_AHEAD.max(4 * threads);
        let weights: Vec<usize> = groups.iter().map(|group| group.iter().map(&weight).sum()).collect();
        // The heavy ones must leave room for the group that is due.
        let mut unasked = starting_order(&weights, most_ahead / 2).into_iter();
        let mut ask_for = |count: usize| unasked.by_ref().take(count).all(|index| ask.send(index).is_ok());
        ask_for(most_ahead);
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (index, result) in answers.iter().take(groups.len()) {
            early.insert(index, result);
            while let Some(result) = early.remove(&next) {
                take(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))?;
                next += 1;
                ask_for(1);
            }
        }
        Ok(())
    })
}

/// Groups get smaller towards the end, so that the threads finish together.
fn groups<T>(mut items: &[T], threads: usize, weight: impl Fn(&T) -> usize) -> Vec<&[T]> {
    let next = || {
        let (limit, mut total) = ((items.len() / (8 * threads)).min(LARGEST_GROUP), 0);
        let fits = |item: &&T| {
            total += weight(item);
            total <= limit
        };
        items.split_off(..items.iter().take_while(fits).count().max(1))
    };
    std::iter::from_fn(next).collect()
}

/// The positions of all groups, with up to `most_heavy` oversized ones first.
fn starting_order(weights: &[usize], most_heavy: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..weights.len()).collect();
    order.sort_by_key(|&index| Reverse(weights[index].max(LARGEST_GROUP)));
    order[most_heavy.min(weights.len())..].sort_unstable();
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_hold_every_item_and_shrink_to_one() {
        let items: Vec<usize> = (0..1000).collect();
        let groups = groups(&items, 2, |_| 1);
        assert_eq!(groups.concat(), items);
        assert_eq!((groups[0].len(), groups[groups.len() - 1].len()), (LARGEST_GROUP, 1));
    }

    #[test]
    fn heavy_items_stand_alone_and_start_first() {
        let weights = [vec![1; 100], vec![20, 90, 30]].concat();
        assert!(groups(&weights, 1, |weight| *weight).ends_with(&[&[20], &[90], &[30]]));
        assert_eq!(starting_order(&[3, 16, 20, 90, 30], 2), [3, 4, 0, 1, 2]);
    }

    #[test]
    fn results_come_in_order_and_stop_at_a_failure() {
        let items: Vec<usize> = (0..3 * MOST_AHEAD * LARGEST_GROUP).collect();
        let mut taken = Vec::new();
        let result = in_order(
            &items,
            NonZeroUsize::new(4),
            |item| if item % 10 == 9 { *item } else { 1 },
            |group| group.iter().map(|item| item * 2).collect(),
            |double| {
                taken.push(double / 2);
                if taken.len() == 2 * MOST_AHEAD * LARGEST_GROUP { Err("full") } else { Ok(()) }
            },
        );
        assert_eq!((result, &taken[..]), (Err("full"), &items[..2 * MOST_AHEAD * LARGEST_GROUP]));
    }
}
