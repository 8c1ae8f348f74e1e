//! The mouse, on the cells and on the timeline.

use std::time::{Duration, Instant};

use life_editor::{Command, Point};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::Player;
use crate::{field, timeline};

const DOUBLE_CLICK: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Mouse {
    at: Point,
    /// When the last click began, if the mouse has not moved since.
    first_click: Option<Instant>,
    is_on_timeline: bool,
}

impl Player<'_> {
    pub(super) fn mouse(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) {
        let (at, last) = (field::point_at(column, row), self.mouse.at);
        let is_on_field = self.field.contains(Position::new(column, row));
        let point = Command::PointAt(Some(at));
        self.mouse.at = at;
        self.mouse.first_click.take_if(|then| at != last || then.elapsed() > DOUBLE_CLICK);
        if let MouseEventKind::Down(_) = kind {
            self.mouse.is_on_timeline = self.timeline.contains(Position::new(column, row));
        }
        match kind {
            MouseEventKind::Down(_) | MouseEventKind::Drag(_) if self.mouse.is_on_timeline => {
                self.editor.apply(Command::Seek(timeline::place_of(column, self.timeline.width)));
            }
            MouseEventKind::Down(MouseButton::Left) if is_on_field && !self.editor.drag_pans => {
                let is_second =
                    self.mouse.first_click.take().is_some() && self.editor.held.is_none();
                self.mouse.first_click = (!is_second).then(Instant::now);
                self.apply([point, if is_second { Command::SecondPress } else { Command::Press }]);
            }
            MouseEventKind::Drag(MouseButton::Left) if !self.editor.drag_pans => {
                self.editor.apply(point);
            }
            MouseEventKind::Drag(_) => {
                self.editor.apply(Command::Pan(Point::new(at.x - last.x, at.y - last.y)));
            }
            MouseEventKind::Up(MouseButton::Left) => self.lift_pen(),
            MouseEventKind::Moved if !self.has_cursor => self.editor.apply(point),
            MouseEventKind::ScrollUp => self.editor.apply(Command::Zoom { by: 1.0, about: at }),
            MouseEventKind::ScrollDown => self.editor.apply(Command::Zoom { by: -1.0, about: at }),
            _ => {}
        }
    }
}
