//! The proof of one statement of a branch, for a reader or for the branch around it.

use super::super::footprint::Footprint;
use super::super::position::{Position, Statement};
use super::{Branch, Cause, Entry};
use crate::engine::techniques::Inference;

impl<const W: usize> Branch<W> {
    /// Adds the proof of a statement, which may be the end of the conflict that was not taken in.
    #[inline(always)]
    pub(in super::super) fn add_to_footprint(
        &self,
        position: &Position<'_, W>,
        end: Entry,
        on: bool,
        footprint: &mut Footprint<W>,
    ) {
        let (proof, unit) =
            (self.proofs[usize::from(end.support())], position.graph.unit(end.node()));
        for entry in self.entries(true).iter().chain(on.then_some(&end)) {
            if let Cause::Link(node, constraint) = self.causes[usize::from(entry.support())]
                && proof.contains(node)
            {
                footprint.locations |= position.graph.row(constraint);
            }
        }
        let ons = if on { (proof & self.held[1]) | unit } else { proof & self.held[1] };
        footprint.add_proof(&ons, &((proof | unit) - ons), Statement { node: end.node(), on });
    }

    /// The proof of a statement, with every reason before what it gives.
    pub(in super::super) fn proof(
        &self,
        position: &Position<'_, W>,
        end: Entry,
        on: bool,
    ) -> Vec<Inference> {
        let proof = self.proofs[usize::from(end.support())];
        let held = [true, false]
            .into_iter()
            .flat_map(|on| self.entries(on).iter().map(move |&entry| (entry, on)));
        let mut steps: Vec<_> = held
            .filter(|(entry, _)| proof.contains(entry.node()) && entry.node() != end.node())
            .collect();
        steps.sort_by_key(|&(entry, on)| (entry.support(), !on));
        steps.push((end, on));
        let index_of =
            |wanted: Statement| steps.iter().position(|(entry, _)| entry.node() == wanted.node);
        let inference = |&(entry, on): &(Entry, bool)| {
            let statement = Statement { node: entry.node(), on };
            let (reasons, technique) = self.reasons(position, statement, entry.support());
            Inference {
                technique,
                ..position.inference(statement, reasons.into_iter().filter_map(index_of).collect())
            }
        };
        steps.iter().map(inference).collect()
    }

    fn reasons(
        &self,
        position: &Position<'_, W>,
        statement: Statement,
        support: u16,
    ) -> (Vec<Statement>, Option<&'static str>) {
        match self.causes[usize::from(support)] {
            Cause::Assumption if statement == self.assumption => (Vec::new(), None),
            Cause::Assumption => (vec![self.assumption], None),
            Cause::Link(node, constraint) if statement.on => (
                position
                    .members(constraint)
                    .filter(|&other| other != node)
                    .map(Statement::off)
                    .collect(),
                None,
            ),
            Cause::Link(node, _) => (vec![Statement::on(node)], None),
            Cause::Helper(index) => {
                let helped = &self.helped[usize::from(index)];
                (helped.premises.nodes().map(Statement::off).collect(), Some(helped.technique))
            }
        }
    }
}
