//! `life collide`, `life synthesize`, `life catalyze` and `life transform --rewind`.

use serde_json::Value;

use crate::support::{Scratch, assert_has, life};

fn lines(json: &str) -> Vec<Value> {
    json.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_collision_in_json_has_the_keys_that_identify_gives_its_file() {
    let scratch = Scratch::new();
    let finds = lines(&scratch.life("collide glider beehive --json -o all.rle").succeeds());
    let identities = lines(&scratch.life("identify all.rle --all --json").succeeds());
    assert_eq!(finds.len(), identities.len());
    for (find, identity) in finds.iter().zip(&identities) {
        assert_eq!((&find["result"], &find["population"]), (&"found".into(), &11.into()));
        let mut keys = identity.as_object().unwrap().iter();
        assert!(keys.all(|(key, value)| key == "pattern" || key == "index" || find[key] == *value));
    }
    scratch.life("collide glider glider -o all.mc").fails(2, &["only RLE"]);
    scratch.life("collide glider acorn").fails(1, &["pattern 2 is not a still life"]);
}

#[test]
fn a_synthesis_has_its_ships_and_none_says_what_was_covered() {
    assert_eq!(lines(&life("synthesize beacon --json").succeeds())[0]["ships"], 3);
    let none = life("synthesize copperhead --max-ships 3 --within 1").succeeds();
    assert_has(&none, &["none: ", "up to 3 ships", "within 1 generations", "--within"]);
    let late = life("synthesize copperhead --timeout 0.05 --json");
    assert_eq!((late.status.code(), &*late.stdout), (Some(1), "{\"result\":\"unknown\"}\n"));
    life("synthesize block --rule B/S23").fails(1, &["has no glider", "--ship"]);
}

#[test]
fn a_queen_bee_and_two_blocks_give_the_shuttle() {
    let command = "catalyze queen-bee --with block --count 2 --within 30 --make queen-bee --json";
    let finds = lines(&life(command).succeeds());
    let is_shuttle = |find: &&Value| {
        let rle = find["rle"].as_str().unwrap();
        Scratch::new().life_with_input("identify -", rle).succeeds().contains("period 30")
    };
    let shuttle = finds.iter().find(is_shuttle).unwrap();
    assert_eq!((&shuttle["catalysts"], &shuttle["generation"]), (&2.into(), &30.into()));
    assert_has(&life("catalyze glider --with tub --within 9").succeeds(), &["none: ", "--count"]);
}

#[test]
fn rewinding_is_refused_unless_it_leads_back() {
    assert_has(
        &life("transform glider --rewind 4e30").succeeds(),
        &["Pos=-1000000000000000000000000000000,"],
    );
    life("transform acorn --rewind 1").fails(1, &["cannot be rewound", "not a still life"]);
}

/// The page's `sh` examples have pipes and write files, so a shell runs them, one after another.
#[cfg(unix)]
#[test]
fn the_manual_walks_from_two_gliders_to_a_conduit() {
    let page = include_str!("../../docs/construction.md");
    let blocks = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let script = format!("set -e\nlife() {{ \"$LIFE\" \"$@\"; }}\n{}", blocks.collect::<String>());
    let scratch = Scratch::new();
    let printed =
        crate::support::Outcome::from(scratch.script(&script).output().unwrap()).succeeds();
    assert_has(&printed, &["(pentadecathlon)", "oscillator, period 30"]);
    assert_has(&scratch.read("b60.rle"), &["3 catalysts are whole again at generation 60"]);
    for name in page.split("](images/").skip(1).filter_map(|rest| rest.split(')').next()) {
        assert!(std::fs::read(scratch.path(name)).unwrap().starts_with(b"\x89PNG"), "{name}");
    }
}
