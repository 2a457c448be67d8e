//! `--estimate`, `--checkpoint` and `--shard`, for `solve`, `gaps` and `census`.

use super::args::{CommonArgs, LongArgs};
use super::exit::{Exit, Failure, tell};
use super::session::Session;
use crate::cli::text::put;
use crate::files::{Cell, Format, Layout};
use crate::{Checkpoint, Estimate, Solver, Task};

/// Runs a command, which prints its `answer` unless an estimate or a shard is asked for.
pub fn with_session(
    common: &CommonArgs,
    args: &LongArgs,
    task: impl FnOnce(&Session) -> Result<Task, Failure>,
    answer: impl FnOnce(&Session) -> Result<Exit, Failure>,
) -> Result<Exit, Failure> {
    let mut session = Session::new(common);
    if args.estimate {
        let estimate = session.solver.estimate_task(&task(&session)?);
        return print(&session, estimate.map_err(|error| session.failure(error))?);
    }
    let Some(folder) = &args.checkpoint else { return answer(&session) };
    let checkpoint = Checkpoint::open(folder, task(&session)?).map_err(Failure::bad_input)?;
    checkpoint.ignored().iter().for_each(|message| tell(format_args!("make24: {message}")));
    if common.progress {
        tell(format_args!("make24: the checkpoint has {} finished parts", checkpoint.parts()));
    }
    session.solver = session.solver.clone().checkpoint(&checkpoint);
    if let (Some((_, shards)), None) = (args.shard, common.memory_limit) {
        session.solver =
            session.solver.clone().memory_limit(memory_of_shard(&session.solver, shards));
    }
    let outcome = match args.shard {
        Some(shard) => run_shard(&session, &checkpoint, shard),
        None => answer(&session),
    };
    match (checkpoint.save(), outcome) {
        (
            Ok(()),
            Err(Failure { exit: exit @ (Exit::Limit | Exit::Interrupted), message: Some(cause) }),
        ) => Err(Failure {
            exit,
            message: Some(format!("{cause}; the checkpoint has what is finished")),
        }),
        (Ok(()), outcome) => outcome,
        // The answer is printed, and needs the checkpoint no more.
        (Err(cause), Ok(exit)) => Err(Failure { exit, message: Some(cause.to_string()) }),
        (Err(cause), Err(stop)) => {
            tell(format_args!("make24: {cause}; the same command goes on from what was written"));
            Err(stop)
        }
    }
}

/// A shard that leaves cores free leaves them to other shards, which need their part of the memory.
fn memory_of_shard(solver: &Solver, shards: u64) -> usize {
    let fitting = Solver::new().max_threads().div_ceil(solver.max_threads());
    solver.max_memory() / shards.min(fitting as u64) as usize
}

pub fn only_for(what: &str) -> Failure {
    Failure::bad_input(format!("--checkpoint and --estimate are for {what}"))
}

pub fn needs_one_hand() -> Failure {
    only_for("one hand on the command line, and not for a file")
}

fn run_shard(
    session: &Session,
    checkpoint: &Checkpoint,
    (index, count): (u64, u64),
) -> Result<Exit, Failure> {
    let done = session.solver.run_shard(checkpoint, index, count);
    session.meter.clear();
    done.map_err(|error| session.failure(error))?;
    tell("make24: this shard is done; the same command without --shard gives the answer");
    Ok(Exit::Yes)
}

fn print(session: &Session, estimate: Estimate) -> Result<Exit, Failure> {
    let layout = Layout::new(session.format, vec!["seconds", "bytes"], Vec::new());
    let mut out = layout.header();
    let seconds = Cell::literal(format_args!("{:.3}", estimate.time().as_secs_f64()));
    match session.format {
        Format::Text => put!(&mut out, "{estimate}\n"),
        _ => layout.write(
            &[("seconds", seconds), ("bytes", Cell::literal(estimate.memory()))],
            &[],
            &mut out,
        ),
    }
    session.write(&mut out).map(|()| Exit::Yes)
}
