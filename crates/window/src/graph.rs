//! The population over the run so far, and the timeline under it.

use eframe::egui::{
    Align, Align2, FontId, Layout, Rect, Sense, Shape, Slider, Ui, WidgetInfo, pos2, vec2,
};
use life_domain::brief;
use life_editor::{Command, Connection, Graph, Point};

use crate::theme::{self, Colours};

const LEAST_HEIGHT: f32 = 70.0;
const GREATEST_HEIGHT: f32 = 200.0;
const HEADROOM: f32 = 22.0;

/// A narrower stretch has no room for dashes.
const LEAST_DASHED_WIDTH: f32 = 12.0;

pub fn show(ui: &mut Ui, editor: &mut Connection) {
    let (Graph { first, last, peak, curve: points, skips, present }, colours) =
        (&editor.graph, theme::colours(ui.ctx()));
    let mut place = *present;
    let height = (ui.available_height() - 70.0).clamp(LEAST_HEIGHT, GREATEST_HEIGHT);
    let (area, painter) =
        ui.allocate_painter(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
    painter.rect_filled(area.rect, 5.0, colours.ground);
    let font = FontId::proportional(11.5);
    if first == last {
        let text = "Press Start to see it";
        painter.text(area.rect.center(), Align2::CENTER_CENTER, text, font, colours.quiet_text);
        return;
    }
    let inside = area.rect.shrink(6.0);
    let plot = inside.with_min_y(area.rect.top() + HEADROOM);
    painter.hline(plot.x_range(), plot.top(), (1.0, colours.grid_line));
    painter.hline(plot.x_range(), plot.bottom(), (1.0, colours.tenth_line));
    painter.extend(curve(points, skips.iter().copied(), plot, colours));
    painter.vline(plot.left() + place * plot.width(), plot.y_range(), (1.0, colours.held));
    let peak = format!("peak {}", brief(peak));
    painter.text(inside.min, Align2::LEFT_TOP, peak, font, colours.quiet_text);
    ui.spacing_mut().slider_width = area.rect.width();
    let timeline = ui.add(Slider::new(&mut place, 0.0..=1.0).smart_aim(false).show_value(false));
    timeline.widget_info(|| WidgetInfo::slider(true, place.into(), "Timeline"));
    let on_graph = area.interact_pointer_pos().map(|at| (at.x - plot.left()) / plot.width());
    let sought = timeline
        .on_hover_text("Drag back and forth over the run (, and .)")
        .changed()
        .then_some(place);
    ui.horizontal_top(|ui| {
        ui.label(theme::quiet(format!("from {}", brief(first))).small());
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            ui.label(theme::quiet(format!("to {}", brief(last))).small());
        });
    });
    if let Some(place) = sought.or(on_graph) {
        editor.apply(Command::Seek(place));
    }
}

/// A path for each stretch. One path would spike where it zigzags, and egui snaps a level line
/// segment to pixels, which loses a short one. A jump is dashed, since what lay between is unknown.
fn curve(
    points: &[Point],
    skips: impl Iterator<Item = bool>,
    plot: Rect,
    colours: &Colours,
) -> Vec<Shape> {
    let place = |point: &Point| {
        pos2(plot.left() + point.x * plot.width(), plot.bottom() - point.y * plot.height())
    };
    let stretch = |(ends, skips): (&[Point], bool)| {
        let ends: Vec<_> = ends.iter().map(place).collect();
        if skips && ends[1].x - ends[0].x >= LEAST_DASHED_WIDTH {
            Shape::dashed_line(&ends, (1.0, colours.quiet_text), 3.0, 4.0)
        } else {
            vec![Shape::line(ends, (1.2, colours.alive))]
        }
    };
    points.windows(2).zip(skips).flat_map(stretch).collect()
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Mesh, Pos2};
    use eframe::epaint::{TessellationOptions, Tessellator};

    use super::*;

    #[test]
    fn a_jump_is_dashed_and_a_single_step_is_not() {
        let ends = [Point::new(0.0, 0.0), Point::new(1.0, 1.0)];
        let plot = Rect::from_min_size(Pos2::ZERO, vec2(220.0, 100.0));
        let pieces = |skips| curve(&ends, [skips].into_iter(), plot, &theme::DARK).len();
        assert!(pieces(false) == 1 && pieces(true) > 20);
    }

    #[test]
    fn a_steady_population_is_an_unbroken_line() {
        let points: Vec<_> = (0..=211u8).map(|x| Point::new(f32::from(x) / 211.0, 0.5)).collect();
        let plot = Rect::from_min_size(Pos2::ZERO, vec2(220.0, 100.0));
        let mut tessellator = Tessellator::new(1.0, TessellationOptions::default(), [1, 1], vec![]);
        let inked =
            curve(&points, std::iter::repeat(true), plot, &theme::DARK).into_iter().map(|shape| {
                let mut mesh = Mesh::default();
                tessellator.tessellate_shape(shape, &mut mesh);
                mesh.calc_bounds()
            });
        let inked: Vec<_> =
            inked.filter(|stretch| stretch.width().min(stretch.height()) > 0.5).collect();
        let is_inked = |x: u8| inked.iter().any(|it| it.contains(pos2(f32::from(x) + 0.5, 50.0)));
        assert_eq!((0..220).find(|&x| !is_inked(x)), None);
    }
}
