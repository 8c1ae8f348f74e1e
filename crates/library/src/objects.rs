//! The objects in a pattern.

use life_domain::{Document, Topology, World};

use crate::run::usual_memory;
use crate::{Bounds, Error, Kind, Pattern};

/// One of [a pattern's objects](Pattern::objects), or cells that have not settled into any.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// [`Kind::Unknown`] if it has not settled, and then the next four are `None`.
    pub kind: Kind,
    /// Catagolue's code, such as `xq4_153`.
    pub apgcode: Option<String>,
    /// Its common name, if it has one.
    pub name: Option<&'static str>,
    /// The generations until it recurs.
    pub period: Option<u64>,
    /// How far it moves in a period, in x and in y.
    pub displacement: Option<(i64, i64)>,
    /// Where it lies.
    pub bounds: Bounds,
    /// Its cells, at that place.
    pub pattern: Pattern,
}

impl Pattern {
    /// The objects as they stand, separated as in a census, from the top and then the left.
    ///
    /// ```
    /// let pair: game_of_life::Pattern = "2ob2o$2ob2o!".parse()?;
    /// let names: Vec<_> = pair.objects()?.iter().map(|object| object.name).collect();
    /// assert_eq!(names, [Some("block"); 2]);
    /// # Ok::<(), game_of_life::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the rule has more than two states or a wider neighbourhood, or there are over a
    /// million cells.
    pub fn objects(&self) -> Result<Vec<Object>, Error> {
        let whole = self.world().seen_through_marks();
        let objects =
            life_analysis::objects(&whole, usual_memory()).map_err(|it| Error::unsuitable(&it))?;
        let objects = objects.into_iter().map(|object| {
            let world = whole.with_pattern(object.pattern());
            // One that lies across the edge of a torus wraps round again.
            let world =
                world.transformed(&[]).unwrap_or(World { topology: Topology::Plane, ..world });
            Object {
                kind: object.motion.map_or(Kind::Unknown, |it| Kind::of(it.recurrence())),
                apgcode: object.apgcode,
                name: object.name,
                period: object.motion.map(|motion| motion.period),
                displacement: object.motion.map(|motion| (motion.dx, motion.dy)),
                bounds: Bounds::of(object.bounds),
                pattern: Self::of(Document::of(world)),
            }
        });
        Ok(objects.collect())
    }
}
