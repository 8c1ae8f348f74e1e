//! One object of a gallery, and its label.

use std::cmp::Reverse;

use life_analysis::describe::named_objects;
use life_analysis::{Identity, Motion, Recurrence, Settled};
use life_domain::{Document, Halt, Observer, World, brief};
use life_engine::Options;

use crate::identify::one_of_many;

/// In the order that they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Spaceship,
    Growing,
    Oscillator,
    StillLife,
    Settling,
    Dying,
    Unknown,
}

impl Kind {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Spaceship => "Spaceships",
            Self::Growing => "Growing patterns",
            Self::Oscillator => "Oscillators",
            Self::StillLife => "Still lifes",
            Self::Settling => "Patterns that settle",
            Self::Dying => "Patterns that die out",
            Self::Unknown => "Other patterns",
        }
    }
}

pub struct Exhibit {
    /// Its place in the file, from 0.
    index: usize,
    pub world: World,
    pub identity: Identity,
    /// The name that its file gave it.
    given_name: Option<String>,
    /// How often a census met it.
    count: Option<u64>,
}

impl Exhibit {
    pub fn of(
        index: usize,
        Document { world, metadata, .. }: Document,
        options: Options,
        observer: &dyn Observer,
    ) -> Result<Self, Halt> {
        let identity = one_of_many(&world, &options, observer)?;
        Ok(Self { index, world, identity, given_name: metadata.name, count: None })
    }

    pub fn counted(self, count: u64) -> Self {
        Self { count: Some(count), ..self }
    }

    pub fn motion(&self) -> Option<Motion> {
        if let Identity::Periodic(periodic) = &self.identity { Some(periodic.motion) } else { None }
    }

    pub fn kind(&self) -> Kind {
        match &self.identity {
            Identity::Periodic(periodic) => match periodic.motion.recurrence() {
                Recurrence::Spaceship => Kind::Spaceship,
                Recurrence::Oscillator => Kind::Oscillator,
                Recurrence::StillLife => Kind::StillLife,
            },
            Identity::LinearGrowth(..) | Identity::QuadraticGrowth => Kind::Growing,
            Identity::Settles(_) => Kind::Settling,
            Identity::Dies { .. } => Kind::Dying,
            Identity::Unknown { .. } => Kind::Unknown,
        }
    }

    /// Within a kind, high periods come first, and so do patterns that leave little.
    pub fn rank(&self) -> impl Ord + use<> {
        let left = if let Identity::Settles(it) = &self.identity { Some(it) } else { None };
        let left =
            left.map(|it| (it.ash.as_ref().map(|ash| ash.values().sum::<u64>()), it.ash.clone()));
        (self.kind(), Reverse(self.motion().map(|motion| motion.period)), left)
    }

    /// What it is called, or else what it does.
    pub fn name(&self) -> String {
        self.given_name.clone().unwrap_or_else(|| match &self.identity {
            Identity::Periodic(it) => {
                it.name.or(it.apgcode.as_deref()).unwrap_or(self.identity.kind()).into()
            }
            Identity::LinearGrowth(_, Some(emitter)) => emitter.kind.name().into(),
            Identity::Settles(it) if it.ash.is_some() => self.ash(),
            Identity::Dies { .. } => "nothing".into(),
            other => other.kind().replace('-', " "),
        })
    }

    fn ash(&self) -> String {
        let objects = named_objects(&self.identity, &self.world.rule).into_iter();
        let words = objects.map(|(count, name)| match count {
            1 => name.into(),
            _ => format!("{count} x {name}"),
        });
        words.collect::<Vec<_>>().join(", ")
    }

    fn facts(&self) -> String {
        let pace = |motion: Motion| match motion.period {
            period if motion.moves() => {
                format!("{}, p{period}", motion.speed(self.world.rule.lattice()))
            }
            period => format!("period {period}"),
        };
        match &self.identity {
            Identity::Periodic(it) if self.kind() == Kind::StillLife => {
                format!("{} cells", brief(&it.min_population))
            }
            Identity::Periodic(it) => pace(it.motion),
            Identity::LinearGrowth(_, Some(emitter)) => pace(emitter.motion),
            Identity::LinearGrowth(growth, None) => format!("period {}", growth.period),
            Identity::Settles(Settled { lifespan, .. }) | Identity::Dies { lifespan } => {
                format!("at generation {lifespan}")
            }
            _ => format!("{} cells", brief(&self.world.pattern.population())),
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let count = self.count.map(|count| format!("  seen {}", brief(&count.into())));
        vec![self.name(), self.facts(), format!("[{}]{}", self.index, count.unwrap_or_default())]
    }
}
