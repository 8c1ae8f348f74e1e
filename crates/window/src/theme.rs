//! Colours and spacing.

use eframe::egui::{
    Button, Color32, Context, CornerRadius, FontId, Frame, Margin, RichText, TextStyle, Theme, Ui,
    vec2,
};
use life_domain::Cell;
use life_domain::rule::Style;

pub const GROUND: Color32 = Color32::from_rgb(14, 17, 23);
pub const OFF_GRID: Color32 = Color32::from_rgb(38, 42, 52);
pub const GRID_LINE: Color32 = Color32::from_rgb(30, 35, 45);
pub const TENTH_LINE: Color32 = Color32::from_rgb(47, 55, 70);
pub const ALIVE: Color32 = Color32::from_rgb(94, 234, 212);
/// The faintest that anything alive is drawn.
pub const SPARSE: Color32 = Color32::from_rgb(48, 112, 176);
pub const SELECTION: Color32 = Color32::from_rgb(96, 165, 250);
pub const PASTE: Color32 = Color32::from_rgb(251, 191, 36);
pub const ERROR: Color32 = Color32::from_rgb(252, 140, 140);
pub const QUIET_TEXT: Color32 = Color32::from_rgb(150, 159, 175);

const PANEL: Color32 = Color32::from_rgb(24, 28, 36);
const TEXT: Color32 = Color32::from_rgb(226, 231, 240);
const CONTROL: Color32 = Color32::from_rgb(45, 52, 66);
const ACCENT: Color32 = Color32::from_rgb(15, 118, 110);

pub fn install(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        for text in [TextStyle::Body, TextStyle::Button] {
            style.text_styles.insert(text, FontId::proportional(14.0));
        }
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.5));
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (PANEL, PANEL, GROUND);
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (ACCENT, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        // A blinking cursor would keep the window from sleeping.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = CONTROL;
        (widgets.noninteractive.fg_stroke.color, widgets.inactive.fg_stroke.color) = (TEXT, TEXT);
        (widgets.inactive.weak_bg_fill, widgets.inactive.bg_fill) = (CONTROL, CONTROL);
        for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            state.corner_radius = CornerRadius::same(5);
        }
    });
}

/// The frame of a panel of controls.
pub fn bar() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(12, 8))
}

/// The button that a newcomer should find first.
pub fn main_button(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).color(Color32::WHITE)).fill(ACCENT).min_size(vec2(76.0, 0.0))
}

pub fn quiet(text: impl Into<String>) -> RichText {
    RichText::new(text).color(QUIET_TEXT)
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(quiet(title.to_uppercase()).small().extra_letter_spacing(1.0));
}

pub fn of_state(style: &Style, state: Cell) -> Color32 {
    let plain = if state.is_alive() { ALIVE } else { GROUND };
    style
        .colours
        .get(&state)
        .map_or(plain, |&[red, green, blue]| Color32::from_rgb(red, green, blue))
}
