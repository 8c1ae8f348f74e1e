//! What each command does, and what it does to the message and to cells that are held.

use life_domain::Pattern;

use crate::constructing::SYNTHESIZING;
use crate::files::Intent;
use crate::opening::Origin;
use crate::parent::SEEKING;
use crate::pending_edit::PendingEdit;
use crate::{Command, CommandResult, Editor, Tool};

impl Command {
    fn is_typed(&self) -> bool {
        matches!(
            self,
            Self::GoTo(_)
                | Self::SetStepSize(_)
                | Self::SetDensity(_)
                | Self::SetRule(_)
                | Self::SetGridSize { .. }
        )
    }

    fn places_held_cells(&self) -> bool {
        matches!(
            self,
            Self::Press
                | Self::PressForLine
                | Self::PutDown
                | Self::Move(_)
                | Self::Nudge(_)
                | Self::Turn(_)
                | Self::Advance
                | Self::NextPlace
                | Self::PreviousPlace
                | Self::Prefer(_)
        )
    }

    /// Whether it can be carried out with no need to put down cells that are held in place.
    fn leaves_cells_held(&self) -> bool {
        self.only_looks()
            || self.needs_no_cells()
            || self.places_held_cells()
            || matches!(
                self,
                Self::Cancel
                    | Self::Undo
                    | Self::Fit
                    | Self::SetTool(_)
                    | Self::TakeBackPress
                    | Self::Copy
                    | Self::Cut
                    | Self::Delete
                    | Self::UseRuleOfPaste
                    | Self::SetRule(_)
                    | Self::SetGrid(_)
                    | Self::SetGridSize { .. }
                    | Self::StartAfresh(_)
            )
    }

    /// Whether it leaves a message standing, as a look around does.
    fn only_looks(&self) -> bool {
        matches!(
            self,
            Self::Resize { .. }
                | Self::Pan(_)
                | Self::Zoom { .. }
                | Self::PointAt(_)
                | Self::Release
                | Self::LoadPalette
                | Self::Browse(_)
                | Self::Copied(_)
                | Self::Tell { .. }
        )
    }

    /// Whether it does the same before an edit as after it.
    pub(crate) fn needs_no_cells(&self) -> bool {
        matches!(
            self,
            Self::SetSpeed(_)
                | Self::Faster
                | Self::Slower
                | Self::Resize { .. }
                | Self::Pan(_)
                | Self::Scroll(_)
                | Self::Zoom { .. }
                | Self::ZoomIn
                | Self::ZoomOut
                | Self::LoadPalette
                | Self::Browse(_)
                | Self::Tell { .. }
                | Self::Dismiss
        )
    }
}

impl Editor {
    /// Carries out a command at once, or starts on it. A refusal becomes the message.
    pub fn apply(&mut self, command: Command) {
        if command == Command::Accept {
            let offer = self.message.take().and_then(|message| message.offer);
            return offer.into_iter().for_each(|offer| self.apply(offer.command));
        }
        // An offer about a paste outlasts putting it in its place.
        let has_offer = self.message.as_ref().is_some_and(|message| message.offer.is_some());
        if !(command.only_looks()
            || has_offer && self.held.is_some() && command.places_held_cells())
        {
            self.message = None;
        }
        let result = if self.edit_queue.is_under_way() {
            self.take_during_edit(command)
        } else {
            self.carry_out(command)
        };
        self.report(result);
    }

    pub(crate) fn carry_out(&mut self, command: Command) -> CommandResult {
        let starts_run = command == Command::ToggleRun && !self.is_running();
        if self.held.is_some() && starts_run
            || self.is_held_in_place() && !command.leaves_cells_held()
        {
            self.put_down();
            self.edit_queue.follow_with(command);
            return Ok(());
        }
        let typed = command.is_typed().then(|| command.clone());
        let result = self.execute(command);
        if result.is_err() {
            self.refused = typed;
        } else {
            self.edit_queue.typed = typed;
        }
        result
    }

    /// Backs out of the innermost thing that is going on.
    fn cancel(&mut self) {
        if self.held.take().is_some() || self.cancel_jobs() || self.stop_identifying() {
            return;
        }
        if self.is_running() {
            self.pause();
        } else {
            self.gesture = None;
            self.present.selection = None;
        }
    }

    /// An empty world is for drawing in.
    fn clear(&mut self) {
        if self.tool == Tool::Pan {
            self.tool = Tool::Draw;
        }
        self.start_edit("Clearing", |pending| {
            pending.start_over(Pattern::default());
            Ok(())
        });
    }

    #[expect(clippy::too_many_lines, reason = "an arm for each command")]
    pub(crate) fn execute(&mut self, command: Command) -> CommandResult {
        match command {
            Command::ToggleRun => self.toggle_run(),
            Command::Step => self.step()?,
            Command::StepBack => self.step_back()?,
            Command::GoTo(text) => self.go_to_typed(&text)?,
            Command::Seek(place) => self.seek(place)?,
            Command::SeekBack => self.seek_by_a_part(false)?,
            Command::SeekForwards => self.seek_by_a_part(true)?,
            Command::SetStepSize(text) => self.set_step_size(&text)?,
            Command::Restart => self.restart(),
            Command::SetSpeed(speed) => self.set_speed(speed),
            Command::Faster => self.set_speed(self.speed().faster()),
            Command::Slower => self.set_speed(self.speed().slower()),
            Command::Cancel => self.cancel(),

            Command::Resize { size, screen } => self.camera.resize(size, screen),
            Command::Pan(by) => self.pan(by),
            Command::Scroll(direction) => self.pan(self.camera.stride(direction)),
            Command::Zoom { by, about } => self.camera.zoom_about(by, about),
            Command::ZoomIn => self.camera.zoom_in(),
            Command::ZoomOut => self.camera.zoom_out(),
            Command::Fit => self.fit(),
            Command::ToggleFollow => self.toggle_follow(),

            Command::SetTool(tool) => self.tool = tool,
            Command::SetState(state) => self.set_drawing_state(state)?,
            Command::NextState => self.cycle_drawing_state(1),
            Command::PreviousState => self.cycle_drawing_state(-1),
            Command::PointAt(point) => self.point_at(self.cell_at(point)),
            Command::Nudge(direction) => self.nudge(direction),
            Command::Press => self.press()?,
            Command::PressForLine => self.press_for_line()?,
            Command::Fill => self.fill()?,
            Command::PickState => self.pick_state(),
            Command::Release => self.release(),
            Command::TakeBackPress => self.take_back_press(),
            Command::SecondPress => self.press_again(),

            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::SelectAll => self.present.selection = self.world().pattern.bounds(),
            Command::SelectObject => self.start_edit("Selecting", PendingEdit::select_object),
            Command::Deselect => self.present.selection = None,
            Command::Copy => self.start_edit("Copying", PendingEdit::copy),
            Command::Cut => self.start_edit("Cutting", PendingEdit::cut),
            Command::CopyLink(address) => self.copy_link(address),
            Command::Copied(is_taken) => self.conclude_copy(is_taken)?,
            Command::Delete => self.start_edit("Erasing", PendingEdit::delete),
            Command::DeleteOutside => self.start_edit("Erasing", PendingEdit::delete_outside),
            Command::Paste(text) => match self.link_in(text.as_bytes())? {
                Some(link) => self.intend(Intent::Open(link)),
                None => self.start_edit("Pasting", move |pending| pending.paste(&text)),
            },
            Command::Turn(turn) => self.start_edit("Turning", move |pending| pending.turn(turn)),
            Command::Stamp(world) => self.start_edit("Pasting", move |it| it.stamp(&world)),
            Command::UseRuleOfPaste => self.start_edit("Pasting", PendingEdit::use_rule_of_paste),
            Command::Move(direction) => self.start_edit("Moving", move |it| it.shift(direction)),
            Command::Advance => self.start_edit("Advancing", PendingEdit::advance),
            Command::PutDown => self.put_down(),
            Command::Prefer(preference) => self.prefer(preference),
            Command::SetDensity(text) => self.set_typed_density(&text)?,
            Command::Randomize => {
                let (density, view) = (self.settings.density, self.camera.visible());
                let state = self.drawing_state();
                self.start_edit("Randomizing", move |pending| {
                    pending.randomize(density, state, &view)
                });
            }
            Command::Clear => self.clear(),
            Command::SetRule(text) => {
                self.start_edit("Changing the rule", move |pending| pending.set_rule(&text));
            }
            Command::SetGrid(topology) => {
                self.start_edit("Changing the grid", move |pending| pending.set_grid(topology));
            }
            Command::SetGridSize { width, height } => {
                self.start_edit("Changing the grid", move |pending| {
                    pending.set_grid_size(&width, &height)
                });
            }
            Command::Identify => self.identify(),
            Command::FindParent => self.start_long_edit(SEEKING, PendingEdit::find_parent),
            Command::FindSynthesis => {
                self.start_long_edit(SYNTHESIZING, PendingEdit::find_synthesis);
            }
            Command::NextPlace => self.place_catalyst(true),
            Command::PreviousPlace => self.place_catalyst(false),

            Command::Open(path) => self.intend(Intent::Open(Origin::File(path))),
            Command::OpenBuiltIn(name) => self.intend(Intent::Open(Origin::BuiltIn(name))),
            Command::OpenBytes { name, bytes } => {
                let origin = self.link_in(&bytes)?.unwrap_or(Origin::Bytes { name, bytes });
                self.intend(Intent::Open(origin));
            }
            Command::StartAfresh(start) => self.start_afresh(&start)?,
            Command::LoadPalette => self.load_palette(),
            Command::AskForFile(action) => self.ask_for_file(action),
            Command::Browse(folder) => self.browse(&folder),
            Command::NameFile(action, name) => self.name_file(action, &name)?,
            Command::Save => self.save(),
            Command::SaveAs(path) => self.save_as(path),
            Command::Export(path) => self.export(path),
            Command::Quit => self.intend(Intent::Quit),
            Command::Answer(answer) => self.answer(answer),
            Command::Tell { text, is_error } => self.tell(&text, is_error),
            Command::Accept | Command::Dismiss => {}
        }
        Ok(())
    }
}
