//! A solve's stages as a Makefile, so that `make` can share them out.

use std::env;
use std::ffi::OsString;

use anyhow::{Context, Result, ensure};

/// Each rule runs this very command again, for one stage; `dependencies` holds those that each needs.
pub fn text(dependencies: &[Vec<usize>]) -> Result<String> {
    let arguments = env::args_os().skip(1).filter(|argument| argument != "--plan");
    let command = quoted([env::current_exe()?.into()].into_iter().chain(arguments))?;
    let folder = quoted([env::current_dir()?.into()].into_iter())?;
    let run = format!("\tcd {folder} && $(RUN) {command}");
    let names =
        |stages: &[usize]| stages.iter().map(|it| format!(" stage-{it}")).collect::<String>();
    let all = names(&Vec::from_iter(0..dependencies.len()));
    let mut text = format!(
        "# A stage that is finished is not solved again. RUN goes before each command, as in RUN=srun.\n\
         .PHONY: table{all}\n\ntable:{all}\n{run}\n"
    );
    for (stage, needs) in dependencies.iter().enumerate() {
        text += &format!("\nstage-{stage}:{}\n{run} --stage {stage}\n", names(needs));
    }
    Ok(text)
}

/// The words as `make` and then the shell will read them back.
fn quoted(words: impl Iterator<Item = OsString>) -> Result<String> {
    let words: Option<Vec<_>> = words.map(|word| word.into_string().ok()).collect();
    let words = words.context("--plan: a path or flag is not Unicode")?;
    let line = shlex::try_join(words.iter().map(String::as_str))?;
    ensure!(
        !line.contains(['\n', '\r']),
        "--plan: a Makefile cannot hold a path or flag with a line break"
    );
    Ok(line.replace('$', "$$"))
}
