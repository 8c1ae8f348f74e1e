//! Margolus, alternating and triangular rules, and `MCell`'s families.

use crate::support::{Scratch, assert_has, life};

const CRITTERS: &str = "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0";
const BILLIARDS: &str = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";

/// The live cells, as rows of an RLE.
fn cells(scratch: &Scratch, command: &str) -> String {
    let rle = scratch.life(&format!("{command} -o - --to mc")).succeeds();
    let rle = scratch.life_with_input("convert - -", &rle).succeeds();
    rle.lines().skip_while(|line| !line.starts_with("x =")).skip(1).collect()
}

fn mcell(family: &str, rule: &str, board: &str, cells: &str) -> Scratch {
    let rule = rule.replace(' ', "\n#RULE ");
    Scratch::with(
        "p.mcl",
        &format!("#MCell 4.20\n#GAME {family}\n#RULE {rule}\n{board}\n#L {cells}\n"),
    )
}

#[test]
fn a_pattern_that_is_saved_in_either_phase_keeps_its_future() {
    let rules =
        [CRITTERS, BILLIARDS, "B3/S23|B36/S1234", "B456/S34L", "R2,C2,S5-9,B7-8|R2,C2,S4-8,B6-9"];
    for (rule, grid) in
        rules.into_iter().zip([":T14,12", ":P14,12", "", ":T14,12", ""]).chain([(CRITTERS, "")])
    {
        let scratch = Scratch::new();
        scratch.life(&format!("soup 9x9 --seed 1 --rule {rule}{grid} -o s.rle")).succeeds();
        let wanted = cells(&scratch, "run s.rle -g 8");
        for file in ["odd.rle", "odd.mc", "odd.cells", "odd.lif"] {
            scratch.life(&format!("run s.rle -g 3 -o {file}")).succeeds();
            assert_eq!(cells(&scratch, &format!("run {file} -g 5")), wanted, "{rule} {file}");
        }
    }
}

#[test]
fn blocks_on_a_grid_are_saved_with_a_warning_only_at_an_odd_generation() {
    for rule in
        [BILLIARDS.to_owned(), format!("{BILLIARDS}|M0,4,1,12,8,10,6,14,2,9,5,13,3,11,7,15")]
    {
        let warns = |generations: u8| {
            let command = format!("run block --rule {rule}:T12,8 -g {generations} -o out.rle");
            Scratch::new().life(&command).stderr.contains("LifeViewer")
        };
        assert_eq!([2, 3].map(warns), [false, true], "{rule}");
    }
}

#[test]
fn a_files_first_step_is_even_and_its_corner_is_raised() {
    let later = |first_line: &str, rule: &str| {
        let scratch = Scratch::with(
            "p.rle",
            &format!("{first_line}\nx = 4, y = 3, rule = {rule}\n2obo$b3o$o2bo!"),
        );
        cells(&scratch, "run p.rle -g 6")
    };
    for rule in [BILLIARDS, "B3/S23|B2/S1", "B2/S13LI"] {
        assert_eq!(later("#CXRLE Pos=-7,4 Gen=6", rule), later("", rule), "{rule}");
    }
    for rule in [BILLIARDS, "B3/S23|B2/S1"] {
        assert_eq!(later("#CXRLE Pos=0,0 Gen=7", rule), later("", rule), "{rule}");
    }
}

#[test]
fn a_reversible_rule_runs_backwards_past_its_first_generation() {
    for rule in [format!("{CRITTERS}:T16,12"), BILLIARDS.into()] {
        let scratch = Scratch::new();
        scratch.life(&format!("soup 9x9 --seed 1 --rule {rule} -o s.rle")).succeeds();
        scratch.life("transform s.rle --rewind 33 -o before.rle").succeeds();
        assert_ne!(cells(&scratch, "run before.rle -g 1"), cells(&scratch, "run s.rle -g 0"));
        assert_eq!(cells(&scratch, "run before.rle -g 33"), cells(&scratch, "run s.rle -g 0"));
    }
}

#[test]
fn blocks_move_by_twos_and_a_bad_rule_says_why() {
    life(&format!("transform glider --rule {BILLIARDS} --move 1,1")).fails(1, &["blocks", "even"]);
    for (rule, reason) in [
        ("M0,1,2", "16 numbers"),
        ("M1,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "must stay empty"),
        (&format!("{BILLIARDS}:T9,8"), "even sides"),
        ("B3/S23|B2/S34H", "same neighbourhood"),
        ("B3/S23|B03/S23", "B0"),
        ("Life|Life|Life", "only two"),
        ("Life|LifeHistory", "marks"),
        ("B4/S1LE", "from 0 to 3"),
        ("MCell/Wolfram/30", "CyclicCA"),
        ("MCell/CyclicCA/R11", "from 1 to 10"),
    ] {
        life(&format!("run glider -g 1 --rule {rule}")).fails(2, &[reason]);
    }
    life("run glider -g 1 --rule MCell/CyclicCA/R1/T3/C3/NM").fails(1, &["finite grid"]);
}

#[test]
fn mcells_other_spellings_of_a_rule_are_translated() {
    let life_weights = "NW1,NN1,NE1,WW1,ME0,EE1,SW1,SS1,SE1";
    for (family, rule, translated) in [
        ("Vote for Life", "46789".into(), "B4678/S35678"),
        ("Weighted Life", format!("{life_weights},HI0, RS2,RS3,RB0,RB3,RB6"), "B36/S23"),
        ("Weighted Life", format!("{life_weights},HI3,RB2"), "/2/3"),
        ("Weighted Generations", "WeightedGen,C3,SW0;1;0,PW1;1;1;1;1;1;1;1,RS,RB2".into(), "/2/3"),
        ("General binary", "C0,NN,S16b,Babbab3ab7a".into(), "B1/S01234V"),
        ("General binary", "C0,NN,S16a,Bab14a".into(), "MAPAACAAA"),
        ("Margolus", "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15".into(), BILLIARDS),
    ] {
        let rle = mcell(family, &rule, "", "2A$A").life("convert p.mcl -").succeeds();
        assert_has(&rle, &[&format!("rule = {translated}\n")]);
    }
}

#[test]
fn mcells_rules_without_a_notation_reopen_from_what_is_saved() {
    let next_of_north = format!("3{}", ["0", "1", "2"].map(|it| it.repeat(27)).concat().repeat(3));
    for (family, rule, board, start, after_two) in [
        // An electron's head and tail move along a wire.
        (
            "Rules table",
            "1,0,0,0,0,0,0,0,0,0,0,0,0, 2,2,2,2,2,2,2,2,2,2,3,3,3,3,3,3,3,3,3,3,3,1,1,3,3,3,3,3,3",
            "",
            "BA3C",
            "2CBAC!",
        ),
        // The outside counts as the cell itself, so the top row stays.
        ("Neumann binary", &next_of_north, "#BOARD 1x4\n#WRAP 0", "B$A$$A", "B$B$B$A!"),
        ("Cyclic CA", "R1/T1/C3/NN", "#BOARD 3x1\n#WRAP 0", "A.B", "3A!"),
        ("Vote for Life", "0", "#BOARD 5x1\n#WRAP 0", "A", "o!"),
        // The wall keeps its block as it is.
        ("Margolus", "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "#BOARD 4x2", "AB.A", "B$.2A!"),
    ] {
        let scratch = mcell(family, rule, board, start);
        scratch.life("run p.mcl -g 1 -o p.rle").succeeds();
        let (straight, reopened) =
            (cells(&scratch, "run p.mcl -g 2"), cells(&scratch, "run p.rle -g 1"));
        assert!(
            straight == reopened && straight.starts_with(after_two),
            "{family}: {straight} {reopened}"
        );
    }
}

#[test]
fn the_families_that_do_not_run_are_refused_by_name() {
    mcell("1-D binary", "R1,W6E", "", "A").life("run p.mcl -g 1").fails(1, &["1-D binary"]);
    mcell("Neumann binary", "201", "", "A").life("run p.mcl -g 1").fails(1, &["32 digits"]);
    mcell("Life", "23/3", "#DIV #SYSTEM,act=1", "A")
        .life("run p.mcl -g 1")
        .fails(1, &["at random"]);
}
