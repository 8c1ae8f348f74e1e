//! Outputs that are links, devices or pipes, or that run out of room.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

use crate::support::{Outcome, Scratch, assert_has, life};

fn glider() -> String {
    life("convert glider -").succeeds()
}

fn sh(scratch: &Scratch, script: &str) -> Outcome {
    scratch.script(script).output().unwrap().into()
}

#[test]
fn a_link_is_followed_even_to_a_file_yet_to_be_made() {
    let scratch = Scratch::with("old.rle", "old");
    fs::create_dir(scratch.path("links")).unwrap();
    for name in ["old.rle", "new.rle"] {
        let link = scratch.path(&format!("links/{name}"));
        symlink(format!("../{name}"), &link).unwrap();
        scratch.life(&format!("convert glider links/{name}")).succeeds();
        assert!(link.is_symlink());
        assert_eq!(scratch.read(name), glider());
    }
}

#[test]
fn a_loop_of_links_is_an_error() {
    let scratch = Scratch::new();
    symlink("loop", scratch.path("loop")).unwrap();
    scratch.life("convert glider loop").fails(1, &["cannot write loop"]);
    scratch.life("run loop -g 0").fails(1, &["cannot read loop"]);
}

#[test]
fn a_file_keeps_its_permissions() {
    let scratch = Scratch::with("private.rle", "old");
    fs::set_permissions(scratch.path("private.rle"), Permissions::from_mode(0o640)).unwrap();
    scratch.life("convert glider private.rle").succeeds();
    assert_eq!(scratch.path("private.rle").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_read_only_file_is_replaced_only_by_a_user_who_may_write_it() {
    let scratch = Scratch::with("kept.rle", "old");
    fs::set_permissions(scratch.path("kept.rle"), Permissions::from_mode(0o444)).unwrap();
    let may_write = File::options().write(true).open(scratch.path("kept.rle")).is_ok();
    assert_eq!(scratch.life("convert glider kept.rle").status.success(), may_write);
    assert_eq!(scratch.read("kept.rle") != "old", may_write);
}

#[test]
fn a_named_pipe_is_written_directly() {
    let scratch = Scratch::new();
    let script = r#"mkfifo pipe; "$LIFE" run glider -g 0 -o pipe >/dev/null & cat pipe; wait $!"#;
    assert_has(&sh(&scratch, script).succeeds(), &["bo$2bo$3o!"]);
    assert!(scratch.path("pipe").metadata().unwrap().file_type().is_fifo());
}

#[test]
fn an_open_descriptor_is_written_where_it_stands() {
    let scratch = Scratch::with("log", "before\n");
    let script =
        r#""$LIFE" convert glider /dev/stdout >>log; "$LIFE" convert glider /dev/fd/3 3>>log"#;
    sh(&scratch, script).succeeds();
    assert_eq!(scratch.read("log"), format!("before\n{0}{0}", glider()));
}

#[test]
fn running_out_of_room_leaves_the_old_file_whole() {
    let scratch = Scratch::with("soup.rle", "precious");
    // The limit would cut a coverage profile short too.
    let script = r#"ulimit -f 8; LLVM_PROFILE_FILE=/dev/null "$LIFE" soup 900x900 -o soup.rle"#;
    sh(&scratch, script).fails(1, &["cannot write soup.rle", "make room"]);
    assert_eq!(scratch.files(), ["soup.rle"]);
    assert_eq!(scratch.read("soup.rle"), "precious");
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_cannot_be_written_is_a_failure() {
    let script = r#""$LIFE" run glider -g 0 >/dev/full"#;
    sh(&Scratch::new(), script).fails(1, &["cannot write standard output", "make room"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_memory_limit_heeds_ulimit() {
    for limit in ["-v", "-d"] {
        let script = format!(r#"ulimit {limit} 1000000; "$LIFE" soup 80000x80000"#);
        sh(&Scratch::new(), &script).fails(1, &["does not fit in memory"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_more_threads_start_than_ulimit_has_room_for() {
    let scratch = Scratch::new();
    scratch.life("soup 2048x2048 --seed 1 -o soup.mc").succeeds();
    let report = scratch.life("run soup.mc -g 20").succeeds();
    for limit in ["-v 400000", "-d 150000"] {
        let script = format!(r#"ulimit {limit}; "$LIFE" run soup.mc -g 20 --threads 256"#);
        assert_eq!(sh(&scratch, &script).succeeds(), report);
    }
}
