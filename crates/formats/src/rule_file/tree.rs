//! `@TREE`: three counts, and then a node a line.

use life_domain::rule::{Neighbourhood, Tree};

use super::{RuleFileError, RuleLine, code, count_of_states};

pub fn read(heading: RuleLine, lines: &[RuleLine]) -> Result<Tree, RuleFileError> {
    let (counts, nodes) =
        lines.split_at(lines.iter().take_while(|it| code(**it).contains('=')).count());
    let count = |wanted: &str| {
        let given = counts.iter().find_map(|&line| {
            let (name, value) = code(line).split_once('=')?;
            (name.trim() == wanted).then_some((line, value.trim()))
        });
        given.ok_or_else(|| heading.fault(format!("the tree needs {wanted}= before its nodes")))
    };
    let (line, states) = count("num_states")?;
    let states = count_of_states(states).map_err(|cause| line.fault(cause))?;
    let neighbourhood = match count("num_neighbors")? {
        (_, "4") => Neighbourhood::VonNeumann,
        (_, "8") => Neighbourhood::Moore,
        (line, _) => return Err(line.fault("a tree has 4 or 8 neighbours")),
    };
    let (count_line, node_count) = count("num_nodes")?;

    let mut tree = Tree::new(states, neighbourhood);
    for &line in nodes {
        let numbers: Result<Vec<u32>, _> = code(line).split_whitespace().map(str::parse).collect();
        let Ok([level, entries @ ..]) = numbers.as_deref() else {
            return Err(line.fault("a node is a level and its entries, all whole numbers"));
        };
        tree.add(*level, entries).map_err(|cause| line.fault(cause))?;
    }
    if node_count.parse() != Ok(nodes.len()) {
        return Err(count_line
            .fault(format!("num_nodes does not match the {} nodes that follow", nodes.len())));
    }
    if !tree.has_root() {
        let last = nodes.last().unwrap_or(&heading);
        return Err(
            last.fault("the last node must be of the top level, one above the count of neighbours")
        );
    }
    Ok(tree)
}
