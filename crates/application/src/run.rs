//! Advancing a pattern to a generation, with reports on the way and nothing lost if it stops.

#[cfg(test)]
mod tests;

use std::path::Path;

use life_domain::{Document, Halt, Metadata, Observer};
use life_engine::Simulation;
use life_formats::Warning;
use num_bigint::BigUint;

use crate::ports::{Medium, Monitor, Output, OutputError, Partial, PartialStore, Report, Reporter};
use crate::save::Save;

/// Where a run ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// This many generations after the one that the pattern records.
    After(BigUint),
    Until(BigUint),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunRequest {
    pub goal: Goal,
    /// Report at the start and at this interval too. It is not zero.
    pub every: Option<BigUint>,
    /// Whether reports count the cells in each state, which is slower.
    pub counts_states: bool,
    pub output: Option<Output>,
    /// Goes into the output, with the cells.
    pub metadata: Metadata,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    #[error("the pattern is already at generation {start}, and cannot go back to {end}")]
    AlreadyPast { start: BigUint, end: BigUint },
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Unfinished(Box<Unfinished>),
}

/// A run whose result was delivered.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Finished {
    /// About the output.
    pub warnings: Vec<Warning>,
    /// Why reports stopped, in a run that went on because it owed a file.
    pub unheard: Option<OutputError>,
}

/// A run that stopped before its result was delivered.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped at generation {reached}: {cause}")]
pub struct Unfinished {
    pub cause: StopCause,
    pub reached: BigUint,
    pub end: BigUint,
    /// The file that holds the generation reached, unless there was nothing worth keeping.
    pub partial: Option<Result<Partial, OutputError>>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum StopCause {
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error(transparent)]
    Output(OutputError),
}

impl From<OutputError> for StopCause {
    fn from(error: OutputError) -> Self {
        match error {
            OutputError::Interrupted => Self::Halt(Halt::Cancelled),
            error => Self::Output(error),
        }
    }
}

/// Runs patterns.
pub struct Run<'a> {
    pub save: Save<'a>,
    pub partials: &'a dyn PartialStore,
    pub monitor: Monitor<'a>,
}

impl Run<'_> {
    /// # Errors
    /// Before the run, when the goal or the output is impossible. After it, when a result was not
    /// delivered.
    pub fn run(
        &self,
        simulation: &mut Simulation,
        request: &RunRequest,
        reporter: &mut dyn Reporter,
    ) -> Result<Finished, RunError> {
        let start = simulation.generation();
        let end = match &request.goal {
            Goal::After(generations) => &start + generations,
            Goal::Until(end) if *end >= start => end.clone(),
            Goal::Until(end) => return Err(RunError::AlreadyPast { start, end: end.clone() }),
        };
        let file = self.checked_file(request.output.as_ref())?;
        let mut reports = Reports {
            reporter,
            counts_states: request.counts_states && simulation.world().rule.states() > 2,
            owes_file: request.output.as_ref().is_some_and(|it| it.destination.path().is_some()),
            unheard: None,
        };

        let arrived = self.monitor.during("generation", start.clone()..end.clone(), || {
            let arrived = self.advance(simulation, &end, request.every.as_ref(), &mut reports);
            let flushed = reports.send(|reporter| reporter.flush());
            arrived.and(flushed.map_err(StopCause::from))
        });

        let delivered = arrived.and_then(|()| match &request.output {
            Some(output) => Ok(self.save(simulation, request, output)?),
            None => Ok(Vec::new()),
        });
        match delivered {
            Ok(warnings) => Ok(Finished { warnings, unheard: reports.unheard }),
            Err(StopCause::Output(OutputError::Closed)) => Err(OutputError::Closed.into()),
            Err(cause) => {
                let reached = simulation.generation();
                let is_worth_keeping = file.is_some() || reached > start;
                let partial = is_worth_keeping.then(|| {
                    self.partials.save_run(&document(simulation, request), file.map(Into::into))
                });
                Err(RunError::Unfinished(Box::new(Unfinished { cause, reached, end, partial })))
            }
        }
    }

    /// Checks the output, and gives its path if that is a file's.
    fn checked_file<'o>(
        &self,
        output: Option<&'o Output>,
    ) -> Result<Option<&'o Path>, OutputError> {
        let Some(output) = output else { return Ok(None) };
        let medium = self.save.check(output)?;
        Ok(output.destination.path().filter(|_| medium == Medium::File))
    }

    fn advance(
        &self,
        simulation: &mut Simulation,
        end: &BigUint,
        every: Option<&BigUint>,
        reports: &mut Reports,
    ) -> Result<(), StopCause> {
        while simulation.generation() < *end {
            let mut step = end - simulation.generation();
            if let Some(every) = every.filter(|_| reports.unheard.is_none()) {
                reports.report(simulation)?;
                step = step.min(every.clone());
            }
            simulation.advance(&step, &self.monitor)?;
            self.monitor.reached(&simulation.generation());
        }
        Ok(reports.report(simulation)?)
    }

    fn save(
        &self,
        simulation: &mut Simulation,
        request: &RunRequest,
        output: &Output,
    ) -> Result<Vec<Warning>, OutputError> {
        let document = document(simulation, request);
        self.save.save(&document, output, simulation.options(), &self.monitor)
    }
}

/// Stops the engine, as a writer may need its memory for another copy of the cells.
fn document(simulation: &mut Simulation, request: &RunRequest) -> Document {
    simulation.stop();
    Document { world: simulation.world().clone(), metadata: request.metadata.clone(), frame: None }
}

/// What it means for a run when its reports cannot be delivered.
struct Reports<'a> {
    reporter: &'a mut dyn Reporter,
    counts_states: bool,
    owes_file: bool,
    unheard: Option<OutputError>,
}

impl Reports<'_> {
    fn report(&mut self, simulation: &mut Simulation) -> Result<(), OutputError> {
        let states = self.counts_states.then(|| simulation.world().pattern.populations());
        let report =
            Report { generation: simulation.generation(), summary: simulation.summary(), states };
        self.send(|reporter| reporter.report(report))
    }

    /// Fails only if the run should stop.
    fn send(
        &mut self,
        send: impl FnOnce(&mut dyn Reporter) -> Result<(), OutputError>,
    ) -> Result<(), OutputError> {
        if !self.owes_file {
            return send(self.reporter);
        }
        self.unheard = self.unheard.take().or_else(|| send(self.reporter).err());
        Ok(())
    }
}
