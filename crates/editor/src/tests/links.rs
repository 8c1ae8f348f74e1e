use life_domain::drawings::GLIDER;

use super::*;
use crate::link::{read, write};

const PAGE: &str = "https://example.org/life/";

fn opened(fragment: &str) -> Document {
    read(fragment, CATALOGUE).unwrap().document
}

fn fragment(document: &Document) -> String {
    write("", document).unwrap()[1..].into()
}

fn pasted(fragment: &str) -> Command {
    Command::Paste(format!("{PAGE}#{fragment}\n"))
}

/// These have been shared, and must go on opening.
#[test]
fn links_written_by_hand_open() {
    for (fragment, cells, rule) in [
        ("pattern=glider", GLIDER, "B3/S23"),
        ("pattern=xs4_33&rule=HighLife", "## ##", "B36/S23"),
        ("pattern=bo$2bo$3o!&rule=B3%2FS23%3AT30%2B5%2C20", GLIDER, "B3/S23:T30+5,20"),
        ("pattern=x+%3D+2%2C+y+%3D+1%0A2o%21&later=key", "##", "B3/S23"),
        ("rule=LifeHistory", "", "LifeHistory"),
        (
            "mc1=H4sIAAAAAAACA4v2NYpV0MjJTEvV5FIOUnAyNtMPNjLm0tNS0QNiLS0tFS4TBQMwNOQCAIUfjNYtAAAA",
            GLIDER,
            "B36/S23",
        ),
    ] {
        let world = opened(fragment).world;
        let expected = (Pattern::drawn(cells), rule.into());
        assert_eq!((world.pattern.at_origin(), world.rule_text()), expected, "{fragment}");
    }
}

#[test]
fn rle_of_many_states_needs_no_header_beside_its_rule() {
    let with_header = opened("pattern=x=5,y=2,rule=JvN29%0A4IL$pAMQTpD!");
    assert_eq!(opened("pattern=4IL$pAMQTpD!&rule=JvN29").world, with_header.world);
}

#[test]
fn the_links_of_release_1_1_open() {
    let rows: Vec<_> = include_str!("../../fixtures/links.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 3);
    for (expected, fragment) in rows.iter().map(|row| row.rsplit_once('\t').unwrap()) {
        let mut editor = TestEditor::new(World::default());
        editor.run([pasted(fragment)]);
        let frame = editor.frame();
        assert_eq!(format!("{}\t{}\t{}", frame.generation, frame.population, frame.rule), expected);
    }
}

#[test]
fn a_link_that_is_cut_anywhere_is_refused_or_opens_the_same_world() {
    let own_rule = "x = 2, y = 1, rule = Mine\n2o!\n@RULE Mine\n@TABLE\nn_states:2\n\
                    neighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n0,0,1,0,0,1\n";
    let own_rule = life_formats::read(own_rule.as_bytes(), &life_formats::ReadOptions::default());
    let vast = Pattern::filled(&rectangle(-5, 9, 1 << 30, 1 << 30));
    for document in [
        opened("pattern=%23N%20Glider%0Abo$2bo$3o!"),
        Document::of(World::of(Pattern::drawn("#### #.##"))),
        Document::of(World { generation: 7u8.into(), ..World::of(vast) }),
        own_rule.unwrap().document,
    ] {
        let whole = fragment(&document);
        let back = opened(&whole);
        assert_eq!((&back.world, &back.metadata), (&document.world, &document.metadata));
        for cut in (0..whole.len()).map(|end| &whole[..end]) {
            let world = read(cut, CATALOGUE).map(|link| link.document.world);
            assert!(world.ok().is_none_or(|world| world == document.world), "{cut}");
        }
    }
}

#[test]
fn a_broken_link_gets_its_cause_and_leaves_the_work_on_show() {
    let mut editor = TestEditor::new(glider());
    editor.drag(&[(9, 9)]);
    for (fragment, cause) in [
        ("pattern=glider&g=soon", "is not a generation"),
        ("pattern=glider&rule=B9", "is not a rule"),
        ("pattern=glider&rule=Life:T2,2", "needs 3 columns"),
        ("pattern=%3Cb%3E%FF", "its pattern"),
        ("pattern=glidr", "named 'glidr'; did you mean 'glider'?"),
        ("pattern=snark", "named 'snark'; the editor lists"),
        ("patern=glider", "\"patern\" is not a key of a link; did you mean 'pattern'?"),
        ("somewhere", "the keys are pattern, mc1, rule, g"),
        ("g=5", "names no pattern"),
        ("mc1=*", "damaged"),
        ("pattern=x%20%3D%203%2C%20y%20%3D%202%0A3o$o", "cut short"),
        (&format!("pattern={}", "o".repeat(2_000_000)), "longer than"),
    ] {
        editor.assert_refuses(pasted(fragment), cause);
        assert_eq!(editor.question(), None);
    }
}

#[test]
fn a_mistyped_key_beside_a_pattern_is_mentioned() {
    let mut editor = TestEditor::new(World::default());
    editor.run([pasted("pattern=glider&rul=Seeds")]);
    editor.assert_says("did you mean 'rule'?");
}

#[test]
fn a_copied_link_has_the_cells_that_are_held_and_opens_when_pasted() {
    let mut editor = TestEditor::new(glider());
    editor.run([go_to("4"), Command::Paste("3o!".into()), Command::Move(Direction::Up)]);
    let cells = editor.on_show();
    editor.run([Command::CopyLink(PAGE.into())]);
    let link = editor.clipboard.text.take().unwrap();
    for command in [Command::Paste(link.clone()), Command::open_pasted(&link)] {
        let mut other = TestEditor::new(World::default());
        other.run([command]);
        assert_eq!((other.cells(), other.generation_text()), (cells.clone(), "4".into()));
    }
}

#[test]
fn no_link_is_longer_than_firefox_takes() {
    let mut editor = TestEditor::new(glider());
    editor.assert_refuses(Command::CopyLink("a".repeat(1 << 20)), "too large for a link");
}

#[test]
fn a_link_to_a_later_generation_shows_its_cells() {
    let mut editor = TestEditor::new(World::default());
    editor.run([pasted("pattern=glider&g=4e3")]);
    assert!(editor.cells() == glider_moved(1000) && !editor.is_out_of_view());
}
