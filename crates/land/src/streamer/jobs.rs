//! Worker threads, and the tiles that they have been asked for.

use std::sync::{Arc, Mutex};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use rustc_hash::FxHashMap;

use crate::{Land, Store, Tile, block::Block, shape::Shape};

/// Enough to keep a thread busy from one frame to the next. More would only go stale in the queue.
const QUEUED_PER_THREAD: usize = 4;

pub struct Workers {
    shape: Arc<Shape>,
    pool: ThreadPool,
    /// So that a stroke of the pick never waits behind the scenery.
    express: ThreadPool,
}

impl Workers {
    pub fn new(land: &Land, threads: usize) -> Result<Self, ThreadPoolBuildError> {
        let pool = |threads| {
            let builder = ThreadPoolBuilder::new().thread_name(|_| "land".into());
            builder.num_threads(threads).build()
        };
        Ok(Self {
            shape: land.shape.clone(),
            pool: pool(threads)?,
            express: pool(1)?,
        })
    }

    pub fn hurry<T: Send + 'static>(
        &self,
        tile: Tile,
        store: &Store,
        make: fn(&Block) -> T,
    ) -> Job<T> {
        self.start(&self.express, tile, store, make)
    }

    fn start<T: Send + 'static>(
        &self,
        pool: &ThreadPool,
        tile: Tile,
        store: &Store,
        make: fn(&Block) -> T,
    ) -> Job<T> {
        let job = Job(Arc::default());
        let (shape, store) = (self.shape.clone(), store.excerpt(tile));
        let wanted = Arc::downgrade(&job.0);
        pool.spawn_fifo(move || {
            if let Some(result) = wanted.upgrade() {
                let made = make(&Block::new(&shape, tile, &store));
                *result.lock().expect("nothing panics with it held") = Some(made);
            }
        });
        job
    }
}

/// Something that a worker is making. Dropping it calls the work off.
pub struct Job<T>(Arc<Mutex<Option<T>>>);

impl<T> Job<T> {
    pub fn is_done(&self) -> bool {
        self.0.try_lock().is_ok_and(|result| result.is_some())
    }

    /// The result of a job that is done.
    pub fn finish(self) -> T {
        let result = self.0.lock().ok().and_then(|mut result| result.take());
        result.expect("the job was seen to be done")
    }
}

/// Jobs of one kind, by tile.
pub struct Orders<T> {
    jobs: FxHashMap<Tile, Job<T>>,
}

impl<T> Default for Orders<T> {
    fn default() -> Self {
        let jobs = FxHashMap::default();
        Self { jobs }
    }
}

impl<T: Send + 'static> Orders<T> {
    /// Calls off all but the `wanted` tiles, and starts the first few of those that have no job.
    pub fn place(
        &mut self,
        wanted: &[Tile],
        workers: &Workers,
        store: &Store,
        make: fn(&Block) -> T,
    ) {
        self.jobs.retain(|tile, _| wanted.contains(tile));
        let queued = self.jobs.values().filter(|job| !job.is_done()).count();
        let mut room =
            (QUEUED_PER_THREAD * workers.pool.current_num_threads()).saturating_sub(queued);
        for &tile in wanted {
            if room > 0 && !self.jobs.contains_key(&tile) {
                self.jobs
                    .insert(tile, workers.start(&workers.pool, tile, store, make));
                room -= 1;
            }
        }
    }

    pub fn cancel(&mut self, is_stale: impl Fn(Tile) -> bool) {
        self.jobs.retain(|&tile, _| !is_stale(tile));
    }

    /// The results for all of `tiles`, or for none until all are done.
    pub fn collect<const N: usize>(&mut self, tiles: [Tile; N]) -> Option<[(Tile, T); N]> {
        let is_done = |tile| self.jobs.get(tile).is_some_and(Job::is_done);
        tiles.iter().all(is_done).then(|| {
            tiles.map(|tile| (tile, self.jobs.remove(&tile).expect("it is there").finish()))
        })
    }

    pub fn collect_all(&mut self) -> impl Iterator<Item = (Tile, T)> {
        let done = self.jobs.extract_if(|_, job| job.is_done());
        done.map(|(tile, job)| (tile, job.finish()))
    }
}
