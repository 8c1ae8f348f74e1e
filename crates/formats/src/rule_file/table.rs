//! `@TABLE`: three settings, and then variables and transitions.

use std::collections::{BTreeMap, HashMap};

use life_domain::printable::excerpt;
use life_domain::rule::{Neighbourhood, StateSet, Symmetry, Table};

use super::{RuleFileError, RuleLine, code, count_of_states};

pub fn read(heading: RuleLine, lines: &[RuleLine], max_bytes: u64) -> Result<Table, RuleFileError> {
    let mut settings = lines.iter().rev().filter_map(|&line| setting(code(line)));
    let last_symmetry = settings.find(|(name, _)| name == "symmetries").map(|(_, value)| value);
    let mut reader = TableReader { last_symmetry, max_bytes, ..TableReader::default() };
    for &line in lines {
        reader.read(code(line)).map_err(|cause| line.fault(cause))?;
    }
    let (states, neighbourhood, _) = reader.settings().map_err(|cause| heading.fault(cause))?;
    Ok(reader.table.unwrap_or_else(|| Table::new(states, neighbourhood)))
}

#[derive(Default)]
struct TableReader<'a> {
    states: Option<usize>,
    neighbourhood: Option<Neighbourhood>,
    symmetry: Option<&'a str>,
    /// As in Golly, this one holds for the whole table.
    last_symmetry: Option<&'a str>,
    max_bytes: u64,
    /// Each one's states, in the order listed.
    variables: HashMap<&'a str, Vec<u8>>,
    table: Option<Table>,
}

impl<'a> TableReader<'a> {
    fn read(&mut self, line: &'a str) -> Result<(), String> {
        if let Some((name, value)) = setting(line) {
            return self.set(&name, value);
        }
        let words =
            |separators: &'static [char]| line.split(separators).filter(|it| !it.is_empty());
        let (states, ..) = self.settings()?;
        if line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("var")) {
            let mut words = words(&[',', ' ', '\t', '=', '{', '}']);
            self.define(words.nth(1).unwrap_or_default(), words.filter(|&word| word != ";"))
        } else if states <= 10 && self.variables.is_empty() && !line.contains(',') {
            self.add(line.matches(|symbol: char| !symbol.is_whitespace()))
        } else {
            self.add(words(&[',', ' ', '\t', '=']))
        }
    }

    fn set(&mut self, name: &str, value: &'a str) -> Result<(), String> {
        let before = (self.states, self.neighbourhood);
        match name {
            "n_states" => self.states = Some(count_of_states(value)?),
            "neighborhood" | "neighbourhood" => self.neighbourhood = Some(neighbourhood(value)?),
            "symmetries" => self.symmetry = Some(value),
            _ => {
                return Err(format!(
                    "{:?} is not n_states, neighborhood or symmetries",
                    excerpt(name)
                ));
            }
        }
        let has_begun = self.table.is_some() || !self.variables.is_empty();
        if has_begun && before != (self.states, self.neighbourhood) {
            return Err(format!("{name} cannot change after a variable or a transition"));
        }
        // A symmetry that does not suit is reported on the line that makes it so.
        let both = self.symmetry.zip(self.neighbourhood);
        both.map_or(Ok(()), |(name, neighbourhood)| symmetry(name, neighbourhood).map(drop))
    }

    fn settings(&self) -> Result<(usize, Neighbourhood, Symmetry), String> {
        let missing =
            |name| format!("the table needs {name}: before its variables and transitions");
        let states = self.states.ok_or_else(|| missing("n_states"))?;
        let neighbourhood = self.neighbourhood.ok_or_else(|| missing("neighborhood"))?;
        let name = self.symmetry.and(self.last_symmetry).ok_or_else(|| missing("symmetries"))?;
        Ok((states, neighbourhood, symmetry(name, neighbourhood)?))
    }

    /// Golly lets a stray bracket or semicolon pass after a word.
    fn bare<'w>(&self, word: &'w str) -> &'w str {
        if self.variables.contains_key(word) {
            word
        } else {
            word.trim_end_matches([']', ')', '}', ';'])
        }
    }

    fn states_of(&self, word: &str) -> Result<Vec<u8>, String> {
        let word = self.bare(word);
        match (self.variables.get(word), word.parse::<u64>()) {
            (Some(states), _) => Ok(states.clone()),
            (None, Ok(state)) => u8::try_from(state)
                .ok()
                .filter(|&state| Some(state.into()) < self.states)
                .map(|state| vec![state])
                .ok_or_else(|| format!("the rule has no state {state}")),
            (None, Err(_)) => Err(format!("{:?} is neither a state nor a variable", excerpt(word))),
        }
    }

    fn define(
        &mut self,
        name: &'a str,
        words: impl Iterator<Item = &'a str>,
    ) -> Result<(), String> {
        let (mut states, mut listed) = (Vec::new(), [false; 256]);
        for word in words {
            let is_new = |&state: &u8| !std::mem::replace(&mut listed[usize::from(state)], true);
            states.extend(self.states_of(word)?.into_iter().filter(is_new));
        }
        if states.is_empty() {
            return Err("a variable needs a name and states, as in var a={0,1}".into());
        }
        self.variables.insert(name, states);
        Ok(())
    }

    /// A variable that occurs twice has one value throughout, so the line is added once for each.
    fn add(&mut self, words: impl Iterator<Item = &'a str>) -> Result<(), String> {
        let (states, neighbourhood, symmetry) = self.settings()?;
        let cells = 1 + neighbourhood.ring().len();
        let words: Vec<&str> = words.take(cells + 1).map(|word| self.bare(word)).collect();
        if words.iter().any(|word| word.contains('{')) {
            return Err(
                "a transition takes no set in braces; name the set first, as in var a={1,2}".into(),
            );
        }
        if words.len() <= cells {
            return Err(format!(
                "a transition has {} entries, and this has {}",
                cells + 1,
                words.len()
            ));
        }
        let choices: Vec<_> =
            words.iter().map(|it| self.states_of(it)).collect::<Result<_, _>>()?;
        let mut bound: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (place, word) in words.iter().enumerate().filter(|&(place, _)| choices[place].len() > 1)
        {
            bound.entry(word).or_default().push(place);
        }
        if bound.get(words[cells]).is_some_and(|places| places.len() == 1) {
            return Err(format!(
                "the result, {:?}, must be a state or a variable that the line has used",
                excerpt(words[cells])
            ));
        }
        let bound: Vec<_> = bound.into_values().filter(|places| places.len() > 1).collect();

        let table = self.table.get_or_insert_with(|| Table::new(states, neighbourhood));
        let mut sets: Vec<StateSet> =
            choices.iter().map(|it| it.iter().copied().collect()).collect();
        let mut result = choices[cells][0];
        let bindings: usize =
            bound.iter().map(|places| choices[places[0]].len()).fold(1, usize::saturating_mul);
        for mut binding in 0..bindings {
            for places in &bound {
                let values = &choices[places[0]];
                let value = values[binding % values.len()];
                binding /= values.len();
                for &place in places {
                    sets[place] = [value].into_iter().collect();
                }
                if places.contains(&cells) {
                    result = value;
                }
            }
            let added = table.add_within(&sets[..cells], result, symmetry, self.max_bytes);
            added.map_err(|error| error.to_string())?;
        }
        Ok(())
    }
}

/// The name, in lower case, and the value.
fn setting(line: &str) -> Option<(String, &str)> {
    line.split_once(':').map(|(name, value)| (name.trim().to_lowercase(), value.trim()))
}

fn neighbourhood(name: &str) -> Result<Neighbourhood, &'static str> {
    match name.to_lowercase().as_str() {
        "moore" => Ok(Neighbourhood::Moore),
        "vonneumann" => Ok(Neighbourhood::VonNeumann),
        "hexagonal" => Ok(Neighbourhood::Hexagonal),
        "onedimensional" => Ok(Neighbourhood::OneDimensional),
        _ => Err("the neighborhood is Moore, vonNeumann, hexagonal or oneDimensional"),
    }
}

fn symmetry(name: &str, neighbourhood: Neighbourhood) -> Result<Symmetry, String> {
    use Neighbourhood::{Hexagonal, Moore, OneDimensional, VonNeumann};
    let lower = name.to_lowercase();
    let count = match (lower.as_str(), neighbourhood) {
        ("permute", _) => return Ok(Symmetry::Permute),
        ("none", _) | ("reflect_horizontal", Moore | VonNeumann) | ("reflect", OneDimensional) => 1,
        ("rotate2", Hexagonal) => 2,
        ("rotate3", Hexagonal) => 3,
        ("rotate4" | "rotate4reflect", Moore | VonNeumann) => 4,
        ("rotate6" | "rotate6reflect", Hexagonal) => 6,
        ("rotate8" | "rotate8reflect", Moore) => 8,
        _ => return Err(format!("{:?} is not a symmetry of this neighborhood", excerpt(name))),
    };
    Ok(Symmetry::Turns { count, mirrored: lower.contains("reflect") })
}
