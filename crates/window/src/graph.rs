//! The population over the generations that were last on show.

use eframe::egui::{Align, Align2, FontId, Layout, Sense, Ui, pos2, vec2};
use life_application::editor::Series;
use life_domain::brief;

use crate::theme;

const LEAST_HEIGHT: f32 = 90.0;
const GREATEST_HEIGHT: f32 = 200.0;
const HEADROOM: f32 = 22.0;

pub fn show(ui: &mut Ui, series: &Series) {
    let height = (ui.available_height() - 40.0).clamp(LEAST_HEIGHT, GREATEST_HEIGHT);
    let (area, painter) = ui.allocate_painter(vec2(ui.available_width(), height), Sense::hover());
    painter.rect_filled(area.rect, 5.0, theme::GROUND);
    let font = FontId::proportional(11.5);
    let Some((first, last)) = series.span().filter(|(first, last)| first < last) else {
        let text = "Press Start to see it";
        painter.text(area.rect.center(), Align2::CENTER_CENTER, text, font, theme::QUIET_TEXT);
        return;
    };
    let inside = area.rect.shrink(6.0);
    let plot = inside.with_min_y(area.rect.top() + HEADROOM);
    let curve = series.curve().into_iter().map(|point| {
        pos2(plot.left() + point.x * plot.width(), plot.bottom() - point.y * plot.height())
    });
    painter.hline(plot.x_range(), plot.top(), (1.0, theme::GRID_LINE));
    painter.hline(plot.x_range(), plot.bottom(), (1.0, theme::TENTH_LINE));
    // Segments, since the joints of one line spike where it zigzags.
    for ends in curve.collect::<Vec<_>>().windows(2) {
        painter.line_segment([ends[0], ends[1]], (1.2, theme::ALIVE));
    }
    let peak = format!("peak {}", brief(&series.peak()));
    painter.text(inside.min, Align2::LEFT_TOP, peak, font, theme::QUIET_TEXT);
    ui.horizontal_top(|ui| {
        ui.label(theme::quiet(format!("from {}", brief(first))).small());
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            ui.label(theme::quiet(format!("to {}", brief(last))).small());
        });
    });
}
