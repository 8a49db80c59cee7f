//! Paths and reach on a finite map.

use super::PathMap;
use super::answer::{Outcome, Path, Search, rounded_limit};
use super::any_graph::AnyGraph;
use super::astar::{AStar, Job, Nearest, Pace};
use super::graph::Graph;
use super::grid_search::GridSearch;
use super::journal::Revision;
use super::jump::{Jumps, walk_back};
use super::map_space::{MapSpace, Moves, Steps};
use super::route::Router;
use super::ruled::Ruled;
use super::square_graph::SquareGraph;
use super::stops::Stops;
use crate::{NONE, Result, memory};

/// The buffers of a search. Keep one for each thread: once they have grown, a query allocates
/// nothing and clears nothing. It serves any number of maps.
#[derive(Debug, Default)]
pub struct Searcher {
    pub(super) astar: AStar,
    pub(super) router: Box<Router>,
    pub(super) cells: Vec<u32>,
    reached: Vec<(u32, f64)>,
    /// To resume the last search of a finite map: what it was for, how near the goal it came, and
    /// its number among those of `astar`.
    last: Option<(Aim, Nearest, u64)>,
    pub(super) on_grid: GridSearch,
}

/// The state of a map, whether it is prepared, the ends, and the way to search.
type Aim = (Revision, bool, [u32; 2], Search);

impl Searcher {
    /// A searcher with empty buffers.
    pub fn new() -> Self {
        Self::default()
    }

    /// A cheapest path from one cell to another. None starts on a wall, even if it ends there.
    pub fn find(&mut self, map: &PathMap, from: u32, to: u32, search: Search) -> Result<Path<'_>> {
        map.check("the start cell", from)?;
        map.check("the goal cell", to)?;
        search.check()?;
        self.cells.clear();
        let apart = map.walls[to as usize]
            || map.landmarks.as_ref().is_some_and(|landmarks| landmarks.separate(from, to));
        let (mut outcome, mut expanded) = (Outcome::Unreachable, 0);
        if !map.walls[from as usize] {
            let mut query = Query { map, from, to, search, apart, resume: false };
            if let AnyGraph::Squares(squares) = &map.graph
                && let Some(stops) = &squares.stops
                && search.jump
                && search.budget.is_none()
                && !apart
                && map.costs.is_uniform()
                && !map.has_rules()
            {
                outcome = self.jump(&query, squares, stops)?;
                (expanded, query.apart) = (self.astar.expanded, outcome != Outcome::Found);
            }
            // Jumps pass over the cell nearest the goal, so a partial path takes steps.
            if outcome != Outcome::Found && (search.partial || !query.apart) {
                outcome = match map.has_rules() || search.slack > 0.0 {
                    true => self.step_by_step(query, &Ruled::toward(map, to, search.slack)?),
                    false => with_graph!(&map.graph, |graph| self.step_by_step(query, graph)),
                }?;
                expanded += self.astar.expanded;
            }
        }
        self.cells.reverse();
        Ok(Path { outcome, cells: &self.cells, cost: cost_of(map, &self.cells), expanded })
    }

    /// Runs jump-point search, and leaves the path in `cells`, backward.
    fn jump(&mut self, query: &Query, squares: &SquareGraph, stops: &Stops) -> Result<Outcome> {
        let (astar, cost) = (&mut self.astar, query.map.costs.least());
        if stops.are_scattered() {
            query.run(
                astar,
                squares,
                &(Jumps::<true>::new(squares, stops, query.to), cost),
                |_, _| Ok(()),
            )?;
        } else {
            query.run(
                astar,
                squares,
                &(Jumps::<false>::new(squares, stops, query.to), cost),
                |_, _| Ok(()),
            )?;
        }
        if !astar.settled(query.to) {
            return Ok(Outcome::Unreachable);
        }
        for (cell, parent) in astar.steps_back(query.to) {
            let cells = walk_back(squares, cell, parent);
            memory::reserve(&mut self.cells, cells.len())?;
            self.cells.extend(cells);
        }
        memory::push(&mut self.cells, query.from).map(|()| Outcome::Found)
    }

    /// Runs A*, and leaves the path in `cells`, backward.
    fn step_by_step(&mut self, mut query: Query, graph: &impl Graph) -> Result<Outcome> {
        let Query { map, from, to, search, .. } = query;
        let aim = (map.revision(), map.is_prepared(), [from, to], search.aim());
        let goes_on = |last: &(Aim, _, u64)| last.0 == aim && self.astar.is_paused(last.2);
        let last = self.last.take().filter(|last| search.resume && goes_on(last));
        query.resume = last.is_some();
        let mut nearest = last.map_or(Nearest::new(from), |last| last.1);
        let steps = Steps::new(graph, map);
        let finished = if query.search.partial {
            let gap = graph.gap(query.to);
            query.run(&mut self.astar, graph, &steps, |cell, cost| {
                nearest.offer(cell, gap(cell), cost);
                Ok(())
            })
        } else {
            query.run(&mut self.astar, graph, &steps, |_, _| Ok(()))
        }?;
        self.last = Some((aim, nearest, self.astar.begun));
        let (outcome, end) = self.astar.conclude(finished, query.to, query.search, nearest);
        if let Some(end) = end {
            let back = self.astar.steps_back(end).map(|(cell, _)| cell);
            back.chain([query.from]).try_for_each(|cell| memory::push(&mut self.cells, cell))?;
        }
        Ok(outcome)
    }

    /// The cells that can be reached from `from` for at most `limit`, each with its cost, from the
    /// cheapest up. There are none from a wall.
    pub fn within(&mut self, map: &PathMap, from: u32, limit: f64) -> Result<&[(u32, f64)]> {
        map.check("the start cell", from)?;
        let limit = rounded_limit(limit)?;
        let reached = &mut self.reached;
        reached.clear();
        if !map.walls[from as usize] {
            let job = Job::new(map.cell_count(), [from, NONE], Pace::waves(map.usual_step()));
            with_steps!(map, |graph| {
                let mut space = MapSpace {
                    moves: &Steps::new(graph, map),

                    prefetch: |_| {},
                    estimate: |_| 0.0,
                    watch: |cell, cost| memory::push(reached, (cell, cost)),
                };
                self.astar.run(&mut space, Job { limit, ..job })
            })?;
            reached.retain(|&(cell, cost)| cost == self.astar.nodes[cell as usize].cost);
            reached.sort_unstable_by_key(|&(cell, cost)| (cost.to_bits(), cell));
        }
        Ok(reached)
    }
}

fn cost_of(map: &PathMap, cells: &[u32]) -> f64 {
    let (steps, start) = (cells.windows(2), if cells.is_empty() { f64::INFINITY } else { 0.0 });
    if map.has_rules() {
        let ruled = Ruled::new(map);
        return steps.fold(start, |sum, at| sum + ruled.cost(at[0], at[1]));
    }
    with_graph!(&map.graph, |graph| steps.fold(start, |sum, at| {
        sum + graph.length(at[0], at[1]) * f64::from(map.costs.of(at[1]))
    }))
}

/// A bound on the cost from each cell to the goal, where no cell costs less than `least`.
#[inline(always)]
fn estimate(graph: &impl Graph, goal: u32, least: f64) -> impl Fn(u32) -> f64 {
    let bound = graph.bound(goal);
    #[inline(always)]
    move |cell| {
        // A cell is estimated as it is queued.
        graph.prefetch_steps(cell);
        bound(cell) * least
    }
}

struct Query<'a> {
    map: &'a PathMap,
    from: u32,
    to: u32,
    search: Search,
    /// Whether the goal is known to be out of reach.
    apart: bool,
    /// Whether it goes on from where it stopped.
    resume: bool,
}

impl Query<'_> {
    /// Runs A* with the best estimate that the map has.
    #[inline(never)]
    fn run(
        &self,
        astar: &mut AStar,
        graph: &impl Graph,
        moves: &impl Moves,
        watch: impl FnMut(u32, f64) -> Result<()>,
    ) -> Result<bool> {
        let (map, budget) = (self.map, self.search.budget.unwrap_or(usize::MAX));
        let job = Job::new(map.cell_count(), [self.from, self.to], moves.pace(map));
        let job = Job { budget, resume: self.resume, ..job };
        let estimate = estimate(graph, self.to, map.costs.least());
        let prefetch = |cell| graph.prefetch_bound(cell);
        match map.landmarks.as_ref().filter(|_| !self.apart) {
            None => astar.run(&mut MapSpace { moves, prefetch, estimate, watch }, job),
            Some(landmarks) => {
                let by_landmarks = landmarks.bound(self.to);
                let estimate = |cell| by_landmarks(cell).max(estimate(cell));
                let prefetch = |cell| {
                    landmarks.prefetch(cell);
                    prefetch(cell);
                };
                astar.run(&mut MapSpace { moves, prefetch, estimate, watch }, job)
            }
        }
    }
}
