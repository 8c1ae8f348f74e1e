//! Edits of many cells at once: the selection, the clipboard, soups, the rule and the grid.

use life_domain::rule::RuleSpec;
use life_domain::{
    Bounds, Columns, Document, Pattern, Position, Rows, Rule, Size, Topology, World,
};
use num_bigint::BigUint;

use super::{Editor, Outcome, Piece, Turn};
use crate::soup::Soup;

/// A 4096x4096 soup has about this many blocks, and some 12 MB of RLE.
const MAX_COPIED_BLOCKS: u64 = 65 * 65;

/// Enough for a soup of 8192x8192, which is made without a noticeable wait.
const MAX_SOUP_BYTES: u64 = 16 << 20;

/// Cells along a side of the soup that fills a distant view.
const MAX_VIEW_SOUP_SIDE: u64 = 2048;

const NO_SELECTION: &str = "select some cells first";

impl Editor {
    /// The paste where a press would put it.
    #[must_use]
    pub fn paste_preview(&self) -> Option<Piece> {
        Some(self.floating.as_ref()?.centred_on(&self.aim()))
    }

    /// The RLE that is waiting to go to the clipboard.
    pub fn take_copied(&mut self) -> Option<String> {
        self.copied.take()
    }

    /// The selection, or without one all the cells.
    pub(super) fn subject(&self) -> Option<Piece> {
        let pattern = &self.world().pattern;
        match self.present.selection.clone() {
            Some(frame) => Some(Piece { pattern: pattern.cropped(&frame), frame }),
            None => Piece::whole(pattern),
        }
    }

    pub(super) fn copy(&mut self) -> Outcome {
        let cells = self.subject().map(|piece| piece.pattern).filter(|cells| !cells.is_empty());
        let cells = cells.ok_or("there are no live cells to copy")?;
        if cells.live_blocks() > MAX_COPIED_BLOCKS {
            return Err("that is too large for the clipboard; save it as a .mc file".into());
        }
        let world = World { rule: self.world().rule.clone(), ..World::of(cells.at_origin()) };
        self.copied = Some(self.ports.text.rle(&Document::of(world))?);
        self.say("Copied as RLE");
        Ok(())
    }

    pub(super) fn cut(&mut self) -> Outcome {
        self.selection().ok_or(NO_SELECTION)?;
        self.copy()?;
        self.delete()
    }

    pub(super) fn delete(&mut self) -> Outcome {
        let selection = self.selection().ok_or(NO_SELECTION)?;
        self.replace(&Pattern::filled(selection), &Pattern::default())
    }

    pub(super) fn paste(&mut self, text: &str) -> Outcome {
        let loaded = self.ports.text.parse("the clipboard", text, &self.read_request())?;
        let World { pattern, rule, .. } = loaded.document.world;
        self.floating = Some(Piece::whole(&pattern).ok_or("the clipboard has no live cells")?);
        let mut notes = loaded.warnings;
        // Text that names no rule reads as Life, which is then no reason to speak up.
        if rule != self.world().rule && rule != Rule::life() {
            if self.world().pattern.is_empty() {
                notes.push(format!("The rule is now {rule}, as the pasted pattern asks"));
                self.set_world(rule, self.world().topology)?;
            } else {
                notes.push(format!("The pasted pattern was made for the rule {rule}"));
            }
        }
        if !notes.is_empty() {
            self.say(&notes.join("\n"));
        }
        Ok(())
    }

    pub(super) fn put_down(&mut self, piece: &Piece) -> Outcome {
        self.replace(&Pattern::default(), &piece.pattern)?;
        self.floating = None;
        Ok(())
    }

    pub(super) fn turn(&mut self, turn: Turn) -> Outcome {
        if let Some(piece) = &mut self.floating {
            *piece = piece.turned(turn);
            return Ok(());
        }
        let piece = self.subject().ok_or("there are no live cells to turn")?;
        let turned = piece.turned(turn);
        self.replace(&piece.pattern, &turned.pattern)?;
        self.present.selection = self.selection().and(Some(turned.frame));
        Ok(())
    }

    /// Takes some cells out and puts others in, unless they would lie off the grid.
    fn replace(&mut self, old: &Pattern, new: &Pattern) -> Outcome {
        let world = self.world();
        if new.bounds().is_some_and(|bounds| !world.topology.holds(&bounds)) {
            return Err("live cells would lie off the grid; move them, or enlarge the grid".into());
        }
        self.edit(world.with_pattern(world.pattern.without(old).union(new)));
        Ok(())
    }

    pub(super) fn randomize(&mut self) -> Outcome {
        let topology = self.world().topology;
        let Some(selection) = self.selection() else {
            let soup = self.soup(&topology.extent(&self.middle_of_view()))?;
            self.start_over(soup);
            return Ok(());
        };
        let on_grid = Pattern::filled(selection).cropped(&topology.extent(selection));
        let soup = self.soup(&on_grid.bounds().ok_or("the selection is off the grid")?)?;
        self.replace(&on_grid, &soup)
    }

    fn middle_of_view(&self) -> Bounds {
        let visible = self.camera.visible();
        let side =
            |cells: &BigUint| (cells * 4u8 / 5u8).clamp(1u8.into(), MAX_VIEW_SOUP_SIDE.into());
        let (width, height) = (side(&visible.width), side(&visible.height));
        Bounds::new(&visible.centre() - &Position::new(&width >> 1, &height >> 1), width, height)
    }

    fn soup(&self, area: &Bounds) -> Result<Pattern, String> {
        let (density, seed) = (self.density, (self.ports.random_seed)());
        let max_bytes = MAX_SOUP_BYTES.min(self.options.max_memory);
        let cells =
            area.size().and_then(|size| Soup { size, density, seed }.pattern(max_bytes).ok());
        let cells =
            cells.ok_or("that is too large to randomize; select a part, or use `life soup`");
        Ok(cells?.translated(&area.corner))
    }

    pub(super) fn clear(&mut self) {
        self.start_over(Pattern::default());
    }

    fn start_over(&mut self, pattern: Pattern) {
        let world = World { generation: BigUint::ZERO, ..self.world().with_pattern(pattern) };
        self.begin(Document::of(world), None);
    }

    pub(super) fn set_rule(&mut self, text: &str) -> Outcome {
        let spec = text.trim().parse::<RuleSpec>().map_err(|error| error.to_string())?;
        self.set_world(spec.rule, spec.topology.unwrap_or(self.world().topology))
    }

    pub(super) fn set_world(&mut self, rule: Rule, topology: Topology) -> Outcome {
        let is_moved = topology != self.world().topology;
        if is_moved || rule != self.world().rule {
            let placed =
                self.world().placed_on(topology, None).map_err(|error| error.to_string())?;
            self.edit(World { rule, ..placed });
        }
        if is_moved {
            self.present.selection = None;
            self.fit();
        }
        Ok(())
    }

    /// The present grid's size, or else one that holds the cells with room to spare.
    #[must_use]
    pub fn grid_size(&self) -> Option<Size> {
        self.world().topology.size().or_else(|| {
            let live = self.world().pattern.bounds().and_then(|bounds| bounds.size());
            let (width, height) = live.map_or((0, 0), |size| (size.columns(), size.rows()));
            let side = |cells: usize, least| (cells as u64 + 10).next_multiple_of(10).max(least);
            Size::new(Rows(side(height, 60)), Columns(side(width, 100))).ok()
        })
    }
}
