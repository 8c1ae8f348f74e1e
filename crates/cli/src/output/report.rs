//! The reports of a run.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};
use std::time::Duration;

use life_application::ports::{Console, OutputError, Report, Reporter, Sleeper};
use life_domain::{Bounds, Summary};
use num_bigint::BigUint;
use serde::Serialize;

use super::Style;
use super::json::{self, Exact, JsonBounds};

/// Writing a report can take longer than a generation. So those that come within `HASTE` of each
/// other are gathered, up to this many bytes.
const HASTE: Duration = Duration::from_micros(200);
const GATHERED_BYTES: usize = 3900;

pub struct Printer<'a> {
    pub console: &'a dyn Console,
    pub clock: &'a dyn Sleeper,
    pub style: Style,
    pub rule: String,
    /// Whether the pattern goes to standard output, and the reports to standard error.
    pub makes_way: bool,
    pub gathered: Gathered,
}

#[derive(Default)]
pub struct Gathered {
    text: String,
    last_made: Option<Duration>,
}

impl Reporter for Printer<'_> {
    fn report(&mut self, report: Report) -> Result<(), OutputError> {
        let Gathered { text, last_made } = &mut self.gathered;
        match self.style {
            Style::Words => add_words(&report, text),
            Style::Json => text.push_str(&json_line(report, &self.rule)),
        }
        let now = self.clock.now();
        let is_hasty = last_made.replace(now).is_some_and(|last| now < last + HASTE);
        if is_hasty && text.len() < GATHERED_BYTES { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> Result<(), OutputError> {
        match std::mem::take(&mut self.gathered.text) {
            text if text.is_empty() => {}
            text if self.makes_way => self.console.tell(&text),
            text => self.console.print(&text)?,
        }
        Ok(())
    }
}

fn add_words(Report { generation, summary, .. }: &Report, text: &mut String) {
    _ = writeln!(
        text,
        "generation {} (population {})",
        Digits(generation),
        Digits(&summary.population)
    );
    _ = match &summary.bounds {
        Some(Bounds { corner, width, height }) => {
            let (size, x, y) = ([width, height].map(Digits), Digits(&corner.x), Digits(&corner.y));
            writeln!(text, "bounds {}x{} at ({x}, {y})", size[0], size[1])
        }
        None => writeln!(text, "bounds none"),
    };
}

fn json_line(Report { generation, summary, states }: Report, rule: &str) -> String {
    let Summary { population, bounds } = summary;
    json::line(&JsonReport {
        generation: Exact(generation),
        population: Exact(population),
        states: states
            .map(|it| it.into_iter().map(|(cell, count)| (cell.0, Exact(count))).collect()),
        rule,
        bounds: bounds.map(JsonBounds::from),
    })
}

/// A big integer is slow to write, and most are small.
struct Digits<'a, T>(&'a T);

impl<'a, T: Display> Display for Digits<'a, T>
where
    i64: TryFrom<&'a T>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match i64::try_from(self.0) {
            Ok(small) => small.fmt(f),
            Err(_) => self.0.fmt(f),
        }
    }
}

#[derive(Serialize)]
struct JsonReport<'a> {
    generation: Exact<BigUint>,
    population: Exact<BigUint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<BTreeMap<u8, Exact<BigUint>>>,
    rule: &'a str,
    bounds: Option<JsonBounds>,
}

#[cfg(test)]
mod tests {
    use life_application::ports::{MockConsole, MockSleeper};
    use life_domain::Position;

    use super::*;

    /// Makes reports in no time at all, and expects these writes.
    fn check(reports: &[Report], style: Style, writes: &[&'static str]) {
        let (mut console, mut clock) = (MockConsole::new(), MockSleeper::new());
        clock.expect_now().return_const(Duration::ZERO);
        for &write in writes {
            console.expect_print().withf(move |text| text == write).once().return_const(Ok(()));
        }
        let (rule, gathered) = ("B3/S23".into(), Gathered::default());
        let mut printer =
            Printer { console: &console, clock: &clock, style, rule, makes_way: false, gathered };
        for report in reports {
            printer.report(report.clone()).unwrap();
        }
        printer.flush().unwrap();
    }

    fn report(generation: u128, population: u8, bounds: Option<Bounds>) -> Report {
        let summary = Summary { population: population.into(), bounds };
        Report { generation: generation.into(), summary, states: None }
    }

    #[test]
    fn integers_are_written_in_full() {
        let reports =
            [report(10u128.pow(20), 5, Some(Bounds::new(Position::new(1, -2), 3u8, 3u8)))];
        let words = "generation 100000000000000000000 (population 5)\nbounds 3x3 at (1, -2)\n";
        check(&reports, Style::Words, &[words]);
        let json = concat!(
            r#"{"generation":100000000000000000000,"population":5,"rule":"B3/S23","#,
            r#""bounds":{"x":1,"y":-2,"width":3,"height":3}}"#,
            "\n"
        );
        check(&reports, Style::Json, &[json]);
    }

    #[test]
    fn reports_in_quick_succession_are_written_together() {
        let writes = [
            "generation 0 (population 0)\nbounds none\n",
            "generation 1 (population 0)\nbounds none\ngeneration 2 (population 0)\nbounds none\n",
        ];
        check(&[0, 1, 2].map(|generation| report(generation, 0, None)), Style::Words, &writes);
    }
}
