//! Colours and spacing.

use eframe::egui::{
    Button, Color32, Context, CornerRadius, FontId, Frame, Margin, RichText, Style, TextStyle,
    Theme, Ui, Vec2, vec2,
};

pub struct Colours {
    pub ground: Color32,
    pub off_grid: Color32,
    pub grid_line: Color32,
    pub tenth_line: Color32,
    pub alive: Color32,
    /// The faintest that anything alive is drawn.
    pub sparse: Color32,
    pub newborn: Color32,
    pub trail: Color32,
    pub selection: Color32,
    pub held: Color32,
    pub ghost: Color32,
    pub error: Color32,
    pub text: Color32,
    pub quiet_text: Color32,
    pub panel: Color32,
    control: Color32,
}

pub const DARK: Colours = Colours {
    ground: Color32::from_rgb(14, 17, 23),
    off_grid: Color32::from_rgb(38, 42, 52),
    grid_line: Color32::from_rgb(30, 35, 45),
    tenth_line: Color32::from_rgb(47, 55, 70),
    alive: Color32::from_rgb(94, 234, 212),
    sparse: Color32::from_rgb(48, 112, 176),
    newborn: Color32::from_rgb(254, 240, 138),
    trail: Color32::from_rgb(52, 78, 170),
    selection: Color32::from_rgb(96, 165, 250),
    held: Color32::from_rgb(251, 191, 36),
    ghost: Color32::from_rgb(232, 121, 249),
    error: Color32::from_rgb(252, 140, 140),
    text: Color32::from_rgb(226, 231, 240),
    quiet_text: Color32::from_rgb(150, 159, 175),
    panel: Color32::from_rgb(24, 28, 36),
    control: Color32::from_rgb(45, 52, 66),
};

pub const LIGHT: Colours = Colours {
    ground: Color32::WHITE,
    off_grid: Color32::from_rgb(212, 217, 225),
    grid_line: Color32::from_rgb(232, 235, 240),
    tenth_line: Color32::from_rgb(205, 211, 221),
    alive: Color32::from_rgb(13, 94, 88),
    sparse: Color32::from_rgb(96, 150, 210),
    newborn: Color32::from_rgb(234, 88, 12),
    trail: Color32::from_rgb(147, 185, 250),
    selection: Color32::from_rgb(37, 99, 235),
    held: Color32::from_rgb(217, 119, 6),
    ghost: Color32::from_rgb(192, 38, 211),
    error: Color32::from_rgb(185, 28, 28),
    text: Color32::from_rgb(17, 24, 39),
    quiet_text: Color32::from_rgb(75, 85, 99),
    panel: Color32::from_rgb(243, 245, 248),
    control: Color32::from_rgb(221, 226, 234),
};

const ACCENT: Color32 = Color32::from_rgb(15, 118, 110);

/// The height of a control, in points.
const MOUSE: f32 = 24.0;
const FINGER: f32 = 40.0;

pub fn colours(context: &Context) -> &'static Colours {
    if context.theme() == Theme::Light { &LIGHT } else { &DARK }
}

pub fn install(context: &Context) {
    context.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    context.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
}

pub fn choose(context: &Context, is_light: bool) {
    context.set_theme(if is_light { Theme::Light } else { Theme::Dark });
}

fn restyle(style: &mut Style, colours: &Colours) {
    let &Colours { panel, ground, text, control, .. } = colours;
    for text in [TextStyle::Body, TextStyle::Button] {
        style.text_styles.insert(text, FontId::proportional(14.0));
    }
    style.text_styles.insert(TextStyle::Small, FontId::proportional(11.5));
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(9.0, 4.0);
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (panel, panel, ground);
    (visuals.selection.bg_fill, visuals.selection.stroke.color) = (ACCENT, Color32::WHITE);
    visuals.weak_text_color = Some(colours.quiet_text);
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep the window from sleeping.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = control;
    (widgets.noninteractive.fg_stroke.color, widgets.inactive.fg_stroke.color) = (text, text);
    (widgets.inactive.weak_bg_fill, widgets.inactive.bg_fill) = (control, control);
    for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
        state.corner_radius = CornerRadius::same(5);
    }
}

/// Makes the controls large enough for a finger on a small screen.
pub fn fit_controls(ui: &mut Ui) {
    let height = if is_small(ui.ctx()) { FINGER } else { MOUSE };
    ui.spacing_mut().interact_size.y = height;
    ui.ctx().all_styles_mut(|style| style.spacing.interact_size.y = height);
}

/// The frame of a panel of controls.
pub fn bar(context: &Context) -> Frame {
    let margin = if is_small(context) { Margin::symmetric(6, 3) } else { Margin::symmetric(12, 8) };
    Frame::new().fill(colours(context).panel).inner_margin(margin)
}

pub fn menu_bar(context: &Context) -> Frame {
    bar(context).inner_margin(if is_small(context) {
        Margin::ZERO
    } else {
        Margin::symmetric(8, 2)
    })
}

/// Around a line of text that is typed, to make it as high as a button.
pub fn field_margin(context: &Context) -> Margin {
    Margin::symmetric(4, if is_small(context) { 12 } else { 4 })
}

/// Gives each of the next `count` buttons an equal share of `width`, and returns its size.
pub fn share(ui: &mut Ui, width: f32, count: u8) -> Vec2 {
    let (spacing, count) = (ui.spacing_mut(), f32::from(count));
    (spacing.item_spacing.x, spacing.button_padding.x) = (4.0, 2.0);
    vec2(((width + 4.0) / count - 4.0).floor(), spacing.interact_size.y)
}

/// The button that a newcomer should find first.
pub fn main_button(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).color(Color32::WHITE)).fill(ACCENT).min_size(vec2(76.0, 0.0))
}

pub fn quiet(text: impl Into<String>) -> RichText {
    RichText::new(text).weak()
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(quiet(title.to_uppercase()).small().extra_letter_spacing(1.0));
}

/// Whether the screen is a phone's, with room for only one panel at a time.
pub fn is_small(context: &Context) -> bool {
    let size = context.content_rect().size();
    size.x < 700.0 || size.y < 400.0
}

/// Whether it is too narrow for two groups of controls in a row.
pub fn is_upright(context: &Context) -> bool {
    context.content_rect().width() < 600.0
}

/// Makes a dialog this wide, or as wide as the screen allows.
pub fn fit_width(ui: &mut Ui, width: f32) {
    ui.set_width(width.min(ui.ctx().content_rect().width() - 56.0));
}
