//! The list of the work that a page's browser has kept from other tabs and earlier visits.

use eframe::egui::{Align, Label, Layout, ScrollArea, Ui, vec2};

use crate::theme;

pub struct EarlierWork {
    /// Keys and descriptions.
    entries: Vec<(String, String)>,
    /// The key whose Delete has been pressed once.
    doomed: Option<String>,
}

/// With the key.
pub enum Choice {
    Open(String),
    Delete(String),
}

impl EarlierWork {
    pub fn of(entries: Vec<(String, String)>) -> Self {
        Self { entries, doomed: None }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Choice> {
        theme::fit_width(ui, 560.0);
        if self.entries.is_empty() {
            ui.label("There is none. Work from your other tabs and visits is kept here.");
        }
        let mut choice = None;
        let area = ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 160.0);
        area.show(ui, |ui| {
            for (key, description) in &self.entries {
                let is_doomed = self.doomed.as_ref() == Some(key);
                let row = vec2(ui.available_width(), 40.0);
                ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                    if ui.button(if is_doomed { "For good?" } else { "Delete" }).clicked() {
                        choice = is_doomed.then(|| Choice::Delete(key.clone()));
                        self.doomed = Some(key.clone());
                    }
                    if ui.button("Open").clicked() {
                        choice = Some(Choice::Open(key.clone()));
                    }
                    ui.vertical(|ui| ui.add(Label::new(description).wrap()));
                });
            }
        });
        choice
    }
}
