//! Seeking spaceships of any length.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use life_application::search::{News, SearchFailure, SeekShips, ShipRequest};
use life_search::{Share, ShipSearch, ShipSymmetry};

use crate::search::{limits, named, plane_rule, refusal};
use crate::{Error, Finds, Pattern, Run};

/// A search for spaceships of one speed, row by row and of any length. Every find has been checked
/// by running it.
///
/// ```
/// use game_of_life::{Run, Ships};
///
/// let search = Ships::new("c/3")?.width(6)?.symmetry("even")?;
/// let turtle = search.finds(&Run::default())?.next().unwrap()?;
/// assert_eq!(turtle.identify(3)?.displacement(), Some((0, -1)));
///
/// let mut narrower = search.width(5)?.finds(&Run::default())?;
/// assert!(narrower.next().is_none() && narrower.partial().is_some());
/// # Ok::<(), game_of_life::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ships {
    request: ShipRequest,
    timeout: Option<Duration>,
}

impl Ships {
    /// For ships in B3/S23 with a speed such as `c/10`, `2c/5`, `c/4d` (diagonal) or `(2,1)c/6`,
    /// whose denominator is their least period.
    ///
    /// # Errors
    /// When it is no such speed.
    pub fn new(speed: &str) -> Result<Self, Error> {
        let search = ShipSearch::new(speed.parse().map_err(Error::invalid)?);
        Ok(Self { request: ShipRequest { search, state: None }, timeout: None })
    }

    /// In another rule.
    ///
    /// # Errors
    /// When it is no rule that can run, or has a grid.
    pub fn rule(mut self, rule: &str) -> Result<Self, Error> {
        self.request.search.rule = plane_rule(rule)?;
        Ok(self)
    }

    /// With this many free columns, which a mirror doubles. Otherwise one width is tried after another.
    ///
    /// # Errors
    /// When it is 0.
    pub fn width(mut self, columns: usize) -> Result<Self, Error> {
        let width =
            NonZeroUsize::new(columns).ok_or_else(|| Error::invalid("a width is at least 1"))?;
        self.request.search.width = Some(width);
        Ok(self)
    }

    /// With a symmetry about the ship's way: `none`, `odd`, `even`, `gutter` or `glide`. Otherwise
    /// there is none, unless the width is open too. Then each is tried.
    ///
    /// # Errors
    /// When it is none of them.
    pub fn symmetry(mut self, name: &str) -> Result<Self, Error> {
        self.request.search.symmetry = Some(named(name, ShipSymmetry::NAMED)?);
        Ok(self)
    }

    /// Going on from the front of a ship, which has its head upwards, and in its rule unless another
    /// is set afterwards.
    #[must_use]
    pub fn extending(mut self, front: &Pattern) -> Self {
        let world = front.world().seen_through_marks();
        (self.request.search.front, self.request.search.rule) = (world.pattern, world.rule);
        self
    }

    /// Only one of some independent parts of the search, counted from 1.
    ///
    /// # Errors
    /// When there is no such part.
    pub fn share(mut self, number: u32, count: u32) -> Result<Self, Error> {
        let share = Share::new(number, count);
        self.request.search.share =
            share.ok_or_else(|| Error::invalid("a share's number is from 1 to the count"))?;
        Ok(self)
    }

    /// Kept in this file, regularly and when it stops. If the file holds this search already, it goes
    /// on from there, and gives its earlier finds first.
    #[must_use]
    pub fn state(mut self, path: impl AsRef<Path>) -> Self {
        self.request.state = Some(path.as_ref().into());
        self
    }

    /// Gives up after this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Starts the search. Each ship comes once, whatever its place, orientation or phase. An error
    /// comes in their place when the rule is not a two-state one of the nearest neighbours without
    /// B0, the settings do not fit together, or the file is of another search.
    ///
    /// # Errors
    /// When no thread can be started.
    pub fn finds(&self, run: &Run) -> Result<Finds, Error> {
        let Self { request, timeout } = self.clone();
        Finds::start(run, move |run, give| {
            let listener = &mut |news| {
                Ok(match news {
                    News::Earlier(ships) => ships.into_iter().try_for_each(give),
                    News::Found(ship) => give(*ship),
                    News::Status(_) => ControlFlow::Continue(()),
                })
            };
            let seek = SeekShips { store: &run.files() };
            let conclusion = seek.run(&request, limits(run, timeout), &run.observer, listener);
            conclusion.map_err(|failure| match (failure, &request.state) {
                (SearchFailure::Search(cause), _) => refusal(cause),
                (SearchFailure::Output(error), Some(path)) => Error::not_written(&error, path),
                (failure, _) => Error::invalid(failure),
            })
        })
    }
}
