//! The population over the run so far, and under it the timeline with a mark at the present.

use life_editor::Connection;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Text};

use crate::field::whole;

pub const HEIGHT: u16 = 2;

const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The place in the run that a column stands for.
pub fn place_of(column: u16, width: u16) -> f32 {
    f32::from(column) / f32::from(width.max(2) - 1)
}

pub fn draw(frame: &mut Frame, editor: &Connection, area: Rect) {
    let curve = &editor.graph.curve;
    let bar = |column| {
        let place = place_of(column, area.width);
        let seen = curve[..curve.partition_point(|point| point.x <= place)].last();
        BARS[usize::from(whole(seen.map_or(0.0, |point| (point.y * 8.0).ceil()))).min(8)]
    };
    let present = whole((editor.graph.present * f32::from(area.width.saturating_sub(1))).round());
    let bars: String = (0..area.width).map(bar).collect();
    let rail: String =
        (0..area.width).map(|column| if column == present { '●' } else { '─' }).collect();
    frame.render_widget(Text::from(vec![Line::from(bars), Line::from(rail)]), area);
}
