//! Finding out what the cells are, beside a run or a save, for as long as that takes.

use life_analysis::DEFAULT_MAX_GENERATIONS;
use life_analysis::describe::summary;
use life_domain::{Topology, World, brief};

use crate::Editor;
use crate::executor::Queue;
use crate::task::Task;

impl Editor {
    pub(crate) fn identify(&mut self) {
        let (mut world, options, wording) = (self.world().clone(), self.options, self.wording);
        let selection = self.present.selection.clone();
        self.identifying = Some(self.start(Queue::Identifying, move |observer| {
            if let Some(selection) = selection {
                // A part is asked about for what it is, not for what the grid's edges make of it.
                let pattern = world.pattern.cropped(&selection);
                world = World { pattern, topology: Topology::Plane, ..world };
            }
            let identity =
                life_analysis::identify(&world, DEFAULT_MAX_GENERATIONS, &options, observer);
            Ok(summary(&identity.map_err(|halt| wording.halt(halt))?, &world))
        }));
    }

    /// Says whether it was under way. An answer about cells that are gone would mislead.
    pub(crate) fn stop_identifying(&mut self) -> bool {
        self.identifying.take().is_some()
    }

    pub(crate) fn collect_identity(&mut self) {
        let Some(answer) = self.identifying.as_ref().and_then(Task::finished) else { return };
        self.identifying = None;
        match answer {
            Ok(text) => self.say(&text),
            Err(fault) => self.report(Err(fault)),
        }
    }

    pub(crate) fn identifying_activity(&self) -> Option<String> {
        let reached = self.identifying.as_ref()?.reached();
        let reached = reached.map(|it| format!(", {} generations so far", brief(&it)));
        Some(format!("Identifying{}", reached.unwrap_or_default()))
    }
}
