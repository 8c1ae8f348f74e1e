//! Telling the user how to go on from a run that stopped.

use std::ffi::OsString;
use std::path::Path;

use life_application::ports::{Output, OutputError, Partial};
use life_application::run::{RunRequest, StopCause, Unfinished};
use life_domain::Halt;
use life_domain::printable::inline;
use life_engine::Engine;

use crate::advice::FLAGS;
use crate::arguments::ResourceFlags;
use crate::failure::Failure;
use crate::shell::quoted;

pub fn explain(
    run: &Unfinished,
    request: &RunRequest,
    engine: Engine,
    resources: &ResourceFlags,
) -> Failure {
    let stop = match run.cause {
        StopCause::Halt(Halt::OutOfMemory) if engine == Engine::Auto => {
            format!("{run}; raise --max-memory")
        }
        StopCause::Halt(Halt::OutOfMemory) => {
            format!("{run}; leave out --engine, or raise --max-memory")
        }
        StopCause::Output(ref error) => {
            format!("stopped at generation {}: {}", run.reached, FLAGS.not_written(error))
        }
        StopCause::Halt(_) => run.to_string(),
    };
    Failure::Failed(match &run.partial {
        None => stop,
        Some(Err(error)) => format!("{stop}\nThat generation could not be saved: {error}"),
        Some(Ok(Partial { path, earlier })) => {
            let earlier = earlier
                .as_ref()
                .map(|it| format!("An earlier file of that name is now {}. ", inline(it)));
            format!(
                "{stop}\nThat generation is saved in {}. {}To resume:\n  {}",
                inline(path),
                earlier.unwrap_or_default(),
                command(path, run, request, resources),
            )
        }
    })
}

/// The same request from the partial file on, less whatever would stop it in the same way again.
/// The file holds the rule and the grid, and the engine is left to the program.
fn command(
    partial: &Path,
    run: &Unfinished,
    request: &RunRequest,
    resources: &ResourceFlags,
) -> String {
    let mut words = vec![format!("life run {} --until {}", argument(partial), run.end)];
    if let Some(Output { destination, format }) = &request.output {
        let path = destination.path();
        if matches!(run.cause, StopCause::Output(OutputError::Unsuitable(_))) {
            // Swapping the extension instead could name the run's own input.
            let file = path.map_or("-".into(), |path| argument(&path.with_added_extension("mc")));
            words.push(format!("-o {file} --to mc"));
        } else {
            words.push(format!("-o {}", path.map_or("-".into(), argument)));
            words.extend(format.map(|format| format!("--to {}", format.name())));
        }
    }
    words.extend(request.every.iter().map(|every| format!("--every {every}")));
    words.extend(request.counts_states.then(|| "--json".into()));
    words.extend(resources.threads.map(|threads| format!("--threads {threads}")));
    let memory = match run.cause {
        StopCause::Halt(Halt::OutOfMemory) => {
            let default = ResourceFlags::default().memory_limit();
            Some(resources.memory_limit().saturating_mul(2)).filter(|&doubled| doubled > default)
        }
        _ => resources.memory.max_memory,
    };
    words.extend(memory.map(|bytes| format!("--max-memory {}M", bytes.div_ceil(1 << 20))));
    words.join(" ")
}

/// A path as one word that is not taken for a flag.
fn argument(path: &Path) -> String {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        let mut dotted = OsString::from("./");
        dotted.push(path);
        quoted(dotted)
    } else {
        quoted(path)
    }
}

#[cfg(test)]
mod tests {
    use life_application::run::Goal;
    use life_domain::Metadata;
    use life_formats::OutputFormat;

    use super::*;
    use crate::arguments::MemoryFlag;

    fn last_line(cause: StopCause, partial: Option<Result<&str, OutputError>>) -> String {
        let request = RunRequest {
            goal: Goal::After(90u8.into()),
            every: Some(5u8.into()),
            counts_states: true,
            output: Some(Output { format: Some(OutputFormat::Cells), ..Output::file("a b.txt") }),
            metadata: Metadata::default(),
        };
        let partial =
            partial.map(|saved| saved.map(|path| Partial { path: path.into(), earlier: None }));
        let run = Unfinished { cause, reached: 40u8.into(), end: 100u8.into(), partial };
        let resources =
            ResourceFlags { threads: Some(2), memory: MemoryFlag { max_memory: Some(1 << 50) } };
        let message = explain(&run, &request, Engine::Auto, &resources).message().unwrap();
        // Windows has the other quotes.
        message.lines().last().unwrap().trim().replace('"', "'")
    }

    #[test]
    fn an_interrupted_run_resumes_with_its_flags() {
        assert_eq!(
            last_line(Halt::Cancelled.into(), Some(Ok("-p.mc"))),
            "life run ./-p.mc --until 100 -o 'a b.txt' --to cells --every 5 --json --threads 2 \
             --max-memory 1073741824M"
        );
    }

    #[test]
    fn the_command_avoids_what_stopped_the_run() {
        let after = |cause| last_line(cause, Some(Ok("p.mc")));
        assert!(after(Halt::OutOfMemory.into()).ends_with("--max-memory 2147483648M"));
        assert!(after(OutputError::unsuitable("big").into()).contains("'a b.txt.mc' --to mc"));
    }

    #[test]
    fn no_command_is_offered_without_a_file() {
        let cancelled = |partial| last_line(Halt::Cancelled.into(), partial);
        assert_eq!(cancelled(None), "error: stopped at generation 40: the run was interrupted");
        assert_eq!(
            cancelled(Some(Err(OutputError::Failed("no room".into())))),
            "That generation could not be saved: no room"
        );
    }
}
