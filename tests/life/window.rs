//! `life window`, as far as it goes with no display. Its own crate tests the widgets.

use crate::support::life;

#[test]
#[cfg(any(target_os = "linux", not(feature = "window")))]
fn with_no_window_to_be_had_it_points_to_the_player() {
    use crate::support::{Outcome, Scratch};

    let scratch = Scratch::new();
    let mut command = scratch.command("window glider");
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(variable);
    }
    let cause = if cfg!(feature = "window") { "no display" } else { "--no-default-features" };
    Outcome::from(command.output().unwrap()).fails(1, &[cause, "life play"]);
}

#[test]
#[cfg(all(target_os = "linux", feature = "window"))]
fn a_library_that_does_not_load_is_named() {
    use crate::support::{Outcome, Scratch};

    let scratch = Scratch::with("libxkbcommon.so.0", "");
    scratch.write("libxkbcommon.so", "");
    let mut command = scratch.command("window glider");
    command.env("WAYLAND_DISPLAY", scratch.path("none")).env("LD_LIBRARY_PATH", scratch.path(""));
    Outcome::from(command.output().unwrap()).fails(1, &["library libxkbcommon,", "life play"]);
}

#[test]
fn a_bad_pattern_or_output_is_refused_before_a_window_opens() {
    life("window glidr").fails(1, &["glider"]);
    life("window -o nowhere/drawing.rle").fails(1, &["nowhere"]);
    life("window -o drawing.doc").fails(2, &["FILE"]);
    life("window -o -").fails(2, &["needs a file"]);
}
