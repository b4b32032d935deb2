//! The chain rungs: each picks a width of bit set, runs its search and reports what it finds.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use super::bits::{Bits, Node};
use super::footprint::path_as_proof;
use super::foresight::Foresight;
use super::forest::{Forest, Grown, Plan};
use super::graph::Graph;
use super::grower::Level;
use super::links::Family;
use super::multiple::{self, Multiple};
use super::nishio;
use super::position::{Position, Statement};
use super::ranking::{self, Wanted};
use super::simple::Simple;
use super::tables::make_room;
use crate::engine::cancel::Interrupt;
use crate::engine::grid::{Board, CellSet, Pencil};
use crate::engine::techniques::{
    Basic, Declaration, Detector, Evidence, Flow, Goal, Kind, Options, Places, Request, Scale,
    Scratch, Search, Truth, Workers,
};

/// A search that works at any width of [`Bits`].
trait ChainSearch {
    /// The scales agree on all but the helpers of a branch.
    fn scale(&self) -> Scale {
        Scale::Se
    }

    fn run<const W: usize>(&self, site: Site<'_, W>, search: &mut Search<'_>) -> Flow;
}

/// The real grid, with a graph that can be shared with other threads.
struct Site<'a, const W: usize> {
    board: &'a Pencil,
    /// The candidates, if the grid is classic.
    places: &'a dyn Fn() -> Places,
    graph: &'a Arc<Graph<W>>,
    position: Position<'a, W>,
}

/// The tables grow with the square of the number of candidates, hence the limit.
#[inline(always)]
fn at_fitting_width<S: CellSet>(
    chains: &impl ChainSearch,
    board: &Board<S>,
    search: &mut Search<'_>,
) -> Flow {
    let count = board.layout().digits().map(|digit| board.places(digit).len()).sum();
    let board: (&Pencil, &dyn Fn() -> Places) = (board, &|| Places::of(board));
    match count {
        count if count <= Bits::<4>::CAPACITY && Bits::<4>::is_usable() => {
            at_width::<4>(chains, board, count, search)
        }
        // Also the narrow width of processors without AVX2.
        #[cfg(target_arch = "x86_64")]
        count if count <= Bits::<5>::CAPACITY => at_width::<5>(chains, board, count, search),
        count if count <= Bits::<16>::CAPACITY => at_width::<16>(chains, board, count, search),
        count if count <= Bits::<64>::CAPACITY => at_width::<64>(chains, board, count, search),
        _ => Err(Interrupt::TooManyCandidates.into()),
    }
}

fn at_width<const W: usize>(
    chains: &impl ChainSearch,
    (board, places): (&Pencil, &dyn Fn() -> Places),
    count: usize,
    search: &mut Search<'_>,
) -> Flow {
    search.with(|search, graph: &mut Arc<Graph<W>>| {
        let live = refresh(graph, board, count);
        chains.run(
            Site {
                board,
                places,
                graph,
                position: Position { graph, masks: board.masks(), live, scale: chains.scale() },
            },
            search,
        )
    })
}

/// Keeps the graph while it has all the board's candidates and not too many more. Returns them.
fn refresh<const W: usize>(graph: &mut Arc<Graph<W>>, board: &Pencil, count: usize) -> Bits<W> {
    Bits::<W>::tuned(
        #[inline(always)]
        || {
            if graph.layout == *board.layout() && (count..=count + count / 2).contains(&graph.len())
            {
                let live = graph.nodes_where(|mark| board.has(mark));
                if live.len() as usize == count {
                    return live;
                }
            }
            Arc::make_mut(graph).rebuild(board, count);
            Bits::first(count)
        },
    )
}

fn draft<const W: usize>(search: &mut Search<'_>, graph: &Graph<W>, conclusion: Statement) {
    let mark = graph.mark(conclusion.node);
    if conclusion.on { search.place(mark) } else { search.eliminate(mark) }
}

/// The static searches share their memory, since the others go on from the simple one.
type Static<const W: usize> = (Simple<W>, Multiple<W>, Foresight);

/// Cycles and forcing chains.
pub(crate) struct SimpleChains;

impl Detector for SimpleChains {
    fn kinds(&self) -> Vec<Kind> {
        ranking::TECHNIQUES.map(Kind::new).into()
    }

    fn declaration(&self) -> Declaration {
        Declaration::ordered(Basic::SimpleChain)
    }

    #[inline(always)]
    fn search<S: CellSet>(&self, board: &Board<S>, search: &mut Search<'_>) -> Flow {
        at_fitting_width(self, board, search)
    }
}

impl ChainSearch for SimpleChains {
    fn run<const W: usize>(
        &self,
        Site { position, places, .. }: Site<'_, W>,
        search: &mut Search<'_>,
    ) -> Flow {
        search.with(|search, (simple, _, foresight): &mut Static<W>| {
            let wanted = if search.request.goal == Goal::Best { Wanted::Best } else { Wanted::All };
            simple.search(&position, search.request.scores, wanted);
            if let Request {
                paid: Some(paid),
                solution: Some(solution),
                scores,
                wants_evidence: false,
                ..
            } = search.request
                && !simple.chains.is_empty()
            {
                let grid = (places(), &Truth::new(solution));
                search.set_suffices(foresight.suffices(simple, &position, grid, (scores, paid)));
            }
            for index in 0..simple.chains.len() {
                let chain = simple.chains[index];
                match simple.effect(&chain) {
                    Ok(conclusion) => draft(search, position.graph, conclusion),
                    Err(removals) => removals
                        .nodes()
                        .for_each(|node| draft(search, position.graph, Statement::off(node))),
                }
                search.conclude(chain.kind, chain.size, || {
                    simple.trace(&position, &chain);
                    Evidence::Proofs(vec![path_as_proof(&position, &simple.tracer.path)])
                })?;
            }
            Ok(())
        })
    }
}

/// Static cell and region chains.
pub(crate) struct MultipleChains;

impl Detector for MultipleChains {
    fn kinds(&self) -> Vec<Kind> {
        multiple::TECHNIQUES.map(Kind::new).into()
    }

    #[inline(always)]
    fn search<S: CellSet>(&self, board: &Board<S>, search: &mut Search<'_>) -> Flow {
        at_fitting_width(self, board, search)
    }
}

impl ChainSearch for MultipleChains {
    fn run<const W: usize>(
        &self,
        Site { position, .. }: Site<'_, W>,
        search: &mut Search<'_>,
    ) -> Flow {
        search.with(|search, (simple, multiple, _): &mut Static<W>| {
            let web = simple.web(&position, Family::Mixed, u32::MAX);
            multiple.search(&web, search.request.goal);
            for index in 0..multiple.findings.list.len() {
                let finding = &multiple.findings.list[index].clone();
                draft(search, position.graph, finding.conclusion);
                search.conclude(multiple::kind(finding), finding.size, || {
                    let mut proofs = Vec::new();
                    multiple
                        .trace(&web, finding, |path| proofs.push(path_as_proof(&position, path)));
                    Evidence::Proofs(proofs)
                })?;
            }
            Ok(())
        })
    }
}

/// Nishio, dynamic and nested chains.
pub(crate) struct BranchChains {
    id: &'static str,
    level: Level,
    scale: Scale,
}

impl BranchChains {
    pub(crate) fn nishio(id: &'static str) -> Self {
        Self { id, level: Level::Nishio, scale: Scale::Se }
    }

    pub(crate) fn dynamic(id: &'static str, level: usize, scale: Scale) -> Self {
        Self { id, level: Level::Dynamic(level), scale }
    }

    pub(crate) fn nested(id: &'static str, options: &mut Options) -> Result<Self, String> {
        let scale = Scale::of(options)?;
        let highest = if scale == Scale::Se { 5 } else { 7 };
        Ok(Self::dynamic(id, options.number("level", 2..=highest, 2)?, scale))
    }
}

impl Detector for BranchChains {
    /// In the order of [`Cases`](super::findings::Cases).
    fn kinds(&self) -> Vec<Kind> {
        ["double", "cell", "region", "contradiction"]
            .map(|name| Kind { name, technique: self.id })
            .into()
    }

    fn is_sliced(&self) -> bool {
        true
    }

    #[inline(always)]
    fn search<S: CellSet>(&self, board: &Board<S>, search: &mut Search<'_>) -> Flow {
        if self.level == Level::Nishio {
            let (mut houses, mut has_conflict) = (search.scratch.take::<Vec<S>>(), false);
            for digit in board.layout().digits() {
                has_conflict = has_conflict
                    || board.digit_changed(digit, search.request.since)
                        && nishio::has_conflict(board, digit, &search.request, &mut houses);
            }
            search.scratch.keep(houses);
            if !has_conflict {
                return Ok(());
            }
        }
        at_fitting_width(self, board, search)
    }
}

impl ChainSearch for BranchChains {
    fn scale(&self) -> Scale {
        self.scale
    }

    fn run<const W: usize>(&self, site: Site<'_, W>, search: &mut Search<'_>) -> Flow {
        let (position, request, bound) = (site.position, search.request, AtomicU32::new(u32::MAX));
        let mut plan = Plan::new(position, self.level, request.watch);
        plan.bound = (request.goal == Goal::Best).then_some(&bound);
        if self.level == Level::Nishio {
            nishio::keep_refutable(&mut plan, site.board, &request);
        }
        search.with(|_, forest: &mut Forest<W>| {
            plan.is_monotone = forest.grower.is_monotone(&position, self.level);
            Ok(())
        })?;
        // Slices cost a few percent. Only a long search takes them for a core that may come free.
        let is_long = matches!(self.level, Level::Dynamic(5..)) || W >= 16;
        let workers = request.workers.filter(|workers| is_long || workers.are_at_hand());
        let slices = workers
            .map(|workers| grow_in_slices(&plan, site.graph, workers, search.scratch))
            .transpose()?;
        search.with(|search, forest: &mut Forest<W>| {
            match slices {
                Some(grown) => forest.adopt(&plan, grown),
                None => forest.grow(&plan, 0..position.graph.len() as Node)?,
            }
            forest.combine(&plan, request.goal)?;
            for index in 0..forest.findings.list.len() {
                let finding = forest.findings.list[index];
                let proofs = if request.wants_evidence {
                    forest.proofs(&plan, &finding)?
                } else {
                    Vec::new()
                };
                draft(search, position.graph, finding.conclusion);
                search
                    .conclude(finding.cases as usize, finding.size, || Evidence::Proofs(proofs))?;
            }
            Ok(())
        })
    }
}

/// Has the workers grow the branches, each slice from its own copy of the plan.
fn grow_in_slices<const W: usize>(
    plan: &Plan<'_, W>,
    graph: &Arc<Graph<W>>,
    workers: &dyn Workers,
    scratch: &mut Scratch,
) -> Result<Vec<Grown<W>>, Interrupt> {
    type Grove<const W: usize> = Result<Vec<Grown<W>>, Interrupt>;

    let Plan { level, assumptions, is_monotone, position: Position { live, scale, .. }, .. } =
        *plan;
    let (graph, masks, watch) =
        (Arc::clone(graph), plan.position.masks.to_vec(), plan.watch.clone());
    let bound = plan.bound.map(|_| AtomicU32::new(u32::MAX));
    let (nodes, per_slice) = (graph.len(), if level.is_nested() { 1 } else { 16 });
    let slice = move |index: usize, scratch: &mut Scratch| -> Box<dyn std::any::Any + Send> {
        let position = Position { graph: &graph, masks: &masks, live, scale };
        let plan = Plan {
            position,
            level,
            assumptions,
            bound: bound.as_ref(),
            watch: &watch,
            is_inner: false,
            is_monotone,
        };
        let (start, end) = (index * per_slice, nodes.min((index + 1) * per_slice));
        let mut forest = scratch.take::<Forest<W>>();
        let grown = watch.check().and_then(|()| forest.grow(&plan, start as Node..end as Node));
        let grove: Grove<W> = grown
            .map(|()| forest.grown[2 * start..2 * end].iter_mut().map(std::mem::take).collect());
        scratch.keep(forest);
        Box::new(grove)
    };
    let mut grown = Vec::new();
    for grove in workers.spread(nodes.div_ceil(per_slice), Arc::new(slice), scratch) {
        grown.extend(
            grove.downcast::<Grove<W>>().map_or(Err(Interrupt::Cancelled), |grove| *grove)?,
        );
    }
    make_room(&mut grown, 2 * nodes);
    Ok(grown)
}
